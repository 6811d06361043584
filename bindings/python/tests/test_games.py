import collections
import copy
import itertools
import json

import numpy as np
import pytest

from blackjack_coach import Game, Player, Solitaire, Table, afterstates

ROWS = [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12, 13], [14, 15, 16]]
COLUMNS = [[1, 6], [2, 7, 11, 14], [3, 8, 12, 15], [4, 9, 13, 16], [5, 10]]


def card_value(card):
    """The value of a card such as "QH" in an observation. No card is 0."""
    if card is None:
        return 0
    rank = card[:-1]
    return {"A": 1, "J": 10, "Q": 10, "K": 10}.get(rank) or int(rank)


def total_and_softness(values):
    """The total of a hand with these card values, and whether an ace in it counts 11."""
    is_soft = 1 in values and sum(values) <= 11
    return sum(values) + 10 * is_soft, is_soft


def solitaire_fields(position):
    """Works out each field of an observation from a solitaire position, without the engine."""
    grid = [card_value(card) for card in position["grid"]]
    shown = [*grid, card_value(position["card"]), *map(card_value, position["discards"])]
    hands = [[grid[spot - 1] for spot in line] for line in ROWS + COLUMNS]
    totals, soft = zip(*map(total_and_softness, hands), strict=True)
    return {
        "grid": grid,
        "card": [card_value(position["card"])],
        "discards_left": [4 - len(position["discards"])],
        "unseen": [(16 if value == 10 else 4) - shown.count(value) for value in range(1, 11)],
        "totals": list(totals),
        "soft": list(soft),
        "free": [hand.count(0) for hand in hands],
    }


def table_fields(position):
    """Works out the fields of an observation that a table position decides, without the engine."""
    hand = [card_value(card) for card in position["players"][0]["hand"]]
    net_wins = [player["net_wins"] for player in position["players"]]
    total, is_soft = total_and_softness(hand)
    return {
        "bet": [position["players"][0]["bet"] or 0],
        "total": [total],
        "soft": [is_soft],
        "hand": hand + [0] * (10 - len(hand)),
        "unseen": position["unseen"],
        "net_wins": net_wins,
        "top_winner": [max(net_wins) >= 2 and seat == np.argmax(net_wins) for seat in range(3)],
    }


def test_an_observation_follows_from_what_the_player_can_see(sample_games):
    for game in sample_games:
        expected = (solitaire_fields if isinstance(game, Solitaire) else table_fields)(game.position())
        assert {name: game.observation()[game.FIELDS[name]].tolist() for name in expected} == expected


def test_the_last_two_table_fields_count_rounds_and_name_the_bots():
    for number, bots in enumerate(["random", "low-risk", "high-risk", "expert"]):
        game = Table(1, bots=bots, rounds=3)
        rounds_left = []
        while not game.is_over:
            if game.step(game.legal_actions()[0]):
                rounds_left.append(game.observation()[-2:].tolist())
        assert rounds_left == [[2, number], [1, number], [0, number]]


def test_a_game_can_be_rebuilt_from_its_position_and_from_its_observation(sample_games):
    for game in sample_games:
        assert Game.from_position(game.position()).position() == game.position()
        assert Game.from_position(json.dumps(game.position())).legal_actions() == game.legal_actions()
        again = Game.from_observation(game.observation())
        assert type(again) is type(game)
        assert np.array_equal(again.observation(), game.observation())


def test_the_mask_marks_just_the_actions_that_step_takes(sample_games):
    for game, action in itertools.product(sample_games[::7], range(17)):
        if game.action_mask()[action]:
            game.copy().step(action)
        else:
            with pytest.raises(ValueError, match="not legal now"):
                game.step(action)


@pytest.mark.parametrize("copy_function", [Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent_and_has_the_same_cards_to_come(sample_games, copy_function):
    game = sample_games[0]
    before = game.position()
    duplicate = copy_function(game)
    duplicate.step(5)
    assert game.position() == before
    game.step(5)
    assert game.position() == duplicate.position()


def test_looking_ahead_learns_nothing_of_the_real_order(sample_games):
    for game in sample_games[::25]:
        other_order = game.reshuffled(99)
        assert game.rollout("by-heart", seed=1) == other_order.rollout("by-heart", seed=1)
        ours = game.successors(seed=2)
        theirs = other_order.successors(seed=2)
        assert list(ours) == game.legal_actions()
        assert list(map(str, ours.values())) == list(map(str, theirs.values()))


def test_reshuffling_turns_up_each_unseen_card_about_equally_often():
    game = Solitaire(1)
    seen = collections.Counter(game.reshuffled(seed).successors(seed)[16].position()["card"] for seed in range(5100))
    assert len(seen) == 51
    assert game.position()["card"] not in seen
    assert min(seen.values()) > 60
    assert max(seen.values()) < 140


def test_a_rollout_takes_a_name_or_a_policy_and_leaves_the_game_alone(sample_games):
    game = sample_games[3]
    before = game.position()
    by_name = [game.rollout("by-heart", seed) for seed in range(5)]
    assert by_name == [game.rollout(Player("by-heart"), seed) for seed in range(5)]
    assert len(set(by_name)) > 1
    assert game.position() == before
    with pytest.raises(ValueError, match="'nobody' is not a player"):
        game.rollout("nobody")


@pytest.mark.parametrize("game_name", ["solitaire"])
def test_an_afterstate_is_the_next_observation_without_its_card(sample_games):
    boards, rewards = afterstates([game.observation() for game in sample_games])
    card = Solitaire.FIELDS["card"].start
    unseen = Solitaire.FIELDS["unseen"].start
    for row, game in enumerate(sample_games):
        assert not boards[row][~game.action_mask()].any()
        for action, after in game.successors().items():
            expected = after.observation()
            if not after.is_over:
                expected[unseen + int(expected[card]) - 1] += 1
                expected[card] = 0
            assert np.array_equal(boards[row, action], expected)
            assert rewards[row, action] == after.score - game.score


def test_an_impossible_position_raises_an_error_that_says_why():
    solitaire = Solitaire(1).position()
    table = Table(1).position()
    person = {"strategy": None, "net_wins": 0}
    for position, cause in [
        ({}, '"game"'),
        ("[", "Expecting value"),
        (solitaire | {"card": "ZZ"}, "'ZZ' is not a card"),
        (solitaire | {"grid": []}, "16 spots"),
        (table | {"unseen": [5] * 10}, "more cards of value 1 than one deck"),
        (table | {"players": [person] * 3}, "two bots of one strategy"),
        (table | {"players": [person | {"net_wins": 2**62}, *table["players"][1:]]}, "net_wins"),
    ]:
        with pytest.raises(ValueError, match=cause):
            Game.from_position(position)


def test_a_table_is_shown_in_words():
    game = Table(2, bots="high-risk", rounds=5)
    game.step(11)
    assert str(game).splitlines()[-2:] == [
        "Round 1 of 5, beside high-risk bots. The dealer hunts the highest bidder.",
        "Player1 bet 10 and has {} {} ({:.0f}): hit or hold?".format(
            *game.position()["players"][0]["hand"], *game.observation()[Table.FIELDS["total"]]
        ),
    ]


def test_a_table_shows_how_the_last_round_went():
    game = Table(1)
    for action in (2, 1, 1):
        game.step(action)
    hands = "Player1 3H 3S QH KC (26), Bot1 10C 8D (18), Bot2 9D 2S 6D (17), Dealer 5H QS 8H (23)"
    assert str(game).splitlines()[0] == f"Round 1: {hands}"


def test_each_class_takes_only_its_own_game():
    with pytest.raises(ValueError, match="from a Table, not a Solitaire"):
        Solitaire.from_position(Table(1).position())
    with pytest.raises(ValueError, match="from a Solitaire, not a Table"):
        Table.from_observation(Solitaire(1).observation())
