"""COLOR and PALETTE."""

from basic.base.errors import BasicError, Error, in_range
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Evaluate, Failure, Step
from basic.interpreter.runtime.binding.registry import BYTE, Judged, Junk, command, statement
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import Element, Missing, Node, Target
from basic.language.values.types import INTEGER
from basic.pc.video.modes import Colouring
from basic.pc.video.screen import BLINK, Screen

_GREEN_RED_BROWN = (2, 4, 6)
_BRIGHTEST_GREY = 2
_KEEP = -1  # as a colour for PALETTE


@statement("color", junk=Junk.ILLEGAL, holds=(14,), shows="colours")
def color(binder: Binder, *trees: Node | None) -> Step:
    """Sets the colours of text, the background and the border, as far as the mode has them."""
    machine = binder.machine
    numbers = [binder.optional(tree, BYTE) for tree in trees] if any(trees) else []
    return lambda: _set_colours(machine, [number() for number in numbers])


def _set_colours(machine: Machine, numbers: list[int | None]) -> None:
    """Outside the EGA's modes, COLOR goes by what SCREEN was last asked for."""
    screen, named = machine.screen, machine.screen.named_mode & 15
    first, second, third = (*numbers, None, None, None)[:3]
    if screen.mode.colouring is Colouring.FREE:
        in_range(len(numbers), 0, 3)
        _ega_colours(screen, first, second if third is None else second or 0)
    elif screen.mode.colouring is Colouring.TEXT_INK:
        in_range(len(numbers), 1, 2)
        _text_ink(screen, first, second)
    elif named == 1 and screen.mode.rgbi_colours:
        in_range(len(numbers), 1, 2)
        _rgbi_colours(screen, first, second)
    elif named == 0:
        in_range(len(numbers), 1, 3)
        if screen.mode.is_text:
            _text_colours(screen, first, second, third)
    elif named == 1:
        in_range(len(numbers), 0, 3)
        if not screen.mode.is_text:
            _cga_colours(screen, first, second if third is None else third)
    else:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)


def _text_colours(screen: Screen, ink: int | None, paper: int | None, border: int | None) -> None:
    attribute = screen.attribute
    if not screen.modes.driver.is_strict:
        ink, paper, border = ink and ink & 31, paper and paper & 15, border and border & 15
    if ink is not None:
        attribute = attribute & 0x70 | in_range(ink, 0, 31) & 15 | BLINK * (ink >= 16)
    if paper is not None:
        attribute = attribute & ~0x70 | (in_range(paper, 0, 15) & 7) << 4
    if border is not None:
        screen.border = in_range(border, 0, 15)
    screen.attribute = attribute
    if paper is not None:
        screen.bright_paper = paper >= 8
    palette = screen.palette
    palette.selector = palette.selector & 0xE0 | screen.bright_paper << 4 | screen.border


def _cga_colours(screen: Screen, background: int | None, palette: int | None) -> None:
    screen.attribute = 7  # it undoes a POKE of the text's colour
    if background is not None:
        screen.palette.colours[0] = screen.border = background & 15
        screen.palette.restore_cga()
    if palette is not None:
        screen.palette.select_cga(palette & 1, bright=False)
    screen.palette.selector = screen.palette.cga_choice | screen.border


def _rgbi_colours(screen: Screen, background: int | None, palette: int | None) -> None:
    """SCREEN 1 where the CGA's two palettes are imitated."""
    if background is not None:
        screen.border = background & 15
        _change_background(screen, background & 15)
    if palette is not None:
        screen.palette.colours[1:4] = (
            screen.mode.rgbi_colours[1:] if palette & 1 else _GREEN_RED_BROWN
        )


def _text_ink(screen: Screen, ink: int | None, background: int | None) -> None:
    if ink is not None:
        screen.attribute = in_range(ink, 1, screen.mode.colours - 1)
    if background is not None:
        screen.border = in_range(background, 0, 15)
        _change_background(screen, background)


def _change_background(screen: Screen, colour: int) -> None:
    """Naming the same one again does not undo a PALETTE 0."""
    if colour != screen.palette.background:
        screen.palette.colours[0] = screen.palette.background = colour


def _ega_colours(screen: Screen, ink: int | None, paper: int | None) -> None:
    ink = screen.foreground if ink is None else in_range(ink, 1, 15)
    if paper is not None:
        choices = screen.palette.choices
        in_range(paper, 0, choices - 1)
        screen.palette.colours[0] = paper & 7 if choices == 16 else paper  # only PALETTE brightens
    screen.attribute = screen.foreground = ink


def _attribute(machine: Machine, number: int) -> int:
    screen = machine.screen
    is_strict = screen.modes.driver.is_strict and machine.console.adapters.has_ega
    return in_range(number, 0, screen.mode.colours - 1 if is_strict else 15)


@command(
    "palette",
    Judged(INTEGER, _attribute),
    INTEGER,
    fault=Error.SYNTAX,
    junk=Junk.REFUSED,
    shows="frame",
)
def palette(machine: Machine, attribute: int | None, colour: int) -> None:
    """Sets the colour that an attribute shows, or restores them all."""
    screen = machine.screen
    if attribute is None:
        screen.palette.reset()
    elif screen.modes.shared_memory:  # a Tandy heeds the sign
        _assign(machine, {attribute: colour if colour < 0 else colour & 0xFF})
    elif colour & 0xFF != _KEEP & 0xFF:  # only the low byte counts
        _assign(machine, {attribute: colour & 0xFF})


@statement("palette_using", shows="frame")
def palette_using(binder: Binder, first: Target) -> Step:
    """Sets the colour of every attribute from an array."""
    if isinstance(first, Missing):
        return Failure(Error.SYNTAX)
    screen, array = binder.machine.screen, binder.array(first.name)
    index: Evaluate = Failure(Error.SYNTAX)
    if isinstance(first, Element):
        _, index = binder.element(first.name, *first.subscripts)

    def assign_all() -> None:
        if not array.extents:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        if array.type is not INTEGER:
            raise BasicError(Error.TYPE_MISMATCH)
        count = screen.mode.colours
        colours = array.values[index() :][:count]
        in_range(len(colours), count, count)
        _assign(binder.machine, dict(enumerate(colours)))

    return assign_all


def _assign(machine: Machine, colours: dict[int, int]) -> None:
    """Unless BASIC believes that it has a colour EGA, it only checks them."""
    screen, adapters = machine.screen, machine.console.adapters
    choices = screen.palette.choices if adapters.has_ega else 64
    for colour in colours.values():
        in_range(colour, _KEEP, _BRIGHTEST_GREY if adapters.ega_is_monochrome else choices - 1)
    for attribute, colour in colours.items():
        if colour != _KEEP and adapters.has_ega and not screen.mode.is_monochrome:
            screen.palette.colours[attribute] = colour
