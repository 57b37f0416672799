"""The Pyodide side of bench_pellets_speed.py."""

import time

import msgspec

from evolarium.kernel import Kernel
from evolarium.runs.run import Run
from evolarium.settings import Settings
from evolarium.worlds.pellets import Pellets


def simulate(seed, generations, rounds):
    """Time one generation's episodes, and describe its creatures for the JavaScript version.

    That has the senses of the preset `reflex`.
    """
    run = Run.start("pellets", seed, "reflex")
    for _ in range(generations):
        run.step()
    world, trials, times = run.stage.world, run.ask(), []
    for _ in range(rounds):
        started = time.perf_counter()
        fitness = world.play(trials)[:, 0]
        times.append(time.perf_counter() - started)
    brief = Pellets(Settings({**run.stage.settings, "world.seconds": 1}))
    creatures = []
    for trial in trials:
        build, network = world.start(trial.players[0], 0)[0].build, trial.players[0].network
        parts = (
            network._asdict()
            | build._asdict()
            | build.springs._asdict()
            | {"pose": build.pose[..., 0].ravel()}
        )
        del parts["springs"]
        creatures.append(
            {name: part.tolist() if hasattr(part, "tolist") else part for name, part in parts.items()}
        )
    return {
        "seconds": min(times),
        "fitness": fitness.tolist(),
        "brief": brief.play(trials)[:, 0].tolist(),
        "job": {
            "creatures": creatures,
            "seeds": trials[0].seeds.tolist(),
            "task": msgspec.to_builtins(world.task),
            "control": msgspec.to_builtins(world.control),
        },
    }


def evolve(seed, preset, generations):
    """Seconds in all, and seconds in compiled code, from a cold start of the run."""
    in_kernels, hosts = [0.0], {}

    def timed(kernel):
        host = hosts.get(kernel) or hosts.setdefault(kernel, vars(kernel).get("_host") or plain.func(kernel))

        def call(image):
            started = time.perf_counter()
            memory = host(image)
            in_kernels[0] += time.perf_counter() - started
            return memory

        return call

    plain, Kernel._host = Kernel._host, property(timed)
    try:
        started = time.perf_counter()
        run = Run.start("pellets", seed, preset)
        for _ in range(generations):
            run.step()
        episodes = run.history[-1].evaluations * run.stage.world.episodes.count
        return {"seconds": time.perf_counter() - started, "in_kernels": in_kernels[0], "episodes": episodes}
    finally:
        Kernel._host = plain
