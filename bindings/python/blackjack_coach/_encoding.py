"""The "one-hot" encoding: observations as a neural network learns best from them, with every entry from 0 to 1."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._games import Solitaire, Table
from ._inputs import SOLITAIRE_RULES, Observations, parse_observations

ENCODINGS = ("raw", "one-hot")

_CARDS_IN_DECK = np.array([4] * 9 + [16], np.float32)
# A higher total, a greater lead or a longer game is encoded like these, because the best move is about the same.
_BUST = 22
_MAX_LEAD = 10
_MAX_ROUNDS_LEFT = 50


def encode(observations: ArrayLike) -> Observations:
    """Turns one raw observation, or an array of them, into what an environment with `encoding="one-hot"` gives."""
    rules, rows, batch_shape = parse_observations(observations)
    encoded = encode_rows(rules, rows)
    return encoded.reshape(*batch_shape, encoded.shape[1])


def encoded_fields(game: type[Solitaire] | type[Table]) -> Mapping[str, slice]:
    """Where each field lies in a one-hot observation of `Solitaire` or `Table`."""
    rules, rows, _batch_shape = parse_observations(game(deal=0).observation())
    slices = {}
    start = 0
    for name, columns in _encode_fields(rules, rows).items():
        slices[name] = slice(start, start + columns.shape[1])
        start += columns.shape[1]
    return slices


def is_one_hot(encoding: str) -> bool:
    """Whether `encoding` is "one-hot" and not "raw". Any other name raises ValueError."""
    if encoding not in ENCODINGS:
        raise ValueError(f"{encoding!r} is not an encoding: use {' or '.join(map(repr, ENCODINGS))}")
    return encoding == "one-hot"


def encode_rows(rules: _engine.Rules, rows: Observations) -> Observations:
    """Encodes a matrix that has a raw observation in each row."""
    return np.concatenate(list(_encode_fields(rules, rows).values()), axis=1, dtype=np.float32)


def _encode_fields(rules: _engine.Rules, rows: Observations) -> dict[str, NDArray[Any]]:
    """The encoded columns of each field, in their order."""
    if rules.observation_width() == SOLITAIRE_RULES.observation_width():
        raw = {name: rows[:, columns] for name, columns in Solitaire.FIELDS.items()}
        return {
            # The totals say all that matters about the cards on the grid, so this says only which spots are filled.
            "grid": raw["grid"] > 0,
            "card": _one_hot(raw["card"], 10),
            "discards_left": _one_hot(raw["discards_left"], 4),
            "unseen": raw["unseen"] / _CARDS_IN_DECK,
            "totals": _one_hot(raw["totals"], _BUST),
            "soft": raw["soft"],
            "free": _one_hot(raw["free"], 5),
        }
    raw = {name: rows[:, columns] for name, columns in Table.FIELDS.items()}
    leads = raw["net_wins"][:, :1] - raw["net_wins"][:, 1:]
    return {
        "bet": raw["bet"] / 100,
        "total": _one_hot(raw["total"], 20),
        "soft": raw["soft"],
        "unseen": raw["unseen"] / _CARDS_IN_DECK,
        "leads": _one_hot(leads + _MAX_LEAD, 2 * _MAX_LEAD),
        "top_winner": raw["top_winner"],
        "rounds_left": np.minimum(raw["rounds_left"] / _MAX_ROUNDS_LEFT, 1),
        "bots": _one_hot(raw["bots"], 3),
    }


def _one_hot(numbers: Observations, highest: int) -> NDArray[np.bool_]:
    """Replaces each column by one column for each number from 0 to `highest`. Other numbers count as the nearest."""
    is_equal: NDArray[np.bool_] = numbers.clip(0, highest)[:, :, None] == np.arange(highest + 1, dtype=np.float32)
    return is_equal.reshape(len(numbers), numbers.shape[1] * (highest + 1))
