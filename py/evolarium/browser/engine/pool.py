"""Advancing an open run, alone or with other workers. With `past`, its recomputation advances."""

import time
from typing import Any

from evolarium.browser.engine.open_run import OPEN_RUNS, OpenRun
from evolarium.browser.engine.session import charted, generation_info, stride
from evolarium.browser.rpc import exposed
from evolarium.kernel import Doubles
from evolarium.runs.history import Generation
from evolarium.runs.parallel import batches
from evolarium.runs.parallel.deadline import for_seconds
from evolarium.runs.past import Recomputation
from evolarium.worlds.world import Trial


def _report(opened: OpenRun, records: list[Generation | None]) -> dict[str, Any]:
    charts = [charted(record) for record in records if record]
    return {"records": charts, "stride": stride(opened.run), "info": generation_info(opened.run)}


@exposed
def advance(run: int, past: bool, count: int, seconds: float, stop_when_solved: bool) -> dict[str, Any]:
    """At least one generation and at most `count`, for about this long, with no other worker."""
    evolving = OPEN_RUNS[run].evolving(past)
    records: list[Generation | None] = []
    play_seconds = 0.0

    def timed_play(trials: list[Trial[Any]]) -> Doubles:
        nonlocal play_seconds
        start = time.monotonic()
        rows = (OPEN_RUNS[run].play or evolving.stage.world.play)(trials)
        play_seconds += time.monotonic() - start
        return rows

    for _ in for_seconds(seconds):
        records.append(evolving.step(timed_play))
        arrived = (
            evolving.done if isinstance(evolving, Recomputation) else stop_when_solved and evolving.solved
        )
        if arrived or len(records) == count:
            break
    return _report(OPEN_RUNS[run], records) | {"playSeconds": play_seconds / len(records)}


@exposed
def split(run: int, past: bool, workers: int) -> dict[str, Any]:
    """Breed a generation, and cut its trials into batches. They also stay here, for `play_own`."""
    evolving = OPEN_RUNS[run].evolving(past)
    OPEN_RUNS[run].batches, start = batches.chunks(evolving.ask(), workers), time.monotonic()
    # The first is always the primary worker's.
    encoded = [None, *(batches.to_batch(evolving.stage, share) for share in OPEN_RUNS[run].batches[1:])]
    return {"batches": encoded, "splitSeconds": time.monotonic() - start}


@exposed
def play_own(run: int, past: bool, place: int) -> bytes:
    return batches.play_rows(OPEN_RUNS[run].evolving(past).stage.world, OPEN_RUNS[run].batches[place])


@exposed
def play(batch: bytes) -> bytes:
    return batches.play_batch(batch)


@exposed
def collect(run: int, past: bool, rows: list[bytes]) -> dict[str, Any]:
    evolving = OPEN_RUNS[run].evolving(past)
    return _report(OPEN_RUNS[run], [evolving.tell(batches.joined(evolving.stage.world, rows))])
