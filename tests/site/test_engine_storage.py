"""The engine's stored runs lose nothing to full storage, a second tab or a crash."""

import pytest

from evolarium.runs.file import from_bytes, to_bytes
from evolarium.runs.storage.stored import HEADER
from support import small_run
from support.engine import PAGE, SMALL, Tab
from support.parts import with_header


@pytest.fixture(scope="module")
def tab(open_module_page, site):
    return Tab(open_module_page(PAGE, warm=True), site)


def digest(generations, settings=None):
    return small_run("pellets", generations, settings).history[-1].digest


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
