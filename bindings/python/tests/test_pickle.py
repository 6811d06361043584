import pickle

import numpy as np
import pytest

from blackjack_coach import Game, Solitaire, Table


def pickled(value, protocol=None):
    return pickle.loads(pickle.dumps(value, protocol))


def rest_of_game(game):
    """The text of the game after each remaining move."""
    texts = [str(game)]
    while not game.is_over:
        game.step(game.legal_actions()[0])
        texts.append(str(game))
    return texts


def test_a_game_has_the_same_cards_to_come_however_it_was_made(sample_games):
    for game in sample_games[::17]:
        reshuffled_twice = game.reshuffled(1).successors(2)[game.legal_actions()[-1]]
        from_position = Game.from_position(game.position())
        for original in [game.copy(), reshuffled_twice, from_position, Game.from_observation(game.observation())]:
            assert rest_of_game(pickled(original)) == rest_of_game(original)
            assert str(pickled(original)) == str(original)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_protocol_works(protocol):
    game = Table(5, bots="expert", rounds=3)
    game.step(30)
    assert rest_of_game(pickled(game, protocol)) == rest_of_game(game)


def test_an_environment_goes_on_as_the_original_does(make_env):
    env = pickled(make_env(encoding="one-hot"))
    env.reset(seed=0)
    env.action_space.seed(0)
    for _ in range(300):
        twin = pickled(env)
        action = env.action_space.sample()
        step = env.step(action)
        np.testing.assert_equal(twin.step(action), step)
        if step[2] or step[3]:
            np.testing.assert_equal(pickled(env).reset(), env.reset())


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_vector_environment_goes_on_as_the_original_does(make_vec, mode):
    envs = pickled(make_vec(3, autoreset_mode=mode))
    envs.reset(seed=0)
    envs.action_space.seed(0)
    for _ in range(200):
        twin = pickled(envs)
        actions = envs.action_space.sample()
        np.testing.assert_equal(twin.step(actions)[:4], envs.step(actions)[:4])
        assert twin.deals == envs.deals
    assert [game.position() for game in pickled(envs.games)] == [game.position() for game in envs.games]


def test_a_pickle_with_an_illegal_move_is_refused():
    game = Solitaire(1)
    game.step(7)
    game.step(8)
    with pytest.raises(ValueError, match="illegal move"):
        pickle.loads(pickle.dumps(game).replace(b"\x07\x08", b"\x07\x07"))
