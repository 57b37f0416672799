def mutate(genome, random):
    """Change a child in place."""
    for link in genome.links:
        if random.random() < 0.3:
            link.weight += random.gauss(0, 0.5)
    pairs = genome.open_pairs()
    if pairs and random.random() < 0.8:
        source, target = random.choice(pairs)
        genome.add_link(source, target, random.uniform(-1, 1))
    on = [link for link in genome.links if link.enabled]
    if on and genome.can_split() and random.random() < 0.05:
        genome.split(random.choice(on))
