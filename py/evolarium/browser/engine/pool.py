"""Advancing one of the Lab's runs, alone or with other workers. With `past`, its recall advances."""

import time
from typing import Any

from evolarium.browser.engine.open_run import DESKS, Desk
from evolarium.browser.engine.session import charted, standing, stride
from evolarium.browser.rpc import exposed
from evolarium.kernel import Doubles
from evolarium.runs.history import Generation
from evolarium.runs.parallel import batches
from evolarium.runs.past import Recomputation
from evolarium.worlds.world import Trial


def _report(desk: Desk, records: list[Generation | None]) -> dict[str, Any]:
    charts = [charted(record) for record in records if record]
    return {"records": charts, "stride": stride(desk.run), "standing": standing(desk.run)}


@exposed
def advance(desk: int, past: bool, count: int, seconds: float, stop_when_solved: bool) -> dict[str, Any]:
    """At least one generation and at most `count`, for about this long, with no other worker."""
    evolving, deadline = DESKS[desk].evolving(past), time.monotonic() + seconds
    records: list[Generation | None] = []
    play_seconds = 0.0

    def timed_play(trials: list[Trial[Any]]) -> Doubles:
        nonlocal play_seconds
        start = time.monotonic()
        rows = evolving.stage.world.play(trials)
        play_seconds += time.monotonic() - start
        return rows

    while len(records) < count:
        records.append(evolving.step(timed_play))
        arrived = (
            evolving.done if isinstance(evolving, Recomputation) else stop_when_solved and evolving.solved
        )
        if arrived or time.monotonic() > deadline:
            break
    return _report(DESKS[desk], records) | {"playSeconds": play_seconds / len(records)}


@exposed
def deal(desk: int, past: bool, workers: int) -> dict[str, Any]:
    """Breed a generation, and cut its trials into batches. They also stay here, for `play_own`."""
    evolving = DESKS[desk].evolving(past)
    DESKS[desk].dealt, start = batches.stretches(evolving.ask(), workers), time.monotonic()
    # The first is always the lead's.
    dealt = [None, *(batches.to_batch(evolving.stage, share) for share in DESKS[desk].dealt[1:])]
    return {"batches": dealt, "dealSeconds": time.monotonic() - start}


@exposed
def play_own(desk: int, past: bool, place: int) -> bytes:
    return batches.play_rows(DESKS[desk].evolving(past).stage.world, DESKS[desk].dealt[place])


@exposed
def play(batch: bytes) -> bytes:
    return batches.play_batch(batch)


@exposed
def collect(desk: int, past: bool, rows: list[bytes]) -> dict[str, Any]:
    evolving = DESKS[desk].evolving(past)
    return _report(DESKS[desk], [evolving.tell(batches.joined(evolving.stage.world, rows))])
