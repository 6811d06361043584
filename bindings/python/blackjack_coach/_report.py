"""What `evaluate` found. Every figure is in points a game, or at the table in chips a round."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ._inputs import SOLITAIRE, TABLE


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """A mean and its uncertainty, which takes two games or more."""

    mean: float
    std_error: float | None
    margin: float | None
    """Half the width of the 95% interval."""

    def __str__(self) -> str:
        return f"{self.mean:.2f}" if self.margin is None else f"{self.mean:.2f} +/- {self.margin:.2f}"


@dataclass(frozen=True, kw_only=True)
class PlayerReport:
    """One player's results."""

    name: str
    result: Estimate
    adjusted: Estimate | None
    """The same mean with the luck of the draw taken out. Only solitaire has it."""
    win_rate: float
    """The share of games with a winning score, or of rounds won."""
    best_deal: int
    worst_deal: int


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """A move of the policy's, and what it cost."""

    deal: int
    position: dict[str, Any]
    """For `Game.from_position`."""
    action: int
    best: int
    cost: float


@dataclass(frozen=True, kw_only=True)
class Report:
    """A policy's results beside those of built-in players on the same deals. Print it for a table of them."""

    game: str
    deals: range
    policy: PlayerReport
    others: Mapping[str, PlayerReport]
    """The built-in players, by name."""
    leads: Mapping[str, Estimate]
    """How much better the policy did than each of those, deal by deal, with luck taken out in solitaire."""
    cost: Estimate
    """What the policy's moves cost in all, against the coach's best move in each position."""
    mistakes: tuple[Mistake, ...]
    """The ten costliest moves, from the worst, leaving out any that a review would grade as best."""
    illegal_actions: int
    """How many were replaced by the lowest legal action."""

    def __str__(self) -> str:
        unit = "points a game" if self.game == "solitaire" else "chips a round"
        lines = [f"{self.game.capitalize()}, deals {self.deals[0]} to {self.deals[-1]}: {unit}, with 95% intervals", ""]
        lines += self._table()
        lines += ["", f"Cost of its moves, by the coach: {self.cost} {unit}."]
        if self.mistakes:
            worst, name = self.mistakes[0], (SOLITAIRE if self.game == "solitaire" else TABLE).action_name
            move = f"{name(worst.action)} instead of {name(worst.best)}, in deal {worst.deal}"
            lines += [f"Costliest move: {move}, which cost {worst.cost:.2f}."]
        if self.illegal_actions:
            lines += [f"Illegal actions, each replaced by the lowest legal one: {self.illegal_actions}."]
        return "\n".join(lines)

    def _table(self) -> list[str]:
        players = [self.policy, *self.others.values()]
        columns = [["", *(player.name for player in players)], ["mean", *(str(player.result) for player in players)]]
        if self.policy.adjusted:
            columns += [["luck taken out", *(str(player.adjusted) for player in players)]]
        columns += [["wins", *(f"{player.win_rate:.1%}" for player in players)]]
        if self.leads:
            columns += [["policy's lead", "", *map(str, self.leads.values())]]
        names, *figures = [_aligned(column, ">" if index else "<") for index, column in enumerate(columns)]
        return ["   ".join(row).rstrip() for row in zip(names, *figures, strict=True)]


def _aligned(cells: list[str], side: str) -> list[str]:
    width = max(map(len, cells))
    return [f"{cell:{side}{width}}" for cell in cells]
