"""One individual on its own, with its world and settings: to keep, to share, to race, to put into a run."""

from __future__ import annotations

from typing import Any

import msgspec

from .. import __version__
from ..errors import InputError
from ..evolution.breeder import AnyIndividual, Individual
from ..randomness import Random
from ..settings import Settings
from .config.catalogue import catalogue
from .interventions import Found
from .recipe import Recipe, translated
from .stage import Stage
from .storage.codec import encode, from_plain, pack, unpack
from .storage.limits import MAX_SPECIMEN_BYTES
from .storage.untrusted import as_input_error, read_name


class Stored(msgspec.Struct):
    release: str
    world: str
    settings: dict[str, Any]
    name: str
    genes: bytes


class Specimen:
    def __init__(self, stage: Stage, genome: Any, body: Any, name: str, release: str = __version__) -> None:
        """Raises InputError unless the genes are fit to be played and bred from."""
        self.stage = Stage(stage.world.name, stage.settings)
        self.individual: AnyIndividual = Individual(0, (), genome, body)
        self.name, self.release = read_name(name), release
        self.stage.try_out(genome, body)

    @classmethod
    def make(cls, stage: Stage, genome: object, body: object, name: str, rng: Random) -> Specimen:
        """From genes as objects and lists. What is None is drawn, and a genome is fitted to the body."""
        world = stage.world
        grown = world.new_body(rng) if body is None else from_plain(body, world.body_type, "the body")
        typed = None if genome is None else from_plain(genome, stage.kind.genome_type, "the genome")
        return cls(stage, _fitted(typed, grown, Stage(world.name, stage.settings), rng), grown, name)

    def to_bytes(self) -> bytes:
        stage, genes = self.stage, encode(self.individual[2:])
        stored = Stored(self.release, stage.world.name, stage.in_use, self.name, genes)
        return pack(stored, "the individual", MAX_SPECIMEN_BYTES)

    @classmethod
    def from_bytes(cls, content: bytes) -> Specimen:
        stored: Stored = unpack(content, Stored, "the individual", MAX_SPECIMEN_BYTES)
        recipe, _ = translated(Recipe(stored.world, 0, stored.settings), stored.release == __version__)
        stage = Stage(recipe.world, recipe.settings_at(0))
        return cls(stage, *stage.read_genes(stored.genes), stored.name, stored.release[:40])

    def genes_for(self, world: str, settings: Settings) -> bytes:
        """Its genome and body for a run, fitted to the senses that bodies have there."""
        own, kind = self.stage, settings["brain.kind"]
        if world != own.world.name:
            raise InputError(f"this individual is of the {own.world.name} world, and the run is of {world}")
        if kind != own.kind.name:
            raise InputError(f"this individual's brain is {own.kind.name}, and the run's are {kind}")
        stage, (genome, body) = Stage(world, settings), self.individual[2:]
        try:
            genome = _fitted(genome, body, stage, Random(0, "specimen"))
            stage.try_out(genome, body)
        except InputError as error:
            reason = self._unlike(settings) or error
            raise InputError(f"this individual does not fit the run: {reason}") from None
        return encode((genome, body))

    def founding(self, recipe: Recipe, keeps_brain: bool) -> Recipe:
        """The recipe with a first generation that has its body, and mutants of its brain or new ones."""
        if keeps_brain:
            genes = self.genes_for(recipe.world, recipe.settings_at(1))
        else:
            genes = encode((None, self.individual.body))
        return recipe.intervened(Found(1, genes, self.name))

    def _unlike(self, settings: Settings) -> str:
        own, known = self.stage.settings, catalogue(self.stage.world.name)
        fixed = [key for key in known.in_use(own) if not known.settings[key].live]
        keys = [key for key in fixed if own[key] != settings[key]]
        return "; ".join(f"its {key} is {own[key]} and the run's is {settings[key]}" for key in keys)


def _fitted(genome: Any, body: Any, spare: Stage, rng: Random) -> Any:
    """The genome for this body, or a new one. A kind may note what it sees, so the stage must be a spare."""
    with as_input_error("the genes do not hold together"):
        spare.world.check_body(body)
        kind, ports = spare.kind, spare.world.ports(body)
        return kind.create(ports, rng) if genome is None else kind.adapt(kind.admit(genome), ports, rng)
