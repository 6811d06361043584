"""Learns solitaire from its own games, with NumPy alone: python examples/learn.py

It learns what a board is still worth (temporal-difference learning on afterstates), as a sum of table entries: one for
each row and column, and one for the discards. It plays the move whose reward and board are worth the most.
"""

import time
from collections.abc import Iterator

import gymnasium
import numpy as np
from numpy.typing import NDArray

from blackjack_coach import Solitaire, afterstates, evaluate

Floats = NDArray[np.float32]
Ints = NDArray[np.intp]
Masks = NDArray[np.bool_]

FIELDS = Solitaire.FIELDS
LINE_LENGTHS = np.array([5, 5, 3, 3, 2, 4, 4, 4, 2])
TABLE_SHAPE = (6, 6, 23, 2, 5)  # a line's length, free spots, total and softness, and the discards left
LEARNING_RATE = 0.02
NUM_ENVS = 256


def entries(boards: Floats) -> Ints:
    """Which nine entries of the table add up to each board's worth."""
    free, totals, soft, discards = (
        boards[..., FIELDS[name]].astype(np.intp) for name in ("free", "totals", "soft", "discards_left")
    )
    return np.asarray(np.ravel_multi_index((LINE_LENGTHS, free, np.minimum(totals, 22), soft, discards), TABLE_SHAPE))


class Learner:
    def __init__(self) -> None:
        self.table = np.zeros(np.prod(TABLE_SHAPE), np.float32)

    def look_ahead(self, observations: Floats, masks: Masks) -> tuple[Floats, Ints]:
        """Each action's worth, and the entries of the board that it leaves."""
        boards, rewards = afterstates(observations)
        after = entries(boards)
        return np.where(masks, rewards + self.table[after].sum(-1), -np.inf), after

    def __call__(self, observations: Floats, masks: Masks) -> Ints:
        return np.asarray(self.look_ahead(observations, masks)[0].argmax(-1))

    def train(self, seed: int = 0) -> Iterator[int]:
        """Learns for ever, and after each step yields the number of games played."""
        envs = gymnasium.make_vec("blackjack_coach:BlackjackSolitaire-v0", NUM_ENVS)
        observations, info = envs.reset(seed=seed)
        games, rows, previous = 0, np.arange(NUM_ENVS), None
        terminated = restarted = np.zeros(NUM_ENVS, np.bool_)
        while True:
            worths, after = self.look_ahead(observations, info["action_mask"] == 1)
            actions = worths.argmax(-1)
            if previous is not None:
                # The board left by the last move was worth the best that can be done now.
                errors = np.where(terminated, 0, worths[rows, actions]) - self.table[previous].sum(-1)
                self.nudge(previous[~restarted], errors[~restarted])
            previous, restarted = after[rows, actions], terminated
            observations, _, terminated, _, info = envs.step(actions)
            games += int(terminated.sum())
            yield games

    def nudge(self, used: Ints, errors: Floats) -> None:
        """Moves each entry by the mean error of the boards that used it."""
        sums = np.bincount(used.ravel(), errors.repeat(used.shape[1]), self.table.size)
        self.table += LEARNING_RATE * sums / np.bincount(used.ravel(), minlength=self.table.size).clip(1)


if __name__ == "__main__":
    learner, started = Learner(), time.perf_counter()
    training = learner.train()
    for goal in (1_000, 3_000, 10_000, 30_000, 100_000, 300_000):
        games = next(played for played in training if played >= goal)
        score = evaluate(learner, batched=True, games=500, against=[]).policy.adjusted
        print(f"{games:>7} games, {time.perf_counter() - started:>3.0f} s: {score}", flush=True)
    print(evaluate(learner, batched=True))
