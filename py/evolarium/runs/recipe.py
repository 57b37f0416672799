"""All that decides a run: with the same release, the same recipe gives the same bits."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from ..brains.kinds.neat.birth import links_at_birth
from ..brains.kinds.neat.settings import Structure
from ..errors import InputError
from ..evolution.breeder import Breeder
from ..evolution.strategy import STRATEGIES
from ..randomness import Random
from ..settings import Settings
from .config import operators as own
from .config.catalogue import SEED, catalogue, find_world
from .config.choices import choose
from .interventions import STRENGTH, Burst, Found, Intervention, Put, WorldEvent
from .stage import Stage
from .storage.codec import encode
from .storage.limits import MAX_EDITS, MAX_GENERATIONS, MAX_GENES_BYTES, MAX_SPECIMEN_BYTES, megabytes
from .storage.untrusted import as_input_error, read_name

MAX_BURSTS_AT_ONCE = 5
"""Each draws an id for every newborn, and a generation has only so many."""


class Change(msgspec.Struct, frozen=True):
    generation: int
    """The first that is bred and scored under these values."""
    values: dict[str, Any]


class Recipe(msgspec.Struct, frozen=True):
    world: str
    seed: int
    settings: dict[str, Any]
    """Every setting at the start, so that a later change of defaults cannot alter a stored run."""
    changes: tuple[Change, ...] = ()
    interventions: tuple[Intervention, ...] = ()
    operators: str = ""
    """The label of a person's own, if there are any. Only a recipe that was given them can breed."""

    @classmethod
    def of(
        cls,
        world: str,
        seed: object = 1,
        preset: str = "default",
        overrides: Mapping[str, object] | None = None,
        operators: str = "",
        base: Mapping[str, object] | None = None,
    ) -> Recipe:
        """From a person's values, each of which takes effect or is refused. Those of `base` need not."""
        known, given = catalogue(world), overrides or {}
        settings = own.suited(operators, {**(base or {}), **given}, choose(known, given, preset, base))
        for refusal in own.replaced(operators, known, given, settings):
            raise refusal
        return cls.starting(world, seed, settings, operators)

    @classmethod
    def starting(cls, world: str, seed: object, settings: Settings, operators: str = "") -> Recipe:
        recipe = cls(find_world(world).name, int(str(SEED.read(seed))), dict(settings), operators=operators)
        recipe._check_size(settings)
        return recipe

    def settings_at(self, generation: int) -> Settings:
        values = dict(self.settings)
        for change in self.changes:
            if change.generation <= generation:
                values |= change.values
        return Settings(values)

    def last_uses(self) -> dict[str, int]:
        """For each key that ever has an effect, the last change that leaves it one. The start counts as 0."""
        known, values = catalogue(self.world), dict(self.settings)
        last: dict[str, int] = {}
        for change in (Change(0, {}), *self.changes):
            values |= change.values
            last |= dict.fromkeys(known.in_use(Settings(values)), change.generation)
        return last

    def interventions_at(self, generation: int) -> list[Intervention]:
        return [act for act in self.interventions if act.generation == generation]

    def until(self, generation: int) -> Recipe:
        """Without what is due later. A link can hold a future, but it ends where a person steps in."""
        return replace(
            self,
            changes=tuple(change for change in self.changes if change.generation <= generation),
            interventions=tuple(act for act in self.interventions if act.generation <= generation),
        )

    def changed(self, generation: int, given: Mapping[str, object]) -> Recipe:
        """The recipe with these values from a generation on."""
        due = next((change.values for change in self.changes if change.generation == generation), {})
        known, before = catalogue(self.world), self.settings_at(generation - 1)
        pending = Settings({**before, **due})
        values = known.difference(before, Settings({**pending, **known.amend(pending, given)}))
        own.require_effect(self.operators, after := Settings({**before, **values}))
        for refusal in own.replaced(
            self.operators, known, {k: given[k] for k in given if k in values}, after
        ):
            raise refusal
        changes = self.until(generation - 1).changes + ((Change(generation, values),) if values else ())
        if _most_genomes(after) > _most_genomes(before):
            self._check_size(after)
        return replace(self.until(generation), changes=changes)._within_limits()

    def intervened(self, act: Intervention) -> Recipe:
        recipe = self.until(act.generation)
        return replace(
            recipe, interventions=(*recipe.interventions, self._checked_intervention(act))
        )._within_limits()

    def checked(self) -> Recipe:
        """A stored recipe, checked. A value beyond what the others allowed becomes the one in effect."""
        self._within_limits()
        if self.operators and not own.LABEL.fullmatch(self.operators):
            raise InputError("the run is damaged: its operators are not described as they should be")
        known = catalogue(self.world)
        settings, previous, changes = known.resolve(self.settings), 0, []
        recipe, asked = Recipe.starting(self.world, self.seed, settings), {**settings, **self.settings}
        largest = settings
        for change in self.changes:
            if not previous < change.generation <= MAX_GENERATIONS + 1:
                raise InputError(f"changes must be in order of generation, from 1 to {MAX_GENERATIONS}")
            asked |= change.values
            after = known.resolve(asked)
            changes.append(Change(change.generation, known.difference(settings, after)))
            settings, previous = after, change.generation
            largest = max(largest, after, key=_most_genomes)
        if changes:
            recipe._check_size(largest)
        recipe = replace(recipe, changes=tuple(changes), operators=self.operators)
        return replace(recipe, interventions=tuple(map(recipe._checked_intervention, self.interventions)))

    def _checked_intervention(self, act: Intervention) -> Intervention:
        if not 1 <= act.generation <= MAX_GENERATIONS + 1:
            raise InputError(f"an intervention must be in a generation from 1 to {MAX_GENERATIONS}")
        if isinstance(act, WorldEvent):
            world = Stage(self.world, self.settings_at(0)).world
            if not (world.breeding and world.breeds):
                raise InputError("only a lasting world has events, as the ecosystem's preset wild is")
            return WorldEvent(act.generation, *world.breeding.event(act.name, act.step, act.values))
        if isinstance(act, Put | Found):
            read_name(act.name)
            stage = Stage(self.world, self.settings_at(act.generation))
            genome, body = act.model(stage) if isinstance(act, Found) else stage.read_genes(act.genes)
            if genome is not None:
                stage.try_out(genome, body)
            with as_input_error("the body does not hold together"):
                stage.world.check_body(body)
        if isinstance(act, Found) and act.generation != 1:
            raise InputError("a run can be founded only before its first generation")
        return replace(act, strength=STRENGTH.read(act.strength)) if isinstance(act, Burst) else act

    def _within_limits(self) -> Recipe:
        if max(len(self.changes), len(self.interventions)) > MAX_EDITS:
            raise InputError(f"a run can have at most {MAX_EDITS} changes and {MAX_EDITS} interventions")
        if (
            sum(len(act.genes) for act in self.interventions if isinstance(act, Put | Found))
            > MAX_SPECIMEN_BYTES
        ):
            raise InputError(
                f"those put into one run can have at most {megabytes(MAX_SPECIMEN_BYTES)} of genes"
            )
        bursts = [act.generation for act in self.interventions if isinstance(act, Burst)]
        if any(bursts.count(generation) > MAX_BURSTS_AT_ONCE for generation in bursts):
            raise InputError(f"a generation can have at most {MAX_BURSTS_AT_ONCE} bursts of mutation")
        return self

    def _check_size(self, settings: Settings) -> None:
        """Refuse at once a population that could not be saved."""
        stage = Stage(self.world, self.settings_at(0))
        founder = Breeder(stage.world, stage.kind, 1).founder(Random(0, "size"))
        if (size := _most_genomes(settings) * len(encode(founder))) > MAX_GENES_BYTES:
            population = settings["population"]
            kept = (
                f", with the {count} that a full map keeps,"
                if (count := _most_genomes(settings) - population)
                else ""
            )
            raise InputError(
                f"a population of {population} such genomes{kept} takes {megabytes(size)}, "
                f"and the limit is {megabytes(MAX_GENES_BYTES)}",
                "population",
            )


def _most_genomes(settings: Settings) -> int:
    strategy = STRATEGIES[settings["strategy"]](settings)
    return strategy.size + strategy.most_kept


def translated(stored: Recipe, same_release: bool) -> tuple[Recipe, list[str]]:
    """A stored recipe in the settings that there are now, checked; and the keys that did not carry over.

    A setting that has been removed is dropped, and a new one takes the value that held before it. One whose
    value another release allowed and this one does not takes its default.
    """
    known, lost = catalogue(stored.world).settings, set()

    def carried(values: dict[str, Any], mid_run: bool) -> dict[str, Any]:
        kept = {key: value for key, value in values.items() if key in known}
        if not same_release:
            kept = {key: value for key, value in kept.items() if allowed(key, value, mid_run)}
        lost.update(values.keys() - kept.keys())
        return kept

    def allowed(key: str, value: object, mid_run: bool) -> bool:
        try:
            known[key].read(value)
        except InputError:
            return False
        return known[key].live or not mid_run

    changes = tuple(Change(change.generation, carried(change.values, True)) for change in stored.changes)
    before = {} if same_release else catalogue(stored.world).before_they_were_settings
    settings = carried({**before, **stored.settings}, False)
    if not same_release:
        settings |= _wiring_as_cut(stored.world, settings)
    return replace(stored, settings=settings, changes=changes).checked(), sorted(key[:60] for key in lost)


def _wiring_as_cut(name: str, stored: dict[str, Any]) -> dict[str, Any]:
    """0.1.0 cut NEAT's first links to `neat.max_links` at random. Uncut, they may be too many to open."""
    known = catalogue(name)
    settings = Settings(known.defaults | known.read(stored))
    if settings["brain.kind"] != "neat" or "neat.max_links" not in stored or known.world.body_type:
        return {}
    structure, (inputs, outputs) = settings.section(Structure), known.world(settings).most_ports()
    if links_at_birth(inputs, outputs, structure) <= structure.max_links:
        return {}
    return {"neat.wiring": "sparse", "neat.density": min(1, structure.max_links // outputs / (inputs + 1))}
