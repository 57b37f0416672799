"""5,000 generations of 200 creatures, in the Lab's page and the command: memory, speed, size (Linux only)."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect

from benchmarks.harness import Row
from support.lab import WIDE, LabPage

SECONDS = 420
SEED, WARM, LAST = 1001, 1000, 5000
PRESET = "reflex"
SETTINGS = {"world.seconds": 1, "episodes.unseen": 4}
PYTHON_HEAP = "def main():\n    import pyodide_js\n    return pyodide_js._module.HEAP8.length\n"
# A fork near the start has a short history. It is a checkpoint, so nothing has to be recomputed.
YOUNG, ROUNDS, GENERATIONS_A_ROUND = 160, 10, 20
REOPEN = """async ({ assets, id, young }) => {
    const { Engine } = await import(`${assets}runtime/engine/engine.js`);
    const old = await new Engine({ workers: 1 }).open(id);
    window.sides = [old, await old.fork(young)];
    for (const side of sides) await side.run(1);
}"""


def resident_megabytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def processor_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def growth(name, before, after):
    yield Row(f"{name} at generation {WARM:,}", before, "MB")
    yield Row(f"{name}, growth to generation {LAST:,}", 100 * (after / before - 1), "%", at_most=10)


def renderers(bench):
    """The ids of the processes that hold tabs. A tab's workers are threads of its process."""
    processes = bench.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [one["id"] for one in processes if one["type"] == "renderer"]


def late_against_early(bench, page, id):
    """In processor time, and by turns, so that the machine's load falls on both."""
    page.goto(f"{bench.site.url}glossary/")
    page.evaluate(REOPEN, {"assets": bench.site.assets, "id": id, "young": YOUNG})
    seconds = [0.0, 0.0]
    for side in (0, 1) * ROUNDS:
        pids = renderers(bench)
        before = sum(map(processor_seconds, pids))
        page.evaluate("([side, count]) => sides[side].run(count)", [side, GENERATIONS_A_ROUND])
        seconds[side] += sum(map(processor_seconds, pids)) - before
    return seconds[0] / seconds[1]


def in_the_browser(bench):
    link = urlencode({"world": "pellets", "preset": PRESET, "seed": SEED} | SETTINGS)
    lab = LabPage(bench.open_page(f"lab/#{link}", **WIDE))
    page, memory = lab.page, []
    lab.root.evaluate("({ lab }) => { window.lab = lab; lab.engine.pool.limit = 1; }")
    for generation in (WARM, LAST):
        page.evaluate("(last) => lab.run(last - lab.info.generation)", generation)
        expect(lab.cells.last.locator("canvas")).to_be_attached()
        page.request_gc()
        probe = {"source": PYTHON_HEAP, "function": "main", "keywords": {}}
        heap = page.evaluate("(probe) => lab.call('probe.call', probe)", probe)
        memory.append((heap / 1e6, max(map(resident_megabytes, renderers(bench)))))
    (stored,) = page.evaluate("lab.engine.library.list()")
    assert stored["generation"] == LAST
    digest = lab.digest
    for name, figures in zip(("Python's heap", "the tab's process"), zip(*memory, strict=True), strict=True):
        yield from growth(f"Browser: {name}", *figures)
    yield Row("Browser: the stored run", stored["bytes"] / 1e6, "MB", at_most=50)
    usage = page.evaluate("navigator.storage.estimate()")["usage"]
    yield Row("Browser: storage in use, as Chromium counts it", usage / 1e6, "MB", at_most=50)
    ratio = late_against_early(bench, page, stored["id"])
    yield Row("Browser: a late generation against an early one", ratio, "times", at_most=1.2)
    page.close()
    return digest


def in_the_command(folder):
    path, samples = Path(folder, "long.evo"), {}
    options = [f"--set={key}={value}" for key, value in SETTINGS.items()]
    options += [f"--preset={PRESET}", f"--seed={SEED}", f"--generations={LAST}", f"--out={path}", "--json"]
    command = [sys.executable, "-m", "evolarium", "run", "pellets", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        for generation, line in enumerate(process.stdout, 1):
            if generation in (10, WARM, LAST - WARM, LAST - 10):
                samples[generation] = resident_megabytes(process.pid), processor_seconds(process.pid)
            last_line = line
    memory, seconds = zip(*samples.values(), strict=True)
    yield from growth("Command: the process", memory[1], memory[3])
    late_over_early = (seconds[3] - seconds[2]) / (seconds[1] - seconds[0])
    yield Row("Command: the last 1,000 generations against the first", late_over_early, "times", at_most=1.2)
    yield Row("Command: the file", path.stat().st_size / 1e6, "MB", at_most=50)
    return last_line


def measure(bench):
    digest = yield from in_the_browser(bench)
    with tempfile.TemporaryDirectory() as folder:
        last_line = yield from in_the_command(folder)
    yield Row("Both end on the same digest", int(digest in last_line), at_least=1)
