"""The native vector environments for Stable-Baselines3, which has its own interface for vector environments.

Only this module needs Stable-Baselines3, so `import blackjack_coach` does not import it.
"""

import inspect
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv, VecMonitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from ._vector import SolitaireVectorEnv, TableVectorEnv

__all__ = ["make_vec_env"]


def make_vec_env(
    env_id: str, n_envs: int = 1, seed: int | None = None, *, env_kwargs: dict[str, Any] | None = None
) -> VecEnv:
    """Makes `n_envs` games that are all stepped in one native call, and that report their episodes to the logger.

    `env_kwargs` has the environment's settings, such as `{"encoding": "one-hot"}`.
    """
    settings: dict[str, Any] = {"render_mode": "rgb_array"} | (env_kwargs or {})
    envs = gymnasium.make_vec(env_id, n_envs, autoreset_mode="SameStep", **settings)
    if not isinstance(envs, SolitaireVectorEnv | TableVectorEnv):
        raise ValueError(f"{env_id!r} is not an environment of blackjack_coach")
    monitored = _PicklableMonitor(_NativeVecEnv(envs))
    monitored.seed(seed)
    return monitored


class _PicklableMonitor(VecMonitor):
    """A `VecMonitor` that can be pickled. Its `class_attributes` cannot be, so they are found again on loading."""

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "class_attributes"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state | {"class_attributes": dict(inspect.getmembers(type(self)))}


class _NativeVecEnv(VecEnv):
    """Translates between the two interfaces. The environments must be in the "SameStep" mode."""

    def __init__(self, envs: SolitaireVectorEnv | TableVectorEnv) -> None:
        self._envs = envs
        self._actions: NDArray[Any] = np.empty(0)
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)
        self.metadata["render_fps"] = envs.metadata["render_fps"]

    def reset(self) -> NDArray[np.float32]:
        """Starts new games, with the seed and the options that were set since the last reset."""
        unknown_options = {name for options in self._options for name in options} - {"deal"}
        if unknown_options:
            raise ValueError(f"{unknown_options.pop()!r} is not an option of reset: use 'deal'")
        # Only the first seed is used. The others count up from it, which would give two runs nearly the same deals.
        seed = self._seeds[0]
        deals = [options.get("deal") for options in self._options]
        observations, info = self._envs.reset(seed=seed, options={"deal": deals})
        self.reset_infos = _info_per_game(info)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, terminated, truncated, info = self._envs.step(self._actions)
        infos = _info_per_game(info)
        has_ended = terminated | truncated
        for index in np.flatnonzero(has_ended).tolist():
            self.reset_infos[index] = infos[index]
            infos[index] = {
                "action_mask": info["final_info"]["action_mask"][index],
                "illegal_action": bool(info["final_info"]["illegal_action"][index]),
                "terminal_observation": info["final_obs"][index],
                "TimeLimit.truncated": bool(truncated[index]),
            }
        return observations, rewards.astype(np.float32), has_ended, infos

    def env_method(self, method_name: str, *_args: Any, indices: VecEnvIndices = None, **_kwargs: Any) -> list[Any]:
        """Calls `action_masks` or `render`, and returns the result for each game."""
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"only action_masks and render can be called, not {method_name!r}")
        results = getattr(self._envs, method_name)()
        return [None if results is None else results[index] for index in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """An attribute of each game's environment. Only `game` and `deal` differ from one to another."""
        if attr_name in ("game", "deal"):
            values = getattr(self._envs, f"{attr_name}s")
            return [values[index] for index in self._get_indices(indices)]
        return [getattr(self._envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"{attr_name!r} cannot be set: make new environments with other env_kwargs")

    def get_images(self) -> Sequence[NDArray[np.uint8] | None]:
        return self.env_method("render")

    def env_is_wrapped(self, wrapper_class: type[Any], indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        self._envs.close()


def _info_per_game(info: dict[str, Any]) -> list[dict[str, Any]]:
    """Splits the `info` of a vector environment into a dict for each game."""
    rows = zip(info["action_mask"], info["illegal_action"].tolist(), strict=True)
    return [{"action_mask": mask, "illegal_action": illegal, "TimeLimit.truncated": False} for mask, illegal in rows]
