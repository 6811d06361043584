"""The games themselves, for search and for looking at one position."""

from __future__ import annotations

import json
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, ClassVar, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _engine
from ._inputs import (
    DEFAULT_BOTS,
    DEFAULT_ROUNDS,
    SOLITAIRE,
    TABLE,
    Masks,
    Observations,
    Policy,
    deal_number,
    observation_rows,
    table_rules,
    whole_number,
)

GameT = TypeVar("GameT", bound="Game")

_MAX_POSITION_LENGTH = 1 << 20


def _fields(rules: _engine.Rules) -> Mapping[str, slice]:
    return MappingProxyType({name: slice(start, end) for name, start, end, _low, _high in rules.fields()})


class Game:
    """What `Solitaire` and `Table` have in common. Actions, rewards and observations are those of the environments.

    Wherever a method takes a `seed`, that fixes the order of the unseen cards. None picks one at random.
    """

    FIELDS: ClassVar[Mapping[str, slice]]
    """Where each field lies in an observation."""
    PLAYERS: ClassVar[tuple[str, ...]]
    """The names of the built-in players."""

    _game: _engine.Game

    def __init__(self) -> None:
        raise TypeError("make a Solitaire or a Table")

    @classmethod
    def _of(cls: type[GameT], game: _engine.Game) -> GameT:
        wrapped = object.__new__(cls)
        wrapped._game = game
        return wrapped

    @classmethod
    def _expected(cls: type[GameT], game: Game) -> GameT:
        if not isinstance(game, cls):
            raise ValueError(f"this is from a {type(game).__name__}, not a {cls.__name__}")
        return game

    @classmethod
    def from_observation(cls: type[GameT], observation: ArrayLike, seed: int | None = None) -> GameT:
        """A game that shows this observation. Suits are made up, and a table's balance starts at 0."""
        rules, rows, shape = observation_rows(observation)
        if shape != ():
            raise ValueError(f"expected one observation, not an array of shape {np.shape(observation)}")
        game = _engine.Game.from_observation(rules, rows[0].tolist(), deal_number("seed", seed))
        return cls._expected(Solitaire._of(game) if rules is SOLITAIRE else Table._of(game))

    @classmethod
    def from_position(
        cls: type[GameT], position: Mapping[str, Any] | str, seed: int | None = None, *, rounds: int | None = None
    ) -> GameT:
        """A game that has reached a position in the JSON of `blackjack analyze`.

        A position tells neither the balance nor the rounds left, so a table starts at 0 with `rounds` to go, or 100.
        """
        text = position if isinstance(position, str) else json.dumps(position)
        if len(text) > _MAX_POSITION_LENGTH:
            raise ValueError(f"a position has at most {_MAX_POSITION_LENGTH:,} characters")
        return cls._expected(_resume(text, deal_number("seed", seed), rounds))

    @property
    def is_over(self) -> bool:
        """Whether the grid is full, or the last round is settled."""
        return self._game.is_over()

    @property
    def score(self) -> int:
        """The points of the finished hands, or the balance in chips."""
        return self._game.score()

    def observation(self) -> Observations:
        """What the player can see, as numbers."""
        return self._game.observe()[0]

    def position(self) -> dict[str, Any]:
        """What the player can see, as `blackjack analyze` reads it. It raises ValueError once the game is over."""
        position: dict[str, Any] | None = json.loads(self._game.position())
        if position is None:
            raise ValueError("the game is over")
        return position

    def action_mask(self) -> Masks:
        """True for each legal action."""
        return self._game.observe()[1]

    def legal_actions(self) -> list[int]:
        """From the lowest. There are none once the game is over."""
        return [action for action, is_legal in enumerate(self.action_mask().tolist()) if is_legal]

    def step(self, action: SupportsIndex) -> float:
        """Makes a move and returns its reward. An illegal action raises ValueError, and changes nothing."""
        return self._game.play(whole_number("an action", action))

    def copy(self: GameT) -> GameT:
        """An independent game with the same cards to come. To look ahead without peeking, use `reshuffled`."""
        return self._of(self._game.copy())

    def __copy__(self: GameT) -> GameT:
        return self.copy()

    def reshuffled(self: GameT, seed: int | None = None) -> GameT:
        """A copy in which the unseen cards, and the bots' dice, owe nothing to this game's."""
        return self._of(self._game.reshuffled(deal_number("seed", seed)))

    def successors(self: GameT, seed: int | None = None) -> dict[int, GameT]:
        """The game after each legal action, all from one `reshuffled` copy."""
        start = self.reshuffled(seed)
        games = {action: start.copy() for action in start.legal_actions()}
        for action, game in games.items():
            game.step(action)
        return games

    def rollout(self, policy: str | Policy, seed: int | None = None) -> int:
        """The final score of a `reshuffled` copy, played on by a built-in player's name or by your own policy."""
        seed = deal_number("seed", seed)
        game = self._game.reshuffled(seed)
        if isinstance(policy, str):
            game.play_out(policy, seed)
        else:
            while not game.is_over():
                game.play_or_substitute(whole_number("a policy's action", policy(*game.observe())))
        return game.score()

    def __str__(self) -> str:
        return str(self._game)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}, {'over' if self.is_over else 'in play'}, score {self.score}>"


class Solitaire(Game):
    """A game of solitaire. Actions 0 to 15 are spots 1 to 16, and 16 discards."""

    FIELDS = _fields(SOLITAIRE)
    PLAYERS = tuple(SOLITAIRE.players())

    def __init__(self, deal: int | None = None) -> None:
        """Starts this numbered deal, or a random one."""
        self._game = _engine.Game(SOLITAIRE, deal_number("deal", deal))


class Table(Game):
    """The first seat at the table, beside two bots. Action 0 holds, 1 hits, and n + 1 bets n."""

    FIELDS = _fields(TABLE)
    PLAYERS = tuple(TABLE.players())

    def __init__(self, deal: int | None = None, *, bots: str = DEFAULT_BOTS, rounds: int = DEFAULT_ROUNDS) -> None:
        """Starts this numbered deal, or a random one."""
        self._game = _engine.Game(table_rules(bots, rounds), deal_number("deal", deal))


def _resume(text: str, seed: int, rounds: int | None) -> Game:
    written = json.loads(text)
    match written.get("game") if isinstance(written, dict) else None:
        case "solitaire" if rounds is not None:
            raise ValueError("rounds is for a table position")
        case "solitaire":
            return Solitaire._of(_engine.Game.from_position(SOLITAIRE, text, seed))
        case "table":
            # The position names the bots.
            rules = table_rules(DEFAULT_BOTS, DEFAULT_ROUNDS if rounds is None else rounds)
            return Table._of(_engine.Game.from_position(rules, text, seed))
        case _:
            raise ValueError('a position is a dict whose "game" is "solitaire" or "table"')
