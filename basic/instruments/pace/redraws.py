"""Tells whether a statement draws over what has just been drawn, as an animation does."""

import re
from collections.abc import Callable

from basic.interpreter.console.graphics.coordinates import Point
from basic.interpreter.runtime.binding.meanings import facts_of
from basic.interpreter.runtime.code import Statement, Step
from basic.interpreter.runtime.machine import Machine

_REMEMBERED = 1024  # shapes, of which any may be rubbed out
_JUST_NOW = 16  # shapes, of which any may be recoloured
_NEAR = 8  # pixels
_DIGIT = re.compile(rb"\d")


class Redraws:
    """`show` is called after whatever can be seen or heard, with True if that was a redrawing."""

    def __init__(self, machine: Machine, show: Callable[[bool], None]) -> None:
        self._machine, self._show = machine, show
        self._shapes: dict[tuple[str, Point], tuple[int, int]] = {}  # its colour, and its turn
        self._turn = 0
        self._last_drawer: Statement | None = None
        self._printed_to = (0, 0)

    def watching(self, statement: Statement, step: Step) -> Step:
        tree, screen = statement.parsed.tree, self._machine.screen
        shows = facts_of(tree).shows
        if not (tree and shows) or (tree.rule == "print" and tree.children[0]):  # to a file
            return step
        if shows == "text":
            return self._watching_text(step)
        if shows == "shape":
            return self._followed(step, self._shape_judge(statement, tree.rule))
        if shows == "colours":
            return self._followed(step, lambda: not screen.mode.is_text)
        return self._followed(step, lambda: shows == "frame")

    def _followed(self, step: Step, is_redrawing: Callable[[], bool]) -> Step:
        def run() -> Statement | None:
            target = step()
            self._show(is_redrawing())
            return target

        return run

    def _shape_judge(self, statement: Statement, rule: str) -> Callable[[], bool]:
        canvas, kind = self._machine.canvas, "pset" if rule == "preset" else rule
        before = (-_NEAR, -_NEAR)

        def is_redrawing() -> bool:
            nonlocal before
            (x, y), colour, is_sprite = canvas.last, canvas.colour, kind == "put_image"
            is_near = abs(x - before[0]) < _NEAR and abs(y - before[1]) < _NEAR
            rubs_out = not colour and kind != "pset" and statement is not self._last_drawer
            before, self._last_drawer = (x, y), statement
            old_colour, age = self._remember(kind, (x, y), colour)
            if is_sprite:
                return is_near or age < _REMEMBERED
            if kind == "circle" and age == 1:  # a ring that grows
                return True
            is_recoloured = old_colour != colour and age < (_JUST_NOW if colour else _REMEMBERED)
            return is_recoloured or (is_near and rubs_out)

        return is_redrawing

    def _remember(self, kind: str, place: Point, colour: int) -> tuple[int, int]:
        """The colour of the last such shape there, and how many shapes ago that was."""
        self._turn += 1
        old_colour, turn = self._shapes.pop((kind, place), (colour, -_REMEMBERED))
        self._shapes[kind, place] = colour, self._turn
        if len(self._shapes) > _REMEMBERED:
            del self._shapes[next(iter(self._shapes))]
        return old_colour, self._turn - turn

    def _watching_text(self, step: Step) -> Step:
        """Text is redrawn if the cursor was moved onto something. A number is only progress."""
        console, screen = self._machine.console, self._machine.screen

        def run() -> Statement | None:
            row, column = console.row, console.column
            if (row, column) == self._printed_to:
                target = step()
                is_redrawing = console.row == row and console.column < column
                is_redrawing &= row < console.window.bottom  # where a new line scrolls
            else:
                old = screen.page.characters(row)
                target = step()
                new = screen.page.characters(row)
                cells = slice(column - 1, console.column - 1 if console.row == row else None)
                is_redrawing = _replaces(old[cells], new[cells])
            self._printed_to = console.row, console.column
            self._show(is_redrawing)
            return target

        return run


def _replaces(old: bytes, new: bytes) -> bool:
    lost = bytes(was for was, now in zip(old, new, strict=False) if was != now or old == new)
    return bool(lost.strip(b" \0")) and not _DIGIT.search(old + new)
