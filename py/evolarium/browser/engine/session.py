"""Opening, changing and storing runs. `run` is the number that opening one gives."""

import io
from typing import Any, Literal

import msgspec

from evolarium.browser.engine.forms import Values, about, described
from evolarium.browser.engine.open_run import OPEN_RUNS, OWN_CODE, OpenRun, find
from evolarium.browser.rpc import exposed
from evolarium.errors import InputError
from evolarium.runs import file
from evolarium.runs.config.catalogue import FORMULA_CODE, FORMULA_ENDING, OWN_ENDING
from evolarium.runs.export import links
from evolarium.runs.export.champion import as_json, as_python
from evolarium.runs.export.table import as_csv
from evolarium.runs.history import Generation
from evolarium.runs.interventions import STRENGTH, WorldEvent
from evolarium.runs.past import Recomputation
from evolarium.runs.recipe import Change, Recipe
from evolarium.runs.run import Parent, Run
from evolarium.runs.specimen import Specimen
from evolarium.runs.storage import stored
from evolarium.runs.storage.untrusted import read_name
from evolarium.worlds.world import WORLDS

MOST_RECORDS = 2000


def _open(recipe: Recipe, name: str | None = None) -> int:
    opened = OpenRun()
    run = Run(recipe, opened.store)
    run.name = read_name(name or run.name)
    return opened.register(run)


@exposed
def start(
    world: str,
    seed: Any = 1,
    preset: str = "default",
    settings: Values = None,
    base: Values = None,
    name: str | None = None,
    founder: bytes | None = None,
    keeps_brain: bool = True,
) -> int:
    recipe = Recipe.of(OWN_CODE.world or world, seed, preset, settings, OWN_CODE.operators, base)
    return _open(Specimen.from_bytes(founder).founding(recipe, keeps_brain) if founder else recipe, name)


@exposed
def follow(fragment: str) -> dict[str, Any]:
    linked = links.follow(fragment)
    if isinstance(linked, links.LinkedSpecimen):
        return {"specimen": linked.specimen.to_bytes(), "caveat": linked.caveat}
    return {
        "run": _open(linked.recipe),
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
    opened = OpenRun()
    return opened.register(file.read(io.BytesIO(content), name, opened.store, stored.no_code))


@exposed
def prepare(sizes: dict[str, int]) -> int:
    """A number for a stored run, with parts of these sizes. `reopen` comes next."""
    return OPEN_RUNS.add(OpenRun(sizes))


@exposed
def reopen(run: int, name: str) -> dict[str, Any]:
    """With a new cutoff, the rules have changed since it was stored, and it can go on only as a fork."""
    store = OPEN_RUNS[run].store
    cutoff = stored.read_header(store).cutoff
    evolving = OPEN_RUNS[run].run = stored.reopen(store, OWN_CODE.world or stored.no_code)
    if OWN_CODE.operators:
        evolving.use_operators(OWN_CODE.operators)
    evolving.name = read_name(name)
    return {"generation": evolving.generation, "hasNewCutoff": evolving.cutoff != cutoff}


@exposed
def branch(run: int, label: str) -> None:
    evolving = find(run)
    evolving.name, evolving.parent = (
        f"{evolving.name[:150]} ({label})",
        Parent(evolving.name, evolving.generation),
    )


@exposed
def fork(run: int, generation: int, name: str | None = None) -> int:
    old, new = OPEN_RUNS[run], OpenRun()
    return new.register(Recomputation(old.run, generation, old.cached).fork(name, new.store))


@exposed
def close(run: int) -> None:
    OPEN_RUNS.pop(run, None)


@exposed
def load_parts(run: int, parts: dict[str, bytes]) -> None:
    OPEN_RUNS[run].store.loaded |= parts


@exposed
def unload_parts(run: int) -> None:
    OPEN_RUNS[run].store.loaded.clear()


def stride(run: Run) -> int:
    """Charts get every generation that is a multiple of this, with the first and the last."""
    return 1 << (run.generation // (MOST_RECORDS - 1)).bit_length()


def charted(record: Generation) -> dict[str, Any]:
    return (
        record.flat()
        | {"shares": record.shares}
        | ({"histogram": record.histogram} if record.histogram else {})
    )


@exposed
def history(run: int) -> list[dict[str, Any]]:
    evolving = find(run)
    step, ends = stride(evolving), (1, evolving.generation)
    return [charted(one) for one in evolving.history if one.generation % step == 0 or one.generation in ends]


def generation_info(run: Run) -> dict[str, Any]:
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


def _needs(run: Run) -> list[dict[str, str]]:
    """The parts of a run that are a person's own code."""
    needs, recipe = [], run.recipe
    has_formula = run.stage.world.code.startswith(FORMULA_CODE)
    world = recipe.world.removesuffix(FORMULA_ENDING) if has_formula else recipe.world
    if world not in WORLDS:
        needs.append({"kind": "world" if world.endswith(OWN_ENDING) else "program", "name": world})
    if has_formula:
        needs.append({"kind": "formula", "name": "the formula", "text": run.formula, "world": world})
    if recipe.operators:
        needs.append({"kind": "operators", "name": "operators.py"})
    return needs


@exposed
def flush(run: int) -> dict[str, Any]:
    """The run's info, and the parts that have changed since the last flush: None for one that is gone."""
    evolving, store = find(run), OPEN_RUNS[run].store
    stored.flush(evolving)
    recipe, parts, store.changed = evolving.recipe, store.changed, {}
    acts = msgspec.to_builtins(recipe.interventions, builtin_types=(bytes,))
    info = {
        "name": evolving.name,
        "world": recipe.world,
        "about": about(type(evolving.stage.world)),
        "needs": _needs(evolving),
        "seed": recipe.seed,
        "measures": evolving.stage.world.measures,
        "settings": described(recipe.world, evolving.settings, recipe.operators),
        "changes": recipe.changes,
        "interventions": [{key: value for key, value in act.items() if key != "genes"} for act in acts],
        "parent": evolving.parent,
        "cutoff": evolving.cutoff,
        "lasting": evolving.stage.world.breeds,
        "speciesNames": evolving.species_names,
    }
    return {"info": info | generation_info(evolving), "parts": parts}


@exposed
def change(run: int, values: dict[str, Any]) -> None:
    find(run).change(values)


@exposed
def rename(run: int, name: str) -> None:
    find(run).name = read_name(name)


@exposed
def put(run: int, specimen: bytes) -> None:
    find(run).put(Specimen.from_bytes(specimen))


@exposed
def cull(run: int, id: int) -> None:
    find(run).cull(id)


@exposed
def burst(run: int, strength: Any = STRENGTH.default) -> None:
    find(run).burst(strength)


@exposed
def event(run: int, name: str, values: tuple[Any, ...] = (), step: Any = 0) -> None:
    find(run).event(name, *values, step=step)


@exposed
def schedule(run: int, changes: list[Change], events: list[WorldEvent]) -> None:
    """For generations to come. As with a link's, they are dropped if a person steps in before."""
    evolving = find(run)
    recipe, acts = evolving.recipe, list[Change | WorldEvent]([*changes, *events])
    for act in sorted(acts, key=lambda act: act.generation):
        if act.generation <= evolving.generation:
            raise InputError(f"generation {act.generation} is over, so nothing can happen in it")
        recipe = (
            recipe.changed(act.generation, act.values) if isinstance(act, Change) else recipe.intervened(act)
        )
    evolving.recipe = recipe


@exposed
def name_species(run: int, species: int, name: str) -> None:
    find(run).name_species(species, name)


@exposed
def link(run: int) -> links.Link:
    return links.link_to_run(find(run))


@exposed
def export(run: int, form: Literal["evo", "csv", "json", "python"]) -> bytes:
    evolving = find(run)
    if form in ("evo", "csv"):
        return file.to_bytes(evolving) if form == "evo" else as_csv(evolving)
    return (as_json(evolving) if form == "json" else as_python(evolving)).encode()
