"""Trains sb3-contrib's MaskablePPO, with its default settings, on solitaire: python examples/maskable_ppo.py [STEPS]"""

import sys
from typing import Any

from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

from blackjack_coach import SolitaireEnv, evaluate

steps = int(sys.argv[1]) if len(sys.argv) > 1 else 3_000_000
# Observations are plain counts, and a network learns better from numbers near 0.
envs = VecNormalize(make_vec_env(SolitaireEnv, n_envs=16, seed=0))
model = MaskablePPO("MlpPolicy", envs, seed=0, verbose=1).learn(steps)


def trained_policy(observations: Any, masks: Any) -> Any:
    """Chooses the model's most likely legal action in each game, after scaling the observations as in training."""
    actions, _state = model.predict(envs.normalize_obs(observations), action_masks=masks, deterministic=True)
    return actions


print(evaluate(trained_policy, batched=True))
