"""Steps a second on one thread, beside Gymnasium's own Blackjack and EnvPool's: python benches/environments.py

Actions are recorded first, so only the environments are timed. A step that resets a game counts as one step.
"""

import functools
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import envpool
import gymnasium
import numpy as np

import blackjack_coach

NUM_ENVS = 1024
REPEATS = 7
SOLITAIRE = "blackjack_coach:BlackjackSolitaire-v0"
TABLE = "blackjack_coach:BlackjackTable-v0"


class Job(NamedTuple):
    """A function to time, and how many steps or observations one call of it handles."""

    run: Callable[[], object]
    size: int


def random_legal_actions(masks: Any, rng: np.random.Generator) -> Any:
    """Picks a legal action at random for one mask, or for each row of masks."""
    return (rng.random(masks.shape) * masks).argmax(-1)


def single_env_job(env_id: str, steps: int) -> Job:
    """Records `steps` random actions in one environment, and returns a job that replays them."""
    env = gymnasium.make(env_id)
    rng = np.random.default_rng(0)
    actions = []
    _, info = env.reset(seed=0)
    for _ in range(steps):
        # Gymnasium's Blackjack has no mask, because both of its actions are always legal.
        actions.append(int(random_legal_actions(info.get("action_mask", np.ones(2)), rng)))
        _, _, terminated, _, info = env.step(actions[-1])
        if terminated:
            _, info = env.reset()

    def replay() -> None:
        env.reset(seed=0)
        for action in actions:
            terminated = env.step(action)[2]
            if terminated:
                env.reset()

    return Job(replay, steps)


def step_through(envs: Any, actions: Sequence[Any]) -> None:
    """Steps a vector environment once for each row of `actions`."""
    for row in actions:
        envs.step(row)


def vector_env_job(env_id: str, steps: int) -> Job:
    """Records `steps` rows of random actions in a vector environment, and returns a job that replays them."""
    envs = gymnasium.make_vec(env_id, NUM_ENVS)
    rng = np.random.default_rng(0)
    actions = []
    _, info = envs.reset(seed=0)
    for _ in range(steps):
        actions.append(random_legal_actions(info["action_mask"], rng))
        *_, info = envs.step(actions[-1])

    def replay() -> None:
        envs.reset(seed=0)
        step_through(envs, actions)

    return Job(replay, steps * NUM_ENVS)


def envpool_job(steps: int) -> Job:
    """A job that steps EnvPool's Blackjack `steps` times with random actions, on one thread."""
    envs = envpool.make_gymnasium("Blackjack-v1", num_envs=NUM_ENVS, num_threads=1)
    envs.reset()
    actions = list(np.random.default_rng(0).integers(2, size=(steps, NUM_ENVS), dtype=np.int32))
    return Job(functools.partial(step_through, envs, actions), steps * NUM_ENVS)


def quick_values_job(env_id: str) -> Job:
    """A job that calls `quick_values` on observations from games of the by-heart player."""
    envs = gymnasium.make_vec(env_id, NUM_ENVS, autoreset_mode="SameStep")
    player = blackjack_coach.Player("by-heart")
    observations = [envs.reset(seed=0)[0]]
    for _ in range(39):
        observations.append(envs.step(player(observations[-1]))[0])
    return Job(functools.partial(blackjack_coach.quick_values, np.array(observations)), len(observations) * NUM_ENVS)


def compare(title: str, jobs: dict[str, Job]) -> None:
    """Prints each job's best rate, and its ratio to the first job's. The jobs take turns, so noise hits all alike."""
    rates = dict.fromkeys(jobs, 0.0)
    for _ in range(REPEATS):
        for name, job in jobs.items():
            started = time.perf_counter()
            job.run()
            rates[name] = max(rates[name], job.size / (time.perf_counter() - started))
    print(title)
    first_rate = next(iter(rates.values()))
    for name, rate in rates.items():
        print(f"  {name:<24}{rate:>12,.0f} a second {rate / first_rate:>6.1f} x")


if __name__ == "__main__":
    compare(
        "One environment",
        {
            "Blackjack-v1": single_env_job("Blackjack-v1", 20_000),
            "solitaire": single_env_job(SOLITAIRE, 200_000),
            "table": single_env_job(TABLE, 200_000),
        },
    )
    compare(
        f"{NUM_ENVS} environments",
        {
            "EnvPool's Blackjack-v1": envpool_job(500),
            "solitaire": vector_env_job(SOLITAIRE, 5000),
            "table": vector_env_job(TABLE, 5000),
        },
    )
    compare("quick_values", {"solitaire": quick_values_job(SOLITAIRE), "table": quick_values_job(TABLE)})
