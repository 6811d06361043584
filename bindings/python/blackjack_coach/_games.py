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
    SOLITAIRE_RULES,
    TABLE_RULES,
    Masks,
    Observations,
    Policy,
    checked_int,
    checked_or_random_deal,
    parse_observations,
    table_rules,
)

GameT = TypeVar("GameT", bound="Game")

_MAX_POSITION_LENGTH = 1 << 20


def _field_slices(rules: _engine.Rules) -> Mapping[str, slice]:
    """A read-only dict from each field's name to its slice of an observation."""
    return MappingProxyType({name: slice(start, end) for name, start, end, _low, _high in rules.fields()})


class Game:
    """The base class of `Solitaire` and `Table`. Actions, rewards and observations are those of the environments.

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
    def _wrap(cls: type[GameT], game: _engine.Game) -> GameT:
        """Makes an instance of this class around an existing game of the engine, without calling `__init__`."""
        wrapped = object.__new__(cls)
        wrapped._game = game
        return wrapped

    @classmethod
    def _require_same_class(cls: type[GameT], game: Game) -> GameT:
        """Returns `game` if it is an instance of this class, and otherwise raises ValueError."""
        if not isinstance(game, cls):
            raise ValueError(f"this is from a {type(game).__name__}, not a {cls.__name__}")
        return game

    @classmethod
    def from_observation(cls: type[GameT], observation: ArrayLike, seed: int | None = None) -> GameT:
        """A game that shows this observation. Suits are made up, and a table's balance starts at 0."""
        rules, rows, batch_shape = parse_observations(observation)
        if batch_shape != ():
            raise ValueError(f"expected one observation, not an array of shape {np.shape(observation)}")
        game = _engine.Game.from_observation(rules, rows[0].tolist(), checked_or_random_deal("seed", seed))
        return cls._require_same_class(Solitaire._wrap(game) if rules is SOLITAIRE_RULES else Table._wrap(game))

    @classmethod
    def from_position(
        cls: type[GameT], position: Mapping[str, Any] | str, seed: int | None = None, *, rounds: int | None = None
    ) -> GameT:
        """A game that has reached a position in the JSON of `blackjack analyze`.

        A position does not hold the balance, so a table starts with a balance of 0. The table has `rounds` to go. The
        default is the position's `rounds_left`, or 100 if it has none.
        """
        text = position if isinstance(position, str) else json.dumps(position)
        if len(text) > _MAX_POSITION_LENGTH:
            raise ValueError(f"a position has at most {_MAX_POSITION_LENGTH:,} characters")
        return cls._require_same_class(_game_from_json(text, checked_or_random_deal("seed", seed), rounds))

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
        observation, _mask = self._game.observe()
        return observation

    def position(self) -> dict[str, Any]:
        """What the player can see, as `blackjack analyze` reads it. Raises ValueError once the game is over."""
        position: dict[str, Any] | None = json.loads(self._game.position_json())
        if position is None:
            raise ValueError("the game is over")
        return position

    def action_mask(self) -> Masks:
        """An array with True for each legal action. There are none once the game is over."""
        _observation, mask = self._game.observe()
        return np.zeros_like(mask) if self.is_over else mask

    def legal_actions(self) -> list[int]:
        """The legal actions, in increasing order. There are none once the game is over."""
        return [action for action, is_legal in enumerate(self.action_mask().tolist()) if is_legal]

    def step(self, action: SupportsIndex) -> float:
        """Makes a move and returns its reward. An illegal action raises ValueError, and changes nothing."""
        return self._game.play(checked_int("an action", action))

    def copy(self: GameT) -> GameT:
        """An independent game with the same cards to come. To look ahead without peeking, use `reshuffled`."""
        return self._wrap(self._game.copy())

    def __copy__(self: GameT) -> GameT:
        return self.copy()

    def reshuffled(self: GameT, seed: int | None = None) -> GameT:
        """A copy with the unseen cards shuffled again and new random numbers for the bots, for looking ahead fairly."""
        return self._wrap(self._game.reshuffled(checked_or_random_deal("seed", seed)))

    def successors(self: GameT, seed: int | None = None) -> dict[int, GameT]:
        """The game after each legal action, all from one `reshuffled` copy."""
        start = self.reshuffled(seed)
        games = {action: start.copy() for action in start.legal_actions()}
        for action, game in games.items():
            game.step(action)
        return games

    def rollout(self, policy: str | Policy, seed: int | None = None) -> int:
        """Plays a `reshuffled` copy to its end, and returns the final score.

        `policy` is a built-in player's name, or your own policy. An illegal action raises ValueError.
        """
        seed = checked_or_random_deal("seed", seed)
        game = self._game.reshuffled(seed)
        if isinstance(policy, str):
            game.play_to_end(policy, seed)
        else:
            while not game.is_over():
                observation, mask = game.observe()
                action = checked_int("a policy's action", policy(observation, mask))
                game.play(action)
        return game.score()

    def __str__(self) -> str:
        return str(self._game)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}, {'over' if self.is_over else 'in play'}, score {self.score}>"


class Solitaire(Game):
    """A game of solitaire. Actions 0 to 15 are spots 1 to 16, and 16 discards."""

    FIELDS = _field_slices(SOLITAIRE_RULES)
    PLAYERS = tuple(SOLITAIRE_RULES.player_names())

    def __init__(self, deal: int | None = None) -> None:
        """Starts this numbered deal, or a random one."""
        self._game = _engine.Game(SOLITAIRE_RULES, checked_or_random_deal("deal", deal))


class Table(Game):
    """The first seat at the table, beside two bots. Action 0 holds, 1 hits, and n + 1 bets n."""

    FIELDS = _field_slices(TABLE_RULES)
    PLAYERS = tuple(TABLE_RULES.player_names())

    def __init__(self, deal: int | None = None, *, bots: str = DEFAULT_BOTS, rounds: int = DEFAULT_ROUNDS) -> None:
        """Starts this numbered deal, or a random one."""
        self._game = _engine.Game(table_rules(bots, rounds), checked_or_random_deal("deal", deal))


def _game_from_json(text: str, seed: int, rounds: int | None) -> Game:
    """Makes the `Solitaire` or `Table` that has reached the position in `text`. `rounds` is only for a table."""
    position = json.loads(text)
    game_name = position.get("game") if isinstance(position, dict) else None
    match game_name:
        case "solitaire" if rounds is not None:
            raise ValueError("rounds is for a table position")
        case "solitaire":
            return Solitaire._wrap(_engine.Game.from_position(SOLITAIRE_RULES, text, seed))
        case "table":
            if rounds is None:
                rounds = position.get("rounds_left")
            # The engine takes the bots from the position, so the default here is not used.
            rules = table_rules(DEFAULT_BOTS, DEFAULT_ROUNDS if rounds is None else rounds)
            return Table._wrap(_engine.Game.from_position(rules, text, seed))
        case _:
            raise ValueError('a position is a dict whose "game" is "solitaire" or "table"')
