"""What CLS and a form feed clear."""

from enum import IntEnum

from basic.interpreter.console.graphics import Canvas
from basic.interpreter.console.text import Console
from basic.pc.video.modes import ROWS

_GREY = 0x07
_PAPER = 0x70


class Part(IntEnum):
    """By the number that CLS takes."""

    ALL = 0
    VIEWPORT = 1
    TEXT_WINDOW = 2


def clear(console: Console, canvas: Canvas, part: Part | None = None) -> None:
    """With no `part`, text loses its window and a picture its viewport."""
    screen = console.screen
    has_view = canvas.has_view and not screen.mode.is_text
    if part is None and screen.modes.driver.clears_window and not has_view:
        _clear_window(console, canvas)
    elif screen.mode.is_text:
        _clear_text(console, part)
    elif part is Part.TEXT_WINDOW:
        _blank(console, console.window.top, console.window.bottom)
    elif part is not Part.ALL and (canvas.has_view or (part and canvas.view != canvas.whole)):
        canvas.clear_view()
    else:  # the rows of a picture keep their lengths, and stay joined
        _blank(console, 1, ROWS)
        console.draw_keys()
        _centre(canvas, screen.modes.driver.clears_turtle)


def feed_form(console: Console, canvas: Canvas) -> None:
    (_clear_window if console.screen.modes.driver.clears_window else clear)(console, canvas)


def _clear_window(console: Console, canvas: Canvas) -> None:
    """The last row goes with the one above it."""
    window = console.window
    window.clear_rows(window.top, ROWS if window.bottom == ROWS - 1 else window.bottom)
    console.home()
    console.draw_keys()
    if not console.screen.mode.is_text:
        _centre(canvas, console.screen.modes.driver.clears_turtle)


def _centre(canvas: Canvas, clears_turtle: bool) -> None:
    turtle = canvas.draw_scale, canvas.draw_angle
    canvas.centre()
    if clears_turtle:
        canvas.use_colour(None)
    else:
        canvas.draw_scale, canvas.draw_angle = turtle


def _clear_text(console: Console, part: Part | None) -> None:
    window = console.window
    if part is Part.VIEWPORT:
        return
    _blank(console, *(1, ROWS - 1) if part is Part.ALL else (window.top, window.bottom))
    if part is not Part.TEXT_WINDOW:
        window.forget_lines()
        console.show_keys(console.key_labels)


def _blank(console: Console, first: int, last: int) -> None:
    """The blanks have grey ink, whatever COLOR says, if the driver is the PC's."""
    screen, attribute = console.screen, console.screen.attribute
    if screen.modes.driver.clears_in_grey:
        attribute = attribute & _PAPER | _GREY
    screen.page.clear_rows(first, last, attribute)
    console.home()
