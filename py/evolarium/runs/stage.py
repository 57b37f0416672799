"""A world and a genome kind under one set of settings: all that it takes to score or replay individuals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..brains.kind import KINDS, Ports
from ..brains.network import Activation, Network
from ..errors import InputError
from ..evolution.breeder import AnyIndividual, Breeder
from ..kernel import Doubles, Ints
from ..randomness import Random
from ..scores import HEADROOM
from ..settings import Settings
from ..worlds.world import Play, Player, Players, Replay, Solos, Trial
from .config.catalogue import catalogue, find_world
from .storage.codec import read
from .storage.untrusted import as_input_error


def scores_by_player(trials: Sequence[Trial[Any]], rows: Doubles, players: int) -> Doubles:
    """Each player's mean over the trials that scored it: shape (players, 1 + measures)."""
    if isinstance(trials, Solos):
        return (rows * HEADROOM + 0.0) / HEADROOM  # The same bits as a sum of one.
    places = np.array([place for trial in trials for place in trial.scored], np.int32)
    totals = np.zeros((players, rows.shape[1]), np.float64)
    with np.errstate(invalid="ignore"):
        np.add.at(totals, places, rows * HEADROOM)
    return totals / np.bincount(places, minlength=players)[:, None] / HEADROOM


def _is_sound(network: Network, ports: Ports) -> bool:
    """Whether a forward pass stays inside its arrays."""
    neurons, starts = len(network.activations), network.first_link
    slots = np.concatenate([network.sources, network.outputs, network.plastic_ends])
    return bool(
        (network.inputs, network.outputs.shape) == (len(ports.inputs), (len(ports.outputs),))
        and starts.shape == (neurons + 1,)
        and network.weights.shape == network.sources.shape == (starts[-1],)
        and network.plastic_ends.shape == (2 * len(network.plastic_rates),)
        and starts[0] == 0
        and (starts[:-1] <= starts[1:]).all()
        and ((slots >= 0) & (slots <= network.inputs + neurons)).all()
        and ((network.activations >= 0) & (network.activations < len(Activation))).all()
    )


class Stage:
    def __init__(
        self, world: str, settings: Settings, world_memory: Any = None, kind_memory: Any = None
    ) -> None:
        self.settings = settings
        self.world = find_world(world)(settings, world_memory)
        self.kind = KINDS[settings["brain.kind"]](settings, kind_memory)

    @property
    def types(self) -> tuple[Any, Any]:
        """Of a genome and of a body, for the codec."""
        return self.kind.genome_type, self.world.body_type

    @property
    def genes_type(self) -> Any:
        return tuple.__class_getitem__(self.types)

    @property
    def in_use(self) -> dict[str, Any]:
        """The settings that have an effect."""
        return {key: self.settings[key] for key in catalogue(self.world.name).in_use(self.settings)}

    def read_genes(self, content: bytes) -> tuple[Any, Any]:
        """A genome and a body, decoded but not checked."""
        genes: tuple[Any, Any] = read(content, self.genes_type, "the individual")
        return genes

    def checked(self, genome: Any, body: Any) -> Network:
        """The network of genes from outside. Raises InputError unless they can be played here."""
        with as_input_error("a genome does not fit its body and these settings"):
            self.world.check_body(body)
            ports = self.world.ports(body)
            network = self.kind.express(genome, ports)
            if not _is_sound(network, ports):
                raise InputError("a genome does not fit its body and these settings")
        return network

    def try_out(self, genome: Any, body: Any) -> None:
        """Raises InputError unless these genes can be played here and bred from. It leaves no trace."""
        network = self.checked(genome, body)
        if not (np.isfinite(network.weights).all() and np.isfinite(network.plastic_rates).all()):
            raise InputError("a genome has a weight that is not a finite number")
        spare, rng = Stage(self.world.name, self.settings), Random(0, "try out")
        breeder = Breeder(spare.world, spare.kind, 1)
        with as_input_error("a genome does not hold together"):
            one, other = breeder.adopt(spare.kind.admit(genome), body), breeder.founder(rng)
            breeder.distances([one], [other])
            for child in (breeder.child(one, other, 1.0, rng), breeder.child(other, one, 1.0, rng)):
                spare.checked(child.genome, child.body)

    def adapted(self, individual: AnyIndividual, rng: Random) -> AnyIndividual:
        """With a genome for the ports that it has here. The weights of those that it had already are kept."""
        genome = self.kind.adapt(individual.genome, self.world.ports(individual.body), rng)
        return individual._replace(genome=genome)

    def player(self, individual: AnyIndividual) -> Player[Any]:
        _, _, genome, body = individual
        return Player(self.kind.express(genome, self.world.ports(body)), body)

    def players(self, individuals: Sequence[AnyIndividual], whole: bool = False) -> list[Player[Any]]:
        """To be scored. For a replay they must be `whole`, with the neurons that reach no output."""
        if not individuals:
            return []
        genomes, bodies = [one.genome for one in individuals], [one.body for one in individuals]
        networks = self.kind.express_all(
            genomes, map(self.world.ports, bodies), whole or self.world.scores_size or self.world.breeds
        )
        return Players(networks, bodies).as_list()

    def examine(self, individuals: Sequence[AnyIndividual], seeds: Ints, play: Play | None = None) -> Doubles:
        """Scores against the world's fixed standard: shape (individuals, 1 + measures)."""
        trials = self.world.examine(self.players(individuals), seeds)
        return scores_by_player(trials, (play or self.world.play)(trials), len(individuals))

    def trial(
        self, individual: AnyIndividual, seeds: Ints, company: Sequence[AnyIndividual] = ()
    ) -> Trial[Any]:
        """That of `examine` in which it is the first player."""
        return self.world.examine([self.player(individual), *self.players(company)], seeds)[0]

    def replay(
        self, individual: AnyIndividual, seeds: Ints, episode: int = 0, company: Sequence[AnyIndividual] = ()
    ) -> Replay:
        return self.world.replay(self.trial(individual, seeds, company), episode)
