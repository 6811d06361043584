"""The results of `evaluate`. Every figure is in points a game, or at the table in chips a round."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from ._inputs import SOLITAIRE_RULES, TABLE_RULES


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """A mean and its uncertainty. The uncertainty is None for fewer than two games."""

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
    """The mean result with the luck of the draw taken out. Only solitaire has it."""
    win_rate: float
    """The share of games with a winning score, or of rounds won."""
    best_deal: int
    worst_deal: int


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """A move of the policy that was worse than the coach's best move, and what it cost."""

    deal: int
    position: dict[str, Any]
    """The position before the move, as `Game.from_position` takes it."""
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
    """How much better the policy did than each built-in player, deal by deal, with luck taken out in solitaire."""
    cost: Estimate
    """What the policy's moves cost in all, against the coach's best move in each position."""
    mistakes: tuple[Mistake, ...]
    """The ten costliest moves, from the worst, leaving out any that a review would grade as best."""
    illegal_actions: int
    """How many of the policy's actions were illegal, and so were refused."""
    forfeited_games: int
    """How many games the policy gave up by making ten illegal actions in a row."""

    def to_dict(self) -> dict[str, Any]:
        """The whole report as dicts, lists, strings and numbers, for `json.dumps`."""
        deals = {"first": self.deals[0], "last": self.deals[-1]}
        return asdict(self) | {"deals": deals, "mistakes": [asdict(mistake) for mistake in self.mistakes]}

    def metrics(self) -> dict[str, float]:
        """The main figures in one flat dict of numbers, for a logger such as TensorBoard."""
        figures = {"mean": self.policy.result.mean, "win_rate": self.policy.win_rate, "cost": self.cost.mean}
        if self.policy.adjusted:
            figures["adjusted_mean"] = self.policy.adjusted.mean
        figures |= {f"lead/{name}": lead.mean for name, lead in self.leads.items()}
        return figures | {"illegal_actions": self.illegal_actions, "forfeited_games": self.forfeited_games}

    def __str__(self) -> str:
        unit = "points a game" if self.game == "solitaire" else "chips a round"
        lines = [f"{self.game.capitalize()}, deals {self.deals[0]} to {self.deals[-1]}: {unit}, with 95% intervals", ""]
        lines += self._table_lines()
        lines += ["", f"Cost of its moves, by the coach: {self.cost} {unit}."]
        if self.mistakes:
            worst = self.mistakes[0]
            rules = SOLITAIRE_RULES if self.game == "solitaire" else TABLE_RULES
            move = f"{rules.action_name(worst.action)} instead of {rules.action_name(worst.best)}, in deal {worst.deal}"
            lines += [f"Costliest move: {move}, which cost {worst.cost:.2f}."]
        if self.illegal_actions:
            lines += [
                f"Illegal actions refused: {self.illegal_actions}. Games forfeited by them: {self.forfeited_games}."
            ]
        return "\n".join(lines)

    def _table_lines(self) -> list[str]:
        """The lines of a text table, with a heading and then a row for each player."""
        players = [self.policy, *self.others.values()]
        names = ["", *(player.name for player in players)]
        columns = [["mean", *(str(player.result) for player in players)]]
        if self.policy.adjusted:
            columns += [["luck taken out", *(str(player.adjusted) for player in players)]]
        columns += [["wins", *(f"{player.win_rate:.1%}" for player in players)]]
        if self.leads:
            columns += [["policy's lead", "", *map(str, self.leads.values())]]
        padded = [_pad_to_same_width(names, "<")] + [_pad_to_same_width(column, ">") for column in columns]
        return ["   ".join(row).rstrip() for row in zip(*padded, strict=True)]


def _pad_to_same_width(cells: list[str], alignment: str) -> list[str]:
    """Pads each cell with spaces to the width of the longest. `alignment` is "<" for left or ">" for right."""
    width = max(map(len, cells))
    return [f"{cell:{alignment}{width}}" for cell in cells]
