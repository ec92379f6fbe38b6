"""Circles, ellipses and arcs. One eighth is traced, and mirrored into the other seven."""

from collections.abc import Iterator
from functools import lru_cache
from math import copysign, pi, sqrt, tau

from basic.base.errors import in_range
from basic.interpreter.console.graphics.canvas import Canvas
from basic.interpreter.console.graphics.coordinates import Point
from basic.interpreter.console.graphics.lines import line
from basic.language.values import functions, integer
from basic.language.values.single import add, divide, from_float, multiply

_ROUND = 256  # the aspect of a circle as high as it is wide
_ROOT_HALF, _FULL_TURN = from_float(sqrt(0.5)), from_float(tau)
_EIGHTHS_PER_RADIAN = from_float(4 / pi) - 2**-23  # just short, so that a full turn is allowed


class Ellipse:
    def __init__(self, canvas: Canvas, radius: int, aspect: float | None) -> None:
        self._canvas, self._radius, canvas.radius = canvas, radius, radius
        self._eighth = integer.from_single(multiply(radius, _ROOT_HALF))  # its length in pixels
        if aspect is None and canvas.screen.mode.circle_width:
            self._squeeze = canvas.screen.mode.circle_width, _ROUND
        elif aspect is None:
            self._squeeze = _ROUND, canvas.aspect
        elif aspect > 1:
            self._squeeze = integer.from_single(divide(1, aspect) * _ROUND), _ROUND
        else:
            self._squeeze = _ROUND, integer.from_single(aspect * _ROUND)

    def draw(self) -> None:
        canvas, (x, y) = self._canvas, self._canvas.last
        radius = self._radius
        if canvas.view.holds(x - radius, y - radius) and canvas.view.holds(x + radius, y + radius):
            pixels, colour, centre = canvas.screen.pixels, canvas.colour, y * canvas.width + x
            for offset in _offsets(radius, self._squeeze, canvas.width):
                pixels[centre + offset] = colour
        else:
            for _, (dx, dy) in _points(radius, self._squeeze, self._eighth):
                canvas.plot(x + dx, y + dy)

    def draw_arc(self, start: float | None, end: float | None) -> None:
        """Anticlockwise. A negative angle also gets a line to the centre."""
        canvas, (x, y) = self._canvas, self._canvas.last
        angles = 0 if start is None else start, _FULL_TURN if end is None else end
        ends = [(self._distance(abs(angle)), copysign(1, angle) < 0) for angle in angles]
        is_outside = ends[0][0] > ends[1][0]
        (first, first_spoke), (last, last_spoke) = [
            (integer.from_single(distance) & 0xFFFF, spoke)
            for distance, spoke in ends[:: 1 - 2 * is_outside]
        ]
        spokes = {at: False for at, spoke in ((first, first_spoke), (last, last_spoke)) if spoke}
        for distance, (dx, dy) in _points(self._radius, self._squeeze, self._eighth):
            if distance in spokes:
                if not spokes[distance]:
                    line(canvas, (integer.wrap(x + dx), integer.wrap(y + dy)), (x, y))
                spokes[distance] = True
            elif distance in (first, last) or (first < distance < last) != is_outside:
                canvas.plot(x + dx, y + dy)

    def _distance(self, angle: float) -> float:
        """How many pixels round the circle an angle lies, counted from the nearest axis."""
        eighth = in_range(integer.from_single(int(multiply(angle, _EIGHTHS_PER_RADIAN))), 0, 7)
        axis = (eighth + 1) // 2
        off_axis = multiply(
            abs((functions.cos if axis % 2 else functions.sin)(angle)), self._radius
        )
        return add(integer.wrap(2 * axis * self._eighth), -off_axis if eighth % 2 else off_axis)


@lru_cache(maxsize=256)
def _offsets(radius: int, squeeze: Point, width: int) -> frozenset[int]:
    return frozenset(dy * width + dx for _, (dx, dy) in _points(radius, squeeze, 0))


def _points(radius: int, squeeze: Point, eighth: int) -> Iterator[tuple[int, Point]]:
    """Each pixel's distance round the circle, and its place from the centre."""
    for near, far in _trace(radius):
        near_x, far_x = _squeezed(near, squeeze[0]), _squeezed(far, squeeze[0])
        near_y, far_y = _squeezed(near, squeeze[1]), _squeezed(far, squeeze[1])
        leaving = (far_x, -near_y), (-near_x, -far_y), (-far_x, near_y), (near_x, far_y)
        nearing = (near_x, -far_y), (-far_x, -near_y), (-near_x, far_y), (far_x, near_y)
        for axis, point in enumerate(leaving):
            yield 2 * axis * eighth + near, point
        for axis, point in enumerate(nearing, 1):
            yield 2 * axis * eighth - near, point


def _trace(radius: int) -> Iterator[Point]:
    """The first eighth, stepped along in half pixels."""
    near, far, error = 0, 2 * radius, 0
    while True:
        if not near % 2:
            yield near // 2, (far + 1) // 2
            if near >= far:
                return
        error += 2 * near + 1
        if error >= 0:
            error -= 2 * far - 1
            far -= 1
        near += 1


def _squeezed(length: int, aspect: int) -> int:
    """Only the aspect's low byte counts, which is what a negative one comes down to."""
    return length * (aspect & 0xFF) + 0x80 >> 8 if aspect & 0xFF or not aspect else length
