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
"""Takes an observation and its action mask, and returns an action; or a batch of each, where one is asked for."""

DEFAULT_BOTS = "low-risk"
DEFAULT_ROUNDS = 100
MAX_OBSERVATIONS = 10_000_000

SOLITAIRE = _engine.Rules(None)
TABLE = _engine.Rules((DEFAULT_BOTS, DEFAULT_ROUNDS))


def width_of(rules: _engine.Rules) -> int:
    _name, _start, end, _low, _high = rules.fields()[-1]
    return end


_RULES_BY_WIDTH = {width_of(SOLITAIRE): SOLITAIRE, width_of(TABLE): TABLE}


def whole_number(what: str, number: SupportsIndex) -> int:
    try:
        return operator.index(number)
    except TypeError:
        raise TypeError(f"{what} must be a whole number, not {_kind_of(number)}") from None


def _kind_of(thing: object) -> str:
    return f"{thing.dtype} of shape {thing.shape}" if isinstance(thing, np.ndarray) else f"a {type(thing).__name__}"


def deal_number(what: str, number: SupportsIndex | None) -> int:
    """The number itself, or a random one for None."""
    if number is None:
        # Not the module's own generator, which the caller may have seeded for something else.
        return random.SystemRandom().randint(0, _engine.LAST_DEAL)
    number = whole_number(what, number)
    if not 0 <= number <= _engine.LAST_DEAL:
        raise ValueError(f"{what} must be from 0 to {_engine.LAST_DEAL}, not {number}")
    return number


def table_rules(bots: str, rounds: int) -> _engine.Rules:
    if not isinstance(bots, str):
        raise TypeError(f"bots must be a name such as {DEFAULT_BOTS!r}, not {type(bots).__name__}")
    return _engine.Rules((bots, whole_number("rounds", rounds)))


def observation_rows(observations: ArrayLike) -> tuple[_engine.Rules, Observations, tuple[int, ...]]:
    """The game that they are from, the observations one to a row, and the shape that held them."""
    array = np.asarray(observations)
    if array.dtype.kind not in "fiu":
        raise TypeError(f"expected an array of numbers such as game.observation(), not {_kind_of(observations)}")
    if array.ndim == 0 or array.shape[-1] not in _RULES_BY_WIDTH:
        lengths = f"{width_of(SOLITAIRE)} numbers in solitaire and {width_of(TABLE)} at the table"
        raise ValueError(f"an observation has {lengths}, but the shape given is {array.shape}")
    width = array.shape[-1]
    if array.size // width > MAX_OBSERVATIONS:
        raise ValueError(f"at most {MAX_OBSERVATIONS:,} observations can be given at once")
    rows = np.require(array, np.float32, ["C_CONTIGUOUS", "ALIGNED"]).reshape(-1, width)
    return _RULES_BY_WIDTH[width], rows, array.shape[:-1]


def action_row(actions: ArrayLike, count: int) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"actions must be whole numbers, not {array.dtype}")
    if array.shape != (count,):
        raise ValueError(f"actions must have the shape ({count},), not {array.shape}")
    return np.require(array, np.int64, ["C_CONTIGUOUS", "ALIGNED"])


def reset_options(options: Mapping[str, Any] | None, known: Collection[str]) -> Mapping[str, Any]:
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict such as {{'deal': 7}}, not {type(options).__name__}")
    for name in options:
        if name not in known:
            raise ValueError(f"{name!r} is not an option of reset: use {' or '.join(map(repr, known))}")
    return options
