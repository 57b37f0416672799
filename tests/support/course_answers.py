"""For each exercise of the course: a model answer, and another right one that is written differently."""

MODEL = {
    "nudge": """
def nudge_weights(genome, random):
    for link in genome.links:
        link.weight += random.gauss(0, 0.5)
""",
    "link": """
def add_random_link(genome, random):
    pairs = genome.open_pairs()
    if pairs:
        source, target = random.choice(pairs)
        genome.add_link(source, target, random.uniform(-1, 1))
""",
    "split": """
def split_link(genome, link):
    neuron = genome.add_neuron(link)
    link.enabled = False
    genome.add_link(link.source, neuron, 1)
    genome.add_link(neuron, link.target, link.weight)
""",
    "crossover": """
def crossover(fitter, other, random):
    child = fitter.copy()
    theirs = {link.innovation: link for link in other.links}
    for link in child.links:
        if link.innovation in theirs and random.random() < 0.5:
            link.weight = theirs[link.innovation].weight
    return child
""",
    "distance": """
def distance(a, b):
    in_a = {link.innovation: link.weight for link in a.links}
    in_b = {link.innovation: link.weight for link in b.links}
    gaps = [abs(in_a[number] - in_b[number]) for number in in_a if number in in_b]
    unshared = len(in_a) + len(in_b) - 2 * len(gaps)
    return unshared / max(len(in_a), len(in_b), 1) + 0.4 * sum(gaps) / max(len(gaps), 1)
""",
    "select": """
def select(ranked, random):
    drawn = [random.choice(ranked) for _ in range(3)]
    return max(drawn, key=lambda one: one.fitness)
""",
    "snake": """
def mutate(genome, random):
    if random.random() < 0.8:
        nudge_weights(genome, random)
    if random.random() < 0.7:
        add_random_link(genome, random)
    enabled = [link for link in genome.links if link.enabled]
    if random.random() < 0.03 and enabled and genome.can_split():
        split_link(genome, random.choice(enabled))
""",
}
ANOTHER = {
    "nudge": """
import random as chance

def nudge_weights(g, rng):
    for i in range(len(g.links)):
        g.links[i].weight = g.links[i].weight + (chance.random() - 0.5) * 0.4
    return g
""",
    "link": """
def add_random_link(genome, random):
    pairs = genome.open_pairs()
    random.shuffle(pairs)
    for pair in pairs:
        return genome.add_link(*pair, weight=2 * random.random() - 1)
""",
    "split": """
def split_link(genome, old):
    middle = genome.add_neuron(old)
    for source, target, weight in [(middle, old.target, old.weight), (old.source, middle, 1.0)]:
        genome.add_link(source=source, target=target, weight=weight)
    old.enabled = not old.enabled
""",
    "crossover": """
def crossover(fitter, other, random):
    child = fitter.copy()
    child.links = []
    for link in fitter.links:
        twins = [theirs for theirs in other.links if theirs.innovation == link.innovation]
        child.links.append(random.choice([link, *twins]))
    return child
""",
    "distance": """
def distance(a, b):
    if not a.links and not b.links:
        return 0
    gaps = [abs(x.weight - y.weight) for x in a.links for y in b.links if x == y]
    mean = sum(gaps) / len(gaps) if gaps else 0
    return len(set(a.links) ^ set(b.links)) / max(len(a.links), len(b.links)) + 2 * mean / 5
""",
    "select": """
def select(ranked, random):
    return ranked[min(random.sample(range(len(ranked)), min(3, len(ranked))))]
""",
    "snake": """
def mutate(genome, random):
    luck = random.random()
    if luck < 0.4 or not genome.links:
        add_random_link(genome, random)
    elif luck < 0.45:
        link = random.choice(genome.links)
        if link.enabled and genome.can_split():
            split_link(genome, link)
    else:
        nudge_weights(genome, random)
""",
}
