"""A pointer on the picture as the PC's mouse."""

from collections.abc import Callable

from basic.pc.input.supply import MousePointer, MouseState
from basic.pc.video.modes import ROWS
from basic.pc.video.screen import Screen

CellAt = Callable[[int, int], tuple[int, int]]  # on a grid of so many columns and rows


def mouse_state(screen: Screen, cell_at: CellAt, buttons: int) -> MouseState:
    mode = screen.mode
    if mode.is_text:  # the corner of the cell, which programs divide by 8
        column, row = cell_at(mode.columns, ROWS)
        return MouseState(column * 640 // mode.columns, row * 8, buttons)
    x, y = cell_at(mode.width, mode.height)
    return MouseState(x * 640 // mode.width, y, buttons)


def is_in_use(screen: Screen, pointer: MousePointer | None, is_pen: bool) -> bool:
    """If not, it selects text. While a line is being typed, no program is looking."""
    if pointer and pointer.is_shown:
        return True
    return (pointer is not None or is_pen) and not screen.cursor.editing
