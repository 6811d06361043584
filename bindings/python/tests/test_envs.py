import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from blackjack_coach import Solitaire, Table


def play_episode(env, choose_action, **reset_arguments):
    """Plays one episode. Returns the observation, the reward and the illegal-action flag of each step."""
    observation, info = env.reset(**reset_arguments)
    steps = []
    terminated = False
    while not terminated:
        observation, reward, terminated, truncated, info = env.step(choose_action(info["action_mask"]))
        assert observation in env.observation_space
        assert not truncated
        steps.append((observation.tolist(), reward, info["illegal_action"]))
    return steps


def test_gymnasiums_checker_accepts_the_environment(make_env):
    check_env(make_env().unwrapped)


def test_rewards_add_up_to_the_score(make_env):
    env = make_env()
    env.action_space.seed(0)
    for seed in range(50):
        steps = play_episode(env, env.action_space.sample, seed=seed)
        assert sum(reward for _, reward, _ in steps) == env.unwrapped.game.score
        assert not any(was_illegal for _, _, was_illegal in steps)
        assert np.flatnonzero(env.unwrapped.action_masks()).tolist() == [0]
        assert env.unwrapped.game.legal_actions() == []


def test_a_numbered_deal_has_the_cards_that_it_has_at_the_terminal():
    env = gymnasium.make("blackjack_coach:BlackjackSolitaire-v0", render_mode="ansi")
    env.reset(options={"deal": 1})
    for action in range(5):
        env.step(action)
    assert env.render().split()[:5] == ["3H", "3S", "QH", "KC", "10C"]


def test_a_seed_fixes_every_later_deal(make_env):
    def three_games(seed):
        env = make_env()
        return [play_episode(env, np.argmax, seed=first) for first in (seed, None, None)]

    first, second, third = three_games(5)
    assert [first, second, third] == three_games(5)
    assert first != second
    assert second != third
    assert first != three_games(6)[0]


def test_the_table_actions_are_hold_hit_and_the_bets():
    env = gymnasium.make("blackjack_coach:BlackjackTable-v0", bots="high-risk", rounds=1)
    _, info = env.reset(options={"deal": 2})
    assert np.flatnonzero(info["action_mask"]).tolist() == list(range(2, 102))
    before = env.step(38)[0]
    assert before[Table.FIELDS["bet"]] == 37
    _, reward, terminated, _, _ = copy.deepcopy(env).step(0)
    assert abs(reward) == 37
    assert terminated is True
    hit = env.step(1)[0]
    assert np.count_nonzero(hit[Table.FIELDS["hand"]]) == 3


@pytest.mark.parametrize(
    ("action", "error"),
    [(-1, ValueError), (102, ValueError), (2**70, ValueError), (1.0, TypeError), ("1", TypeError), ([1], TypeError)],
)
def test_an_invalid_action_raises_and_changes_nothing(make_env, action, error):
    env = make_env().unwrapped
    env.reset(seed=0)
    before = env.game.position()
    with pytest.raises(error):
        env.step(action)
    assert env.game.position() == before


def test_a_step_before_or_after_a_game_needs_a_reset(make_env):
    env = make_env().unwrapped
    with pytest.raises(ResetNeeded):
        env.step(0)
    play_episode(env, np.argmax)
    with pytest.raises(ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"deal": -1}, "from 0 to"), ({"deal": 2**53}, "from 0 to"), ({"dael": 1}, "'dael' is not an option")],
)
def test_bad_options_raise_an_error_that_says_why(make_env, options, cause):
    with pytest.raises(ValueError, match=cause):
        make_env().reset(options=options)


@pytest.mark.parametrize(
    ("settings", "cause"), [({"bots": "wild"}, "low-risk"), ({"rounds": 0}, "rounds"), ({"rounds": 10**7}, "1000000")]
)
def test_bad_settings_raise_an_error_that_says_why(settings, cause):
    with pytest.raises(ValueError, match=cause):
        gymnasium.make("blackjack_coach:BlackjackTable-v0", **settings)


def test_human_render_mode_prints_every_move(capsys):
    env = gymnasium.make("blackjack_coach:BlackjackSolitaire-v0", render_mode="human")
    env.reset(options={"deal": 3})
    env.step(4)
    game = Solitaire(3)
    first = str(game)
    game.step(4)
    assert capsys.readouterr().out == f"{first}\n\n{game}\n\n"


def test_an_episode_can_be_played_again_by_its_deal(make_env):
    env = make_env()
    steps = play_episode(env, np.argmax)
    assert play_episode(make_env(), np.argmax, options={"deal": env.unwrapped.deal}) == steps


def test_a_new_generator_picks_the_next_deal(make_env):
    env = make_env().unwrapped
    deals = []
    for _ in range(2):
        env.np_random = np.random.default_rng(1)
        env.reset()
        deals.append(env.deal)
    assert deals[0] == deals[1]


def test_the_table_has_the_same_observation_space_for_any_settings():
    short = gymnasium.make("blackjack_coach:BlackjackTable-v0", rounds=20, bots="expert")
    assert short.observation_space == gymnasium.make("blackjack_coach:BlackjackTable-v0").observation_space


def test_every_move_changes_the_picture_but_not_its_size(make_env, make_vec):
    env = make_env(render_mode="rgb_array")
    _, info = env.reset(seed=0)
    frames = [env.render()]
    while not env.unwrapped.game.is_over:
        *_, info = env.step(info["action_mask"].argmax())
        frames.append(env.render())
    assert {(frame.shape, frame.dtype.name) for frame in frames} == {((480, 432, 3), "uint8")}
    assert len({frame.tobytes() for frame in frames}) == len(frames)
    envs = make_vec(2, render_mode="rgb_array")
    envs.reset(seed=[0, 1])
    for frame in frames:
        assert np.array_equal(envs.render()[0], frame)
        envs.step(envs.action_masks().argmax(1))
