"""A 3-vector in each lane, so that physics reads like its formulas. The y axis points up."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import numpy as np

from .values import Lanes, sqrt


class Vec3(NamedTuple):
    x: Lanes
    y: Lanes
    z: Lanes

    def __add__(self, other: Vec3) -> Vec3:  # type: ignore[override]
        return Vec3(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec3) -> Vec3:
        return Vec3(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, scale: Lanes | float) -> Vec3:  # type: ignore[override]
        return Vec3(self.x * scale, self.y * scale, self.z * scale)

    def dot(self, other: Vec3) -> Lanes:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec3) -> Vec3:
        x, y, z = other
        return Vec3(self.y * z - self.z * y, self.z * x - self.x * z, self.x * y - self.y * x)

    def length(self) -> Lanes:
        return sqrt(self.dot(self))

    def unit(self) -> Vec3:
        """The direction. That of a zero vector is zero."""
        return self * (1.0 / (self.length() + 1e-9))

    def flat(self) -> Vec3:
        """The shadow on the ground."""
        return Vec3(self.x, Lanes(0.0), self.z)


if TYPE_CHECKING:
    from .values import Rows

    Vectors = Rows[Vec3]
else:
    Vectors = Annotated[np.ndarray[Any, np.dtype[np.float32]], Vec3, np.float32]  # Shape (n, 3, 4).
