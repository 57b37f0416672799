"""5,000 generations of 200 creatures, in the browser and the command: memory, speed, size (Linux only)."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import Row

SECONDS = 420
SEED, WARM, LAST = 1001, 1000, 5000
SETTINGS = {"world.seconds": 1, "episodes.unseen": 4}
START = """async ({ assets, seed, settings }) => {
    const { Engine } = await import(`${assets}runtime/engine.js`);
    window.engine = new Engine({ workers: 1 });
    window.session = await engine.start({ world: "pellets", seed, settings });
}"""
PYTHON_HEAP = "def main():\n    import pyodide_js\n    return pyodide_js._module.HEAP8.length\n"
# A fork near the start has a short history. The two take turns, so that the machine's load falls on both.
OLD_AGAINST_YOUNG = """async () => {
    const sides = [session, await session.fork(160)], seconds = [0, 0];
    for (let round = 0; round < 20; round++) {
        const start = performance.now();
        await sides[round % 2].run(20);
        seconds[round % 2] += performance.now() - start;
    }
    return seconds[0] / seconds[1];
}"""


def resident_megabytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def processor_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def growth(name, before, after):
    yield Row(f"{name} at generation {WARM:,}", before, "MB")
    yield Row(f"{name}, growth to generation {LAST:,}", 100 * (after / before - 1), "%", at_most=10)


def in_the_browser(bench):
    page, memory = bench.open_page("glossary/"), []
    page.evaluate(START, {"assets": bench.site.assets, "seed": SEED, "settings": SETTINGS})
    devtools = bench.browser.new_browser_cdp_session()
    for generation in (WARM, LAST):
        page.evaluate("(last) => session.run(last - session.info.generation)", generation)
        page.request_gc()
        probe = {"source": PYTHON_HEAP, "function": "main", "keywords": {}}
        heap = page.evaluate("(probe) => engine.pool.lead.call('probe.call', probe)", probe)
        processes = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
        tab = max(resident_megabytes(one["id"]) for one in processes if one["type"] == "renderer")
        memory.append((heap / 1e6, tab))
    (stored,) = page.evaluate("engine.library.list()")
    assert stored["generation"] == LAST
    digest = page.evaluate("session.info.digest")
    for name, figures in zip(("Python's heap", "the tab's process"), zip(*memory, strict=True), strict=True):
        yield from growth(f"Browser: {name}", *figures)
    yield Row("Browser: the stored run", stored["bytes"] / 1e6, "MB", at_most=50)
    usage = page.evaluate("navigator.storage.estimate()")["usage"]
    yield Row("Browser: storage in use, as Chromium counts it", usage / 1e6, "MB", at_most=50)
    yield Row(
        "Browser: a late generation against an early one",
        page.evaluate(OLD_AGAINST_YOUNG),
        "times",
        at_most=1.2,
    )
    page.close()
    return digest


def in_the_command(folder):
    path, samples = Path(folder, "long.evo"), {}
    options = [f"--set={key}={value}" for key, value in SETTINGS.items()]
    options += [f"--seed={SEED}", f"--generations={LAST}", f"--out={path}", "--json"]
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
