import gymnasium
import numpy as np
import pytest

import blackjack_coach

ENVIRONMENTS = {
    "solitaire": ("blackjack_coach:BlackjackSolitaire-v0", {}),
    "table": ("blackjack_coach:BlackjackTable-v0", {"bots": "random", "rounds": 12}),
}


@pytest.fixture(params=ENVIRONMENTS)
def game_name(request):
    return request.param


@pytest.fixture
def make_env(game_name):
    """A function that makes a single environment of each game."""
    env_id, settings = ENVIRONMENTS[game_name]
    return lambda **extra: gymnasium.make(env_id, **settings, **extra)


@pytest.fixture
def make_vec(game_name):
    """A function that makes a vector environment of each game."""
    env_id, settings = ENVIRONMENTS[game_name]
    return lambda num_envs, **extra: gymnasium.make_vec(env_id, num_envs, **settings, **extra)


@pytest.fixture
def sample_games(game_name):
    """A copy of the game at every position of a few games of random moves."""
    rng = np.random.default_rng(0)
    copies = []
    for deal in range(8):
        game = blackjack_coach.Solitaire(deal) if game_name == "solitaire" else blackjack_coach.Table(deal, rounds=20)
        while not game.is_over:
            copies.append(game.copy())
            game.step(rng.choice(game.legal_actions()))
    return copies
