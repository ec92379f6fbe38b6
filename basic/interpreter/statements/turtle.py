"""The drawing language of DRAW."""

from collections.abc import Callable
from functools import cache
from math import floor, pi

from basic.base.errors import in_range
from basic.interpreter.console.graphics import Canvas, lines
from basic.interpreter.console.graphics.canvas import HALF_PIXEL
from basic.interpreter.console.graphics.coordinates import Point
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Step
from basic.interpreter.runtime.binding.macros import Macro, illegal
from basic.interpreter.runtime.binding.registry import statement
from basic.language.syntax.nodes import Node
from basic.language.values import functions
from basic.language.values.integer import wrap
from basic.language.values.single import add, divide, from_float, multiply
from basic.language.values.types import STRING

_DIRECTIONS = {
    "U": (0, -1), "E": (1, -1), "R": (1, 0), "F": (1, 1),
    "D": (0, 1), "G": (-1, 1), "L": (-1, 0), "H": (-1, -1),
}  # fmt: skip
_RADIANS_PER_DEGREE = from_float(pi / 180)


@statement("draw", shows="shape")
def draw(binder: Binder, text: Node) -> Step:
    """Draws by a string of commands that move and turn a pen."""
    canvas, evaluate = binder.machine.canvas, binder.value(text, STRING)

    def follow() -> None:
        canvas.require_graphics()
        turtle = _Turtle(canvas, Macro(binder, evaluate()), binder.machine.host.glance)
        while letter := turtle.macro.command():
            turtle.obey(letter)

    return follow


class _Turtle:
    def __init__(self, canvas: Canvas, macro: Macro, glance: Callable[[], None]) -> None:
        self.canvas, self.macro, self.glance = canvas, macro, glance
        self.prefixes: set[str] = set()  # B: draw nothing; N: come back

    def obey(self, letter: str) -> None:
        canvas, macro = self.canvas, self.macro
        if letter in _DIRECTIONS:
            (x, y), length = _DIRECTIONS[letter], macro.optional_number()
            self.move_by(*((x, y) if length is None else (x * length, y * length)))
        elif letter in ("B", "N"):
            self.prefixes.add(letter)
        elif letter == "M":
            is_relative = macro.peek() in ("+", "-")
            x, y = self.pair()
            if is_relative:
                self.move_by(x, y)
            else:
                self.go((x, y), (HALF_PIXEL, HALF_PIXEL))
        elif letter == "C":
            canvas.use_colour(macro.required_byte())
        elif letter == "S":
            canvas.draw_scale = in_range(macro.required_number(), 1, 255)
        elif letter == "A":
            canvas.draw_angle = 90 * in_range(macro.required_byte(), 0, 3)
        elif letter == "T" and macro.take() == "A":
            degrees = macro.number()
            canvas.draw_angle = in_range(degrees + 360 * (degrees < 0), 0, 360)
        elif letter == "P":
            from basic.interpreter.console.graphics import paint

            colour, border = self.pair()
            pattern = paint.solid(canvas.screen.mode, canvas.use_colour(colour & 0xFF))
            border = min(border & 0xFF, canvas.top_colour)
            paint.Flood(canvas, pattern, border, self.glance).start(*canvas.last)
        else:
            raise illegal()

    def pair(self) -> Point:
        first = self.macro.number()
        if self.macro.take() != ",":
            raise illegal()
        return first, self.macro.number()

    def move_by(self, x: int, y: int) -> None:
        """Works in 256ths of a pixel, so that turned moves add up."""
        canvas = self.canvas
        x, y = wrap(x), wrap(y)
        if scale := canvas.draw_scale:
            x, y = int(wrap(x * scale) / 4), int(wrap(y * scale) / 4)
        if canvas.draw_angle:
            cos, sin_across, sin_down = _rotation(canvas.draw_angle, canvas.aspect)
            across = add(multiply(x, cos), multiply(y, sin_across))
            down = add(multiply(y, cos), -multiply(x, sin_down))
            x, y = floor(add(across * 256, 0.5)), floor(add(down * 256, 0.5))
        else:
            x, y = x * 256, y * 256
        (x, x_part), (y, y_part) = (
            divmod(x + canvas.fractions[0], 256),
            divmod(y + canvas.fractions[1], 256),
        )
        self.go((wrap(canvas.last[0] + x), wrap(canvas.last[1] + y)), (x_part, y_part))

    def go(self, point: Point, fractions: Point) -> None:
        if "B" not in self.prefixes:
            lines.line(self.canvas, point, self.canvas.last)
        if "N" not in self.prefixes:
            self.canvas.last, self.canvas.fractions = point, fractions
        self.prefixes.clear()


@cache
def _rotation(degrees: int, aspect: int) -> tuple[float, float, float]:
    """The cosine, and the sine corrected for the shape of the pixels in either direction."""
    radians = multiply(degrees, _RADIANS_PER_DEGREE)
    sine = functions.sin(radians)
    return functions.cos(radians), divide(sine, aspect / 256), multiply(sine, aspect / 256)
