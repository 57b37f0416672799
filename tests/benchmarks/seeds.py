"""The seeds behind a learning figure, and the running of them on every core."""

import json
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

JOURNAL = Path(__file__).parents[2] / "benchmarks.journal"
"""A line of JSON for each run that the command has finished."""

USUAL_COUNT, SLOW_COUNT = 20, 10
"""The fewest seeds of a learning figure, and the fewest where one seed takes over a minute."""

FIRST_UNTUNED = {
    **dict.fromkeys(("snake", "poles", "ecosystem", "course"), 1001),
    **dict.fromkeys(("volleyball", "xor", "walker", "maze", "map", "pellets"), 2001),
    "games": 3001,
    "gym": 4001,
}
"""No seed from this one up played a part in tuning the world's settings."""


def untuned_seeds(world, count=USUAL_COUNT):
    return range(FIRST_UNTUNED[world], FIRST_UNTUNED[world] + count)


def each_seed(function, seeds, *arguments):
    """Calls `function(seed, *arguments)`, which returns a dict. Gives each key's values, by seed."""
    results = each_run(function, [(seed, *arguments) for seed in seeds])
    return {name: [result[name] for result in results] for name in results[0]}


def each_run(function, calls):
    """`[function(*call) for call in calls]`, with a process a core, leaving out what the journal holds.

    The function must be at a module's top level, and take and return JSON.
    """
    keys = [f"{function.__module__}.{function.__name__}{json.dumps(call)}" for call in calls]
    finished = _finished()
    # A forked child would inherit the threads of the server, the browser's driver and wasmtime.
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        pending = [
            pool.submit(_line, key, function, call)
            for key, call in zip(keys, calls, strict=True)
            if key not in finished
        ]
        try:
            for future in as_completed(pending):
                with JOURNAL.open("a", encoding="utf-8") as file:
                    file.write(future.result())
        finally:
            pool.shutdown(cancel_futures=True)
    finished = _finished()
    return [finished[key] for key in keys]


def _line(key, function, call):
    began = time.process_time()
    result = function(*call)
    return json.dumps({"run": key, "seconds": round(time.process_time() - began, 1), "result": result}) + "\n"


def _finished():
    lines = JOURNAL.read_text("utf-8").splitlines() if JOURNAL.exists() else []
    return {line["run"]: line["result"] for line in map(json.loads, lines)}
