"""Tunes the defaults of a person's world: `python -m benchmarks.tune_library TRIALS`, in tests/.

It is `evolarium search`, but for how a run is judged: by the time that it takes on five games at once.
"""

import math
import sys
from statistics import fmean

from benchmarks.games import TUNED
from benchmarks.refereed import ours
from evolarium.experiments.jobs import Outcome, Point, Result
from evolarium.experiments.plan import Plan
from evolarium.experiments.search import Search
from evolarium.experiments.storage import opened
from evolarium.experiments.verdicts import print_search
from evolarium.library.worlds import world_for
from evolarium.runs.config.catalogue import find_world, note_loaded

OVER = [
    "population=40..160",
    "episodes.count=2/4/8",
    "neat.spread=1..8",
    "neat.halvings=0..5",
    "neat.new_link=0.1..0.9",
    "neat.split=0.02..0.4",
    "neat.activation=tanh/relu",
    "mutation.weight_rate=0.2..1",
    "mutation.weight_size=0.5..5",
    "crossover.rate=0.05..0.9",
    "species.target=1..8",
    "species.survival=0.08..0.35",
    "distance.weight=0.01..0.5",
]
GIVE_UP_SECONDS = 1.2


def speed(job):
    """Minus the mean logarithm of the seconds. A game that is given up counts as taking twice as long."""
    settings = {
        key: job.settings[key] for key in (*(over.partition("=")[0] for over in OVER), "episodes.race")
    }
    outcomes = [ours(game, job.seed, settings, GIVE_UP_SECONDS) for game in TUNED]
    return -fmean(math.log(seconds * (2 - solved)) for solved, seconds in outcomes)


def main(trials):
    world = world_for(lambda brain: 0, 1, 1)
    note_loaded(find_world(world), find_world(world).code)
    plan = Plan(world, OVER, given={"episodes.race": True}, trials=trials, seeds=3, fresh_seeds=8)
    with opened("library-search.journal") as storage:
        search = Search(plan, storage)
        while task := search.ask():
            scores = {"fitness": speed(task[1])}
            search.tell(
                Result(*task, Outcome(1, 1, False, "", scores, scores, (Point(1, 1, "", scores, scores),)))
            )
        print_search(search.report())


if __name__ == "__main__":
    main(int(sys.argv[1]))
