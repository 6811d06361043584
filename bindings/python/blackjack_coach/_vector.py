"""The vector environments. For the same list of seeds and the same actions, they match `SyncVectorEnv`."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _engine, _env_common
from ._encoding import encode_rows, is_one_hot
from ._games import Game, Solitaire, Table
from ._inputs import (
    DEFAULT_BOTS,
    DEFAULT_ROUNDS,
    SOLITAIRE_RULES,
    Masks,
    Observations,
    checked_action_array,
    checked_int,
    checked_or_random_deal,
    checked_reset_options,
    table_rules,
)

BoolArray = NDArray[np.bool_]


class _VectorEnv(VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """The code that `SolitaireVectorEnv` and `TableVectorEnv` share."""

    _GAME_CLASS: ClassVar[type[Game]]

    def __init__(
        self,
        rules: _engine.Rules,
        num_envs: int,
        encoding: str,
        autoreset_mode: AutoresetMode | str,
        render_mode: str | None,
    ) -> None:
        self.num_envs = checked_int("num_envs", num_envs)
        self._batch = _engine.Batch(rules, self.num_envs, render_mode is not None)
        self._rules = rules
        self._is_one_hot = is_one_hot(encoding)
        self.single_observation_space = _env_common.observation_space(rules, self._is_one_hot)
        self.single_action_space = gymnasium.spaces.Discrete(rules.action_count())
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.render_mode = _env_common.checked_render_mode(render_mode)
        self.autoreset_mode = _checked_autoreset_mode(autoreset_mode)
        self.metadata = {
            "autoreset_mode": self.autoreset_mode,
            "render_modes": _env_common.RENDER_MODES,
            "render_fps": _env_common.RENDER_FPS,
        }
        self._has_started = False
        self._awaiting_reset: BoolArray = np.zeros(self.num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Starts new games. One `seed` gives every environment unrelated deals. With a list of seeds, each environment
        plays the deals that a single environment would.

        `options["deal"]` is one deal for all environments, or a list with a deal for each.
        `options["reset_mask"]` resets only the environments for which it is True.
        """
        checked_options = checked_reset_options(options, ["deal", "reset_mask"])
        is_reset = self._environments_to_reset(checked_options.get("reset_mask"))
        deals = self._number_per_environment("deal", checked_options.get("deal"), checked_or_random_deal)
        # A bad seed raises here, before any environment has changed.
        first_deals = self._draw_first_deals(seed)

        indices: list[int] = np.flatnonzero(is_reset).tolist()
        for index in indices:
            if index in first_deals:
                self._batch.set_next_deal(index, first_deals[index])
        self._batch.start_next_deals([index for index in indices if deals[index] is None])
        for index in indices:
            requested_deal = deals[index]
            if requested_deal is not None:
                self._batch.start_deal(index, requested_deal)
        self._has_started = True
        self._awaiting_reset &= ~is_reset
        observations, masks = self._batch.observe()
        self._print_if_human_mode()
        return self._encode(observations), _vector_info(masks, np.zeros(self.num_envs, np.bool_), is_reset)

    def _draw_first_deals(self, seed: Any) -> dict[int, int]:
        """The deal from which to go on, by index, for each environment that has a new seed or has no deal yet."""
        if np.ndim(seed) > 0:
            return {
                index: _env_common.random_first_deals(seeding.np_random(own_seed)[0], 1)[0]
                for index, own_seed in enumerate(self._number_per_environment("seed", seed, checked_int))
                if own_seed is not None or not self._has_started
            }
        if seed is None and self._has_started:
            return {}
        super().reset(seed=None if seed is None else checked_int("seed", seed))
        return dict(enumerate(_env_common.random_first_deals(self.np_random, self.num_envs)))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float64], BoolArray, BoolArray, dict[str, Any]]:
        """Makes a move in every game, with the GIL released. If any action is out of range, none is played."""
        batch = self._require_batch()
        if self.autoreset_mode is AutoresetMode.DISABLED and self._awaiting_reset.any():
            raise ResetNeeded('some episodes have ended: call reset(options={"reset_mask": terminated | truncated})')
        checked_actions = checked_action_array(actions, self.num_envs)
        observations, masks, rewards, terminated, truncated, illegal = batch.step(checked_actions)
        info = _vector_info(masks, illegal, np.ones(self.num_envs, np.bool_))
        if self.autoreset_mode is AutoresetMode.DISABLED:
            self._awaiting_reset = terminated | truncated
        elif self.autoreset_mode is AutoresetMode.SAME_STEP and (has_ended := terminated | truncated).any():
            observations, info = self._restart_ended_games(has_ended, observations, masks, illegal)
        self._print_if_human_mode()
        return self._encode(observations), rewards, terminated, truncated, info

    def _restart_ended_games(
        self, has_ended: BoolArray, last_observations: Observations, last_masks: Masks, illegal: BoolArray
    ) -> tuple[Observations, dict[str, Any]]:
        """Starts the next game wherever one has just ended, as the "SameStep" mode requires.

        Returns the new raw observations and `info`. The last step of each ended game is in `info["final_obs"]` and
        `info["final_info"]`.
        """
        ended = np.flatnonzero(has_ended).tolist()
        final_observations = np.full(self.num_envs, None, object)
        for index, observation in zip(ended, self._encode(last_observations[has_ended]), strict=True):
            final_observations[index] = observation
        self._batch.start_next_deals(ended)
        observations, masks = self._batch.observe()
        info = _vector_info(masks, illegal & ~has_ended, np.ones(self.num_envs, np.bool_))
        info["final_obs"] = final_observations
        info["final_info"] = _vector_info(last_masks & has_ended[:, None], illegal & has_ended, has_ended)
        info["_final_obs"] = has_ended.copy()
        info["_final_info"] = has_ended.copy()
        return observations, info

    def _encode(self, observations: Observations) -> Observations:
        return encode_rows(self._rules, observations) if self._is_one_hot else observations

    def action_masks(self) -> Masks:
        """A row for each game, with True for each legal action."""
        _observations, masks = self._require_batch().observe()
        return masks

    @property
    def games(self) -> list[Game]:
        """Copies of the games in play."""
        return [self._GAME_CLASS._wrap(game) for game in self._require_batch().games()]

    @property
    def deals(self) -> list[int]:
        """The numbers of the deals in play."""
        return self._require_batch().deals()

    def render(self) -> Any:
        """Each game as text for "ansi", or as a picture for "rgb_array"."""
        return _env_common.render(self._require_batch().games(), self.render_mode)

    def _print_if_human_mode(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _require_batch(self) -> _engine.Batch:
        """The batch of games. Raises ResetNeeded before the first `reset`."""
        if not self._has_started:
            raise ResetNeeded("there are no games yet: call reset")
        return self._batch

    def _environments_to_reset(self, reset_mask: ArrayLike | None) -> BoolArray:
        """Checks `reset_mask`, and returns True for each environment that it selects. None selects them all."""
        if reset_mask is None:
            return np.ones(self.num_envs, np.bool_)
        mask = np.array(reset_mask)
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, not {mask.dtype} of shape {mask.shape}")
        if not mask.all():
            # The first reset has to start every environment.
            self._require_batch()
        return mask

    def _number_per_environment(self, what: str, given: Any, check: Callable[[str, Any], int]) -> list[int | None]:
        """Expands the argument called `what` to a number or None for each environment, and applies `check` to it.

        `given` is None, a list with an entry for each environment, or one number for them all.
        """
        if given is None:
            return [None] * self.num_envs
        if np.ndim(given) == 0:
            return [check(what, given)] * self.num_envs
        if len(given) != self.num_envs:
            raise ValueError(f"{what} must be one number or a list of {self.num_envs}, not of {len(given)}")
        return [None if number is None else check(what, number) for number in given]


def _checked_autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    """Converts a mode or its name to an `AutoresetMode`. An unknown name raises ValueError."""
    try:
        return AutoresetMode(mode)
    except ValueError:
        choices = ", ".join(repr(known.value) for known in AutoresetMode)
        raise ValueError(f"{mode!r} is not an autoreset mode: use {choices}") from None


def _vector_info(masks: Masks, illegal: BoolArray, present: BoolArray) -> dict[str, Any]:
    """Builds the `info` dict of a vector environment.

    Gymnasium pairs each key with a `_key` that says which environments have a value. `present` is used for those.
    """
    return {
        "action_mask": masks.view(np.int8),
        "_action_mask": present.copy(),
        "illegal_action": illegal,
        "_illegal_action": present.copy(),
    }


class SolitaireVectorEnv(_VectorEnv):
    """Many solitaire environments, which are all stepped in one call."""

    _GAME_CLASS = Solitaire

    def __init__(
        self,
        num_envs: int = 1,
        *,
        encoding: str = "raw",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(SOLITAIRE_RULES, num_envs, encoding, autoreset_mode, render_mode)


class TableVectorEnv(_VectorEnv):
    """Many table environments, which are all stepped in one call."""

    _GAME_CLASS = Table

    def __init__(
        self,
        num_envs: int = 1,
        *,
        bots: str = DEFAULT_BOTS,
        rounds: int = DEFAULT_ROUNDS,
        encoding: str = "raw",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(table_rules(bots, rounds), num_envs, encoding, autoreset_mode, render_mode)
