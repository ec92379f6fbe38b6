"""VIEW, WINDOW and PMAP."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from basic.base.errors import BasicError, Error, in_range
from basic.interpreter.console.graphics import Canvas, lines
from basic.interpreter.console.graphics.coordinates import Box, WorldWindow
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Evaluate, Failure, Step
from basic.interpreter.runtime.binding.registry import BYTE, function, statement
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import Node, Point
from basic.language.values import integer
from basic.language.values.types import INTEGER, SINGLE, Type

_NO_COLOUR = (None, 255)
_Number = TypeVar("_Number", int, float)


@statement("view")
def view(
    binder: Binder,
    on_screen: str | None = None,
    first: Point | None = None,
    second: Point | None = None,
    *colours: Node | None,
) -> Step:
    """Confines drawing to a box, which it can fill and outline, or frees it."""
    points = (first, second) if first and second else ()
    canvas, corners = binder.machine.canvas, _bind_corners(binder, points, INTEGER)
    filling, edge = binder.options(colours, BYTE, BYTE)

    def set_view() -> None:
        canvas.require_graphics()
        canvas.set_view(None)
        if not points:
            return
        box = _read_box(canvas, corners)
        canvas.confine(box, moves_origin=not on_screen)
        fill, border = filling(), edge()
        if fill not in _NO_COLOUR:
            canvas.use_colour(in_range(fill, 0, canvas.top_colour))
            canvas.fill(box)
            canvas.centre()
        if border not in _NO_COLOUR:
            canvas.use_colour(in_range(border, 0, canvas.top_colour))
            canvas.confine(canvas.whole)
            lines.outline(canvas, (box.left - 1, box.top - 1), (box.right + 1, box.bottom + 1))
        canvas.set_view(box, moves_origin=not on_screen)

    return set_view


def _read_box(canvas: Canvas, corners: Sequence[Evaluate]) -> Box:
    """Each edge confines drawing from when it is read, even if the VIEW is then refused."""
    left, top = corners[0]()
    canvas.confine(box := canvas.whole._replace(left=left, top=top))
    right, bottom = corners[1]()
    top, bottom = _in_order(top, bottom, key=_unsigned)
    canvas.confine(box := box._replace(top=top, bottom=bottom))
    in_range(bottom, 0, canvas.whole.bottom)
    left, right = _in_order(left, right, key=_unsigned)
    canvas.confine(box := box._replace(left=left, right=right))
    in_range(right, 0, canvas.whole.right)
    return box


def _unsigned(number: int) -> int:
    return number & 0xFFFF


@statement("window")
def window(binder: Binder, on_screen: str | None = None, *points: Point) -> Step:
    """Sets the world coordinates of the viewport's corners, or goes back to pixels."""
    canvas, corners = binder.machine.canvas, _bind_corners(binder, points, SINGLE)
    if binder.has_junk and not points:  # it is taken for the first corner
        corners = [Failure(Error.SYNTAX)]

    def set_window() -> None:
        canvas.require_graphics()
        if not corners:
            canvas.set_window(None)
            return
        canvas.drop_window(*(axis.low for axis in canvas.axes))
        x1, y1 = corners[0]()
        canvas.drop_window(x1, y1)
        x2, y2 = corners[1]()
        canvas.drop_window(min(x1, x2), y1)
        canvas.set_window(WorldWindow(_in_order(x1, x2), _in_order(y1, y2), y_is_up=not on_screen))

    return set_window


def _bind_corners(binder: Binder, points: Sequence[Point], type_: Type) -> list[Evaluate]:
    def bind(point: Point) -> Evaluate:
        x, y = binder.value(point.x, type_), binder.value(point.y, type_)
        return Failure(Error.SYNTAX) if point.is_step else lambda: (x(), y())

    return [bind(point) for point in points]


def _in_order(
    one: _Number, other: _Number, key: Callable[[_Number], float] = float
) -> tuple[_Number, _Number]:
    if one == other:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    return (one, other) if key(one) < key(other) else (other, one)


@function("PMAP", SINGLE, BYTE, returns=SINGLE, of_machine=True)
def map_coordinate(machine: Machine, value: float, how: int) -> float:
    """Converts an x or a y between world coordinates and pixels."""
    to_world, is_y = divmod(in_range(how, 0, 3), 2)
    axis = machine.canvas.axes[is_y]
    return axis.to_world(integer.from_single(value)) if to_world else axis.to_pixel(value)
