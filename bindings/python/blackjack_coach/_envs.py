"""The Gymnasium environments."""

from typing import Any, ClassVar, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from . import _engine, _env_common
from ._encoding import encode_rows, is_one_hot
from ._games import Game, Solitaire, Table
from ._inputs import (
    DEFAULT_BOTS,
    DEFAULT_ROUNDS,
    SOLITAIRE_RULES,
    Masks,
    Observations,
    checked_int,
    checked_or_random_deal,
    checked_reset_options,
    table_rules,
)


class _Env(gymnasium.Env[Observations, SupportsIndex]):
    """The code that `SolitaireEnv` and `TableEnv` share."""

    # Gymnasium reads this from the class, though it declares it for instances.
    metadata: dict[str, Any] = {"render_modes": _env_common.RENDER_MODES, "render_fps": _env_common.RENDER_FPS}  # noqa: RUF012
    action_space: "gymnasium.spaces.Discrete[np.int64]"
    _GAME_CLASS: ClassVar[type[Game]]

    def __init__(self, rules: _engine.Rules, encoding: str, render_mode: str | None) -> None:
        self._is_one_hot = is_one_hot(encoding)
        self.observation_space = _env_common.observation_space(rules, self._is_one_hot)
        self.action_space = gymnasium.spaces.Discrete(rules.action_count())
        self.render_mode = _env_common.checked_render_mode(render_mode)
        self._rules = rules
        self._game: _engine.Game | None = None
        self._deal = 0
        self._next_deal = 0
        # The generator that chose the current run of deal numbers. A new `np_random` starts a new run.
        self._deal_rng: np.random.Generator | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Starts a new game on the next deal, or on the one in `options={"deal": N}`.

        A seed picks a deal at random, and later games take the numbers after it.
        """
        requested_deal = checked_reset_options(options, ["deal"]).get("deal")
        deal = None if requested_deal is None else checked_or_random_deal("deal", requested_deal)
        super().reset(seed=None if seed is None else checked_int("seed", seed))
        if self._deal_rng is not self.np_random:
            self._deal_rng = self.np_random
            (self._next_deal,) = _env_common.random_first_deals(self.np_random, 1)
        if deal is None:
            deal = self._next_deal
            self._next_deal = (deal + 1) % (_engine.LAST_DEAL + 1)
        self._game = _engine.Game(self._rules, deal)
        self._deal = deal
        return self._observe(self._game, was_illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        """Makes a move. An illegal action is refused: the game stands still, and `info["illegal_action"]` is true.

        A refusal costs 0.1 points, or 1 chip at the table. The tenth in a row forfeits the game, and truncates the
        episode. At the table that also costs the bet, and 100 chips for each round without a bet.
        """
        game = self._require_game()
        if game.has_ended():
            raise ResetNeeded("the episode has ended: call reset")
        reward, terminated, truncated, was_illegal = game.step(checked_int("an action", action))
        observation, info = self._observe(game, was_illegal)
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> Masks:
        """An array with True for each legal action. A finished game has only action 0, so that no mask is empty."""
        _observation, mask = self._require_game().observe()
        return mask

    @property
    def game(self) -> Game:
        """A copy of the game in play."""
        return self._GAME_CLASS._wrap(self._require_game().copy())

    @property
    def deal(self) -> int:
        """The number of the deal in play, to play it again. It reveals the cards, so hide it from the agent."""
        self._require_game()
        return self._deal

    def render(self) -> Any:
        """The game as text for "ansi", or as a picture for "rgb_array". With "human", every step prints it."""
        frames = _env_common.render([self._require_game()], self.render_mode)
        return None if frames is None else frames[0]

    def _require_game(self) -> _engine.Game:
        """The current game. Raises ResetNeeded before the first `reset`."""
        if self._game is None:
            raise ResetNeeded("there is no game yet: call reset")
        return self._game

    def _observe(self, game: _engine.Game, was_illegal: bool) -> tuple[Observations, dict[str, Any]]:
        """The observation and the `info` that `reset` and `step` return. In "human" mode this also prints the game."""
        if self.render_mode == "human":
            self.render()
        observation, mask = game.observe()
        if self._is_one_hot:
            observation = encode_rows(self._rules, observation[None])[0]
        # `action_space.sample(mask)` accepts only an int8 mask.
        return observation, {"action_mask": mask.view(np.int8), "illegal_action": was_illegal}


class SolitaireEnv(_Env):
    """`BlackjackSolitaire-v0`. A move's reward is the points of the hands that it finishes."""

    _GAME_CLASS = Solitaire

    def __init__(self, *, encoding: str = "raw", render_mode: str | None = None) -> None:
        super().__init__(SOLITAIRE_RULES, encoding, render_mode)


class TableEnv(_Env):
    """`BlackjackTable-v0`. The move that ends your turn is rewarded with the round's chips."""

    _GAME_CLASS = Table

    def __init__(
        self,
        *,
        bots: str = DEFAULT_BOTS,
        rounds: int = DEFAULT_ROUNDS,
        encoding: str = "raw",
        render_mode: str | None = None,
    ) -> None:
        super().__init__(table_rules(bots, rounds), encoding, render_mode)
