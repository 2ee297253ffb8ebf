"""Serves Gymnasium environments to the Node process that started it. python-server.ts is the other end."""

import faulthandler
import json
import os
import signal
import struct
import sys
import threading
import time
import traceback

REQUESTS, REPLIES, LIFELINE = 3, 4, 5
STEP, RESET, OPEN, CLOSE = range(4)
# operation, slot, argument
REQUEST = struct.Struct("=iid")
# body length, failed, terminated, truncated, reward
REPLY = struct.Struct("=I???xd")
GRACE_SECONDS = 2


class Refusal(Exception):
    """A message for the user that needs no type or place."""


class Session:
    """One environment. Its methods return whole replies."""

    def __init__(self, name):
        try:
            import gymnasium
            import numpy
        except ImportError as error:
            fix = "install it with 'pip install gymnasium', or choose another Python with --python"
            raise Refusal(f"{sys.executable} cannot import gymnasium ({error}): {fix}") from error
        try:
            env = gymnasium.make(name, disable_env_checker=True)
        except gymnasium.error.Error as error:
            raise Refusal(str(error)) from error
        self.description = {"maxEpisodeSteps": env.spec.max_episode_steps} if env.spec.max_episode_steps else {}
        # Node enforces the limit, since some of its episodes run longer.
        self.env = env.env if isinstance(env, gymnasium.wrappers.TimeLimit) else env
        try:
            self.adopt_actions(env.action_space, gymnasium.spaces)
            self.adopt_observations(env.observation_space, gymnasium.spaces, numpy)
        except Refusal:
            env.close()
            raise

    def adopt_actions(self, space, spaces):
        if not isinstance(space, spaces.Discrete):
            raise Refusal(f"its action space is {type(space).__name__}, but only Discrete is supported")
        self.first_action = int(space.start)
        self.description["actionCount"] = int(space.n)

    def adopt_observations(self, space, spaces, numpy):
        if isinstance(space, spaces.Discrete):
            first, pack = int(space.start), struct.Struct("=d").pack
            self.encode = lambda observation: pack(int(observation) - first)
            self.description["observationCategories"] = int(space.n)
        elif isinstance(space, spaces.Box):
            self.encode = lambda observation: numpy.asarray(observation, numpy.float64).tobytes()
            # JSON has no infinity, so the bounds travel as text.
            self.description["bounds"] = [
                [json.dumps(bound) for bound in side.astype(float).ravel().tolist()]
                for side in (space.low, space.high)
            ]
        else:
            fix = "wrap it in gymnasium.wrappers.FlattenObservation"
            raise Refusal(
                f"its observation space is {type(space).__name__}, but only Box and Discrete are supported: {fix}"
            )

    def reset(self, seed):
        observation, _ = self.env.reset(seed=None if seed < 0 else int(seed))
        return reply(self.encode(observation))

    def step(self, action):
        observation, reward, terminated, truncated, _ = self.env.step(self.first_action + int(action))
        body = self.encode(observation)
        return REPLY.pack(len(body), False, terminated, truncated, reward) + body


def reply(body=b"", failed=False):
    return REPLY.pack(len(body), failed, False, False, 0) + body


def explain(error):
    text = " ".join(str(error).split())
    if isinstance(error, Refusal):
        return text
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {text}, at {frame.filename}:{frame.lineno}"


def serve(sessions):
    # Node sends a request in one atomic write, and waits for the reply before the next.
    while request := os.read(REQUESTS, 512):
        operation, slot, argument = REQUEST.unpack_from(request)
        try:
            if operation == STEP:
                answer = sessions[slot].step(argument)
            elif operation == RESET:
                answer = sessions[slot].reset(argument)
            elif operation == OPEN:
                sessions[slot] = Session(request[REQUEST.size :].decode())
                answer = reply(json.dumps(sessions[slot].description).encode())
            else:
                sessions.pop(slot).env.close()
                answer = reply()
        except Exception as error:
            answer = reply(explain(error).encode(errors="replace"), failed=True)
        while answer:
            answer = answer[os.write(REPLIES, answer) :]


def die_with_node():
    """Ends this process and its own children once Node lets go, even in the middle of a step."""
    os.read(LIFELINE, 1)
    time.sleep(GRACE_SECONDS)
    os.killpg(0, signal.SIGKILL)


def keep_pipes_private():
    """A descendant that held the reply pipe open would hide this process's death from Node."""
    for descriptor in (REQUESTS, REPLIES, LIFELINE):
        os.set_inheritable(descriptor, False)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, REPLIES))


def main():
    faulthandler.enable()
    keep_pipes_private()
    threading.Thread(target=die_with_node, daemon=True).start()
    # "module:Name-v0" finds modules in the working directory, and none in this script's.
    here = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [folder for folder in sys.path if folder != here] + [os.getcwd()]
    sessions = {}
    try:
        serve(sessions)
    except BrokenPipeError:
        pass
    for session in sessions.values():
        session.env.close()


if __name__ == "__main__":
    main()
