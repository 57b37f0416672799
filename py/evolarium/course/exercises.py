"""What each exercise asks for, and the code that it starts from."""

from __future__ import annotations

from typing import NamedTuple

from ..operators.answers import FUNCTIONS
from ..runs.config.catalogue import unknown

SNAKE_LENGTH = 8


class Exercise(NamedTuple):
    id: str
    title: str
    task: str
    """Plain text."""
    start: str
    """It ends inside the function, so that what is typed on its last line is indented."""
    needs: tuple[str, ...] = ()
    """The exercises whose answers it uses."""

    @property
    def function(self) -> str:
        return FUNCTIONS[self.id]


EXERCISES = (
    Exercise(
        "nudge",
        "Nudge the weights",
        "A genome is a list of links, and each link has a weight. Most of what a network learns comes from "
        "small changes to those. Add a small random number to each weight: a different one for each link, "
        "as likely to be negative as positive, and usually smaller than 1.",
        '''\
def nudge_weights(genome, random):
    """Change each weight a little."""
    for link in genome.links:
        # random.gauss(0, 0.5) is a random number, usually between -0.5 and 0.5.
        link.weight += 0''',
    ),
    Exercise(
        "link",
        "Add a link",
        "NEAT's networks start small and grow. Add one link between two nodes that have none, picked at "
        "random, with a random weight between -1 and 1. If there is no such pair, leave the genome as it is.",
        '''\
def add_random_link(genome, random):
    """Join two nodes that have no link yet."""
    pairs = genome.open_pairs()  # Each is (source, target). None of them would close a loop.
    # random.choice(pairs) picks one, and random.uniform(-1, 1) gives a weight.
    # genome.add_link(source, target, weight) makes the link.
    ''',
    ),
    Exercise(
        "split",
        "Split a link",
        "A network gains a neuron by putting one into a link. Switch the old link off, and keep it. Link its "
        "source to the new neuron with a weight of 1, and link the neuron to its target with the old weight. "
        "The network then behaves almost as it did, so it has time to find a use for the neuron.",
        '''\
def split_link(genome, link):
    """Put a new neuron between link.source and link.target."""
    neuron = genome.add_neuron(link)  # It is not joined to anything yet.
    # link.enabled says whether a link is on.
    # genome.add_link(source, target, weight) makes a link.
    ''',
    ),
    Exercise(
        "crossover",
        "Mate two genomes",
        "Two parents may have different links. Links with the same innovation number are the same gene, "
        "wherever they stand in the list. Return a child that has exactly the links of the fitter parent. "
        "For each one that both parents have, toss a coin to choose whose weight the child gets.",
        '''\
def crossover(fitter, other, random):
    """Return a child of the two."""
    child = fitter.copy()
    theirs = {link.innovation: link for link in other.links}
    # random.random() < 0.5 is true half of the time.
    return child''',
    ),
    Exercise(
        "distance",
        "Measure a distance",
        "Genomes that are near each other form a species. Return U / N + 0.4 * W. U is how many links only "
        "one of the two has, going by innovation numbers. N is how many links the larger genome has. W is "
        "the mean gap between the two weights of a link that both have. Links that are off count too. "
        "With no shared link W is 0, and two empty genomes are 0 apart.",
        '''\
def distance(a, b):
    """Return how unlike the two are."""
    in_a = {link.innovation: link.weight for link in a.links}
    in_b = {link.innovation: link.weight for link in b.links}
    return 0''',
    ),
    Exercise(
        "select",
        "Pick a parent",
        "Fitter individuals should have more children, but not all of them. Hold a tournament: draw three "
        "at random from ranked, and return the fittest of those. The same one may be drawn twice, since a "
        "species can have fewer than three members.",
        '''\
def select(ranked, random):
    """Return one of ranked, a list with the fittest first. Each has a .fitness."""
    return random.choice(ranked)''',
    ),
    Exercise(
        "snake",
        "Evolve a snake",
        "Write mutate, which gives each child your three mutations, each by its own chance. Snakes then "
        "evolve with only your functions, starting with no links at all. The best has to reach a mean length "
        f"of {SNAKE_LENGTH}. Try nudging most children, adding a link to many, and splitting one in a few.",
        '''\
def mutate(genome, random):
    """Change a child, with nudge_weights, add_random_link and split_link."""
    if random.random() < 0.8:
        nudge_weights(genome, random)
    # Split only a link that is enabled, and only if genome.can_split().
    ''',
        needs=("nudge", "link", "split", "crossover", "distance", "select"),
    ),
)
BY_ID = {exercise.id: exercise for exercise in EXERCISES}


def find(id: str) -> Exercise:
    if id not in BY_ID:
        raise unknown("exercise", id, BY_ID)
    return BY_ID[id]
