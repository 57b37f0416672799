"""Seeded fuzzing of run files, individuals, links and settings files: `python tests/runs/fuzz.py FIRST LAST`.

A case must be refused with an InputError, or else work in every way. It prints a tally, as JSON.
"""

import json
import random
import resource
import sys
import time
import warnings
import zlib
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

import msgspec

sys.path.insert(0, str(Path(__file__).parents[1]))

from evolarium.errors import InputError
from evolarium.runs import family
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.config.settings_file import read_settings
from evolarium.runs.export import links
from evolarium.runs.export.champion import as_json, as_python
from evolarium.runs.export.table import as_csv
from evolarium.runs.file import from_bytes, to_bytes
from evolarium.runs.history import digest_of
from evolarium.runs.past import Recomputation
from evolarium.runs.recipe import Recipe
from evolarium.runs.run import Run
from evolarium.runs.specimen import Specimen
from evolarium.runs.storage.stored import HEADER, LAST
from support import small
from support.meddled import VARIETIES, meddled_run
from support.parts import unzipped, zipped

MEMORY_CAP_BYTES = 1_000_000_000
SECONDS_A_CASE = 5
ODD = [None, True, -1, 0, 1, 3, 2**31, 2**63 - 1, -(2**63), 0.5, 1e308]
ODD += ["", "=1+1", "é\0", [], [[]], {}, {"a": 1}]
ODD_TEXT = ["", "nan", "inf", "-1", "1e999", "9" * 5000, "true", "1979-05-27", "é", "٣", "\ufeff", "\ud800"]
ODD_TEXT += ["%00", "%ff", "%ud800", "&", "=", "#", "0:", "3:", "3:cull="]
ODD_TEXT += ["[" * 3000, "{", '"', "\\", "\n", "\r\n", "\0", "a." * 20_000]
pack, unpack = msgspec.msgpack.encode, msgspec.msgpack.decode


@cache
def original(name):
    return meddled_run(name, 12, population=6)


def bent_bytes(content, rng):
    at = rng.randrange(len(content) + 1)
    junk = rng.choice([rng.randbytes(rng.choice([1, 1, 4])), b"\xff\xff\xff\x7f", bytes(4)])
    head, tail = content[:at], content[at:]
    return rng.choice([head, head + junk + tail, head + tail[4:], *[head + junk + tail[len(junk) :]] * 4])


def bent(value, rng):
    """The value with one thing in it replaced, dropped or doubled."""
    if isinstance(value, bytes) and rng.random() < 0.9:
        return bent_bytes(value, rng)
    if not isinstance(value, list | dict) or not value or rng.random() < 0.05:
        return value + rng.choice([-1, 1]) if type(value) is int and rng.random() < 0.5 else rng.choice(ODD)
    value, key = value.copy(), rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if (chance := rng.random()) < 0.05:
        del value[key]
    elif chance < 0.1 and isinstance(value, list):
        value.append(value[key])
    else:
        value[key] = bent(value[key], rng)
    return value


def bent_text(text, rng):
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(ODD_TEXT) + text[at + rng.choice([0, 1, 3, len(text)]) :]
    return text


def repacked(part, edit):
    return zlib.compress(pack(edit(unpack(zlib.decompress(part)))))


def use(run):
    """All that the Lab does with a run."""
    as_csv(run), links.link_to_run(run), as_json(run), as_python(run), run.replay()
    for one in run.individuals[-2:]:
        family.family(run, one.id), family.line(run, one.id, 9), family.ancestors(run, one.id, 9)
    run.step()
    try:
        from_bytes(to_bytes(run))
    except InputError as error:
        raise AssertionError("it wrote a file that does not open") from error
    Recomputation(run, min(11, run.generation)).fork().step()


def file_bytes(run, rng):
    use(from_bytes(bent_bytes(to_bytes(run), rng)))


def file_parts(run, rng):
    parts = unzipped(to_bytes(run))
    name = rng.choice([*parts, HEADER, LAST])
    if rng.random() < 0.1:
        parts[name] = parts[rng.choice(list(parts))]
        parts.pop(rng.choice(list(parts)))
    elif name == HEADER:
        parts[name] = json.dumps(bent(json.loads(parts[name]), rng))
    else:
        parts[name] = repacked(parts[name], lambda value: bent(value, rng))
    use(from_bytes(zipped(parts)))


def forged_genes(run, rng):
    """Bent genes under a digest that matches them."""
    parts = unzipped(to_bytes(run))
    genes = bent(unpack(run.snapshot().genes), rng)
    digest = digest_of(msgspec.Raw(pack(genes)), run.scores)
    parts[LAST] = repacked(parts[LAST], lambda last: last | {"genes": genes})
    parts["history/0"] = repacked(
        parts["history/0"], lambda page: [*page[:-1], page[-1] | {"digest": digest}]
    )
    use(from_bytes(zipped(parts)))


def individual(run, rng):
    content = Specimen(run.stage, *run.champion.individual[2:], "One").to_bytes()

    def edit(stored):
        return (
            stored | {"genes": pack(bent(unpack(stored["genes"]), rng))}
            if rng.random() < 0.8
            else bent(stored, rng)
        )

    specimen = Specimen.from_bytes(repacked(content, edit))
    host = Run(run.recipe.until(0))
    host.put(specimen)
    try:
        for _ in range(3):
            host.step()
        from_bytes(to_bytes(host))
    except InputError as error:
        raise AssertionError("it took in an individual that spoilt the run") from error


def link(run, rng):
    specimen = Specimen(run.stage, *run.champion.individual[2:], "One")
    fragment = links.link_to_specimen(specimen) if rng.random() < 0.2 else links.link_to_run(run).fragment
    followed = links.follow(bent_text(fragment, rng))
    if isinstance(followed, links.LinkedRun):
        links.link_to_run(Run(followed.recipe))


def settings(run, rng):
    world = run.recipe.world
    values = small(world) | {"brain.kind": catalogue(world).settings["brain.kind"].default}
    toml = "\n".join(f"{key} = {json.dumps(value)}" for key, value in values.items())
    name, text = rng.choice([("a.toml", toml), ("a.json", json.dumps(values))])
    content = bent_text(text, rng).encode(errors="surrogatepass")
    Recipe.of(
        world, overrides=read_settings(bent_bytes(content, rng) if rng.random() < 0.2 else content, name)
    )


def odd_value(run, rng):
    """A sound file or link that gives one setting an odd value, at the start or in the middle of the run."""
    world, given = run.recipe.world, run.recipe.settings
    key = rng.choice(catalogue(world).in_use(run.settings))
    value = rng.choice(ODD if rng.random() < 0.4 else [0, 1, 2, 3, 0.5, 1e-30])
    if rng.random() < 0.5:
        recipe = Recipe.of(
            world, overrides=given | read_settings(json.dumps({key: value}).encode(), "a.json")
        )
    else:
        start = links.link_to_run(Run(run.recipe.until(0))).fragment
        recipe = links.follow(f"{start}&{urlencode({f'2:{key}': value})}").recipe
    fresh = Run(recipe)
    try:
        fresh.step()
        use(fresh)
    except InputError as error:
        raise AssertionError(f"it took {key} = {value!r}, and then could not run") from error


CASES = (file_bytes, file_parts, file_parts, forged_genes, individual, link, settings, odd_value)


def attempt(seed):
    rng, case = random.Random(seed), CASES[seed % len(CASES)]
    run = original(rng.choice(list(VARIETIES)))
    start = time.process_time()
    try:
        case(run, rng)
        outcome = "accepted"
    except InputError as error:
        assert 10 < len(error.message.encode()) < 600, error.message
        assert not isinstance(error.__cause__, MemoryError)
        outcome = "refused"
    assert time.process_time() - start < SECONDS_A_CASE
    return f"{case.__name__} {outcome}"


def main(first, last):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP_BYTES, MEMORY_CAP_BYTES))
    warnings.simplefilter("error")
    tally = Counter()
    for seed in range(first, last + 1):
        try:
            tally[attempt(seed)] += 1
        except Exception as error:
            print(f"seed {seed}: {error!r:.200}, from {error.__cause__!r:.200}", file=sys.stderr)
            tally["failed"] += 1
    print(json.dumps(dict(sorted(tally.items()))))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
