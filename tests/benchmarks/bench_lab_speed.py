"""Two workers against one, in the browser and the command, and a population of 2,000 against 200."""

import time

from benchmarks.harness import Row
from evolarium.runs.parallel.batches import to_batch
from evolarium.runs.parallel.processes import Processes
from evolarium.runs.run import Run

SECONDS = 110
SEED, WARM_UP, ROUNDS, GENERATIONS_A_ROUND = 1001, 8, 20, 4
# The two sides take turns, so that a change in the machine's load falls on both.
WORKERS = """async ({ assets, seed, warmUp, rounds, count, trials }) => {
    const { Engine } = await import(`${assets}runtime/engine/engine.js`);
    const sides = [];
    for (const workers of [1, 2]) {
        const engine = new Engine({ workers });
        const session = await engine.start({ world: "pellets", seed, preset: "reflex" });
        await session.run(3);
        await engine.pool.helpers[0]?.ready;
        await session.run(warmUp - 3);
        session.open.seconds = { alone: 0, shared: 0 };
        sides.push({ engine, session, whole: 0 });
    }
    const { primary, helpers } = sides[1].engine.pool, batch = Uint8Array.from(trials);
    const timed = async (task) => {
        const start = performance.now();
        await task();
        return (performance.now() - start) / 1000;
    };
    const play = (worker) => timed(() => worker.call("engine.pool.play", { batch }));
    let [alone, together] = [0, 0];
    for (let round = 0; round < rounds; round++) {
        for (const side of sides) side.whole += await timed(() => side.session.run(count));
        alone += 1 / await play(primary);
        for (const seconds of await Promise.all([primary, ...helpers].map(play))) together += 1 / seconds;
    }
    const figures = ({ session: { open, info }, whole }) =>
        ({ whole, trials: open.seconds.alone + open.seconds.shared, digest: info.digest });
    return [sides.map(figures), together / alone];
}"""
POPULATIONS = """async ({ assets, seed }) => {
    const { Engine } = await import(`${assets}runtime/engine/engine.js`);
    const engine = new Engine({ workers: 1 }), seconds = [0, 0];
    const sessions = await Promise.all(
        [200, 2000].map((population) =>
            engine.start({ world: "pellets", seed, preset: "reflex", settings: { population } })));
    for (let round = 0; round < 5; round++) {
        for (const side of [0, 1]) {
            const start = performance.now();
            await sessions[side].run(1);
            seconds[side] += (performance.now() - start) / 1000;
        }
    }
    return seconds;
}"""


class Side:
    def __init__(self, processes):
        self.run, self.processes = Run.start("pellets", SEED, "reflex"), processes
        self.whole = self.trials = 0.0

    def _play(self, trials):
        start = time.monotonic()
        rows = self.processes.play(self.run.stage, trials)
        self.trials += time.monotonic() - start
        return rows

    def evolve(self, generations):
        start = time.monotonic()
        for _ in range(generations):
            self.run.step(self._play)
        self.whole += time.monotonic() - start


def in_the_command():
    with Processes(1) as one, Processes(2) as two:
        sides = [Side(one), Side(two)]
        for side in sides:
            side.evolve(WARM_UP)
            side.whole = side.trials = 0.0
        for side in sides * ROUNDS:
            side.evolve(GENERATIONS_A_ROUND)
    return [{"whole": side.whole, "trials": side.trials, "digest": side.run.digest} for side in sides]


def measure(bench):
    page, given = bench.open_page("glossary/"), {"assets": bench.site.assets, "seed": SEED}
    first = Run.start("pellets", SEED, "reflex")
    turns = {"warmUp": WARM_UP, "rounds": ROUNDS, "count": GENERATIONS_A_ROUND}
    trials = list(to_batch(first.stage, first.ask()))
    browser, ceiling = page.evaluate(WORKERS, given | turns | {"trials": trials})
    yield Row("The machine meanwhile: two workers that share nothing", ceiling, "times as fast")
    small, large = page.evaluate(POPULATIONS, given)
    hosts = {"Browser": browser, "Command": in_the_command()}
    for host, (one, two) in hosts.items():
        yield Row(f"{host}: a generation with one worker", one["whole"] / ROUNDS / GENERATIONS_A_ROUND, "s")
        yield Row(
            f"{host}: two workers evaluate", one["trials"] / two["trials"], "times as fast", at_least=1.6
        )
        yield Row(
            f"{host}: two finish a generation", one["whole"] / two["whole"], "times as fast", at_least=1.4
        )
    digests = {side["digest"] for sides in hosts.values() for side in sides}
    yield Row("Different digests among these four runs", len(digests), at_most=1)
    yield Row("Browser: a population of 2,000 against 200", large / small, "times", at_most=12)
