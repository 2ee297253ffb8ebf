"""Environments that try the bridge's patience. Each observation of Probe is its process id."""

import ctypes
import os
import time

import gymnasium
import numpy as np
from gymnasium import spaces


class Offset(gymnasium.Env):
    action_space = spaces.Discrete(3, start=-1)
    observation_space = spaces.Discrete(5, start=10)

    def reset(self, seed=None, options=None):
        return 12, {}

    def step(self, action):
        return np.int64(12 + action), np.float32(action), np.bool_(action == 1), action == -1, {}


class Image(gymnasium.Env):
    action_space = spaces.Discrete(2)
    observation_space = spaces.Box(0, 255, (200, 300), np.uint8)

    def reset(self, seed=None, options=None):
        return np.asfortranarray((np.arange(60_000) % 251).astype(np.uint8).reshape(200, 300)), {}


class Probe(gymnasium.Env):
    action_space = spaces.Discrete(5)
    observation_space = spaces.Box(0, np.finfo(np.float32).max, (1,))

    def reset(self, seed=None, options=None):
        return [os.getpid()], {}

    def step(self, action):
        if action == 1:
            print("from Python")
            ctypes.CDLL(None).puts(b"from C")
        elif action == 2:
            raise ValueError("the simulator\nbroke")
        elif action == 3:
            # The fork outlives this process, and inherits its pipes.
            if os.fork() == 0:
                time.sleep(600)
            os._exit(1)
        elif action == 4:
            print("stuck")
            time.sleep(600)
        return [os.getpid()], 0, False, False, {}

    def close(self):
        print("closed")


for kind in (Offset, Image, Probe):
    gymnasium.register(f"{kind.__name__}-v0", kind)
