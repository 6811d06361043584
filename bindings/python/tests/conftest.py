import gymnasium
import numpy as np
import pytest

import blackjack_coach

SETUPS = {
    "solitaire": ("blackjack_coach:BlackjackSolitaire-v0", {}),
    "table": ("blackjack_coach:BlackjackTable-v0", {"bots": "random", "rounds": 12}),
}


@pytest.fixture(params=SETUPS)
def game_name(request):
    return request.param


@pytest.fixture
def make(game_name):
    env_id, settings = SETUPS[game_name]
    return lambda **more: gymnasium.make(env_id, **settings, **more)


@pytest.fixture
def make_vec(game_name):
    env_id, settings = SETUPS[game_name]
    return lambda num_envs, **more: gymnasium.make_vec(env_id, num_envs, **settings, **more)


@pytest.fixture
def positions(game_name):
    """Every position of a few games of random moves."""
    chance, seen = np.random.default_rng(0), []
    for deal in range(8):
        game = blackjack_coach.Solitaire(deal) if game_name == "solitaire" else blackjack_coach.Table(deal, rounds=20)
        while not game.is_over:
            seen.append(game.copy())
            game.step(chance.choice(game.legal_actions()))
    return seen
