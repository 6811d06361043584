import _thread
import json
import signal
import threading

import numpy as np
import pytest

from blackjack_coach import Game, Player, Solitaire, Table, evaluate, quick_values


def lowest_legal_action(_observation, mask):
    return mask.argmax(-1)


def new_game(game_name, deal):
    return Solitaire(deal) if game_name == "solitaire" else Table(deal, rounds=10)


@pytest.fixture
def settings(game_name):
    return {"game": game_name, "games": 30, "first_deal": 100} | ({"rounds": 10} if game_name == "table" else {})


def test_the_report_matches_playing_the_deals_step_by_step(game_name, settings):
    scores = []
    costs = []
    for deal in range(100, 130):
        game = new_game(game_name, deal)
        while not game.is_over:
            values = quick_values(game.observation())
            action = game.legal_actions()[0]
            costs.append(values.max() - values[action])
            game.step(action)
        scores.append(game.score / settings.get("rounds", 1))

    report = evaluate(lowest_legal_action, **settings)
    assert report.policy.result.mean == pytest.approx(np.mean(scores))
    assert report.policy.result.std_error == pytest.approx(np.std(scores, ddof=1) / np.sqrt(30))
    assert report.policy.best_deal == 100 + np.argmax(scores)
    assert report.policy.worst_deal == 100 + np.argmin(scores)
    assert report.cost.mean == pytest.approx(sum(costs) / 30 / settings.get("rounds", 1))
    assert [mistake.cost for mistake in report.mistakes] == pytest.approx(sorted(costs, reverse=True)[:10])
    worst = report.mistakes[0]
    assert quick_values(Game.from_position(worst.position).observation()).argmax() == worst.best
    assert evaluate(lowest_legal_action, batched=True, **settings) == report


def test_a_player_that_sees_only_observations_matches_the_arenas_own(settings):
    for name in ("by-heart", "fast" if settings["game"] == "solitaire" else "expert"):
        report = evaluate(name, against=[name], **settings)
        assert report.policy == report.others[name]
        assert report.leads[name].mean == 0
        assert report.leads[name].margin == 0


def test_points_lost_explain_the_gap_to_the_coach():
    report = evaluate("greedy", games=1500, against=["fast"])
    assert report.policy.adjusted.mean == pytest.approx(36.6, abs=0.3)
    assert report.policy.adjusted.margin < report.policy.result.margin / 2
    assert report.cost.mean == pytest.approx(-report.leads["fast"].mean, abs=0.3)


def test_a_thorough_review_finds_no_cost_for_expert_and_some_for_fast():
    assert evaluate("expert", games=1, against=[], thorough=True).cost.mean == 0
    assert evaluate("fast", games=8, against=[], thorough=True).cost.mean > 0


def test_a_report_has_plain_forms_for_json_and_for_loggers(settings):
    report = evaluate(lowest_legal_action, **settings)
    plain = report.to_dict()
    assert json.loads(json.dumps(plain, allow_nan=False)) == plain
    assert plain["deals"] == {"first": 100, "last": 129}
    assert plain["others"]["by-heart"]["result"]["mean"] == report.others["by-heart"].result.mean
    assert plain["mistakes"][0]["position"] == report.mistakes[0].position
    assert {type(number) for number in report.metrics().values()} == {int, float}
    assert report.metrics()["lead/by-heart"] == report.leads["by-heart"].mean


def test_the_printed_report_has_a_row_for_each_player():
    lines = str(evaluate(lowest_legal_action, "table", games=1, against="expert")).splitlines()
    assert lines[0].startswith("Table, deals 1 to 1: chips a round")
    assert [line.split()[0] for line in lines[2:5]] == ["mean", "policy", "expert"]


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"game": "poker"}, ValueError, "not a game"),
        ({"games": 0}, ValueError, "number of games"),
        ({"games": 10**6, "game": "table"}, ValueError, "from 1 to 100000,"),
        ({"first_deal": 2**53 - 1}, ValueError, "past the last deal"),
        ({"against": ["low-risk"]}, ValueError, "not a player of this game"),
        ({"bots": "random"}, ValueError, "for game='table'"),
        ({"policy": None}, TypeError, "a policy is a function"),
        ({"policy": lambda *_: 1.5}, TypeError, "whole number"),
        ({"policy": lambda *_: 17}, ValueError, "17 is not an action"),
        ({"policy": lambda *_: [0], "batched": True}, ValueError, r"shape \(1000,\)"),
        ({"policy": lambda _, masks: (masks.argmax(1), None), "batched": True}, TypeError, "not a tuple"),
        ({"policy": lambda *_: 1 / 0}, ZeroDivisionError, "division"),
    ],
)
def test_bad_arguments_raise_an_error_that_says_why(arguments, error, cause):
    with pytest.raises(error, match=cause):
        evaluate(**{"policy": lambda *_: pytest.fail("nothing should be played")} | arguments)


@pytest.fixture
def ctrl_c_enabled():
    """Makes Ctrl-C raise KeyboardInterrupt. A shell's background job ignores it, so these tests would never end."""
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous_handler)


@pytest.mark.usefixtures("ctrl_c_enabled")
@pytest.mark.parametrize(
    "very_long_call",
    [
        lambda: evaluate(lowest_legal_action, games=10**6, batched=True, thorough=True),
        lambda: Player("expert")(np.tile(Solitaire(1).observation(), (10**6, 1))),
        lambda: Table(1, bots="expert", rounds=10**6).rollout("expert"),
    ],
)
def test_ctrl_c_stops_a_long_call(very_long_call):
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        very_long_call()


@pytest.mark.usefixtures("ctrl_c_enabled")
def test_ctrl_c_stops_the_built_in_players_too():
    timer = threading.Timer(0.3, _thread.interrupt_main)

    def interrupt_after_the_last_move(observations, masks):
        if masks.sum() == 2 * len(masks):
            timer.start()
        return masks.argmax(-1)

    with pytest.raises(KeyboardInterrupt):
        evaluate(interrupt_after_the_last_move, games=1000, batched=True, against=["expert"] * 31)
