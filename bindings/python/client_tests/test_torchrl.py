import gymnasium
import pytest
import torch
from tensordict.nn import TensorDictModule
from torchrl.collectors import Collector
from torchrl.envs import ActionMask, GymEnv, GymWrapper, TransformedEnv, check_env_specs
from torchrl.modules import QValueActor
from torchrl.objectives import DQNLoss, SoftUpdate


def test_a_single_environment_runs_from_the_id(env_id):
    env = GymEnv(env_id)
    check_env_specs(env)
    assert env.rollout(5000)["next", "done"][-1]


@pytest.mark.parametrize("mode", ["SameStep", "Disabled"])
def test_masked_random_play_in_the_vector_environment_finishes_its_games(env_id, mode):
    env = GymWrapper(gymnasium.make_vec(env_id, 4, autoreset_mode=mode), categorical_action_encoding=True)
    if mode == "Disabled":
        env = env.auto_register_info_dict()
    steps = TransformedEnv(env, ActionMask()).rollout(350, break_when_any_done=False)
    assert steps["next", "terminated"].any(dim=1).all()
    assert not steps["next", "illegal_action"].any()
    assert not steps["next", "observation"].isnan().any()


def test_dqn_trains_on_the_vector_environment(env_id):
    envs = gymnasium.make_vec(env_id, 8, autoreset_mode="SameStep", encoding="one-hot")
    env = GymWrapper(envs, categorical_action_encoding=True)
    network = torch.nn.Linear(envs.single_observation_space.shape[0], envs.single_action_space.n)
    module = TensorDictModule(network, ["observation"], ["action_value"])
    actor = QValueActor(module, spec=env.action_spec_unbatched)
    loss = DQNLoss(actor, action_space="categorical")
    SoftUpdate(loss, tau=0.1)
    optimizer = torch.optim.Adam(loss.parameters())
    weights_before = network.weight.clone()
    for batch in Collector(env, actor, frames_per_batch=256, total_frames=1024):
        optimizer.zero_grad()
        loss(batch.reshape(-1))["loss"].backward()
        optimizer.step()
    assert network.weight.isfinite().all()
    assert not torch.equal(network.weight, weights_before)
