"""Measuring a policy in the arena."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any, Literal

from . import _engine
from ._coach import Player
from ._inputs import (
    DEFAULT_BOTS,
    DEFAULT_ROUNDS,
    SOLITAIRE,
    Masks,
    Observations,
    Policy,
    action_row,
    deal_number,
    table_rules,
    whole_number,
)
from ._report import Estimate, Mistake, PlayerReport, Report

_LADDERS = {"solitaire": ("greedy", "by-heart", "fast"), "table": ("low-risk", "by-heart", "expert")}
_BATCH_SIZE = 1024


def evaluate(
    policy: Policy | str,
    game: Literal["solitaire", "table"] = "solitaire",
    *,
    games: int = 1000,
    first_deal: int = 1,
    against: Sequence[str] | None = None,
    batched: bool = False,
    thorough: bool = False,
    bots: str | None = None,
    rounds: int | None = None,
) -> Report:
    """Plays numbered deals with `policy` and with built-in players, and has the coach mark every move.

    Args:
        policy: `policy(observation, action_mask)` returns an action. A built-in player's name will do too.
        game: Which game to play.
        games: How many deals each player plays.
        first_deal: The number of the first; the rest follow it.
        against: The built-in players to compare with. The default is three, from weak to strong.
        batched: Whether `policy` takes a row for each of many games, and returns an array. If not, it plays one game
            to its end before the next.
        thorough: Whether moves are marked by `analyze` rather than by `quick_values`, a thousand times more slowly.
        bots: At the table, the other two seats. The default is "low-risk".
        rounds: At the table, a game's length. The default is 100.
    """
    rules = _rules(game, bots, rounds)
    first_deal = deal_number("first_deal", whole_number("first_deal", first_deal))
    games = whole_number("games", games)
    if isinstance(policy, str):
        policy = Player(rules.player(policy), seed=first_deal)
    if not callable(policy):
        raise TypeError(f"a policy is a function of an observation and a mask, not {type(policy).__name__}")
    name, batched = (policy.name, True) if isinstance(policy, Player) else ("policy", batched)
    rivals = _LADDERS[game] if against is None else [against] if isinstance(against, str) else list(against)

    def choose(observations: Observations, masks: Masks) -> Sequence[int]:
        if batched:
            actions: list[int] = action_row(policy(observations, masks), len(observations)).tolist()
            return actions
        return [whole_number("a policy's action", policy(observations[0], masks[0]))]

    contest = _engine.Contest(rules, name, rivals, first_deal, games)
    (own, *others), marks = _engine.evaluate(contest, choose, _BATCH_SIZE if batched else 1, bool(thorough))
    return Report(
        game=game,
        deals=range(first_deal, first_deal + games),
        policy=_player_report(own),
        others={other["name"]: _player_report(other) for other in others},
        leads={other["name"]: Estimate(**other["lead"]) for other in others},
        cost=Estimate(**marks["cost"]),
        mistakes=tuple(Mistake(**(each | {"position": json.loads(each["position"])})) for each in marks["mistakes"]),
        illegal_actions=marks["illegal_actions"],
    )


def _rules(game: str, bots: str | None, rounds: int | None) -> _engine.Rules:
    if game == "table":
        return table_rules(DEFAULT_BOTS if bots is None else bots, DEFAULT_ROUNDS if rounds is None else rounds)
    if game != "solitaire":
        raise ValueError(f"{game!r} is not a game: use 'solitaire' or 'table'")
    if bots is not None or rounds is not None:
        raise ValueError("bots and rounds are for game='table'")
    return SOLITAIRE


def _player_report(figures: dict[str, Any]) -> PlayerReport:
    return PlayerReport(
        name=figures["name"],
        result=Estimate(**figures["result"]),
        adjusted=Estimate(**figures["adjusted"]) if figures["adjusted"] else None,
        win_rate=figures["win_rate"],
        best_deal=figures["best_deal"],
        worst_deal=figures["worst_deal"],
    )
