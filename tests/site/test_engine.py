"""The Lab's engine in Chromium: a visit through its API, and each fault that must lose nothing."""

import pytest

from evolarium.runs.file import from_bytes, to_bytes
from evolarium.runs.run import Run
from evolarium.runs.storage.stored import HEADER
from support import small, small_run
from support.parts import with_header

PAGE = "glossary/"  # Any page with the import map.
SMALL = {"world": "pellets", "settings": small("pellets")}
# Several times what is worth sharing, so that a faster machine shares it too.
HEAVY = {"world": "pellets", "settings": {"population": 40, "episodes.count": 16, "episodes.unseen": 4}}
SET_UP = """async (assets) => {
    const { Engine } = await import(`${assets}runtime/engine/engine.js`);
    window.engine = new Engine({ workers: 1 });
    window.bytes = async (blob) => Array.from(new Uint8Array(await blob.arrayBuffer()));
    window.asFile = (numbers) => new File([Uint8Array.from(numbers)], "mine.evo");
    window.refusal = (promise) => promise.then(() => "accepted", String);
    window.entry = async (id) => (await engine.library.list()).find((entry) => entry.id === id);
    window.realPut = IDBObjectStore.prototype.put;
    // Locks and storage cannot tell a second engine from a second tab, and it needs no Python of its own.
    window.other = new Engine({ workers: 1 });
    // What WebKit does to a page that goes into the back/forward cache, and any browser to a tab that closes.
    window.loseLock = ({ id }) => navigator.locks.request(`evolarium-lab/${id}`, { steal: true }, () => {});
    window.digests = (session) => session.history.map(({ digest }) => digest);
}"""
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


class Tab:
    def __init__(self, page, site):
        self.page, self._site = page, site
        page.evaluate(SET_UP, site.assets)

    def __call__(self, statements, **values):
        return self.page.evaluate(f"async ({{{', '.join(values)}}}) => {{ {statements} }}", values)

    def beside(self):
        """Another tab with the same storage."""
        page = self.page.context.new_page()
        page.goto(self._site.url + PAGE)
        return Tab(page, self._site)


@pytest.fixture(scope="module")
def tab(open_module_page, site):
    return Tab(open_module_page(PAGE), site)


def digest(generations, settings=None):
    return small_run("pellets", generations, settings).history[-1].digest


def test_a_run_that_is_forked_changed_stored_and_continued_elsewhere_equals_one_without_a_break(tab):
    exported = tab(
        """const first = await engine.start(choice);
        await first.run(12);
        const fork = await first.fork(5);
        await fork.change({ "mutation.weight_rate": "50%" });
        await fork.run(3);
        await Promise.all([first.close(), fork.close()]);
        const again = await engine.open(fork.id);
        await again.run(4);
        return bytes(await again.file());""",
        choice=SMALL,
    )
    elsewhere = from_bytes(bytes(exported))
    elsewhere.step()
    info = tab(
        """const session = await engine.import(asFile(content));
        await session.run(2);
        return session.info;""",
        content=list(to_bytes(elsewhere)),
    )
    unbroken = small_run("pellets", 5)
    unbroken.change({"mutation.weight_rate": 0.5})
    records = [unbroken.step() for _ in range(10)]
    assert (info["generation"], info["digest"]) == (15, records[-1].digest)
    assert info["parent"] == {"name": "Pellets, seed 1", "generation": 5}


def test_the_past_is_read_back_from_storage_to_inspect_it(tab):
    seen = tab(
        """const session = await engine.start(choice);
        await session.run(130);
        const shares = [];
        const { members } = await session.population(17, { onProgress: (share) => shares.push(share) });
        const { id } = members[0];
        const played = await Promise.all([0, 1, 2, 3].map((episode) => session.replay(17, id, episode)));
        const offspring = (await session.offspring()).members.map(({ id }) => id);
        const [still] = await session.stills(17, [id]);
        return {
            shares, members, played: played.map(({ replay }) => replay.scores.fitness),
            still: still.frames.positions.shape[0],
            line: await session.line(session.info.champion.id),
            family: await session.relatives(id),
            born: (await session.individual(17, id)).born,
            champion: (await session.champion(17)).scores.fitness,
            offspring, newborn: (await session.individual(131, offspring.at(-1))).born,
            latest: (await session.population()).generation,
            history: session.history.map(({ digest }) => digest),
            rows: (await (await session.csv()).text()).trim().split("\\n").length,
        };""",
        choice=SMALL,
    )
    run = small_run("pellets", 131)
    best = seen["members"][0]
    assert seen["history"] == [record.digest for record in run.history[:130]]
    assert (best["id"], best["scores"]["fitness"]) == (run.history[16].fittest, run.history[16].best)
    assert sum(seen["played"]) / 4 == pytest.approx(best["scores"]["fitness"])
    assert (seen["shares"][0], seen["shares"][-1], seen["still"], seen["rows"]) == (0, 1, 1, 131)
    assert seen["line"][-1]["born"] == 1
    assert seen["family"]["self"]["born"] == seen["born"] == 17 - best["age"]
    assert seen["champion"] == run.history[16].unseen
    assert (seen["latest"], seen["newborn"]) == (130, 131)
    assert seen["offspring"] == [one.id for one in run.individuals]


def test_what_is_at_hand_is_answered_between_the_same_two_generations_while_the_run_goes_on(tab):
    assert tab(
        """const session = await engine.start(choice);
        await session.run(2);
        session.run();
        const { generation, members } = await session.population();
        const ask = ({ id }) => session.individual(generation, id).then(() => session.info.generation);
        const answeredAt = await Promise.all(members.map(ask));
        await session.close();
        return [answeredAt.length, new Set(answeredAt).size];""",
        choice=SMALL,
    ) == [12, 1]


def test_links_repeat_a_run_until_someone_is_put_into_it(tab):
    seen = tab(
        """const session = await engine.start(choice);
        await session.run(2);
        await session.cull((await session.population(2)).members[0].id);
        await session.burst("4");
        await session.run(2);
        const { fragment } = await session.link();
        const copy = await engine.follow(`#${fragment}`);
        await copy.session.run(copy.generations);
        const repeats = copy.session.info.digest === session.info.digest;
        const other = await engine.follow(fragment.replace("seed=1", "seed=2"));
        await other.session.run(other.generations);

        const { specimen } = await engine.follow(await engine.linkTo(await session.specimen()));
        const { body, genome } = await engine.describe(specimen);
        body.genes[0] = 0.5;
        const made = await session.make({ body, genome, name: "Mine" });
        await session.put(made);
        await session.run(1);
        body.genes[0] = 7;
        return {
            repeats, notices: [copy.session.notice, other.session.notice],
            racers: (await engine.race([specimen, made])).replays.length,
            acts: session.info.interventions.map(({ type }) => type),
            caveat: (await session.link()).caveat,
            bad: await refusal(session.make({ body })),
        };""",
        choice=SMALL,
    )
    assert seen["repeats"]
    assert seen["notices"] == ["", "This is not the run that the link was made from: generation 4 differs."]
    assert (seen["racers"], seen["acts"]) == (2, ["cull", "burst", "put"])
    assert "takes its file" in seen["caveat"]
    assert seen["bad"].startswith("InputError")


def test_a_stored_run_is_renamed_and_deleted_with_undo_but_not_while_it_is_open(tab):
    seen = tab(
        """const { library } = engine, session = await engine.start(choice), { id } = session;
        await session.run(1);
        const whileOpen = await refusal(library.remove(id));
        await session.close();
        await library.rename(id, name);
        await library.remove(id);
        const listed = Boolean(await entry(id));
        await library.restore(id);
        await library.keep("preset", name, { population: 5 });
        return [whileOpen, listed, (await engine.open(id)).info.name, await library.kept("preset")];""",
        choice=SMALL,
        name="<b>=1</b>",
    )
    assert seen == [
        "StorageError: That run is open, here or in another tab.",
        False,
        "<b>=1</b>",
        [{"name": "<b>=1</b>", "value": {"population": 5}}],
    ]


def test_a_bad_file_is_refused_and_leaves_the_stored_runs_alone(tab):
    good = to_bytes(small_run("pellets", 2))
    files = {"cut off": good[:-200], "not an Evolarium": b"Dear Sir", "newer": with_header(good, format=2)}
    before = tab("return engine.library.list();")
    for cause, content in files.items():
        message = tab("return refusal(engine.import(asFile(content)));", content=list(content))
        assert message.startswith("InputError: mine.evo")
        assert cause in message
    assert tab("return engine.library.list();") == before


def test_a_stored_run_of_another_release_goes_on_as_a_fork_and_is_left_as_it_was(tab):
    seen = tab(
        """const made = await engine.start(choice), { id } = made, { library } = engine;
        await made.run(12);
        await made.close();
        const { entry: before, sizes, parts } = await library.look(id, true);
        const header = { ...JSON.parse(new TextDecoder().decode(parts.get(name))), release: "0.0.1" };
        parts.set(name, new TextEncoder().encode(JSON.stringify(header)));
        await library.append(before, sizes, parts, before.savedAt);
        const session = await engine.open(id);
        const past = await refusal(session.population(5));
        await session.run(3);
        return {
            past, info: session.info, untouched: JSON.stringify(await entry(id)) === JSON.stringify(before),
            stored: (await entry(session.id)).generation,
            sizes: await Promise.all([10, 14].map(async (g) => (await session.population(g)).members.length)),
            caveat: (await session.champion(3)).caveat,
        };""",
        choice=SMALL,
        name=HEADER,
    )
    assert "may not be what happened" in seen["caveat"]
    assert "cannot be recomputed: it was made by Evolarium 0.0.1" in seen["past"]
    assert (seen["info"]["name"], seen["info"]["cutoff"]["generation"]) == ("Pellets, seed 1 (fork)", 12)
    assert (seen["untouched"], seen["stored"], seen["sizes"]) == (True, 15, [12, 12])


def test_when_storage_is_full_the_run_says_so_goes_on_exports_and_is_stored_once_there_is_room(tab):
    tab("window.session = await engine.start(choice); await session.run(3);", choice=SMALL)
    tab(
        """IDBObjectStore.prototype.put = function (value, key) {
            if (this.name === "runs") throw new DOMException("", "QuotaExceededError");
            return realPut.call(this, value, key);
        };"""
    )
    message, stored, header, exported = tab(
        """await session.run(27);
        const { entry, parts } = await engine.library.look(session.id, true);
        const { generations } = JSON.parse(new TextDecoder().decode(parts.get(name)));
        return [session.saveError, entry.generation, generations, await bytes(await session.file())];""",
        name=HEADER,
    )
    assert message.startswith("This run is not saved. This browser's storage is full.")
    assert stored == header == 3
    assert from_bytes(bytes(exported)).history[-1].digest == digest(30)
    assert tab(
        """IDBObjectStore.prototype.put = realPut;
        await session.close();
        return [session.saveError, (await engine.open(session.id)).info.digest];"""
    ) == ["", digest(30)]


def test_without_storage_the_run_says_so_goes_on_and_exports(tab):
    message, listing, exported = tab(
        """const { open } = IDBFactory.prototype;
        IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); };
        try {
            const bare = new engine.constructor({ workers: 1 });
            const session = await bare.start(choice);
            await session.run(30);
            await session.population(12);
            return [session.saveError, await refusal(bare.library.list()), await bytes(await session.file())];
        } finally {
            IDBFactory.prototype.open = open;
        }""",
        choice=SMALL,
    )
    assert "storage is unavailable" in message
    assert listing.startswith("StorageError")
    assert from_bytes(bytes(exported)).history[-1].digest == digest(30)


def test_two_tabs_never_overwrite_each_other_and_one_that_closes_in_a_save_loses_nothing(tab):
    other = tab.beside()
    id = other(
        "window.session = await engine.start(choice); await session.run(4); return session.id;", choice=SMALL
    )
    notice, copy = tab(
        """const session = await engine.open(id);
        await session.change({ population: 5 });
        await session.run(5);
        return [session.notice, session.id];""",
        id=id,
    )
    other("await session.run(2);")
    assert "open in another tab" in notice
    assert tab(
        "return [(await entry(id)).generation, (await entry(copy)).generation];", id=id, copy=copy
    ) == [6, 9]

    # The last write of the next save never comes: reads keep its transaction open until the tab is gone.
    other(
        """await new Promise((halfway) => {
            IDBObjectStore.prototype.put = function (value, key) {
                if (this.name !== "runs" || value.reached) return realPut.call(this, value, key);
                const stall = () => { this.get(key).onsuccess = stall; };
                stall();
                halfway();
                return new Promise(() => {});
            };
            session.run(1);
        });"""
    )
    other.page.close()
    assert tab(
        """await navigator.locks.request(`evolarium-lab/${id}`, () => {});
        const session = await engine.open(id), { generation } = session.info;
        await session.run(4);
        return [session.id, generation, session.info.digest];""",
        id=id,
    ) == [id, 7, digest(11)]


def test_two_tabs_that_both_believe_that_they_own_a_run_each_keep_their_work(tab):
    notice, kept, fork = tab(
        """const mine = await engine.start(choice), { id } = mine;
        await mine.run(23);
        await loseLock(mine);
        const theirs = await other.open(id);
        await theirs.change({ "mutation.weight_rate": 0.1 });
        await theirs.run(10);
        await mine.run(1);
        await theirs.run(1);
        await Promise.all([mine.close(), theirs.close()]);
        return [mine.notice, digests(await engine.open(id)), digests(await engine.open(mine.id))];""",
        choice=SMALL,
    )
    changed = small_run("pellets", 23)
    changed.change({"mutation.weight_rate": 0.1})
    for _ in range(11):
        changed.step()
    assert notice.startswith("Another tab has taken over this run")
    assert kept == [record.digest for record in changed.history]
    assert fork == [record.digest for record in small_run("pellets", 24).history]


def test_a_page_that_comes_back_from_the_cache_has_its_run_again_unless_another_tab_took_it(tab):
    notices, stored = tab(
        """const mine = await engine.start(choice), { id } = mine;
        const tell = (name) => dispatchEvent(new PageTransitionEvent(name, { persisted: true }));
        const leave = () => (tell("pagehide"), loseLock({ id }));
        await mine.run(2);
        await leave();
        tell("pageshow");
        await mine.run(1);
        const copy = await other.open(id);
        await copy.close();

        await leave();
        const theirs = await other.open(id);
        tell("pageshow");
        await mine.run(1);
        await theirs.run(10);
        const entries = await Promise.all([id, mine.id].map(entry));
        return [[copy.notice, mine.notice], entries.map(({ generation }) => generation)];""",
        choice=SMALL,
    )
    assert "open in another tab" in notices[0] and "Another tab has taken over" in notices[1]
    assert stored == [13, 4]


def test_a_tab_that_is_killed_between_two_saves_loses_no_generation_that_it_showed(tab):
    assert tab(
        """// With the clock stopped, the next autosave is never due. The run hangs after generation 5.
        const now = performance.now(), { promise: hasHung, resolve: hang } = Promise.withResolvers();
        const beforeAdvance = ({ info }) => info.generation === 5 && new Promise(() => hang());
        const killed = await engine.start(choice, { beforeAdvance });
        await killed.run(1);
        performance.now = () => now;
        killed.pace = 1000;
        killed.run();
        await hasHung;
        delete performance.now;
        await loseLock(killed);
        const { entry: saved } = await engine.library.look(killed.id, false);
        return [saved.generation, (await other.open(killed.id)).info.digest];""",
        choice=SMALL,
    ) == [1, digest(5)]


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
