"""Checking what callers pass in, before the engine sees it."""

import operator
import random
from collections.abc import Callable, Collection, Mapping
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine

Observations = NDArray[np.float32]
Masks = NDArray[np.bool_]
Policy = Callable[[Observations, Masks], Any]
"""A function that takes an observation and its action mask, and returns an action.

A batched policy takes a row of each for many games, and returns an array of actions.
"""

DEFAULT_BOTS = "low-risk"
DEFAULT_ROUNDS = 100
MAX_OBSERVATIONS = 10_000_000

SOLITAIRE_RULES = _engine.Rules(None)
TABLE_RULES = _engine.Rules((DEFAULT_BOTS, DEFAULT_ROUNDS))
"""The table with its default settings."""

_SOLITAIRE_WIDTH = SOLITAIRE_RULES.observation_width()
_TABLE_WIDTH = TABLE_RULES.observation_width()
_RULES_BY_WIDTH = {_SOLITAIRE_WIDTH: SOLITAIRE_RULES, _TABLE_WIDTH: TABLE_RULES}


def checked_int(what: str, number: SupportsIndex) -> int:
    """Converts any kind of integer to `int`. Anything else raises a TypeError that calls the argument `what`."""
    try:
        return operator.index(number)
    except TypeError:
        raise TypeError(f"{what} must be a whole number, not {_describe_type(number)}") from None


def _describe_type(value: object) -> str:
    """Names the type of `value` for an error message, such as "a str" or "float32 of shape (3,)"."""
    if isinstance(value, np.ndarray):
        return f"{value.dtype} of shape {value.shape}"
    return f"a {type(value).__name__}"


def checked_or_random_deal(what: str, number: SupportsIndex | None) -> int:
    """Returns `number` if it is a valid deal number, or a random deal for None. An error calls the argument `what`."""
    if number is None:
        # This avoids the global generator of `random`, which the caller may have seeded for something else.
        return random.SystemRandom().randint(0, _engine.LAST_DEAL)
    number = checked_int(what, number)
    if not 0 <= number <= _engine.LAST_DEAL:
        raise ValueError(f"{what} must be from 0 to {_engine.LAST_DEAL}, not {number}")
    return number


def table_rules(bots: str, rounds: int) -> _engine.Rules:
    """Checks the table's settings, and returns the rules for a game with them."""
    if not isinstance(bots, str):
        raise TypeError(f"bots must be a name such as {DEFAULT_BOTS!r}, not {type(bots).__name__}")
    return _engine.Rules((bots, checked_int("rounds", rounds)))


def parse_observations(observations: ArrayLike) -> tuple[_engine.Rules, Observations, tuple[int, ...]]:
    """Checks one observation or an array of them, and finds their game from the length of an observation.

    Returns that game's rules, a matrix with one observation in each row, and the shape of the input without its last
    axis. That shape is () for a single observation.
    """
    array = np.asarray(observations)
    if array.dtype.kind not in "fiu":
        raise TypeError(f"expected an array of numbers such as game.observation(), not {_describe_type(observations)}")
    if array.ndim == 0 or array.shape[-1] not in _RULES_BY_WIDTH:
        lengths = f"{_SOLITAIRE_WIDTH} numbers in solitaire and {_TABLE_WIDTH} at the table"
        advice = 'If it is one-hot, make the environment with encoding="raw", and call encode for your network'
        raise ValueError(f"a raw observation has {lengths}, but the shape given is {array.shape}. {advice}")
    width = array.shape[-1]
    if array.size // width > MAX_OBSERVATIONS:
        raise ValueError(f"at most {MAX_OBSERVATIONS:,} observations can be given at once")
    rows = np.require(array, np.float32, ["C_CONTIGUOUS", "ALIGNED"]).reshape(-1, width)
    return _RULES_BY_WIDTH[width], rows, array.shape[:-1]


def checked_action_array(actions: ArrayLike, count: int) -> NDArray[np.int64]:
    """Checks that `actions` is a row of `count` integers, and converts it to the array type that the engine reads."""
    if isinstance(actions, tuple) and any(np.ndim(part) > 0 for part in actions):
        raise TypeError("actions must be one array, not a tuple of several results: take the first with [0]")
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"actions must be whole numbers, not {array.dtype}")
    if array.shape != (count,):
        raise ValueError(f"actions must have the shape ({count},), not {array.shape}")
    return np.require(array, np.int64, ["C_CONTIGUOUS", "ALIGNED"])


def checked_reset_options(options: Mapping[str, Any] | None, known: Collection[str]) -> Mapping[str, Any]:
    """Checks that the `options` given to `reset` use only the `known` names. None becomes an empty dict."""
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict such as {{'deal': 7}}, not {type(options).__name__}")
    for name in options:
        if name not in known:
            raise ValueError(f"{name!r} is not an option of reset: use {' or '.join(map(repr, known))}")
    return options
