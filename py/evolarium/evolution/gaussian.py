"""A Gaussian cloud that learns its own shape: the matrix adaptation form of CMA-ES (Beyer & Sendhoff 2017).

A sample is mean + size * shape @ z, for standard normal z. The shape stretches along the z that did well, so
weights that only work together come to move together. The sums are in kernels, where their order is fixed.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..brains.kind import Labels
from ..brains.weights import WEIGHT_LIMIT
from ..kernel import Doubles, Floats, clamp, exp, kernel, log, minimum, sqrt, zeros

LEAST_SIZE, GREATEST_SIZE = 1e-6, WEIGHT_LIMIT / 3
NEWCOMER_SPREAD = 0.25  # A gene that joins a tuned cloud starts out moving less than the others.


class Cloud(NamedTuple):
    mean: Doubles
    """(genes,)"""
    size: float
    shape: Doubles
    """(genes * genes,) Row after row. The rows have a root mean square length of 1."""
    path: Doubles
    """(genes,) A fading sum of the mean's steps, in z: long when they agree, and short when they cancel."""


def round_cloud(mean: Doubles, size: float) -> Cloud:
    return Cloud(mean, size, np.eye(len(mean), dtype=np.float64).ravel(), np.zeros(len(mean), np.float64))


def relabel(cloud: Cloud, had: Labels, wanted: Labels, values: Doubles) -> Cloud:
    """The cloud over other genes. Those that it did not have start at their `values`."""
    _, old, new = np.intersect1d(had, wanted, assume_unique=True, return_indices=True)
    mean, size, shape, path = round_cloud(values.copy(), cloud.size)
    square = shape.reshape(len(wanted), len(wanted)) * (NEWCOMER_SPREAD if len(old) else 1.0)
    square[np.ix_(new, new)] = cloud.shape.reshape(len(had), len(had))[np.ix_(old, old)]
    mean[new], path[new] = cloud.mean[old], cloud.path[old]
    return Cloud(mean, size, square.ravel(), path)


def _shaped(shape: Doubles, z: Doubles | Floats, genes: int) -> Doubles:
    """shape @ z"""
    step = zeros(Doubles, genes)
    for row in range(genes):
        total = 0.0
        for column in range(genes):
            total += shape[row * genes + column] * z[column]
        step[row] = total
    return step


@kernel
def sample(cloud: Cloud, normals: Floats, count: int) -> Floats:
    """A point for each z in `normals`. Both have shape (count * genes,)."""
    genes = len(cloud.mean)
    points = zeros(Floats, count * genes)
    for n in range(count):
        step = _shaped(cloud.shape, normals[n * genes :], genes)
        for gene in range(genes):
            value = cloud.mean[gene] + cloud.size * step[gene]
            points[n * genes + gene] = clamp(value, -WEIGHT_LIMIT, WEIGHT_LIMIT)
    return points


@lru_cache(maxsize=4)
def rank_weights(count: int) -> Doubles:
    """How much each of the best samples counts, the best first. They sum to 1."""
    weights = [log(count + 0.5) - log(float(rank)) for rank in range(1, count + 1)]
    return np.array(weights, np.float64) / math.fsum(weights)


def _stretch(shape: Doubles, before: Doubles, z: Doubles | Floats, rate: float, genes: int) -> None:
    """shape += rate / 2 * before @ (z z' - I)"""
    step = _shaped(before, z, genes)
    for row in range(genes):
        for column in range(genes):
            shape[row * genes + column] += 0.5 * rate * (step[row] * z[column] - before[row * genes + column])


def _squared_length(values: Doubles) -> float:
    total = 0.0
    for value in values:
        total += value * value
    return total


@kernel
def adapt(cloud: Cloud, best: Floats, weights: Doubles, learning_rate: float, stride: float) -> Cloud:
    """Move toward the z of the best samples, (len(weights) * genes,).

    `learning_rate` scales how fast the shape changes, and `stride` how fast everything does. 1 is usual.
    """
    genes, mass = len(cloud.mean), 1.0 / _squared_length(weights)
    fading = (mass + 2.0) / (genes + mass + 5.0)
    path_rate = stride * minimum(0.5, learning_rate * 2.0 / ((genes + 1.3) * (genes + 1.3) + mass))
    rank_rate = stride * minimum(
        0.5, learning_rate * 2.0 * (mass - 2.0 + 1.0 / mass) / ((genes + 2) * (genes + 2) + mass)
    )

    centre, shape = zeros(Doubles, genes), zeros(Doubles, genes * genes)
    for n in range(len(shape)):
        shape[n] = cloud.shape[n]
    for rank in range(len(weights)):
        if learning_rate > 0.0:
            _stretch(shape, cloud.shape, best[rank * genes :], rank_rate * weights[rank], genes)
        for gene in range(genes):
            centre[gene] += weights[rank] * best[rank * genes + gene]
    mean, path, step = cloud.mean, cloud.path, _shaped(cloud.shape, centre, genes)
    for gene in range(genes):
        mean[gene] = clamp(mean[gene] + stride * cloud.size * step[gene], -WEIGHT_LIMIT, WEIGHT_LIMIT)
        path[gene] = (1.0 - fading) * path[gene] + sqrt(mass * fading * (2.0 - fading)) * centre[gene]
    _stretch(shape, cloud.shape, path, path_rate, genes)

    # Were selection blind, the path's squared length would be about `genes`.
    size = cloud.size * exp(0.5 * stride * fading * (sqrt(_squared_length(path) / genes) - 1.0))
    scale = sqrt(_squared_length(shape) / genes)
    for n in range(len(shape)):
        shape[n] /= scale
    return Cloud(mean, clamp(size * scale, LEAST_SIZE, GREATEST_SIZE), shape, path)
