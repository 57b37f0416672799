"""The tree of lineages of a run in the wild."""

from typing import Any

import numpy as np

from evolarium.browser.engine.open_run import find
from evolarium.browser.rpc import exposed
from evolarium.errors import InputError
from evolarium.evolution.breeder import IDS_A_GENERATION
from evolarium.runs.storage.untrusted import as_input_error

MOST_SAMPLES = 250


@exposed
def lineages(run: int, limit: int = 24) -> dict[str, Any]:
    """The largest lineages and the named ones, the oldest first, with their sizes at some `generations`."""
    evolving = find(run)
    if not (evolving.stage.world.breeds and evolving.recipe.world == "ecosystem"):
        raise InputError("only a run in the wild has lineages", "world.wild")
    last, names = evolving.generation, evolving.species_names
    kept = evolving.stage.world.memory.wild.lineages.kept if last else {}
    largest = sorted(kept, key=lambda number: -kept[number].counted)[: max(limit, 1)]
    shown = {*largest, *(number for number in names if number in kept)}
    generations = sorted({*range(1, last + 1, last // MOST_SAMPLES + 1), last} - {0})
    shares = [evolving.history[generation - 1].shares for generation in generations]

    def described(number: int) -> dict[str, Any]:
        one, parent = kept[number], kept[number].parent
        while parent and parent not in shown:
            parent = kept[parent].parent if kept[parent].parent < parent else 0
        return {
            "species": number,
            "parent": parent,
            "name": names.get(number, ""),
            "founder": one.founder,
            "first": one.founder // IDS_A_GENERATION,
            "last": one.last,
            "diet": one.diets / one.counted,
            "sizes": np.array([of_generation.get(number, 0) for of_generation in shares], np.int32),
        }

    with as_input_error("the stored lineages do not hold together"):
        return {"generations": generations, "lineages": [described(number) for number in sorted(shown)]}
