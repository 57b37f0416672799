"""How the cost of an ecosystem arena grows with its size, and whether the live arena keeps real time."""

from pathlib import Path

from benchmarks.harness import Row

SECONDS = 40
IN_WORKER = Path(__file__).parent / "ecosystem_in_worker.py"
CREATURE_STEPS = 40 * 4 * 300
WATCH = """async (arena) => {
    const [steps, began] = [arena.steps, performance.now()];
    await new Promise((wake) => setTimeout(wake, 10_000));
    return ((arena.steps - steps) * arena.replay.seconds_per_frame * 1000) / (performance.now() - began);
}"""
FLAT_OUT = """async (arena) => {
    arena.running = false;
    const began = performance.now();
    for (let step = 0; step < 100; step++) await arena.advance(1);
    return (performance.now() - began) / 100;
}"""


def measure(bench):
    one, ten = bench.python.run(IN_WORKER, "arena_seconds", scales=[1, 10], repeats=4)
    yield Row("Creature-steps in the default arena", CREATURE_STEPS / one, "a second")
    yield Row("Ten times the creatures in ten times the area", ten / one, "times the cost", at_most=15)
    page = bench.open_page("embed/?widget=evo-ecosystem-arena")
    arena = page.locator("evo-ecosystem-arena[data-state=ready]")
    yield Row("Pace of the live arena of 40", arena.evaluate(WATCH), "times real time", at_least=0.97)
    yield Row("One live step of 100 ms, there and back", arena.evaluate(FLAT_OUT), "ms", at_most=100)
    page.close()
