"""Points, lines, circles and fills, and the coordinates they are given in."""

from collections.abc import Callable

from basic.base.errors import BasicError, Error, in_range
from basic.interpreter.console.graphics import lines
from basic.interpreter.console.graphics.coordinates import Box, Point
from basic.interpreter.memory.slots import Array
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Evaluate, Expression, Failure, Step
from basic.interpreter.runtime.binding.meanings import FACTS, Facts
from basic.interpreter.runtime.binding.registry import ANY, BYTE, Judged, expression, statement
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax import nodes
from basic.language.syntax.nodes import Missing, Node, Target, Token, Variable, Words
from basic.language.values import integer, single
from basic.language.values.convert import convert
from basic.language.values.types import INTEGER, SINGLE, STRING, Typed

FACTS["point"] = Facts({"holds": (4, 6)})


def bind_point(binder: Binder, point: nodes.Point | None) -> Callable[[], Point]:
    """A closure that makes a point the last one, and gives its pixel. None is the last point."""
    canvas = binder.machine.canvas

    def stay() -> Point:
        canvas.require_graphics()
        return canvas.move_to(0, 0, is_step=True)

    if point is None:
        return stay
    kind = Judged(SINGLE, _coordinate) if binder.statement.parsed.fault else SINGLE
    x, y = binder.value(point.x, kind), binder.value(point.y, kind)
    is_step, whole = point.is_step, integer.from_single

    def move() -> Point:
        if canvas.is_text:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        if canvas.window:
            return canvas.move_in_world(x(), y(), is_step)
        return canvas.move_to(whole(x()), whole(y()), is_step)

    return move


def _coordinate(machine: Machine, value: float) -> float:
    return value if machine.canvas.window else integer.from_single(value)


@statement("pset", brief=True, holds=(8, 12), shows="shape")
def pset(binder: Binder, point: nodes.Point, colour: Node | None) -> Step:
    """Draws a point."""
    return _plot(binder, point, binder.optional(colour, BYTE))


@statement("preset", brief=True, holds=(8, 12), shows="shape")
def preset(binder: Binder, point: nodes.Point, colour: Node | None) -> Step:
    """Draws a point, in the background colour unless another is given."""
    return _plot(binder, point, binder.value(colour, BYTE) if colour else lambda: 0)


def _plot(binder: Binder, point: nodes.Point, colour: Evaluate) -> Step:
    canvas, move = binder.machine.canvas, bind_point(binder, point)

    def plot() -> None:
        x, y = move()
        canvas.use_colour(colour())
        canvas.plot(x, y)

    return plot


@expression("POINT", holds=(8,), returns=INTEGER)
def point(binder: Binder, first: Node, second: Node | None = None) -> Expression:
    """The colour of a point, or one coordinate of the last point."""
    canvas = binder.machine.canvas
    if first.rule == "cut_short":  # only a bracket would have made it the form with one number
        read = binder.expression(first.children[0]).evaluate
        move = bind_point(binder, nodes.Point("point", [None, first, first]))
        return Expression(INTEGER, lambda: (read(), move()))
    if second is None:
        which = binder.value(first, INTEGER)

        def last_point() -> float:
            in_world = canvas.last_in_world if canvas.window else canvas.last_in_view
            number = in_range(which(), 0, 3)
            return (*canvas.last_in_view, *in_world)[number]

        return Expression(SINGLE, last_point)
    move = bind_point(binder, nodes.Point("point", [None, first, second]))

    def colour() -> int:
        before = canvas.last, canvas.last_in_world, canvas.fractions
        x, y = move()
        canvas.last, canvas.last_in_world, canvas.fractions = before
        return canvas.colour_at(x, y)

    return Expression(INTEGER, colour)


@statement("line", holds=(10,), shows="shape")
def line(
    binder: Binder,
    start: nodes.Point | None,
    end: nodes.Point,
    tint: Node | None,
    box: Words | None = None,
    pattern: Node | None = None,
) -> Step:
    """Draws a line, a box or a filled box."""
    canvas = binder.machine.canvas
    first, second = bind_point(binder, start), bind_point(binder, end)
    colour = binder.optional(tint, BYTE)
    style = binder.value(pattern, INTEGER) if pattern else lambda: lines.SOLID
    if binder.has_junk and box is pattern is None:  # a comma is wanted
        style = Failure(Error.SYNTAX)

    def draw() -> None:
        one, other = first(), second()
        canvas.use_colour(colour())
        dashes = style() & lines.SOLID
        if box and box.words != ["B"]:
            lines.filled_box(canvas, one, other)
        elif box:
            lines.outline(canvas, one, other, dashes)
        else:
            lines.line(canvas, one, other, dashes)

    return draw


@statement("circle", holds=(4,), takes="any", shows="shape")
def circle(binder: Binder, centre: nodes.Point, size: Node, *options: Node | None) -> Step:
    """Draws a circle, an ellipse or an arc."""
    from basic.interpreter.console.graphics.circles import Ellipse

    canvas, move, radius = (
        binder.machine.canvas,
        bind_point(binder, centre),
        binder.value(size, SINGLE),
    )
    colour, *rest = binder.options(options, BYTE, SINGLE, SINGLE, SINGLE)

    def draw() -> None:
        move()
        if (length := radius()) < 0:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        if canvas.window:
            length = single.multiply(length, canvas.axes[0].scale)
        pixels = integer.from_single(length)
        canvas.use_colour(colour())
        start, end, aspect = [evaluate() for evaluate in rest]
        ellipse = Ellipse(canvas, pixels, aspect)
        if start is None and end is None:
            ellipse.draw()
        else:
            ellipse.draw_arc(start, end)

    return draw


@statement("paint", shows="shape")
def paint_(binder: Binder, start: nodes.Point, *options: Node | None) -> Step:
    """Fills an area up to its border, with a colour or a tile."""
    from basic.interpreter.console.graphics import paint

    canvas, move = binder.machine.canvas, bind_point(binder, start)
    filling, edge, behind = binder.options(options, ANY, BYTE, Judged(ANY, _background))

    def flood() -> None:
        (x, y), mode = move(), canvas.screen.mode
        canvas.use_colour(None)  # even if the colour given is then refused
        fill = filling()
        is_tile = fill is not None and fill.type is STRING
        colour = canvas.use_colour(None if fill is None or is_tile else _byte(fill))
        border, background = edge(), behind()
        if is_tile:
            pattern = paint.tiled(mode, fill.value, background)
        else:
            pattern = paint.solid(mode, colour)
        border = colour if border is None else min(border, canvas.top_colour)
        paint.Flood(canvas, pattern, border, binder.machine.host.glance).start(x, y)

    return flood


def _background(machine: Machine, given: Typed) -> bytes:
    if given.type is not STRING:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    return bytes(given.value)


def _byte(number: Typed) -> int:
    return in_range(convert(number, INTEGER), 0, 255)


@statement("get_image", stores=slice(-1, None))
def get_image(binder: Binder, start: nodes.Point, end: nodes.Point, target: Target) -> Step:
    """Copies a box of the picture into an array."""
    from basic.interpreter.console.graphics import images

    canvas, store = binder.machine.canvas, _bind_store(binder, target)
    first, second = _bind_visible(binder, start), _bind_visible(binder, end)

    def get() -> None:
        image, array = images.get(canvas, Box.spanning(first(), second())), store()
        if len(image) > len(array.values) * array.type.size:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        array.write_bytes(0, image)

    return get if isinstance(target, Variable) else Failure(Error.SYNTAX, get)


@statement("put_image", shows="shape")
def put_image(
    binder: Binder, corner: nodes.Point, source: Target, action: str | None = "XOR"
) -> Step:
    """Draws the picture in an array, combining it with what is there."""
    from basic.interpreter.console.graphics import images

    canvas, store = binder.machine.canvas, _bind_store(binder, source)
    move = _bind_visible(binder, corner)

    def put() -> None:
        move()
        array = store()
        header = array.read_bytes(0, images.HEADER.size).ljust(images.HEADER.size, b"\0")
        image = array.read_bytes(0, images.size_in_bytes(canvas.screen.mode, header))
        if action:  # a comma with nothing after it draws nothing
            images.put(canvas, header + image[len(header) :], action)

    is_action_written = isinstance(action, Token)
    is_faulty = binder.statement.parsed.fault and not is_action_written
    if is_faulty or not isinstance(source, Variable):
        return Failure(Error.SYNTAX, move, store)
    return put


def _bind_visible(binder: Binder, point: nodes.Point) -> Callable[[], Point]:
    canvas, move = binder.machine.canvas, bind_point(binder, point)

    def move_within_view() -> Point:
        if not canvas.view.holds(*move()):
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        return canvas.last

    return move_within_view


def _bind_store(binder: Binder, target: Target) -> Callable[[], Array]:
    if isinstance(target, Missing):
        return Failure(Error.SYNTAX)
    array = binder.array(target.name)

    def checked() -> Array:
        if not array.extents:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        if array.type is STRING:
            raise BasicError(Error.TYPE_MISMATCH)
        return array

    return checked
