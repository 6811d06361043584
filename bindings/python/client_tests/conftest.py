"""Short runs of the libraries that people train with. They need PyTorch: see `step_clients` in `.ci/run`."""

import pytest


@pytest.fixture(params=["blackjack_coach:BlackjackSolitaire-v0", "blackjack_coach:BlackjackTable-v0"])
def env_id(request):
    return request.param
