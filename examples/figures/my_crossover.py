def crossover(fitter, other, random):
    """Return a child. It has the fitter parent's genes."""
    child = fitter.copy()
    theirs = {link.innovation: link for link in other.links}
    for link in child.links:
        # A matching gene comes from either parent.
        if link.innovation in theirs and random.random() < 0.5:
            link.weight = theirs[link.innovation].weight
            link.enabled = theirs[link.innovation].enabled
    return child
