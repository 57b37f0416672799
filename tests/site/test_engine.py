"""A visit through the engine's interface, checked against the same runs on CPython."""

import pytest

from evolarium.runs.file import from_bytes, to_bytes
from support import small_run
from support.engine import PAGE, SMALL, Tab


@pytest.fixture(scope="module")
def tab(open_module_page, site):
    return Tab(open_module_page(PAGE, warm=True), site)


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


def test_links_repeat_a_run_and_hold_one_that_is_put_into_it(tab):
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
    assert seen["caveat"] == ""
    assert seen["bad"].startswith("InputError")
