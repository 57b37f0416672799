"""The parts of the NEAT speed benchmark that run in the browser."""

from time import perf_counter

from evolarium.runs.run import Run


def snake_generations_a_second(generations):
    run = Run.start("snake", 1001, "original")
    run.step()
    start = perf_counter()
    for _ in range(generations):
        run.step()
    return generations / (perf_counter() - start)


def pellet_overhead_ms(generations):
    """All of a generation but playing it: breeding bodies and brains, expression, species and the digest."""
    settings = {"crossover.rate": 0.75, "world.seconds": 1, "episodes.unseen": 1}
    run = Run.start("pellets", 1001, "neat", settings)
    run.step()
    spent = 0.0
    for _ in range(generations):
        start = perf_counter()
        trials = run.ask()
        asked = perf_counter()
        scores = run.stage.world.play(trials)
        played = perf_counter()
        run.tell(scores)
        spent += asked - start + perf_counter() - played
    return 1000 * spent / generations
