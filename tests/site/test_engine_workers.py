"""A run is the same whichever workers play it, and loses nothing when they fail."""

import pytest

from evolarium.runs.run import Run
from support.engine import PAGE, SMALL, Tab

# Several times what is worth sharing, so that a faster machine shares it too.
HEAVY = {"world": "pellets", "settings": {"population": 40, "episodes.count": 16, "episodes.unseen": 4}}
FAIL_IN_GENERATION_7 = """
from evolarium.runs.run import Run
step = Run.step
def failing(run, *arguments):
    if run.generation == 6:
        raise MemoryError("generation 7")
    return step(run, *arguments)
def fail(on):
    Run.step = failing if on else step
"""


@pytest.fixture(scope="module")
def tab(open_module_page, site):
    return Tab(open_module_page(PAGE), site)


def test_the_generations_before_one_that_fails_are_saved(tab):
    error, stored = tab(
        """const fail = (on) => engine.call("probe.call", { source, function: "fail", keywords: { on } });
        const session = await engine.start(choice);
        await fail(true);
        await session.run(10);
        await fail(false);
        return [String(session.error), (await engine.library.look(session.id, false)).entry.generation];""",
        choice=SMALL,
        source=FAIL_IN_GENERATION_7,
    )
    assert "MemoryError" in error and stored == 6


def test_workers_join_and_die_without_changing_the_run_and_no_timer_or_frame_drives_it(tab):
    tab(
        """window.session = await engine.start(choice);
        await session.run(2);
        engine.pool.limit = 2;
        await session.run(1);
        await engine.pool.helpers[0].ready;
        await session.run(2);""",
        choice=HEAVY,
    )
    assert tab("return session.open.seconds.shared;") > 0
    primary, helper = tab.page.workers
    assert (
        tab(
            """const real = { setTimeout, setInterval, requestAnimationFrame };
        for (const name in real) window[name] = () => 0;
        await session.run(2);
        Object.assign(window, real);
        return session.info.generation;"""
        )
        == 7
    )
    # Each ends without a word on its next call of this name, which is in the middle of a generation.
    die_on = """(name) => {
        const answer = onmessage;
        let calls = 0;
        onmessage = (event) => (event.data.name.startsWith(name) && ++calls > 3 ? close() : answer(event));
    }"""
    helper.evaluate(die_on, "engine.pool.play")
    seen = tab(
        """const [dead] = engine.pool.helpers;
        await session.run(5);
        const replaced = Boolean(dead.failure) && engine.pool.helpers.some((helper) => !helper.failure);
        engine.pool.limit = 1;
        await session.change({ "mutation.weight_rate": 0.5 });
        return replaced;"""
    )
    assert seen
    primary.evaluate(die_on, "engine.pool.")
    replaced, error, digests = tab(
        """const { primary } = engine.pool;
        await session.run(16);
        const digests = session.history.map(({ digest }) => digest);
        return [engine.pool.primary !== primary, session.error, digests];"""
    )
    alone = Run.start("pellets", overrides=HEAVY["settings"])
    for generation in range(28):
        if generation == 12:
            alone.change({"mutation.weight_rate": 0.5})
        alone.step()
    assert (replaced, error) == (True, None)
    assert digests == [record.digest for record in alone.history]
