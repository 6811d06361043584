import pickle
import re
import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv, VecNormalize, VecVideoRecorder

import blackjack_coach.sb3
from blackjack_coach import Report, evaluate

ROOT = Path(__file__).parents[3]
SOLITAIRE = "blackjack_coach:BlackjackSolitaire-v0"
TABLE = "blackjack_coach:BlackjackTable-v0"


@pytest.mark.parametrize("encoding", ["raw", "one-hot"])
def test_its_checker_accepts_the_environment(env_id, encoding):
    check_env(gymnasium.make(env_id, encoding=encoding))


def test_ppo_trains_from_the_id(env_id):
    model = PPO("MlpPolicy", env_id, n_steps=512, n_epochs=1, seed=0).learn(512)
    assert len(model.ep_info_buffer) > 0


def test_dqn_stores_no_move_that_it_did_not_choose():
    buffer = DQN("MlpPolicy", SOLITAIRE, buffer_size=1000, seed=0).learn(1000).replay_buffer
    before, after = buffer.observations[:, 0], buffer.next_observations[:, 0]
    actions = buffer.actions[:, 0, 0]
    spot_was_free = np.column_stack([before[:, :16] == 0, before[:, 17] > 0])
    was_legal = spot_was_free[np.arange(1000), actions]
    assert 0 < was_legal.sum() < 1000
    assert np.array_equal(before[~was_legal], after[~was_legal])
    placed = was_legal & (actions < 16)
    assert np.array_equal(after[placed, actions[placed]], before[placed, 16])


def test_maskable_ppo_trains_in_worker_processes(env_id):
    envs = make_vec_env(env_id, n_envs=2, seed=0, vec_env_cls=SubprocVecEnv)
    model = MaskablePPO("MlpPolicy", envs, n_steps=512, n_epochs=1, seed=0).learn(1024)
    assert [game.is_over for game in envs.get_attr("game")] == [False, False]
    envs.close()
    assert len(model.ep_info_buffer) > 0


def test_a_model_loads_for_another_number_of_rounds(tmp_path):
    PPO("MlpPolicy", gymnasium.make(TABLE, rounds=100)).save(tmp_path / "model")
    model = PPO.load(tmp_path / "model", gymnasium.make(TABLE, rounds=20))
    assert model.env.reset()[0, blackjack_coach.Table.FIELDS["rounds_left"]] == 20


def test_the_native_environments_step_like_its_own(env_id):
    settings = {"encoding": "one-hot"} | ({"rounds": 3} if env_id == TABLE else {})
    native = blackjack_coach.sb3.make_vec_env(env_id, 3, env_kwargs=settings)
    reference = make_vec_env(env_id, 3, seed=4, env_kwargs=settings)
    # With this list of seeds the games are the same. The second reset goes on to the next deals.
    native.unwrapped._envs.reset(seed=[4, 5, 6])
    native.unwrapped._reset_seeds()
    reference.reset()
    assert np.array_equal(native.reset(), reference.reset())
    rng = np.random.default_rng(0)
    endings = set()
    for step in range(1000):
        if step == 505:
            native = pickle.loads(pickle.dumps(native))
        masks = native.env_method("action_masks")
        assert np.array_equal(masks, reference.env_method("action_masks"))
        # Every other hundred steps ignore the masks, so that some episodes are truncated.
        actions = np.array([rng.choice(np.flatnonzero(mask) if step // 100 % 2 else len(mask)) for mask in masks])
        *ours, our_infos = native.step(actions)
        *theirs, their_infos = reference.step(actions)
        np.testing.assert_equal(ours, theirs)
        for our_info, their_info in zip(our_infos, their_infos, strict=True):
            if "episode" in their_info:
                assert our_info.pop("episode")["r"] == pytest.approx(their_info.pop("episode")["r"], abs=0.01)
                endings.add(their_info["TimeLimit.truncated"])
            np.testing.assert_equal(our_info, their_info)
    assert endings == {False, True}


def test_the_native_environments_share_no_deal_between_seeds(env_id):
    def deals(seed):
        envs = blackjack_coach.sb3.make_vec_env(env_id, 64)
        PPO("MlpPolicy", envs, seed=seed).env.reset()
        return set(envs.get_attr("deal"))

    assert deals(0) == deals(0)
    assert len(deals(0) | deals(1)) == 128


def test_the_native_environments_work_with_its_wrappers_and_algorithms(env_id, tmp_path):
    envs = VecNormalize(blackjack_coach.sb3.make_vec_env(env_id, 4, seed=0))
    envs = VecVideoRecorder(envs, str(tmp_path), lambda step: step == 0, video_length=5)
    DQN("MlpPolicy", envs, buffer_size=1000).learn(400)
    model = MaskablePPO("MlpPolicy", envs, n_steps=64, n_epochs=1).learn(256)
    rewards, _lengths = evaluate_policy(model, envs, n_eval_episodes=4, return_episode_rewards=True)
    envs.close()
    assert len(rewards) == 4
    assert len(list(tmp_path.glob("*.mp4"))) == 1


def test_the_first_example_of_the_manual_learns():
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    printed = []
    exec(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0], {"print": printed.append})
    (report,) = printed
    assert isinstance(report, Report)
    assert report.illegal_actions == 0
    # The example has no seed, so this is far below its usual score.
    assert report.policy.result.mean > 33


def test_the_example_beats_greedy_and_its_model_loads(tmp_path):
    runpy.run_path(str(ROOT / "examples/maskable_ppo.py"))["train"](steps=600_000, seed=0).save(tmp_path / "model")
    model = MaskablePPO.load(tmp_path / "model")

    def policy(observations, masks):
        return model.predict(observations, action_masks=masks, deterministic=True)[0]

    lead = evaluate(policy, batched=True, encoding="one-hot", against="greedy").leads["greedy"]
    assert lead.mean > lead.margin
