"""The viewport that VIEW sets, and the world coordinates that WINDOW lays over it."""

from typing import NamedTuple

from basic.language.values import integer
from basic.language.values.single import add, divide, multiply, subtract

Point = tuple[int, int]


class Box(NamedTuple):
    """All four edges are inside it."""

    left: int
    top: int
    right: int
    bottom: int

    def holds(self, x: int, y: int) -> bool:
        left, top, right, bottom = self
        return left <= x <= right and top <= y <= bottom

    def nearest(self, x: int, y: int) -> Point:
        return min(max(x, self.left), self.right), min(max(y, self.top), self.bottom)

    def within(self, other: "Box") -> "Box":
        """It may be left with nothing in it."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Box(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    @property
    def is_empty(self) -> bool:
        return self.left > self.right or self.top > self.bottom

    @classmethod
    def spanning(cls, one: Point, other: Point) -> "Box":
        (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
        return cls(left, top, right, bottom)


class WorldAxis:
    """Lays the world's `low` to `high` over pixels 0 to `span`, in single precision."""

    def __init__(self, low: float, high: float, span: int, backwards: bool = False) -> None:
        size = subtract(high, low)
        self.scale, self._inverse = divide(span, size), span and divide(size, span)
        self.low = low
        self._origin, self._sign = (high, -1) if backwards else (low, 1)

    def start_at(self, low: float) -> None:
        """Keeps the scale, and runs forwards."""
        self.low, self._origin, self._sign = low, low, 1

    def to_pixel(self, world: float) -> int:
        return self._sign * integer.from_single(multiply(subtract(world, self._origin), self.scale))

    def to_world(self, pixel: int) -> float:
        return add(self._sign * multiply(pixel, self._inverse), self._origin)


class WorldWindow(NamedTuple):
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    y_is_up: bool
