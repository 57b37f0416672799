"""The step for a world that decides who breeds. It takes the place of the strategy and the trials."""

from __future__ import annotations

from collections.abc import Sequence

from ..evolution.breeder import AnyIndividual, Breeder
from ..randomness import Random
from ..worlds.living import Creature, Event, Outcome, Period
from .interventions import Burst, Cull, Intervention, Put, WorldEvent, set_founders
from .stage import Stage


def live(
    stage: Stage,
    breeder: Breeder,
    living: list[Creature],
    generation: int,
    acts: Sequence[Intervention],
    rng: Random,
    focus: int | None,
) -> Outcome:
    """One that is culled dies, one that is put in joins the others, and a burst lasts the generation."""
    scale = max((act.strength for act in acts if isinstance(act, Burst)), default=1.0)

    def creatures(individuals: list[AnyIndividual]) -> list[Creature]:
        return list(map(Creature, individuals, stage.players(individuals)))

    def breed(parents: list[AnyIndividual]) -> list[Creature]:
        return creatures(breeder.children([(parent, None, False) for parent in parents], scale, rng))

    set_founders(acts, stage, breeder)
    newcomers = [breeder.founder(rng) for _ in range(stage.settings["population"] if generation == 1 else 0)]
    for genome, body in (stage.read_genes(act.genes) for act in acts if isinstance(act, Put)):
        newcomers.append(breeder.adopt(stage.kind.admit(genome), body))
    culled = {act.id for act in acts if isinstance(act, Cull)}
    events = [Event(act.name, act.step, act.values) for act in acts if isinstance(act, WorldEvent)]
    return stage.world.live(
        Period(generation, living, creatures(newcomers), culled, events, breed, rng, focus)
    )
