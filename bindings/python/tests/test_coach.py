import numpy as np
import pytest

from blackjack_coach import Game, Player, Solitaire, Table, afterstates, analyze, quick_values

# Spot 16 is free, in a row of 17 and a column of 13. Nothing can be discarded.
LAST_CARD = {
    "game": "solitaire",
    "grid": [*"KS 2C 3C 5C AS AH 2D 4D 4H KH 7C 7D 4C 10C 7S".split(), None],
    "discards": ["9C", "9D", "9H", "9S"],
    "card": "4S",
}


def test_the_value_of_the_last_move_is_the_final_score():
    game = Game.from_position(LAST_CARD)
    analysis = analyze(game)
    quick = quick_values(game.observation())
    game.step(15)
    assert analysis.best == 15
    assert analysis.exact is True
    expected = [-np.inf] * 15 + [game.score, -np.inf]
    assert analysis.values.tolist() == expected
    assert quick.tolist() == expected


def test_quick_values_cover_the_legal_actions_and_are_near_the_full_ones(sample_games, game_name):
    values = quick_values([game.observation() for game in sample_games])
    assert np.array_equal(np.isfinite(values), [game.action_mask() for game in sample_games])
    full = np.array([analyze(game).values for game in sample_games[::5]])
    legal = np.isfinite(full)
    assert np.abs(values[::5][legal] - full[legal]).mean() < {"solitaire": 0.3, "table": 1.5}[game_name]


def test_a_value_is_what_rollouts_of_good_play_average():
    game = Solitaire(7)
    for action in (8, 4, 5, 15):
        game.step(action)
    for action in (0, 1, 16):
        scores = [game.successors(seed)[action].rollout("fast", seed + 10**6) for seed in range(3000)]
        assert np.mean(scores) == pytest.approx(quick_values(game.observation())[action], abs=0.5)


def test_results_have_the_shape_of_the_observations(sample_games):
    observations = np.array([game.observation() for game in sample_games[:6]])
    flat = quick_values(observations)
    player = Player("by-heart")
    assert np.array_equal(quick_values(observations.reshape(2, 3, -1).astype(int)), flat.reshape(2, 3, -1))
    assert np.array_equal(quick_values(np.asfortranarray(observations)), flat)
    assert quick_values(observations[:0]).shape == (0, flat.shape[1])
    assert player(observations).tolist() == [player(observation) for observation in observations]


def test_every_player_makes_legal_moves(sample_games):
    games = sample_games[::10]
    for name in games[0].PLAYERS:
        actions = Player(name, seed=0)([game.observation() for game in games])
        assert all(game.action_mask()[action] for game, action in zip(games, actions, strict=True)), name


def test_a_player_is_named_as_on_the_command_line():
    assert [Player(name).name for name in ("LR", "Greedy")] == ["low-risk", "greedy"]
    with pytest.raises(ValueError, match="greedy, by-heart, fast, expert in solitaire"):
        Player("nobody")


def test_a_seed_fixes_a_random_player():
    observations = np.tile(Solitaire(1).observation(), (50, 1))

    def actions_with(seed):
        return Player("random", seed)(observations).tolist()

    assert actions_with(1) == actions_with(1)
    assert actions_with(1) != actions_with(2)


def test_the_last_observation_of_an_episode_has_only_the_idle_action(sample_games, game_name):
    game = sample_games[-1]
    while not game.is_over:
        game.step(game.legal_actions()[0])
    values = quick_values(game.observation())
    assert values[0] == (game.score if game_name == "solitaire" else 0)
    assert np.isneginf(values[1:]).all()
    assert Player("expert")(game.observation()) == 0
    with pytest.raises(ValueError, match="the game is over"):
        analyze(game)


def test_an_invalid_observation_raises_an_error_that_says_why():
    good = Solitaire(1).observation()
    for given, error, cause in [
        (good[:-1], ValueError, "55 numbers in solitaire and 31 at the table"),
        (3, ValueError, "shape given is ()"),
        (Solitaire(1), TypeError, "array of numbers"),
        (good / 10, ValueError, "whole numbers"),
        (good * np.nan, ValueError, "not NaN"),
        ([good, np.append(good[:-1], 1)], ValueError, "observation 1: `free` does not agree"),
        (afterstates(good)[0][0], ValueError, "none to place"),
        (np.broadcast_to(good, (10**9, len(good))), ValueError, "at most 10,000,000"),
    ]:
        for function in (quick_values, afterstates, Player("greedy")):
            with pytest.raises(error, match=cause):
                function(given)
    with pytest.raises(ValueError, match="'greedy' is not a player of this game"):
        Player("greedy")(Table(1).observation())
    with pytest.raises(ValueError, match="only solitaire"):
        afterstates(Table(1).observation())


def test_a_damaged_observation_is_answered_or_refused_and_never_panics(sample_games):
    rng = np.random.default_rng(1)
    outcomes = []
    for _ in range(4000):
        observation = sample_games[rng.integers(len(sample_games))].observation()
        observation[rng.integers(len(observation), size=2)] = rng.choice([-1, 0, 0, 1, 2, 4, 10, 16, 1e9], 2)
        try:
            outcomes.append("NaN" if np.isnan(quick_values(observation)).any() else "answered")
            Player("by-heart")(observation)
        except ValueError:
            outcomes.append("refused")
    assert set(outcomes) == {"answered", "refused"}
