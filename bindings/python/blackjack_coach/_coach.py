"""The coach's values and the built-in players. The length of an observation shows which game it is from."""

import contextlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._games import Game, Solitaire, Table
from ._inputs import SOLITAIRE_RULES, TABLE_RULES, Observations, parse_observations


@dataclass(frozen=True, kw_only=True, eq=False)
class Analysis:
    """The coach's analysis of one position."""

    values: NDArray[np.float64]
    """The value of each action, in the same units as `quick_values`."""
    best: int
    """The lowest action with the highest value."""
    exact: bool
    """Whether the values were computed with no approximation. At the table this is always false."""


def analyze(game: Game | ArrayLike) -> Analysis:
    """The coach's full analysis of a game or an observation, as `blackjack analyze` gives it.

    The analysis usually takes some milliseconds, and at worst about a second.
    """
    if not isinstance(game, Game):
        game = Game.from_observation(game, seed=0)
    values, exact = _engine.analyze(game._game)
    return Analysis(values=np.array(values), best=int(np.argmax(values)), exact=exact)


def quick_values(observations: ArrayLike) -> NDArray[np.float64]:
    """The value of each action, for one observation or an array of them. Each takes microseconds.

    In solitaire a value is the expected final score. At the table it is in chips: this round's expected result, plus
    what the move does to later rounds. An illegal action has -inf. In a finished game, action 0 has the final score
    in solitaire and 0 at the table, so that every row has a finite value.
    """
    rules, rows, batch_shape = parse_observations(observations)
    return _engine.quick_values(rules, rows).reshape(*batch_shape, rules.action_count())


def afterstates(observations: ArrayLike) -> tuple[Observations, NDArray[np.float32]]:
    """For solitaire: the observation after each action, before the next card is turned up, and that action's reward.

    Both arrays have an extra axis for the 17 actions. An illegal action has zeros in both.
    """
    rules, rows, batch_shape = parse_observations(observations)
    if rules is not SOLITAIRE_RULES:
        raise ValueError("only solitaire has afterstates; at the table, use Game.successors")
    # For each action, the engine gives the observation and then one more number, which is the reward.
    results = _engine.afterstates(rows).reshape(*batch_shape, rules.action_count(), rows.shape[1] + 1)
    return results[..., :-1], results[..., -1]


class Player:
    """A built-in player as a policy. `Solitaire.PLAYERS` and `Table.PLAYERS` have the names."""

    def __init__(self, name: str, seed: int | None = None) -> None:
        """Makes the built-in player with this name. `seed` fixes its random choices, if it makes any."""
        self._name = _standard_player_name(name)
        self._rng = np.random.default_rng(seed)

    @property
    def name(self) -> str:
        """The player's name, spelled as in `Solitaire.PLAYERS` or `Table.PLAYERS`."""
        return self._name

    def __call__(self, observations: ArrayLike, action_masks: ArrayLike | None = None, /) -> Any:
        """Chooses an action: an int for one observation, or an array for many.

        The masks are not needed. A game that is over gets action 0.
        """
        rules, rows, batch_shape = parse_observations(observations)
        seed = self._rng.bit_generator.random_raw()
        actions = _engine.choose(rules, rows, self._name, seed).reshape(batch_shape)
        is_single_observation = batch_shape == ()
        return int(actions) if is_single_observation else actions

    def __repr__(self) -> str:
        return f"Player({self._name!r})"


def _standard_player_name(name: str) -> str:
    """The standard spelling of a built-in player's name in either game. An unknown name raises ValueError."""
    for rules in (SOLITAIRE_RULES, TABLE_RULES):
        with contextlib.suppress(ValueError):
            return rules.player_name(name)
    choices = f"{', '.join(Solitaire.PLAYERS)} in solitaire, or {', '.join(Table.PLAYERS)} at the table"
    raise ValueError(f"{name!r} is not a player: use {choices}")
