"""NEAT's four operators, written out to be changed. Delete any of them to get the built-in one back.

evolarium run snake --operators examples/operators.py
evolarium compare xor default examples/operators.py
"""


def mutate(genome, random):
    """Change a child in place."""
    for link in genome.links:
        if random.random() < 0.5:
            link.weight += random.gauss(0, 0.5)
    if random.random() < 0.2 and (pairs := genome.open_pairs()):
        source, target = random.choice(pairs)
        genome.add_link(source, target, random.uniform(-1, 1))
    enabled = [link for link in genome.links if link.enabled]
    if random.random() < 0.05 and enabled and genome.can_split():
        genome.split(random.choice(enabled))


def crossover(fitter, other, random):
    """The fitter parent's links. Where both have a link, its weight comes from either."""
    child = fitter.copy()
    theirs = {link.innovation: link for link in other.links}
    for link in child.links:
        if link.innovation in theirs and random.random() < 0.5:
            link.weight = theirs[link.innovation].weight
    return child


def distance(a, b):
    """The links that only one has, and how far apart the weights of the others are."""
    ours = {link.innovation: link.weight for link in a.links}
    gaps = [abs(link.weight - ours[link.innovation]) for link in b.links if link.innovation in ours]
    unshared = len(a.links) + len(b.links) - 2 * len(gaps)
    return unshared + 0.4 * sum(gaps) / max(len(gaps), 1)


def select(ranked, random):
    """Any of the fittest fifth."""
    return random.choice(ranked[: max(1, len(ranked) // 5)])
