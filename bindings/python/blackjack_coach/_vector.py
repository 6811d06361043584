"""The vector environments. For the same seeds and actions they play the games that `SyncVectorEnv` would."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _engine, _spaces
from ._games import Game, Solitaire, Table
from ._inputs import (
    DEFAULT_BOTS,
    DEFAULT_ROUNDS,
    SOLITAIRE,
    Masks,
    Observations,
    action_row,
    deal_number,
    reset_options,
    table_rules,
    whole_number,
)

Flags = NDArray[np.bool_]


class _VectorEnv(VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    _GAME: ClassVar[type[Game]]

    def __init__(
        self, rules: _engine.Rules, num_envs: int, autoreset_mode: AutoresetMode | str, render_mode: str | None
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs)
        self._batch = _engine.Batch(rules, self.num_envs)
        self.single_observation_space = _spaces.observation_space(rules)
        self.single_action_space = gymnasium.spaces.Discrete(rules.actions())
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.render_mode = _spaces.checked_render_mode(render_mode)
        self._autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = {
            "autoreset_mode": self._autoreset_mode,
            "render_modes": _spaces.RENDER_MODES,
            "render_fps": _spaces.RENDER_FPS,
        }
        self._has_started = False
        self._awaiting_reset: Flags = np.zeros(self.num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Starts new games. One seed gives environment i the seed + i.

        `options["deal"]` is a deal for all, or a list with one for each. `options["reset_mask"]` resets only some.
        """
        given = reset_options(options, ["deal", "reset_mask"])
        chosen = self._chosen(given.get("reset_mask"))
        seeds = self._for_each("seed", seed, whole_number, step=1)
        deals = self._for_each("deal", given.get("deal"), deal_number, step=0)
        indices: list[int] = np.flatnonzero(chosen).tolist()
        to_seed = [index for index in indices if seeds[index] is not None or not self._has_started]
        first_deals = [_spaces.first_deal(seeding.np_random(seeds[index])[0]) for index in to_seed]

        super().reset(seed=seeds[0])
        for index, deal in zip(to_seed, first_deals, strict=True):
            self._batch.set_next_deal(index, deal)
        self._batch.start_next([index for index in indices if deals[index] is None])
        for index in indices:
            if (chosen_deal := deals[index]) is not None:
                self._batch.start(index, chosen_deal)
        self._has_started = True
        self._awaiting_reset &= ~chosen
        observations, masks = self._batch.observe()
        self._show()
        return observations, _info(masks, np.zeros(self.num_envs, np.bool_), chosen)

    def step(self, actions: ArrayLike) -> tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Makes a move in every game, with the GIL released. If any action is out of range, none is played."""
        batch = self._started()
        if self._autoreset_mode is AutoresetMode.DISABLED and self._awaiting_reset.any():
            raise ResetNeeded('some games are over: call reset(options={"reset_mask": terminated})')
        observations, masks, rewards, terminated, illegal = batch.step(action_row(actions, self.num_envs))
        info = _info(masks, illegal, np.ones(self.num_envs, np.bool_))
        if self._autoreset_mode is AutoresetMode.DISABLED:
            self._awaiting_reset = terminated.copy()
        elif self._autoreset_mode is AutoresetMode.SAME_STEP and terminated.any():
            ended = np.flatnonzero(terminated).tolist()
            final_observations = np.full(self.num_envs, None, object)
            for index in ended:
                final_observations[index] = observations[index].copy()
            final_info = _info(np.zeros_like(masks), illegal & terminated, terminated)
            final = {"final_obs": final_observations, "final_info": final_info}
            batch.start_next(ended)
            observations, masks = batch.observe()
            info = _info(masks, illegal & ~terminated, np.ones(self.num_envs, np.bool_))
            info |= final | {"_final_obs": terminated.copy(), "_final_info": terminated.copy()}
        self._show()
        return observations, rewards, terminated, np.zeros(self.num_envs, np.bool_), info

    def action_masks(self) -> Masks:
        """A row for each game, with True for each legal action."""
        return self._started().observe()[1]

    @property
    def games(self) -> list[Game]:
        """Copies of the games in play."""
        return [self._GAME._of(game) for game in self._started().games()]

    @property
    def deals(self) -> list[int]:
        """The numbers of the deals in play."""
        return self._started().deals()

    def render(self) -> Any:
        """Each game as text, for `render_mode="ansi"`."""
        self._show()
        return tuple(map(str, self.games)) if self.render_mode == "ansi" else None

    def _show(self) -> None:
        if self.render_mode == "human":
            print(*self.games, sep="\n\n", end="\n\n")

    def _started(self) -> _engine.Batch:
        if not self._has_started:
            raise ResetNeeded("there are no games yet: call reset")
        return self._batch

    def _chosen(self, reset_mask: ArrayLike | None) -> Flags:
        if reset_mask is None:
            return np.ones(self.num_envs, np.bool_)
        chosen = np.array(reset_mask)
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, not {chosen.dtype} of shape {chosen.shape}")
        if not chosen.all():
            self._started()
        return chosen

    def _for_each(self, what: str, given: Any, checked: Callable[[str, Any], int], step: int) -> list[int | None]:
        """A number or None for each environment, from a list of them or from the first, which grows by `step`."""
        if given is None:
            return [None] * self.num_envs
        if np.ndim(given) == 0:
            first = checked(what, given)
            return [first + index * step for index in range(self.num_envs)]
        if len(given) != self.num_envs:
            raise ValueError(f"{what} must be one number or a list of {self.num_envs}, not of {len(given)}")
        return [None if number is None else checked(what, number) for number in given]


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        choices = ", ".join(repr(each.value) for each in AutoresetMode)
        raise ValueError(f"{mode!r} is not an autoreset mode: use {choices}") from None


def _info(masks: Masks, illegal: Flags, present: Flags) -> dict[str, Any]:
    """Gymnasium pairs each key with one that says which environments have it."""
    return {
        "action_mask": masks.view(np.int8),
        "_action_mask": present.copy(),
        "illegal_action": illegal,
        "_illegal_action": present.copy(),
    }


class SolitaireVectorEnv(_VectorEnv):
    """Many of `SolitaireEnv`, stepped in one call."""

    _GAME = Solitaire

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(SOLITAIRE, num_envs, autoreset_mode, render_mode)


class TableVectorEnv(_VectorEnv):
    """Many of `TableEnv`, stepped in one call."""

    _GAME = Table

    def __init__(
        self,
        num_envs: int = 1,
        *,
        bots: str = DEFAULT_BOTS,
        rounds: int = DEFAULT_ROUNDS,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(table_rules(bots, rounds), num_envs, autoreset_mode, render_mode)
