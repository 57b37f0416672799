"""The Lab's grid of 2,000 creatures, scrolled from its top at a reading pace and in a flick."""

import statistics

from playwright.sync_api import expect

from benchmarks.harness import Row
from support.lab import WIDE, LabPage

SECONDS = 30
PIXELS_A_FRAME = {"Reading": 10, "Flicking": 90}
FRAMES = 240
SCROLL = """async (grid, [pixels, frames]) => {
    const times = [];
    let [cells, pictured] = [0, 0];
    for (let frame = 0; frame <= frames; frame++) {
        times.push(await new Promise(requestAnimationFrame));
        grid.scrollTop = frame * pixels;
        cells += grid.querySelectorAll("[role=option]").length;
        pictured += grid.querySelectorAll("canvas").length;
    }
    return { gaps: times.slice(1).map((time, n) => time - times[n]), pictured: pictured / cells };
}"""


def measure(bench):
    lab = LabPage(bench.open_page("lab/#world=pellets&population=2000&generations=1", **WIDE))
    lab.rests_at(1)
    devtools = lab.page.context.new_cdp_session(lab.page)
    # The thread's own clock, which other work on the machine does not move.
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy_seconds():
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    grid = lab.page.get_by_role("listbox")
    for pace, pixels in PIXELS_A_FRAME.items():
        grid.evaluate("grid => { grid.scrollTop = 0; }")
        expect(lab.cells.last.locator("canvas")).to_be_attached()
        before = busy_seconds()
        seen = grid.evaluate(SCROLL, [pixels, FRAMES])
        work_ms = 1000 * (busy_seconds() - before) / FRAMES
        yield Row(f"{pace}: the page's work a frame", work_ms, "ms", at_most=1000 / 60)
        yield Row(f"{pace}: frames", 1000 / statistics.mean(seen["gaps"]), "a second", at_least=50)
        yield Row(
            f"{pace}: 95% of frames within", statistics.quantiles(seen["gaps"], n=20)[-1], "ms", at_most=34
        )
        yield Row(f"{pace}: cells with their picture", 100 * seen["pictured"], "%")
    yield Row("Cells in the page", lab.cells.count(), "of 2,000", at_most=200)
