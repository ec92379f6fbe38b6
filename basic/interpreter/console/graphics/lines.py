"""Straight lines and boxes, with the original's choice of pixels."""

from basic.base.errors import BasicError, Error
from basic.interpreter.console.graphics.canvas import Canvas
from basic.interpreter.console.graphics.coordinates import Box, Point
from basic.language.values.integer import wrap

SOLID = 0xFFFF
_LEFT, _RIGHT, _ABOVE, _BELOW = 1, 2, 4, 8
_MOST_CUTS = 8
_MOST_QUOTIENT_BITS = 14


def line(canvas: Canvas, start: Point, end: Point, style: int = SOLID) -> int:
    """Returns `style` turned on by the pixels drawn, for the next side of a box."""
    if not (ends := _clip(canvas.view, start, end)):
        return style
    # It is drawn downwards, and a level one from its end.
    (x, y), (last_x, last_y) = ends if ends[0][1] < ends[1][1] else ends[::-1]
    pixels, colour, stripes = canvas.screen.pixels, canvas.colour, canvas.stripes
    major, major_step = abs(last_x - x), 1 if last_x >= x else -1
    minor, minor_step = last_y - y, canvas.width
    if minor >= major:
        major, major_step, minor, minor_step = minor, minor_step, major, major_step
    canvas.lines_drawn += 1
    canvas.line_pixels += major + 1
    at, error = y * canvas.width + x, major // 2
    if style == SOLID and not (minor or stripes):
        first, last = (at, at + major * major_step) if major_step > 0 else (at - major, at)
        pixels[first : last + 1 : abs(major_step)] = bytes([colour]) * (major + 1)
        return style
    is_plain = style == SOLID and not stripes
    for count in range(major + 1):
        if is_plain:
            pixels[at] = colour
        elif style << count % 16 & 0x8000:
            pixels[at] = stripes[at % len(stripes)] if stripes else colour
        at += major_step
        error += minor
        if error >= major:
            at += minor_step
            error -= major
    turns = (major + 1) % 16
    return (style << turns | style >> 16 - turns) & SOLID


def outline(canvas: Canvas, one: Point, other: Point, style: int = SOLID) -> None:
    (x1, y1), (x2, y2) = one, other
    for start, end in (((x1, y2), other), (one, (x2, y1)), ((x2, y1), other), (one, (x1, y2))):
        style = line(canvas, start, end, style)


def filled_box(canvas: Canvas, one: Point, other: Point) -> None:
    box, view = Box.spanning(one, other), canvas.view
    gaps = (
        (box.right, view.left),
        (view.right, box.left),
        (box.bottom, view.top),
        (view.bottom, box.top),
    )
    # The original fails to see that a box at negative coordinates is outside: it draws an edge.
    if view.is_empty or next((low >= 0 for low, high in gaps if low < high), False):
        return
    canvas.fill(Box.spanning(view.nearest(*one), view.nearest(*other)))


def _clip(view: Box, one: Point, other: Point) -> tuple[Point, Point] | None:
    """Cohen and Sutherland's method. Which end comes first afterwards matters to a line's style."""
    left, top, right, bottom = view
    (x1, y1), (x2, y2) = one, other
    if left <= x1 <= right and left <= x2 <= right and top <= y1 <= bottom and top <= y2 <= bottom:
        return one, other
    for _ in range(_MOST_CUTS):
        sides, other_sides = _sides_passed(view, *one), _sides_passed(view, *other)
        if not sides | other_sides:
            return one, other
        if sides & other_sides:
            break
        if not sides:
            one, other, sides = other, one, other_sides
        if sides & (_LEFT | _RIGHT):
            one = _cut(one, other, view.left if sides & _LEFT else view.right)
        else:
            one = _cut(one[::-1], other[::-1], view.top if sides & _ABOVE else view.bottom)[::-1]
    return None


def _sides_passed(view: Box, x: int, y: int) -> int:
    left, top, right, bottom = view
    return (x < left) * _LEFT | (x > right) * _RIGHT | (y < top) * _ABOVE | (y > bottom) * _BELOW


def _cut(one: Point, other: Point, x: int) -> Point:
    """Where the line meets the vertical at `x`."""
    run, rise, moved = wrap(other[0] - one[0]), wrap(other[1] - one[1]), wrap(x - one[0])
    slope = _quotient(rise, run)
    halves = _quotient(2 * (rise - slope * run) * moved, run)
    return x, wrap(one[1] + slope * moved + (halves + (halves >= 0) >> 1))


def _quotient(dividend: int, divisor: int) -> int:
    """The original judges by the lengths of the two whether it will fit in 16 bits."""
    if dividend.bit_length() - divisor.bit_length() > _MOST_QUOTIENT_BITS:
        raise BasicError(Error.OVERFLOW)
    return int(dividend / divisor)
