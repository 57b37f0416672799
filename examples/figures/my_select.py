def select(ranked, random):
    """Return one parent. ranked has the fittest first."""
    # A roulette wheel: the fitter, the wider the slice.
    least = ranked[-1].fitness
    slices = [one.fitness - least + 0.01 for one in ranked]
    return random.choices(ranked, slices)[0]
