import threading

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from blackjack_coach import quick_values


def assert_same_info(ours, theirs):
    """Compares two `info` dicts of vector environments, wherever an environment has a value."""
    assert ours.keys() == theirs.keys()
    for key in [key for key in theirs if not key.startswith("_")]:
        present = theirs[f"_{key}"]
        assert np.array_equal(ours[f"_{key}"], present)
        if isinstance(theirs[key], dict):
            assert_same_info(ours[key], theirs[key])
        elif key == "final_obs":
            assert all(np.array_equal(our, their) for our, their in zip(ours[key], theirs[key], strict=True))
        else:
            assert np.array_equal(ours[key][present], theirs[key][present])


def assert_same_result(ours, theirs):
    """Compares what two calls of `reset` or `step` returned: some arrays, and then `info`."""
    for our, their in zip(ours[:-1], theirs[:-1], strict=True):
        assert our.dtype == their.dtype
        assert np.array_equal(our, their)
    assert_same_info(ours[-1], theirs[-1])


@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_environment_matches_gymnasiums_sync_vector_env(make_vec, mode):
    native = make_vec(5, autoreset_mode=mode)
    reference = make_vec(5, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode})
    assert type(native) is not type(reference)
    assert native.observation_space == reference.observation_space
    assert native.action_space == reference.action_space
    first_reset = native.reset(seed=[3, 4, 5, 6, 7], options={"deal": 9})
    assert_same_result(first_reset, reference.reset(seed=3, options={"deal": 9}))
    native.action_space.seed(0)
    endings = np.zeros(2, int)
    for turn in range(600):
        # The later turns ignore the masks, so that some episodes are truncated.
        masks = tuple(native.action_masks().view(np.int8)) if turn < 300 else None
        actions = native.action_space.sample(masks)
        step = native.step(actions)
        assert_same_result(step, reference.step(actions))
        assert native.deals == list(reference.get_attr("deal"))
        _, _, terminated, truncated, _ = step
        endings += [terminated.sum(), truncated.sum()]
        has_ended = terminated | truncated
        if mode is AutoresetMode.DISABLED and has_ended.any():
            assert_same_result(
                native.reset(options={"reset_mask": has_ended}), reference.reset(options={"reset_mask": has_ended})
            )
    assert endings.min() > 20


def test_different_seeds_give_unrelated_deals(make_vec):
    def deals(seed):
        envs = make_vec(1024)
        envs.reset(seed=seed)
        first_deals = envs.deals
        envs.reset()
        return first_deals + envs.deals

    assert deals(0) == deals(0)
    assert len(set(deals(0) + deals(1) + deals(None) + deals(None))) == 4 * 2048


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_every_step_has_a_legal_action_with_a_finite_label(make_vec, mode):
    envs = make_vec(16, autoreset_mode=mode)
    observations, info = envs.reset(seed=0)
    episodes = 0
    for _ in range(100):
        assert info["action_mask"].any(axis=1).all()
        assert np.array_equal(np.isfinite(quick_values(observations)), info["action_mask"])
        observations, _, terminated, _, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        episodes += terminated.sum()
    assert episodes >= 16


def test_each_environment_can_have_its_own_deal_and_seed(make_env, make_vec):
    observations, _ = make_vec(3).reset(seed=[4, 5, 6], options={"deal": [7, None, 8]})
    singles = [make_env().reset(options={"deal": 7}), make_env().reset(seed=5), make_env().reset(options={"deal": 8})]
    assert np.array_equal(observations, [observation for observation, _ in singles])


def test_gymnasiums_statistics_see_whole_episodes(make_vec):
    envs = RecordEpisodeStatistics(make_vec(4))
    _, info = envs.reset(seed=0)
    while "episode" not in info:
        info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))[4]
    ended = np.flatnonzero(info["_episode"])[0]
    assert info["episode"]["r"][ended] == envs.unwrapped.games[ended].score


def test_arrays_are_never_written_to_again(make_vec):
    envs = make_vec(4)
    observations, info = envs.reset(seed=0)
    original_observations = observations.copy()
    original_masks = info["action_mask"].copy()
    envs.step(envs.action_masks().argmax(1))
    assert np.array_equal(observations, original_observations)
    assert np.array_equal(info["action_mask"], original_masks)


@pytest.mark.parametrize(
    ("actions", "error"),
    [
        ([2, 2], ValueError),
        ([[2, 2, 2]], ValueError),
        ([2, 2, 999], ValueError),
        ([2, 2, -1], ValueError),
        ([2.0, 2.0, 2.0], TypeError),
        (None, TypeError),
    ],
)
def test_bad_actions_raise_and_play_nothing(make_vec, actions, error):
    envs = make_vec(3)
    envs.reset(seed=0)
    before = [game.position() for game in envs.games]
    with pytest.raises(error):
        envs.step(actions)
    assert [game.position() for game in envs.games] == before


def test_actions_may_be_any_array_of_whole_numbers(make_vec):
    envs = make_vec(3)
    layouts = [[4, 3, 2], np.array([2, 3, 4], np.uint8)[::-1], np.array([4, 0, 3, 0, 2, 0], ">i8")[::2]]
    results = []
    for actions in layouts:
        envs.reset(seed=0)
        results.append(envs.step(actions)[0].tolist())
    assert results[0] == results[1]
    assert results[0] == results[2]


def test_a_step_before_or_after_a_game_needs_a_reset(make_vec):
    envs = make_vec(1, autoreset_mode="Disabled")
    with pytest.raises(ResetNeeded):
        envs.step([0])
    envs.reset()
    while not envs.step([0])[3]:
        pass
    with pytest.raises(ResetNeeded):
        envs.step([0])


@pytest.mark.parametrize("num_envs", [0, -1, 2**20 + 1])
def test_the_number_of_environments_is_bounded(make_vec, num_envs):
    with pytest.raises(ValueError, match="from 1 to 1048576"):
        make_vec(num_envs)


def test_another_thread_runs_during_a_step(make_vec):
    """The games are borrowed only inside the step, so a thread that finds them borrowed is running beside it."""
    envs = make_vec(4096)
    found_borrowed = threading.Event()
    done = threading.Event()
    envs.reset(seed=0)
    actions = np.zeros(4096, np.int64)
    batch = envs._batch

    def watch():
        while not done.wait(0.0001):
            try:
                batch.start_next_deals([])
            except RuntimeError:
                found_borrowed.set()
                return

    watcher = threading.Thread(target=watch)
    watcher.start()
    for _ in range(20_000):
        if found_borrowed.is_set():
            break
        envs.step(actions)
    done.set()
    watcher.join()
    assert found_borrowed.is_set()
