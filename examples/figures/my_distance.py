def distance(a, b):
    """Return a number: 0 for two that are the same."""
    ours = {link.innovation: link.weight for link in a.links}
    theirs = {link.innovation: link.weight for link in b.links}
    gaps = [abs(ours[n] - theirs[n]) for n in ours if n in theirs]
    unshared = ours.keys() ^ theirs.keys()
    last = min(max(ours, default=0), max(theirs, default=0))
    excess = len([n for n in unshared if n > last])
    disjoint = len(unshared) - excess
    size = max(len(ours), len(theirs), 1)
    gap = sum(gaps) / max(len(gaps), 1)
    return 1 * excess / size + 0.5 * disjoint / size + 0.25 * gap
