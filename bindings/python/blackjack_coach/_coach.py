"""The coach's values, and the built-in players. Each tells the game from the length of an observation."""

import contextlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._games import Game, Solitaire, Table
from ._inputs import SOLITAIRE, TABLE, Observations, observation_rows


@dataclass(frozen=True, kw_only=True, eq=False)
class Analysis:
    """What the coach makes of one position."""

    values: NDArray[np.float64]
    """For each action, as in `quick_values`."""
    best: int
    """The lowest action with the highest value."""
    exact: bool
    """Whether the values were computed with no approximation, which at the table they never are."""


def analyze(game: Game | ArrayLike) -> Analysis:
    """The coach's full analysis of a game or an observation, as `blackjack analyze` gives it.

    It usually takes some milliseconds, and at worst about a second.
    """
    if not isinstance(game, Game):
        game = Game.from_observation(game, seed=0)
    values, exact = _engine.analyze(game._game)
    return Analysis(values=np.array(values), best=int(np.argmax(values)), exact=exact)


def quick_values(observations: ArrayLike) -> NDArray[np.float64]:
    """The value of each action, for one observation or an array of them. It takes microseconds for each.

    In solitaire a value is the expected final score. At the table it is in chips: this round's expected result, plus
    what the move does to later rounds of a long game. An illegal action has -inf.
    """
    rules, rows, shape = observation_rows(observations)
    return _engine.quick_values(rules, rows).reshape(*shape, rules.actions())


def afterstates(observations: ArrayLike) -> tuple[Observations, NDArray[np.float32]]:
    """For solitaire: the observation after each action, before the next card is turned up, and that action's reward.

    Both have an axis of 17 actions added. An illegal action has zeros in both.
    """
    rules, rows, shape = observation_rows(observations)
    if rules is not SOLITAIRE:
        raise ValueError("only solitaire has afterstates; at the table, use Game.successors")
    both = _engine.afterstates(rows).reshape(*shape, rules.actions(), rows.shape[1] + 1)
    return both[..., :-1], both[..., -1]


class Player:
    """A built-in player as a policy. `Solitaire.PLAYERS` and `Table.PLAYERS` have the names."""

    def __init__(self, name: str, seed: int | None = None) -> None:
        """`seed` fixes the choices of a player that leaves any to chance."""
        self._name = _usual_spelling(name)
        self._chance = np.random.default_rng(seed)

    @property
    def name(self) -> str:
        """As in `PLAYERS`."""
        return self._name

    def __call__(self, observations: ArrayLike, action_masks: ArrayLike | None = None, /) -> Any:
        """An int for one observation, or an array for many. It needs no mask, and gives 0 where a game is over."""
        rules, rows, shape = observation_rows(observations)
        seed = self._chance.bit_generator.random_raw()
        actions = _engine.choose(rules, rows, self._name, seed).reshape(shape)
        return actions if shape else int(actions)

    def __repr__(self) -> str:
        return f"Player({self._name!r})"


def _usual_spelling(name: str) -> str:
    for rules in (SOLITAIRE, TABLE):
        with contextlib.suppress(ValueError):
            return rules.player(name)
    choices = f"{', '.join(Solitaire.PLAYERS)} in solitaire, or {', '.join(Table.PLAYERS)} at the table"
    raise ValueError(f"{name!r} is not a player: use {choices}")
