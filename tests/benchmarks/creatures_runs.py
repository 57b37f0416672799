"""The runs of the creatures chapter's figures, made by the functions that the figures call."""

from collections import Counter

from evolarium.browser.chapters.creatures import exploits, generations
from evolarium.browser.engine import pool, session
from evolarium.browser.engine.open_run import find


def broken(seed, rule, population, count):
    """The winner's scores under the broken rule and the real ones, and each generation's figures."""
    run = session.start("pellets", seed, settings={"population": population})
    exploits.break_rule(run, rule)
    records = pool.advance(run, past=False, count=count, seconds=3600, stop_when_solved=False)["records"]
    there, real, far = (exploits.judge(run, under).scores for under in (rule, "none", "travel"))
    return {"there": there, "real": real, "uncapped": far, "records": records}


def families(seed, preset, settings, count):
    """Each generation's figures, with its count of families and the share that has the commonest nodes."""
    run, records = session.start("pellets", seed, preset, settings), []
    for _ in range(count):
        record = find(run).step().flat()
        bodies = Counter(one.body.node_ids.tobytes() for one in find(run).individuals)
        records.append(record | {"alike": max(bodies.values()) / bodies.total()})
    sizes = generations.families(run).sizes
    return [record | {"families": len(each)} for record, each in zip(records, sizes, strict=True)]


def luck(seed, settings, count):
    """The last best score as selection saw it and rescored, and the population's last mean pellets."""
    run = session.start("pellets", seed, settings=settings)
    records = [find(run).step().flat() for _ in range(count)]
    return generations.luck(run)._asdict() | {"pellets": records[-1]["pellets"]}
