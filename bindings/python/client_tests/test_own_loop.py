"""Training loops in one file, in the style of CleanRL, with Gymnasium's own wrappers."""

import gymnasium
import numpy as np
import pytest
import torch
from gymnasium.wrappers import RecordVideo, vector

from blackjack_coach import encode, quick_values


@pytest.mark.parametrize("vectorization_mode", ["vector_entry_point", "sync", "async"])
def test_a_masked_policy_gradient_stays_finite_across_the_ends_of_games(env_id, vectorization_mode):
    envs = gymnasium.make_vec(env_id, 4, vectorization_mode, encoding="one-hot")
    envs = vector.NormalizeReward(vector.NormalizeObservation(vector.RecordEpisodeStatistics(envs)))
    network = torch.nn.Linear(envs.single_observation_space.shape[0], envs.single_action_space.n)
    optimizer = torch.optim.Adam(network.parameters())
    observations, info = envs.reset(seed=0)
    episodes = 0
    for _ in range(400):
        logits = network(torch.tensor(observations, dtype=torch.float32))
        choices = torch.distributions.Categorical(
            logits=logits.masked_fill(torch.tensor(info["action_mask"]) == 0, -np.inf)
        )
        actions = choices.sample()
        observations, rewards, _, _, info = envs.step(actions.numpy())
        assert not info["illegal_action"].any()
        episodes += sum(info.get("_episode", []))
        optimizer.zero_grad()
        (-choices.log_prob(actions) * torch.tensor(rewards)).mean().backward()
        optimizer.step()
    envs.close()
    assert episodes >= 4
    assert network.weight.isfinite().all()


def test_a_network_learns_from_the_coachs_labels(env_id):
    torch.manual_seed(0)
    envs = gymnasium.make_vec(env_id, 64)
    observations, info = envs.reset(seed=0)
    network = torch.nn.Linear(encode(observations).shape[1], envs.single_action_space.n)
    optimizer = torch.optim.Adam(network.parameters(), lr=0.01)
    losses = []
    for _ in range(300):
        labels = torch.tensor(quick_values(observations)).softmax(dim=1)
        loss = torch.nn.functional.cross_entropy(network(torch.tensor(encode(observations))), labels)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        observations, *_, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
    assert np.isfinite(losses).all()
    assert np.mean(losses[-40:]) < np.mean(losses[:40])


def test_gymnasiums_recorder_writes_a_video(env_id, tmp_path):
    env = RecordVideo(gymnasium.make(env_id, render_mode="rgb_array"), tmp_path / "videos", video_length=8)
    _, info = env.reset(seed=0)
    for _ in range(10):
        *_, info = env.step(env.action_space.sample(info["action_mask"]))
    env.close()
    (video,) = (tmp_path / "videos").glob("*.mp4")
    assert video.stat().st_size > 1000
