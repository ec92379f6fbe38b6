"""The part of a statement's cost that is known only once it has run: characters and pixels."""

from collections.abc import Callable, Mapping
from functools import partial

from basic.interpreter.runtime.code import Statement, Step
from basic.interpreter.runtime.machine import Machine

Prices = Mapping[str, float]
# Runs a step, and gives its result and the seconds that its size adds.
Gauge = Callable[[Step], tuple[Statement | None, float]]

# Each has a second price for the EGA's modes, which the original draws in plane by plane.
PER_PIXEL = (
    *(f"{unit} of {kind}" for kind in ("box", "get_image", "put_image") for unit in ("row", "bit")),
    "pixel of line",
    "pixel of radius",
    "row painted",
    "pixel painted",
    "character in picture",
    "picture cleared",
)


def _rate(machine: Machine, prices: Prices, item: str) -> float:
    return prices[item if machine.screen.mode.packing.planes == 1 else f"{item} on EGA"]


def gauge_for(machine: Machine, statement: Statement, prices: Prices) -> Gauge | None:
    tree = statement.parsed.tree
    if tree is None:
        return None
    screen, rate = machine.screen, partial(_rate, machine, prices)
    match tree.rule:
        case "print" | "write":
            return _text(machine, prices)
        case "line" | "draw":
            return _lines(machine, prices, tree.rule)
        case "get_image" | "put_image":
            return _image(machine, prices, tree.rule)
        case "circle":
            return lambda step: (step(), machine.canvas.radius * rate("pixel of radius"))
        case "paint":
            return _painting(machine, prices)
        case "cls":
            return lambda step: (step(), 0 if screen.mode.is_text else rate("picture cleared"))
    return None


def _text(machine: Machine, prices: Prices) -> Gauge:
    """Goes by how far the cursor has moved."""
    cursor, window, screen = machine.console.cursor, machine.console.window, machine.screen

    def gauge(step: Step) -> tuple[Statement | None, float]:
        row, column, scrolls = cursor.row, cursor.column, window.scrolls
        target = step()
        scrolls = window.scrolls - scrolls
        rows = max(0, cursor.row - row + scrolls)
        passed = window.lengths[max(0, cursor.row - rows) : cursor.row]
        characters = max(0, sum(passed) + cursor.column - column)
        is_text = screen.mode.is_text
        each = prices["character"] if is_text else _rate(machine, prices, "character in picture")
        return target, characters * each + rows * prices["new row"] + scrolls * prices["scroll"]

    return gauge


def _lines(machine: Machine, prices: Prices, rule: str) -> Gauge:
    canvas = machine.canvas

    def gauge(step: Step) -> tuple[Statement | None, float]:
        canvas.line_pixels, canvas.lines_drawn, canvas.block = 0, 0, (0, 0)
        target = step()
        seconds = canvas.line_pixels * _rate(machine, prices, "pixel of line")
        seconds += canvas.lines_drawn * prices[f"stroke of {rule}"]
        return target, seconds + _block(machine, prices, "box")

    return gauge


def _image(machine: Machine, prices: Prices, rule: str) -> Gauge:
    return lambda step: (step(), _block(machine, prices, rule))


def _block(machine: Machine, prices: Prices, kind: str) -> float:
    """The original works a byte at a time, so a pixel costs more the more bits it has."""
    (width, height), bits = machine.canvas.block, machine.canvas.top_colour.bit_length()
    row, bit = (_rate(machine, prices, f"{unit} of {kind}") for unit in ("row", "bit"))
    return height * (row + width * bits * bit)


def _painting(machine: Machine, prices: Prices) -> Gauge:
    """Compares the picture with how it was, which leaves PAINT itself with nothing to count."""
    screen, rate = machine.screen, partial(_rate, machine, prices)

    def gauge(step: Step) -> tuple[Statement | None, float]:
        before, width = bytes(screen.pixels), screen.mode.width
        target = step()
        after, rows, area = screen.pixels, 0, 0
        for start in range(0, min(len(before), len(after)), width):
            if (old := before[start : start + width]) != (new := after[start : start + width]):
                changes = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(width)
                rows, area = rows + 1, area + width - changes.count(0)
        return target, rows * rate("row painted") + area * rate("pixel painted")

    return gauge
