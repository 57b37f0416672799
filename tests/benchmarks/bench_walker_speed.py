"""The walker: generations a second in the chapter's own widget, flat out."""

from benchmarks.harness import Row

SECONDS = 40
GENERATIONS = 100

TIME_A_RUN = """async (race, [preset, generations]) => {
    await race.set({ preset, generations, seed: 1001 });
    race.flatOut = true;
    const began = performance.now();
    await race.start();
    return (1000 * race.generation) / (performance.now() - began);
}"""


def measure(bench):
    race = bench.open_page("embed/?widget=evo-walker-race").locator("evo-walker-race[data-state]")
    race.page.wait_for_selector("evo-walker-race[data-state=ready]")
    for preset, target in (("original", 30), ("default", None)):
        rate = race.evaluate(TIME_A_RUN, [preset, GENERATIONS])
        yield Row(f"{preset}: the first {GENERATIONS}", rate, "generations a second", at_least=target)
