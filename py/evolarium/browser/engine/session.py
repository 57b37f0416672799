"""Opening, changing and storing the Lab's runs. `desk` is the number that opening one gives."""

import io
from typing import Any, Literal

import msgspec

from evolarium.browser.engine.open_run import DESKS, Desk
from evolarium.browser.engine.runs import described
from evolarium.browser.rpc import exposed
from evolarium.runs import file
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.config.settings_file import read_settings
from evolarium.runs.export import links
from evolarium.runs.export.champion import as_json, as_python
from evolarium.runs.export.table import as_csv
from evolarium.runs.history import Generation
from evolarium.runs.interventions import STRENGTH
from evolarium.runs.past import Recomputation
from evolarium.runs.recipe import Recipe
from evolarium.runs.run import Parent, Run
from evolarium.runs.specimen import Specimen
from evolarium.runs.storage import stored
from evolarium.runs.storage.untrusted import read_name
from evolarium.settings import Value
from evolarium.worlds.world import WORLDS, World

MOST_RECORDS = 2000


@exposed
def worlds() -> list[dict[str, Any]]:
    return [
        {name: getattr(world, name) for name in ("name", "title", "summary", "measures", "presets")}
        | {"bodies": world.body_type is not None, "solvable": world.solver is not World.solver}
        for world in WORLDS.values()
    ]


@exposed
def settings(
    world: str, preset: str = "default", settings: dict[str, Any] | None = None
) -> list[dict[str, Any]]:
    return described(world, Recipe.of(world, 1, preset, settings).settings_at(0))


@exposed
def settings_file(content: bytes, name: str, world: str) -> dict[str, Value]:
    return catalogue(world).read(read_settings(content, name))


def _open(recipe: Recipe, name: str | None = None) -> int:
    desk = Desk()
    run = Run(recipe, desk.store)
    run.name = read_name(name or run.name)
    return desk.register(run)


@exposed
def start(
    world: str,
    seed: Any = 1,
    preset: str = "default",
    settings: dict[str, Any] | None = None,
    name: str | None = None,
) -> int:
    return _open(Recipe.of(world, seed, preset, settings), name)


@exposed
def follow(fragment: str) -> dict[str, Any]:
    linked = links.follow(fragment)
    if isinstance(linked, links.LinkedSpecimen):
        return {"specimen": linked.specimen.to_bytes(), "caveat": linked.caveat}
    return {
        "desk": _open(linked.recipe),
        "generations": linked.generations,
        "digest": linked.digest,
        "caveat": linked.caveat,
    }


@exposed
def check_size(size: int, name: str) -> None:
    """Refuse a file that is too large before the page reads it."""
    file.check_size(size, name)


@exposed
def read_file(content: bytes, name: str) -> int:
    desk = Desk()
    return desk.register(file.read(io.BytesIO(content), name, desk.store))


@exposed
def prepare(sizes: dict[str, int]) -> int:
    """A desk for a stored run, with parts of these sizes. `reopen` comes next."""
    return Desk(sizes).register()


@exposed
def reopen(desk: int, name: str) -> dict[str, Any]:
    """With a new cutoff, the rules have changed since it was stored, and it can go on only as a fork."""
    store = DESKS[desk].store
    cutoff = stored.read_header(store).cutoff
    run = DESKS[desk].run = stored.reopen(store)
    run.name = read_name(name)
    return {"generation": run.generation, "hasNewCutoff": run.cutoff != cutoff}


@exposed
def branch(desk: int, label: str) -> None:
    run = DESKS[desk].run
    run.name, run.parent = f"{run.name[:150]} ({label})", Parent(run.name, run.generation)


@exposed
def fork(desk: int, generation: int, name: str | None = None) -> int:
    old, new = DESKS[desk], Desk()
    return new.register(Recomputation(old.run, generation, old.at_hand).fork(name, new.store))


@exposed
def close(desk: int) -> None:
    DESKS.pop(desk, None)


@exposed
def lend(desk: int, parts: dict[str, bytes]) -> None:
    DESKS[desk].store.lent |= parts


@exposed
def give_back(desk: int) -> None:
    DESKS[desk].store.lent.clear()


def stride(run: Run) -> int:
    """Charts get every generation that is a multiple of this, with the first and the last."""
    return 1 << (run.generation // (MOST_RECORDS - 1)).bit_length()


def charted(record: Generation) -> dict[str, Any]:
    return record.flat() | {"shares": record.shares}


@exposed
def history(desk: int) -> list[dict[str, Any]]:
    run = DESKS[desk].run
    step, ends = stride(run), (1, run.generation)
    return [charted(one) for one in run.history if one.generation % step == 0 or one.generation in ends]


def standing(run: Run) -> dict[str, Any]:
    """Those parts of the info that each generation changes."""
    champion = run.champion if run.generation else None
    return {
        "generation": run.generation,
        "solved": run.solved,
        "digest": run.history[-1].digest if run.generation else "",
        "champion": champion
        and {"generation": champion.generation, "id": champion.individual.id, "scores": champion.scores},
        "records": run.records,
    }


@exposed
def flush(desk: int) -> dict[str, Any]:
    """The run's info, and the parts that have changed since the last flush: None for one that is gone."""
    run, store = DESKS[desk].run, DESKS[desk].store
    stored.flush(run)
    recipe, parts, store.changed = run.recipe, store.changed, {}
    acts = msgspec.to_builtins(recipe.interventions, builtin_types=(bytes,))
    info = {
        "name": run.name,
        "world": recipe.world,
        "seed": recipe.seed,
        "settings": described(recipe.world, run.settings),
        "changes": recipe.changes,
        "interventions": [{key: value for key, value in act.items() if key != "genes"} for act in acts],
        "parent": run.parent,
        "cutoff": run.cutoff,
    }
    return {"info": info | standing(run), "parts": parts}


@exposed
def change(desk: int, values: dict[str, Any]) -> None:
    DESKS[desk].run.change(values)


@exposed
def rename(desk: int, name: str) -> None:
    DESKS[desk].run.name = read_name(name)


@exposed
def put(desk: int, specimen: bytes) -> None:
    DESKS[desk].run.put(Specimen.from_bytes(specimen))


@exposed
def cull(desk: int, id: int) -> None:
    DESKS[desk].run.cull(id)


@exposed
def burst(desk: int, strength: Any = STRENGTH.default) -> None:
    DESKS[desk].run.burst(strength)


@exposed
def link(desk: int) -> links.Link:
    return links.link_to_run(DESKS[desk].run)


@exposed
def export(desk: int, form: Literal["evo", "csv", "json", "python"]) -> bytes:
    run = DESKS[desk].run
    if form in ("evo", "csv"):
        return file.to_bytes(run) if form == "evo" else as_csv(run)
    return (as_json(run) if form == "json" else as_python(run)).encode()
