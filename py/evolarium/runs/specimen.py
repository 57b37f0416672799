"""One individual on its own, with its world and settings: to keep, to share, to race, to put into a run."""

from __future__ import annotations

from typing import Any

import msgspec
import numpy as np

from .. import __version__
from ..errors import InputError
from ..evolution.breeder import Anyone, Breeder, Individual
from ..randomness import Random
from ..settings import Settings
from .catalogue import catalogue
from .codec import encode, from_plain, pack, unpack
from .limits import MAX_SPECIMEN_BYTES
from .outside import blaming, read_name
from .recipe import Recipe, translated
from .stage import Stage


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
        self.individual: Anyone = Individual(0, (), genome, body)
        self.name, self.release = read_name(name), release
        self._try_out()

    def _try_out(self) -> None:
        one, rng = self.individual, Random(0, "specimen")
        network = self.stage.checked(one.genome, one.body)
        if not (np.isfinite(network.weights).all() and np.isfinite(network.plastic_rates).all()):
            raise InputError("a genome has a weight that is not a finite number")
        breeder = Breeder(self.stage.world, self.stage.kind, 1)
        with blaming("a genome does not hold together"):
            other = breeder.founder(rng)
            breeder.distances([one], [other])
            for child in (breeder.child(one, other, 1.0, rng), breeder.child(other, one, 1.0, rng)):
                self.stage.checked(child.genome, child.body)

    @classmethod
    def make(cls, stage: Stage, genome: object, body: object, name: str, rng: Random) -> Specimen:
        """From genes as objects and lists. What is None is drawn, and a genome is fitted to the body."""
        stage = Stage(stage.world.name, stage.settings)
        world, kind = stage.world, stage.kind
        grown = world.new_body(rng) if body is None else from_plain(body, world.body_type, "the body")
        with blaming("the genes do not hold together"):
            world.check_body(grown)
            ports = world.ports(grown)
            if genome is None:
                return cls(stage, kind.create(ports, rng), grown, name)
            return cls(
                stage, kind.adapt(from_plain(genome, kind.genome_type, "the genome"), ports, rng), grown, name
            )

    def to_bytes(self) -> bytes:
        world, settings = self.stage.world.name, self.stage.settings
        in_use = {key: settings[key] for key in catalogue(world).in_use(settings)}
        stored = Stored(self.release, world, in_use, self.name, encode(self.individual[2:]))
        return pack(stored, "the individual", MAX_SPECIMEN_BYTES)

    @classmethod
    def from_bytes(cls, content: bytes) -> Specimen:
        stored: Stored = unpack(content, Stored, "the individual", MAX_SPECIMEN_BYTES)
        recipe, _ = translated(Recipe(stored.world, 0, stored.settings), stored.release == __version__)
        stage = Stage(recipe.world, recipe.settings_at(0))
        return cls(stage, *stage.read_genes(stored.genes), stored.name, stored.release[:40])

    def genes_for(self, world: str, settings: Settings) -> bytes:
        """Its genome and body for a run, fitted to the senses that bodies have there."""
        own, known = self.stage.settings, catalogue(self.stage.world.name)
        if world != self.stage.world.name:
            raise InputError(
                f"this individual is of the {self.stage.world.name} world, and the run is of {world}"
            )
        if own["brain.kind"] != settings["brain.kind"]:
            raise InputError(
                f"this individual's brain is {own['brain.kind']}, and the run's are {settings['brain.kind']}"
            )
        stage, (genome, body) = Stage(world, settings), self.individual[2:]
        try:
            with blaming("its genome does not fit"):
                stage.world.check_body(body)
                genome = stage.kind.adapt(genome, stage.world.ports(body), Random(0, "specimen"))
            return encode(Specimen(stage, genome, body, self.name).individual[2:])
        except InputError as error:
            differing = [
                key for key in known.in_use(own) if not known.settings[key].live and own[key] != settings[key]
            ]
            causes = "; ".join(
                f"its {key} is {own[key]} and the run's is {settings[key]}" for key in differing
            )
            raise InputError(f"this individual does not fit the run: {causes or error}") from None
