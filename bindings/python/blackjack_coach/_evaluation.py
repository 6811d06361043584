"""Measuring a policy in the arena."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any, Literal

from . import _engine
from ._coach import Player
from ._encoding import encode, is_one_hot
from ._inputs import (
    DEFAULT_BOTS,
    DEFAULT_ROUNDS,
    SOLITAIRE_RULES,
    Masks,
    Observations,
    Policy,
    checked_action_array,
    checked_int,
    checked_or_random_deal,
    table_rules,
)
from ._report import Estimate, Mistake, PlayerReport, Report

_DEFAULT_OPPONENTS = {"solitaire": ("greedy", "by-heart", "fast"), "table": ("low-risk", "by-heart", "expert")}
_BATCH_SIZE = 1024


def evaluate(
    policy: Policy | str,
    game: Literal["solitaire", "table"] = "solitaire",
    *,
    games: int = 1000,
    first_deal: int = 1,
    against: Sequence[str] | None = None,
    batched: bool = False,
    encoding: str = "raw",
    thorough: bool = False,
    bots: str | None = None,
    rounds: int | None = None,
) -> Report:
    """Plays numbered deals with `policy` and with built-in players, and has the coach review every move.

    An illegal action is refused and counted, and the policy is asked again. Ten in a row forfeit the game: solitaire
    scores only its finished hands, and the table loses the bet and 100 chips for each round without a bet.

    Args:
        policy: `policy(observation, action_mask)` returns an action. A built-in player's name will do too.
        game: Which game to play.
        games: How many deals each player plays.
        first_deal: The number of the first deal. The other deals follow it.
        against: The built-in players to compare with. The default is three, from weak to strong.
        batched: Whether `policy` takes a row for each of many games, and returns an array. If not, it plays one game
            to its end before the next.
        encoding: Whether `policy` takes "raw" or "one-hot" observations. Give the one that it was trained on.
        thorough: Whether moves are valued by `analyze`, which is a thousand times slower than `quick_values`.
        bots: At the table, the strategy of the other two seats. The default is "low-risk".
        rounds: At the table, a game's length. The default is 100.
    """
    rules = _rules_for(game, bots, rounds)
    first_deal = checked_or_random_deal("first_deal", checked_int("first_deal", first_deal))
    games = checked_int("games", games)
    needs_encoding = is_one_hot(encoding)
    if isinstance(policy, str):
        policy = Player(rules.player_name(policy), seed=first_deal)
    if not callable(policy):
        raise TypeError(f"a policy is a function of an observation and a mask, not {type(policy).__name__}")
    if isinstance(policy, Player):
        policy_name = policy.name
        batched = True
        needs_encoding = False
    else:
        policy_name = "policy"

    def choose_actions(observations: Observations, masks: Masks) -> Sequence[int]:
        """Asks the policy for an action in each game. A policy that is not batched gets only one game at a time."""
        if needs_encoding:
            observations = encode(observations)
        if batched:
            actions: list[int] = checked_action_array(policy(observations, masks), len(observations)).tolist()
            return actions
        return [checked_int("a policy's action", policy(observations[0], masks[0]))]

    contest = _engine.Contest(rules, policy_name, _opponent_names(game, against), first_deal, games)
    games_at_once = _BATCH_SIZE if batched else 1
    players, review = _engine.evaluate(contest, choose_actions, games_at_once, bool(thorough))
    policy_results, *opponents = players
    return Report(
        game=game,
        deals=range(first_deal, first_deal + games),
        policy=_player_report(policy_results),
        others={opponent["name"]: _player_report(opponent) for opponent in opponents},
        leads={opponent["name"]: Estimate(**opponent["lead"]) for opponent in opponents},
        cost=Estimate(**review["cost"]),
        mistakes=tuple(_mistake(fields) for fields in review["mistakes"]),
        illegal_actions=review["illegal_actions"],
        forfeited_games=review["forfeited_games"],
    )


def _rules_for(game: str, bots: str | None, rounds: int | None) -> _engine.Rules:
    """The rules of the game with this name. Only the table takes `bots` and `rounds`, and None means the default."""
    if game == "table":
        return table_rules(DEFAULT_BOTS if bots is None else bots, DEFAULT_ROUNDS if rounds is None else rounds)
    if game != "solitaire":
        raise ValueError(f"{game!r} is not a game: use 'solitaire' or 'table'")
    if bots is not None or rounds is not None:
        raise ValueError("bots and rounds are for game='table'")
    return SOLITAIRE_RULES


def _opponent_names(game: str, against: Sequence[str] | None) -> Sequence[str]:
    """The built-in players to compare with. `against` is one name, several names, or None for the game's default."""
    if against is None:
        return _DEFAULT_OPPONENTS[game]
    if isinstance(against, str):
        return [against]
    return list(against)


def _mistake(fields: dict[str, Any]) -> Mistake:
    """Builds a `Mistake` from the engine's dictionary, in which the position is still JSON text."""
    position = json.loads(fields["position"])
    return Mistake(**(fields | {"position": position}))


def _player_report(results: dict[str, Any]) -> PlayerReport:
    """Builds a `PlayerReport` from the dictionary that the engine returns for one player."""
    return PlayerReport(
        name=results["name"],
        result=Estimate(**results["result"]),
        adjusted=Estimate(**results["adjusted"]) if results["adjusted"] else None,
        win_rate=results["win_rate"],
        best_deal=results["best_deal"],
        worst_deal=results["worst_deal"],
    )
