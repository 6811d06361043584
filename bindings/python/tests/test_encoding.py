import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from blackjack_coach import Solitaire, Table, encode, encoded_fields, evaluate, quick_values


def ones_by_field(game):
    """For each field of the game's one-hot observation, the indices that are not 0."""
    encoded = encode(game.observation())
    return {name: np.flatnonzero(encoded[columns]).tolist() for name, columns in encoded_fields(type(game)).items()}


def test_solitaire_has_a_one_for_each_number():
    # Deal 1 begins with 3H, 3S and QH.
    game = Solitaire(1)
    game.step(0)
    game.step(16)
    fields = ones_by_field(game)
    assert [fields[name] for name in ("grid", "card", "discards_left", "soft")] == [[0], [10], [3], []]
    assert [index % 23 for index in fields["totals"]] == [3, 0, 0, 0, 3, 0, 0, 0, 0]
    assert [index % 6 for index in fields["free"]] == [4, 5, 3, 3, 1, 4, 4, 4, 2]


def test_the_table_has_the_lead_over_each_bot():
    observation = Table(1).observation()
    observation[Table.FIELDS["net_wins"]] = [2, 3, -50]
    assert np.flatnonzero(encode(observation)[encoded_fields(Table)["leads"]]).tolist() == [9, 21 + 20]


def test_the_environments_give_the_encoding_of_the_raw_observation(make_env, make_vec):
    check_env(make_env(encoding="one-hot").unwrapped)
    raw, one_hot = make_vec(8, autoreset_mode="SameStep"), make_vec(8, autoreset_mode="SameStep", encoding="one-hot")
    _, info = raw.reset(seed=0)
    assert np.array_equal(one_hot.reset(seed=0)[0][0], make_env(encoding="one-hot").reset(seed=0)[0])
    for _ in range(100):
        actions = raw.action_space.sample(tuple(info["action_mask"]))
        observations, *_, info = raw.step(actions)
        encoded, *_, encoded_info = one_hot.step(actions)
        assert encoded in one_hot.observation_space
        assert np.array_equal(encoded, encode(observations))
        for index in np.flatnonzero(info.get("_final_obs", [])):
            assert np.array_equal(encoded_info["final_obs"][index], encode(info["final_obs"][index]))


def test_evaluate_encodes_for_a_policy_but_not_for_a_built_in_player():
    def first_free_spot(observation, _mask):
        return observation[encoded_fields(Solitaire)["grid"]].argmin()

    settings = {"games": 5, "against": []}
    assert evaluate(first_free_spot, encoding="one-hot", **settings) == evaluate(
        lambda _, mask: mask.argmax(), **settings
    )
    assert evaluate("greedy", encoding="one-hot", **settings) == evaluate("greedy", **settings)


def test_a_wrong_encoding_says_what_is_needed():
    with pytest.raises(ValueError, match="'onehot' is not an encoding: use 'raw' or 'one-hot'"):
        gymnasium.make("blackjack_coach:BlackjackTable-v0", encoding="onehot")
    with pytest.raises(ValueError, match="a raw observation has 55 numbers"):
        quick_values(encode(Solitaire(1).observation()))
