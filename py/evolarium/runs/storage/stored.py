"""A run as named parts in its store, and back. A file and the browser's storage hold the same parts."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import chain
from typing import Annotated, Any

import msgspec
import numpy as np

from ... import __version__
from ...errors import InputError
from ...evolution.breeder import IDS_A_GENERATION
from ..config.catalogue import FORMULA_CODE, FORMULA_ENDING, find_world
from ..elites import is_whole
from ..evolver import Evolver, Snapshot
from ..history import Generation, Lineage, digest_of
from ..own.declarations import Interface
from ..own.formula import not_run
from ..own.loading import load_formula, named
from ..own.without_code import world_without_code
from ..recipe import Recipe, translated
from ..run import Cutoff, Parent, Run
from ..stage import Stage
from .codec import pack, unpack
from .limits import MAX_EDITS, MAX_GENERATIONS, MAX_HEADER_BYTES, megabytes
from .parts import PartStore
from .untrusted import read_name

FORMAT = 1
HEADER, LAST = "evolarium.json", "last"
PART_NAME = re.compile(r"evolarium\.json|last|(history|ancestry|champions|checkpoints)/(0|[1-9][0-9]{0,6})")
Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_GENERATIONS)]


class Version(msgspec.Struct):
    """What every format, past and future, opens with."""

    format: int
    release: Annotated[str, msgspec.Meta(pattern=r"^[\w.+-]{1,40}\Z")]


class Header(Version):
    name: str
    generations: Count
    champions: Count
    recipe: Recipe
    parent: Parent | None = None
    cutoff: Cutoff | None = msgspec.field(default=None, name="seam")  # As format 1 stores it.
    code: str = ""
    """A hash of the code of a person's own world."""
    interface: Interface | None = None
    """Of such a world. Release 0.1.0 did not store it."""
    formula: str = ""
    """The text of a fitness formula. It is run only if the person gives or confirms it."""
    species_names: Annotated[dict[int, str], msgspec.Meta(max_length=MAX_EDITS)] = {}

    @property
    def has_formula(self) -> bool:
        """Release 0.1.0 stored neither its text nor its hash."""
        return self.code.startswith(FORMULA_CODE) if self.code else self.recipe.world.endswith(FORMULA_ENDING)


def flush(run: Run) -> None:
    """Put in the store all that is only in memory. If that is past a limit, the store is left as it was."""
    name, counts = read_name(run.name), (run.generation, len(run.champions))
    interface = getattr(run.stage.world, "interface", None)
    header = Header(
        FORMAT,
        __version__,
        name,
        *counts,
        run.recipe,
        run.parent,
        run.cutoff,
        run.code,
        interface,
        run.formula,
        run.species_names,
    )
    text = msgspec.json.format(msgspec.json.encode(header, enc_hook=str))
    if len(text) > MAX_HEADER_BYTES:
        raise InputError(f"the run's changes take over {megabytes(MAX_HEADER_BYTES)}, the limit")
    if run.generation:
        run.store.put(LAST, pack(run.snapshot(), "the population"))
    for log in (run.history, run.ancestry, run.champions):
        log.flush()
    run.store.put(HEADER, text)


def read_header(store: PartStore) -> Header:
    if store.sizes.get(HEADER, 0) > MAX_HEADER_BYTES:
        raise InputError(f"its header is over {megabytes(MAX_HEADER_BYTES)}, the limit")
    text = store.get(HEADER)
    version = _from_json(text, Version)
    if version.format > FORMAT:
        raise InputError(
            f"it is from a newer Evolarium, {version.release}, in format {version.format}; "
            f"this release, {__version__}, reads format {FORMAT}"
        )
    _require(version.format == FORMAT, f"there is no format {version.format}")
    header: Header = _from_json(text, Header)
    return header


def _from_json(text: bytes, kind: Any) -> Any:
    try:
        return msgspec.json.decode(text, type=kind)
    except (ValueError, RecursionError) as error:
        raise InputError(f"its header is damaged ({str(error)[:200]})") from None


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise InputError(f"the run is damaged: {otherwise}")


def loaded_code(header: Header) -> str:
    """A built-in world, or the loaded code that the run was saved with."""
    return find_world(header.recipe.world, header.code).name


def with_formula(header: Header, formula: str | None, world: Callable[[Header], str]) -> str:
    """The run's world with the formula that the person gives, or with none that runs.

    `world` gives the world underneath, from the header that a run with no formula would have.
    """
    if not header.has_formula:
        if formula is not None:
            raise InputError("it was evolved without a fitness formula, so it cannot take one")
        return world(header)
    recipe = msgspec.structs.replace(header.recipe, world=header.recipe.world.removesuffix(FORMULA_ENDING))
    # Only the two together were hashed.
    base = world(msgspec.structs.replace(header, recipe=recipe, code="unknown"))
    if formula is None:
        return named(not_run(find_world(base), header.formula), header.code or FORMULA_CODE)
    return load_formula(base, formula)


def no_code(header: Header) -> str:
    """A person's world without its rules or its formula: enough for the run's brains and tables."""
    if header.has_formula:
        return with_formula(header, None, no_code)
    if header.interface is None:
        return loaded_code(header)
    return world_without_code(header.recipe.world, header.interface, header.code)


WorldChoice = str | Callable[[Header], str] | None
"""The world of a stored run, or a function that makes it. None is `loaded_code`."""


def reopen(store: PartStore, world: WorldChoice = None) -> Run:
    """The run that was flushed to this store. It reads no more than it needs to go on."""
    header = read_header(store)
    world = world if isinstance(world, str) else (world or loaded_code)(header)
    if world != header.recipe.world:
        raise InputError(f"it is a run of {header.recipe.world[-60:]}, not of {world}")
    stored = msgspec.structs.replace(header.recipe, world=world)
    recipe, lost = translated(stored, header.release == __version__)
    run = Run(recipe, store)
    run.name, run.parent, run.cutoff = read_name(header.name), header.parent, header.cutoff
    for species, name in header.species_names.items():
        run.name_species(species, name)
    _require(bool(header.generations) == bool(header.champions), "its champions do not match its history")
    kept = run.checkpoints.generations
    _require(all(1 <= generation <= header.generations for generation in kept), "it has a stray checkpoint")
    _require(not run.cutoff or run.cutoff.generation in kept, "its cutoff is misplaced")
    run.history.resume(header.generations)
    run.ancestry.resume(header.generations)
    run.champions.resume(header.champions)
    for number, record in enumerate(run.history, 1):
        _require(record.generation == number, "its generations are out of order")
        run.records = run.records.after(record)
    if header.generations:
        restore(run, run, LAST, header.generations)
        run.read_at, run.code = run.generation, header.code
    if header.release != __version__:
        made_by = f"it was made by Evolarium {header.release}"
        run.mark_cutoff(f"{made_by}, and the rules of {__version__} may differ")
    elif lost:
        run.mark_cutoff(f"it was made with settings that this release lacks: {', '.join(lost[:5])}")
    return run


def restore(evolver: Evolver, run: Run, part: str, generation: int) -> None:
    """Set an evolver to a population that a run has stored, once sure that it is the one in the history."""
    snapshot: Snapshot = unpack(run.store.get(part), Snapshot, f"its part {part}")
    record, size = run.history[generation - 1], len(snapshot.lineage)
    _require(
        (snapshot.generation, size) == (generation, record.population)
        and snapshot.scores.shape == (size, 1 + len(record.measures))
        and snapshot.species.shape == (size,)
        and digest_of(snapshot.genes, snapshot.scores) == record.digest,
        f"the population of generation {generation} does not match its digest",
    )
    lineage = run.ancestry[generation - 1]
    _check_lineage(lineage, record)
    lines = [[id, *parents, 0, 0][:3] for id, parents in snapshot.lineage]
    _require(
        lines == np.column_stack([lineage.ids, lineage.parents])[:size].tolist()
        and snapshot.species.tolist() == lineage.species[:size].tolist(),
        f"the population of generation {generation} does not match its ancestry",
    )
    evolver.restore(snapshot)
    _require(is_whole(evolver, record), f"the map of generation {generation} does not hold together")


def _check_lineage(lineage: Lineage, record: Generation) -> None:
    size, next_ids = record.population, (record.generation + 1) * IDS_A_GENERATION
    rows = max(size, lineage.traits.size)
    _require(
        lineage.ids.shape == lineage.fitness.shape == lineage.species.shape == (rows,)
        and lineage.parents.shape == (rows, 2)
        and lineage.traits.shape in ((0,), (rows,))
        and ((lineage.ids > IDS_A_GENERATION) & (lineage.ids < next_ids)).all()
        and ((lineage.parents >= 0) & (lineage.parents < lineage.ids[:, None])).all()
        and record.fittest in lineage.ids
        and record.eldest == lineage.ids[:size].min(),
        f"the ancestry of generation {record.generation} does not hold together",
    )


def verify(run: Run) -> None:
    """Read all of a run that came from outside, so that any damage shows now and not halfway through."""
    for record, lineage in zip(run.history, run.ancestry, strict=True):
        _check_lineage(lineage, record)
    for generation in run.checkpoints.generations:
        restore(Evolver(run.recipe), run, run.checkpoints.name(generation), generation)
    for one in chain(run.individuals, run.strategy.kept):
        run.stage.checked(one.genome, one.body)
    _check_champions(run)


def _check_champions(run: Run) -> None:
    """Each under the settings of its own generation, which may have given it other ports than today's."""
    promoted = 0
    for champion in run.champions:
        in_order = promoted < champion.generation <= (run.generation if promoted else 1)
        _require(in_order and "fitness" in champion.scores, "its champions do not match its history")
        promoted = champion.generation
        stage = Stage(run.recipe.world, run.recipe.settings_at(promoted), *run.memories[:2])
        stage.checked(champion.individual.genome, champion.individual.body)
