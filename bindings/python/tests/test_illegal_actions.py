import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded

from blackjack_coach import Solitaire, evaluate

PENALTIES = {"solitaire": 0.1, "table": 1}


def refuse_until_truncated(env, illegal_action):
    """Returns the reward of each step."""
    rewards = []
    truncated = False
    while not truncated:
        _, reward, terminated, truncated, _ = env.step(illegal_action)
        assert not terminated
        rewards.append(reward)
    return rewards


def test_an_illegal_action_is_refused_and_the_game_goes_on_as_without_it(make_env, game_name):
    env, twin = make_env(), make_env()
    twin.reset(seed=1)
    before, info = env.reset(seed=1)
    terminated = False
    while not terminated:
        mask = info["action_mask"]
        for _ in range(0 if mask.all() else 9):
            observation, *results, info = env.step(mask.argmin())
            assert np.array_equal(observation, before)
            assert np.array_equal(info["action_mask"], mask)
            assert results == [-PENALTIES[game_name], False, False]
            assert info["illegal_action"] is True
        step = env.step(mask.argmax())
        np.testing.assert_equal(step, twin.step(mask.argmax()))
        before, _, terminated, _, info = step


def test_the_tenth_illegal_action_in_a_row_truncates_the_episode():
    env = gymnasium.make("blackjack_coach:BlackjackSolitaire-v0")
    for _ in range(2):
        env.reset()
        env.step(0)
        assert refuse_until_truncated(env, 0) == [-0.1] * 10
        with pytest.raises(ResetNeeded):
            env.step(1)


def test_a_forfeit_at_the_table_costs_the_bet_and_the_highest_bet_for_each_later_round():
    env = gymnasium.make("blackjack_coach:BlackjackTable-v0", bots="high-risk", rounds=3)
    env.reset(options={"deal": 2})
    assert refuse_until_truncated(copy.deepcopy(env), 0) == [-1] * 9 + [-301]
    env.step(38)
    assert refuse_until_truncated(env, 38) == [-1] * 9 + [-238]


def test_refusing_never_pays_better_than_the_worst_way_to_play_on(make_env):
    env = make_env()
    for seed in range(10):
        _, info = env.reset(seed=seed)
        env.action_space.seed(seed)
        while not env.unwrapped.game.is_over:
            game = env.unwrapped.game
            # The highest action bets 100, and then hits until the hand is bust or has 21.
            reckless = game.rollout(lambda _, mask: np.flatnonzero(mask)[-1], seed) - game.score
            if not info["action_mask"].all():
                assert sum(refuse_until_truncated(copy.deepcopy(env), info["action_mask"].argmin())) < reckless
            *_, info = env.step(env.action_space.sample(info["action_mask"]))


def test_evaluate_gives_a_stuck_policy_only_the_points_of_its_own_moves():
    def first_row_only(_observation, mask):
        return mask[:5].argmax()

    scores = []
    for deal in range(1, 41):
        game = Solitaire(deal)
        scores.append(sum(game.step(action) for action in range(5)))
    report = evaluate(first_row_only, games=40, against="fast")
    assert max(scores) > 0
    assert report.policy.result.mean == pytest.approx(np.mean(scores))
    assert report.cost.mean == pytest.approx(-report.leads["fast"].mean, abs=0.5)
    assert str(report).endswith("Illegal actions refused: 400. Games forfeited by them: 40.")


def test_evaluate_charges_a_forfeit_at_the_table():
    report = evaluate(lambda *_: 0, "table", games=3, rounds=7, against=[])
    assert report.policy.result.mean == -100
    assert report.forfeited_games == 3


def test_evaluate_asks_again_after_an_illegal_action():
    attempts = iter(range(10**6))

    def tries_each_action_in_turn(_observation, _mask):
        return next(attempts) // 2 % 16

    report = evaluate(tries_each_action_in_turn, games=1, against=[])
    assert report.illegal_actions == 15
    assert report.forfeited_games == 0
    assert report.policy == evaluate(lambda _, mask: mask.argmax(), games=1, against=[]).policy


def test_a_rollout_raises_on_an_illegal_action():
    with pytest.raises(ValueError, match=r"action 0 \(spot 1\) is not legal now"):
        Solitaire(1).rollout(lambda *_: 0)
