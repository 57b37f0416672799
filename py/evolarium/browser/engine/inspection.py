"""Looking into an open run. A function that takes a generation needs it cached: see `seek`."""

from typing import Any

from evolarium.brains.network import size_of
from evolarium.browser.engine.open_run import OPEN_RUNS, find
from evolarium.browser.rpc import exposed
from evolarium.errors import InputError
from evolarium.evolution.breeder import IDS_A_GENERATION, AnyIndividual, Breeder
from evolarium.evolution.selection import ranking
from evolarium.evolution.strategies.map import Elite
from evolarium.randomness import Random
from evolarium.runs import family
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.elites import map_of
from evolarium.runs.evolver import Evolver
from evolarium.runs.export import links
from evolarium.runs.history import Champion, place_of
from evolarium.runs.interventions import Put, family_id, family_of
from evolarium.runs.run import Run
from evolarium.runs.specimen import Specimen
from evolarium.runs.stage import Stage
from evolarium.runs.statistics import SIZES, ranked_last_if_invalid
from evolarium.worlds.world import SCORING, Replay, episode_seeds

MOST_RACERS = 16


@exposed
def has(run: int, generation: int) -> bool:
    return OPEN_RUNS[run].has(generation)


@exposed
def seek(run: int, generation: int) -> float:
    return OPEN_RUNS[run].seek(generation)


@exposed
def give_up(run: int) -> None:
    OPEN_RUNS[run].recomputation = None


def _names(id: int, run: Run) -> dict[str, str]:
    """One that was put in has a `name`. It and its protected descendants have that as their `family`."""
    place, acts = family_of(id), run.recipe.interventions
    if place is None or place >= len(acts) or not isinstance(put := acts[place], Put):
        return {}
    name = put.name or "Put in"
    return {"family": name} | ({"name": name} if id == family_id(put.generation, place) else {})


def _member(one: AnyIndividual, generation: int, run: Run) -> dict[str, Any]:
    return {"id": one.id, "parents": one.parents, "age": generation - one.born} | _names(one.id, run)


@exposed
def population(run: int, generation: int) -> dict[str, Any]:
    then = OPEN_RUNS[run].at(generation)
    assert then.scored
    # The stored names, since another release may have had other measures.
    names = ("fitness", *find(run).history[generation - 1].measures)
    species, scores = then.scored.species.tolist(), then.scores.tolist()
    members = [
        _member(one, generation, find(run))
        | dict(zip(SIZES, size_of(player.network), strict=True))
        | {"species": species[place], "scores": dict(zip(names, scores[place], strict=True))}
        for place, (one, player) in enumerate(zip(then.individuals, then.whole_players, strict=True))
    ]
    return {"generation": generation, "members": [members[place] for place in ranking(then.scored.fitness)]}


@exposed
def offspring(run: int) -> dict[str, Any]:
    generation = find(run).generation + 1
    individuals, _ = OPEN_RUNS[run].members(generation)
    return {"generation": generation, "members": [_member(one, generation, find(run)) for one in individuals]}


def _detail(one: AnyIndividual, stage: Stage) -> dict[str, Any]:
    network, ports = stage.player(one).network, stage.world.port_names(one.body)
    return one._asdict() | {"born": one.born, "network": network, "ports": ports}


def _find(run: int, generation: int, id: int) -> tuple[AnyIndividual, Stage]:
    individuals, stage = OPEN_RUNS[run].members(generation)
    return individuals[place_of(id, individuals, generation)], stage


@exposed
def individual(run: int, generation: int, id: int) -> dict[str, Any]:
    return _detail(*_find(run, generation, id)) | _names(id, find(run))


def _caveat(run: Run, generation: int) -> str:
    if run.cutoff is None or generation > run.cutoff.generation:
        return ""
    return f"This is played under today's rules, and may not be what happened: {run.cutoff.reason}."


@exposed
def film(run: int, generation: int, id: int = 0) -> Replay:
    """A generation of a lasting world, from the one before, which must be cached. It may be the next."""
    recipe = find(run).recipe
    return (Evolver(recipe) if generation == 1 else OPEN_RUNS[run].at(generation - 1)).film(recipe, id)


@exposed
def replay(run: int, generation: int, id: int, episode: int = 0) -> dict[str, Any]:
    then = OPEN_RUNS[run].at(generation)
    if not then.stage.world.has_rules:
        return {"replay": None}
    place = place_of(id, then.individuals, generation)
    if then.stage.world.breeds:  # What scored it is its whole life, so this shows how that goes on.
        played = then.film(find(run).recipe, id)
        return {"replay": played, "episodes": 1, "seat": 0, "caveat": _caveat(find(run), generation + 1)}
    # A replay shows the state and the scores of the first player, so the trials that it opens come first.
    trials = sorted(then.trials_of(place), key=lambda trial: trial.scored.index(place))
    episodes = [(trial, number) for trial in trials for number in range(len(trial.seeds))]
    trial, number = episodes[episode % len(episodes)]
    played = then.stage.world.replay(trial, number)
    return {
        "replay": played,
        "episodes": len(episodes),
        "seat": trial.scored.index(place),
        "caveat": _caveat(find(run), generation),
    }


def _elites(run: int, generation: int) -> list[Elite]:
    return map_of(OPEN_RUNS[run].at(generation)).elites(tuple(find(run).history[generation - 1].measures))


def _cell(elite: Elite) -> dict[str, Any]:
    one, column, row, scores, tests = elite
    return {"id": one.id, "column": column, "row": row, "scores": scores, "tests": tests}


@exposed
def grid(run: int, generation: int) -> dict[str, Any]:
    strategy = map_of(OPEN_RUNS[run].at(generation))
    return dict(zip("xy", strategy.memory.axes, strict=False)) | {
        "generation": generation,
        "cells": list(map(_cell, _elites(run, generation))),
        "waiting": len(strategy.waiting),
    }


@exposed
def elite(run: int, generation: int, id: int, episode: int = 0) -> dict[str, Any]:
    stage, seeds, elites = (
        OPEN_RUNS[run].at(generation).stage,
        find(run).unseen_seeds,
        _elites(run, generation),
    )
    found = elites[place_of(id, [one.individual for one in elites], generation)]
    played = stage.replay(found.individual, seeds, episode % len(seeds)) if stage.world.has_rules else None
    facts = {"generation": generation, "replay": played, "caveat": _caveat(find(run), generation)}
    return _detail(found.individual, stage) | _cell(found) | facts


def _still(played: Replay, at: float) -> Replay:
    share = min(max(at, 0.0), 1.0)
    return played._replace(
        frames={name: array[round(share * (len(array) - 1)) :][:1] for name, array in played.frames.items()}
    )


@exposed
def poster(world: str) -> Replay:
    """A picture of a world: one frame of a random newborn in it."""
    stage, rng = Stage(world, catalogue(world).resolve({})), Random(1, "poster")
    newborn = Breeder(stage.world, stage.kind, 1).founder(rng)
    return _still(stage.replay(newborn, episode_seeds(SCORING, 1, rng)), 0.0)


@exposed
def stills(run: int, generation: int, ids: list[int], at: float = 0.0) -> list[Replay]:
    seeds, stills = find(run).unseen_seeds[:1], []
    for id in ids:
        one, stage = _find(run, generation, id)
        stills.append(_still(stage.replay(one, seeds), at))
    return stills


def _champion_and_stage(run: Run, generation: int | None) -> tuple[Champion[Any, Any], Stage]:
    champion = run.champion if generation is None else run.champion_at(generation)
    return champion, Stage(run.recipe.world, run.recipe.settings_at(champion.generation), *run.memories[:2])


@exposed
def champion(run: int, generation: int | None = None, episode: int = 0) -> dict[str, Any]:
    evolving = find(run)
    current, stage = _champion_and_stage(evolving, generation)
    one, seeds = current.individual, evolving.unseen_seeds
    played = (
        stage.replay(one, seeds, episode % len(seeds), evolving.company(one))
        if stage.world.has_rules
        else None
    )
    facts = {
        "generation": current.generation,
        "scores": current.scores,
        "replay": played,
        "caveat": _caveat(evolving, current.generation),
    }
    return _detail(current.individual, stage) | facts | _names(current.individual.id, evolving)


@exposed
def newborn(run: int) -> Replay:
    """The individual of middling fitness in generation 1. A twin takes that step, so the run need not."""
    twin = Run(find(run).recipe)
    twin.step()
    order = ranking(ranked_last_if_invalid(twin.scores[:, 0]))
    return twin.replay(twin.individuals[order[len(order) // 2]])


@exposed
def specimen(run: int, generation: int | None = None, id: int | None = None) -> bytes:
    evolving = find(run)
    if generation is None or id is None:
        current, stage = _champion_and_stage(evolving, generation)
        one, title = current.individual, f"champion of generation {current.generation}"
    else:
        (one, stage), title = (
            _find(run, generation, id),
            "individual #{}-{}".format(*divmod(id, IDS_A_GENERATION)),
        )
    name = _names(one.id, evolving).get("name", f"{evolving.name[:150]}: {title}")
    return Specimen(stage, one.genome, one.body, name).to_bytes()


@exposed
def make(run: int, genome: Any = None, body: Any = None, name: str = "Hand-made") -> bytes:
    evolving = find(run)
    rng = Random(evolving.recipe.seed, f"make {len(evolving.recipe.interventions)}", evolving.generation)
    return Specimen.make(Stage(evolving.recipe.world, evolving.settings), genome, body, name, rng).to_bytes()


@exposed
def describe(specimen: bytes) -> dict[str, Any]:
    one = Specimen.from_bytes(specimen)
    return _detail(one.individual, one.stage) | {"world": one.stage.world.name, "name": one.name}


@exposed
def link_to(specimen: bytes) -> str:
    return links.link_to_specimen(Specimen.from_bytes(specimen))


@exposed
def race(specimens: list[bytes], episode: int = 0) -> dict[str, Any]:
    if not 1 <= len(specimens) <= MOST_RACERS:
        raise InputError(f"a race takes from 1 to {MOST_RACERS} individuals")
    racers = [Specimen.from_bytes(content) for content in specimens]
    if len(worlds := {racer.stage.world.name for racer in racers}) > 1:
        raise InputError(f"a race takes individuals of one world, not of {' and '.join(sorted(worlds))}")
    seeds = episode_seeds(SCORING, 4, Random(episode // 4, "race"))
    rules = [key for key in racers[0].stage.settings if key.startswith("world.")]
    return {
        "replays": [racer.stage.replay(racer.individual, seeds, episode % 4) for racer in racers],
        "differences": [key for key in rules if len({racer.stage.settings[key] for racer in racers}) > 1],
    }


@exposed
def relatives(run: int, id: int) -> family.Family:
    return family.family(find(run), id)


@exposed
def ancestors(run: int, id: int, limit: int = 200) -> list[family.Relative]:
    return family.ancestors(find(run), id, limit)


@exposed
def line(run: int, id: int, limit: int = 200) -> list[family.Relative]:
    return family.line(find(run), id, limit)
