"""Prints episodes of the real Gymnasium as JSON, for the tests of the built-in tasks.

usage: python scripts/record-gymnasium.py FIRST_SEED SEED_COUNT STRIDE
An episode lists every action and reward, and the observation after every STRIDE steps and at its end.
test/environment/gymnasium.json comes from the arguments 0 1 10.
"""

import json
import sys

import gymnasium
import numpy as np

# Policies that reach the states which random actions rarely do: the flag, the height, a long balance.
POLICIES = {
    "MountainCar-v0": lambda state: 2 if state[1] > 0 else 0,
    "Acrobot-v1": lambda state: 2 if state[3] > 0 else 0,
    "CartPole-v1": lambda state: int(state[2] + state[3] > 0),
}
# Starts that meet the wall, the speed limits, the flag while rolling back, and the end of the track.
EDGE_STARTS = {
    "MountainCar-v0": [[-1.1, -0.05], [-0.7, 0.07], [0.58, -0.01], [0.58, 0.06]],
    "Acrobot-v1": [[0.0, 0.3, 12.5, -28.0], [0.2, -1.0, -12.0, 28.0]],
    "CartPole-v1": [[2.3, 1.0, 0.0, 0.0]],
}
# The double pendulum is chaotic, so rounding differences would swamp a longer episode.
MAX_STEPS = 150


def record(env, seed, policy, stride, start=None):
    env.reset(seed=seed)
    env.state = np.array(env.state if start is None else start, dtype=np.float64)
    episode = {"start": env.state.tolist(), "actions": [], "rewards": [], "observations": {}}
    for step in range(1, MAX_STEPS + 1):
        action = policy(env.state)
        observation, reward, terminated, _, _ = env.step(action)
        episode["actions"].append(action)
        episode["rewards"].append(int(reward))
        if terminated or step % stride == 0:
            episode["observations"][step] = [float(str(value)) for value in observation]
        if terminated:
            break
    return {**episode, "terminated": bool(terminated)}


def record_task(name, seeds, stride):
    env, policy = gymnasium.make(name).unwrapped, POLICIES[name]
    episodes = [record(env, 0, policy, stride, start) for start in EDGE_STARTS[name]]
    for seed in seeds:
        env.action_space.seed(seed)
        episodes.append(record(env, seed, policy, stride))
        episodes.append(record(env, seed, lambda _: int(env.action_space.sample()), stride))
    starts = np.array([env.reset(seed=seed) and env.state for seed in range(2000)], dtype=np.float64)
    return {
        "actionCount": int(env.action_space.n),
        "maxEpisodeSteps": gymnasium.spec(name).max_episode_steps,
        "low": [json.dumps(bound) for bound in env.observation_space.low.tolist()],
        "high": [json.dumps(bound) for bound in env.observation_space.high.tolist()],
        "lowestStart": starts.min(axis=0).round(4).tolist(),
        "highestStart": starts.max(axis=0).round(4).tolist(),
        "episodes": episodes,
    }


first_seed, seed_count, stride = map(int, sys.argv[1:])
seeds = range(first_seed, first_seed + seed_count)
print(json.dumps({name: record_task(name, seeds, stride) for name in POLICIES}, separators=(",", ":")))
