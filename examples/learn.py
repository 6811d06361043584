"""Learns solitaire from its own games, with NumPy alone: python examples/learn.py

The learner estimates how many more points a board will bring (temporal-difference learning on afterstates). That value
is a sum of nine table entries, one for each row and column. It plays the move with the highest reward plus value.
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
BUST = 22  # Every total over 21 shares this entry.
TABLE_SHAPE = (6, 6, BUST + 1, 2, 5)  # a line's length, free spots, total and softness, and the discards left
LEARNING_RATE = 0.02
NUM_ENVS = 256


def table_indices(boards: Floats) -> Ints:
    """For each board, the indices of the nine table entries that add up to its value."""
    fields = {name: boards[..., FIELDS[name]].astype(np.intp) for name in ("free", "totals", "soft", "discards_left")}
    totals = np.minimum(fields["totals"], BUST)
    coordinates = (LINE_LENGTHS, fields["free"], totals, fields["soft"], fields["discards_left"])
    return np.asarray(np.ravel_multi_index(coordinates, TABLE_SHAPE))


class Learner:
    """A batched policy that improves as `train` runs."""

    def __init__(self) -> None:
        self.table = np.zeros(np.prod(TABLE_SHAPE), np.float32)

    def look_ahead(self, observations: Floats, masks: Masks) -> tuple[Floats, Ints]:
        """Returns each action's value (-inf if it is illegal), and the table indices of the board that it leaves."""
        boards, rewards = afterstates(observations)
        indices = table_indices(boards)
        return np.where(masks, rewards + self.table[indices].sum(-1), -np.inf), indices

    def __call__(self, observations: Floats, masks: Masks) -> Ints:
        """Chooses the action with the highest value in each game."""
        values, _indices = self.look_ahead(observations, masks)
        return np.asarray(values.argmax(-1))

    def train(self, seed: int = 0) -> Iterator[int]:
        """Learns for ever, and after each step yields the number of games played."""
        envs = gymnasium.make_vec("blackjack_coach:BlackjackSolitaire-v0", NUM_ENVS)
        observations, info = envs.reset(seed=seed)
        games = 0
        rows = np.arange(NUM_ENVS)
        previous_indices = None
        terminated = np.zeros(NUM_ENVS, np.bool_)
        restarted = np.zeros(NUM_ENVS, np.bool_)
        while True:
            values, indices = self.look_ahead(observations, info["action_mask"] == 1)
            actions = values.argmax(-1)
            if previous_indices is not None:
                # The board left by the last move should be worth as much as the best move that can be made now.
                targets = np.where(terminated, 0, values[rows, actions])
                errors = targets - self.table[previous_indices].sum(-1)
                self.update_table(previous_indices[~restarted], errors[~restarted])
            previous_indices = indices[rows, actions]
            # A game that is over uses the next step to restart, so that step has nothing to teach.
            restarted = terminated
            observations, _, terminated, _, info = envs.step(actions)
            games += int(terminated.sum())
            yield games

    def update_table(self, indices: Ints, errors: Floats) -> None:
        """Moves each table entry a little towards removing the mean error of the boards that used it.

        Each board has a row of `indices` and one number in `errors`.
        """
        error_sums = np.bincount(indices.ravel(), errors.repeat(indices.shape[1]), self.table.size)
        use_counts = np.bincount(indices.ravel(), minlength=self.table.size)
        self.table += LEARNING_RATE * error_sums / use_counts.clip(1)


if __name__ == "__main__":
    learner = Learner()
    started = time.perf_counter()
    training = learner.train()
    for goal in (1_000, 3_000, 10_000, 30_000, 100_000, 300_000):
        games = next(played for played in training if played >= goal)
        score = evaluate(learner, batched=True, games=500, against=[]).policy.adjusted
        print(f"{games:>7} games, {time.perf_counter() - started:>3.0f} s: {score}", flush=True)
    print(evaluate(learner, batched=True))
