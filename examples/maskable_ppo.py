"""Trains sb3-contrib's MaskablePPO on solitaire, with no help from the coach: python examples/maskable_ppo.py

The nine hands are scored by the same rules, so one small network judges each hand in turn. What it learns about one
hand then holds for all nine, and it learns far sooner than a network that sees the board as one long row of numbers.
"""

import argparse
import time
from typing import Any

import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from torch import Tensor, nn

from blackjack_coach import Solitaire, encoded_fields, evaluate
from blackjack_coach.sb3 import make_vec_env

FIELDS = encoded_fields(Solitaire)
HANDS = 9
# The two hands that each spot belongs to. Hands 0 to 3 are the rows, and 4 to 8 the columns.
ROW_OF_SPOT = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3]
COLUMN_OF_SPOT = [4, 5, 6, 7, 8, 4, 5, 6, 7, 8, 5, 6, 7, 5, 6, 7]
WIDTH = 48
# A hand is worth up to ten points, and a new network gives numbers near zero.
VALUE_SCALE = 5


class HandNetwork(nn.Module):
    """Turns one-hot observations into a preference for each of the 17 actions, and the points still to come."""

    # Stable-Baselines3 reads the sizes of the two results here.
    latent_dim_pi = 17
    latent_dim_vf = 1

    def __init__(self) -> None:
        super().__init__()
        self.from_hand = nn.Linear((FIELDS["free"].stop - FIELDS["totals"].start) // HANDS, WIDTH)
        self.from_game = nn.Linear(FIELDS["unseen"].stop - FIELDS["card"].start, WIDTH)
        self.which_hand = nn.Parameter(torch.zeros(HANDS, WIDTH))
        self.judge = nn.Sequential(nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 3))

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        parts = [observations[:, FIELDS[name]].unflatten(1, (HANDS, -1)) for name in ("totals", "soft", "free")]
        hands = torch.cat(parts, dim=2)
        # The card to place, the discards left and the unseen cards matter to every hand.
        game = observations[:, FIELDS["card"].start : FIELDS["unseen"].stop]
        hidden = self.from_hand(hands) + self.from_game(game)[:, None] + self.which_hand
        wants_card, wants_discard, points = self.judge(hidden).unbind(dim=2)

        spots = wants_card[:, ROW_OF_SPOT] + wants_card[:, COLUMN_OF_SPOT]
        preferences = torch.cat([spots, wants_discard.mean(dim=1, keepdim=True)], dim=1)
        return preferences, VALUE_SCALE * points.sum(dim=1, keepdim=True)

    def forward_actor(self, observations: Tensor) -> Tensor:
        return self.forward(observations)[0]

    def forward_critic(self, observations: Tensor) -> Tensor:
        return self.forward(observations)[1]


class HandPolicy(MaskableActorCriticPolicy):
    """A policy that uses the results of `HandNetwork` as they are, with no layers after it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, ortho_init=False, **kwargs)
        self.action_net = self.value_net = nn.Identity()

    def _build_mlp_extractor(self) -> None:
        self.mlp_extractor = HandNetwork()


def train(steps: int, seed: int) -> MaskablePPO:
    """Trains a new model for this many moves."""
    envs = make_vec_env("blackjack_coach:BlackjackSolitaire-v0", n_envs=512, env_kwargs={"encoding": "one-hot"})
    model = MaskablePPO(
        HandPolicy,
        envs,
        n_steps=32,
        batch_size=1024,
        n_epochs=2,
        learning_rate=lambda share_left: 0.005 * share_left,
        # Only the final score counts, so later points are worth as much as early ones.
        gamma=1,
        gae_lambda=0.5,
        ent_coef=0.01,
        vf_coef=0.05,
        seed=seed,
    )
    return model.learn(steps)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", type=int, nargs="?", default=5_000_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    started = time.perf_counter()
    model = train(arguments.steps, arguments.seed)
    print(f"Trained for {time.perf_counter() - started:.0f} seconds.\n")

    def policy(observations: Any, masks: Any) -> Any:
        actions, _state = model.predict(observations, action_masks=masks, deterministic=True)
        return actions

    print(evaluate(policy, batched=True, encoding="one-hot", games=5000))
