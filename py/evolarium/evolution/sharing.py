"""Fitness sharing (Goldberg & Richardson 1987): individuals that are alike split what they earn."""

from ..kernel import Doubles, exp, kernel, log, zeros


def likeness(distance: float, radius: float, alpha: float) -> float:
    """sh(d) = 1 - (d / radius)^alpha inside the radius, and 0 outside."""
    if distance >= radius:
        return 0.0
    return 1.0 - exp(alpha * log(distance / radius)) if distance > 0.0 else 1.0


@kernel
def _crowds(distances: Doubles, size: int, radius: float, alpha: float) -> Doubles:
    crowds = zeros(Doubles, size)
    for i in range(size):
        for other in range(size):
            if other != i:
                crowds[i] += likeness(distances[i * size + other], radius, alpha)
    return crowds


def share(fitness: Doubles, distances: Doubles, radius: float, alpha: float) -> Doubles:
    """f / (1 + the sum of sh(d) over the others), for distances of shape (individuals, individuals).

    The least fitness is first moved to zero: dividing a negative one would reward crowding.
    """
    shared: Doubles = (fitness - fitness.min()) / (
        1.0 + _crowds(distances.ravel(), len(fitness), radius, alpha)
    )
    return shared
