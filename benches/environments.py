"""Steps a second on one thread, beside Gymnasium's own Blackjack and EnvPool's: python benches/environments.py

Actions are recorded first, so only the environments are timed. A step that resets counts as one, for all alike.
"""

import functools
import time
from collections.abc import Callable, Sequence
from typing import Any

import envpool
import gymnasium
import numpy as np

import blackjack_coach

NUM_ENVS = 1024
REPEATS = 7
SOLITAIRE, TABLE = "blackjack_coach:BlackjackSolitaire-v0", "blackjack_coach:BlackjackTable-v0"

Job = tuple[Callable[[], object], int]
"""Something to time, and how many steps or observations it is."""


def legal_at_random(masks: Any, chance: np.random.Generator) -> Any:
    return (chance.random(masks.shape) * masks).argmax(-1)


def single(env_id: str, steps: int) -> Job:
    env, chance, actions = gymnasium.make(env_id), np.random.default_rng(0), []
    _, info = env.reset(seed=0)
    for _ in range(steps):
        actions.append(int(legal_at_random(info.get("action_mask", np.ones(2)), chance)))
        _, _, terminated, _, info = env.step(actions[-1])
        if terminated:
            _, info = env.reset()

    def replay() -> None:
        env.reset(seed=0)
        for action in actions:
            if env.step(action)[2]:
                env.reset()

    return replay, steps


def stepping(envs: Any, actions: Sequence[Any]) -> None:
    for row in actions:
        envs.step(row)


def vector(env_id: str, steps: int) -> Job:
    envs, chance, actions = gymnasium.make_vec(env_id, NUM_ENVS), np.random.default_rng(0), []
    _, info = envs.reset(seed=0)
    for _ in range(steps):
        actions.append(legal_at_random(info["action_mask"], chance))
        info = envs.step(actions[-1])[4]

    def replay() -> None:
        envs.reset(seed=0)
        stepping(envs, actions)

    return replay, steps * NUM_ENVS


def pooled(steps: int) -> Job:
    envs = envpool.make_gymnasium("Blackjack-v1", num_envs=NUM_ENVS, num_threads=1)
    envs.reset()
    actions = list(np.random.default_rng(0).integers(2, size=(steps, NUM_ENVS), dtype=np.int32))
    return functools.partial(stepping, envs, actions), steps * NUM_ENVS


def labelling(env_id: str) -> Job:
    envs, player = gymnasium.make_vec(env_id, NUM_ENVS, autoreset_mode="SameStep"), blackjack_coach.Player("by-heart")
    seen = [envs.reset(seed=0)[0]]
    for _ in range(39):
        seen.append(envs.step(player(seen[-1]))[0])
    return functools.partial(blackjack_coach.quick_values, np.array(seen)), len(seen) * NUM_ENVS


def compare(title: str, jobs: dict[str, Job]) -> None:
    """Prints each job's best rate, and its ratio to the first's. They take turns, so that noise hits all alike."""
    rates = dict.fromkeys(jobs, 0.0)
    for _ in range(REPEATS):
        for name, (job, count) in jobs.items():
            started = time.perf_counter()
            job()
            rates[name] = max(rates[name], count / (time.perf_counter() - started))
    print(title)
    for name, rate in rates.items():
        print(f"  {name:<24}{rate:>12,.0f} a second {rate / next(iter(rates.values())):>6.1f} x")


if __name__ == "__main__":
    one = {"Blackjack-v1": single("Blackjack-v1", 20_000)}
    compare("One environment", one | {"solitaire": single(SOLITAIRE, 200_000), "table": single(TABLE, 200_000)})
    many = {"EnvPool's Blackjack-v1": pooled(500)}
    compare(f"{NUM_ENVS} environments", many | {"solitaire": vector(SOLITAIRE, 5000), "table": vector(TABLE, 5000)})
    compare("quick_values", {"solitaire": labelling(SOLITAIRE), "table": labelling(TABLE)})
