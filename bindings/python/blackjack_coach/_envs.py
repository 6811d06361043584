"""The Gymnasium environments."""

from typing import Any, ClassVar, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from . import _engine, _spaces
from ._games import Game, Solitaire, Table
from ._inputs import (
    DEFAULT_BOTS,
    DEFAULT_ROUNDS,
    SOLITAIRE,
    Masks,
    Observations,
    deal_number,
    reset_options,
    table_rules,
    whole_number,
)


class _Env(gymnasium.Env[Observations, SupportsIndex]):
    # Gymnasium reads this from the class, though it declares it for instances.
    metadata: dict[str, Any] = {"render_modes": _spaces.RENDER_MODES, "render_fps": _spaces.RENDER_FPS}  # noqa: RUF012
    action_space: "gymnasium.spaces.Discrete[np.int64]"
    _GAME: ClassVar[type[Game]]

    def __init__(self, rules: _engine.Rules, render_mode: str | None) -> None:
        self.observation_space = _spaces.observation_space(rules)
        self.action_space = gymnasium.spaces.Discrete(rules.actions())
        self.render_mode = _spaces.checked_render_mode(render_mode)
        self._rules = rules
        self._game: _engine.Game | None = None
        self._deal = self._next_deal = 0
        self._deals_drawn_from: np.random.Generator | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Starts the seed's next deal, or the one in `options={"deal": N}`."""
        chosen = reset_options(options, ["deal"]).get("deal")
        deal = None if chosen is None else deal_number("deal", chosen)
        super().reset(seed=None if seed is None else whole_number("seed", seed))
        if self._deals_drawn_from is not self.np_random:
            self._deals_drawn_from, self._next_deal = self.np_random, _spaces.first_deal(self.np_random)
        if deal is None:
            deal, self._next_deal = self._next_deal, (self._next_deal + 1) % (_engine.LAST_DEAL + 1)
        self._game, self._deal = _engine.Game(self._rules, deal), deal
        return self._observe(self._game, was_illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        """Makes a move. The lowest legal action stands in for an illegal one, and `info["illegal_action"]` says so."""
        game = self._started()
        if game.is_over():
            raise ResetNeeded("the game is over: call reset")
        reward, was_illegal = game.play_or_substitute(whole_number("an action", action))
        observation, info = self._observe(game, was_illegal)
        return observation, reward, game.is_over(), False, info

    def action_masks(self) -> Masks:
        """True for each legal action."""
        return self._started().observe()[1]

    @property
    def game(self) -> Game:
        """A copy of the game in play."""
        return self._GAME._of(self._started().copy())

    @property
    def deal(self) -> int:
        """The number of the deal in play, to play it again. It gives the cards away, so keep it from the agent."""
        self._started()
        return self._deal

    def render(self) -> Any:
        """The game as text, for `render_mode="ansi"`. With `"human"`, every reset and step prints it."""
        if self.render_mode == "human":
            print(self._started(), end="\n\n")
        elif self.render_mode is None:
            gymnasium.logger.warn('to see the game, make the environment with render_mode="ansi"')
        return str(self._started()) if self.render_mode == "ansi" else None

    def _started(self) -> _engine.Game:
        if self._game is None:
            raise ResetNeeded("there is no game yet: call reset")
        return self._game

    def _observe(self, game: _engine.Game, was_illegal: bool) -> tuple[Observations, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation, mask = game.observe()
        # `action_space.sample(mask)` takes no other type.
        return observation, {"action_mask": mask.view(np.int8), "illegal_action": was_illegal}


class SolitaireEnv(_Env):
    """`BlackjackSolitaire-v0`. A move's reward is the points of the hands that it finishes."""

    _GAME = Solitaire

    def __init__(self, *, render_mode: str | None = None) -> None:
        super().__init__(SOLITAIRE, render_mode)


class TableEnv(_Env):
    """`BlackjackTable-v0`. The move that ends your turn is rewarded with the round's chips."""

    _GAME = Table

    def __init__(
        self, *, bots: str = DEFAULT_BOTS, rounds: int = DEFAULT_ROUNDS, render_mode: str | None = None
    ) -> None:
        super().__init__(table_rules(bots, rounds), render_mode)
