"""The screen's modes and its text: SCREEN, WIDTH, CLS, LOCATE, VIEW PRINT and KEY."""

from basic.base.errors import BasicError, Error, Unsupported, in_range
from basic.interpreter.console import soft_keys
from basic.interpreter.console.clearing import Part, clear
from basic.interpreter.console.text import Console
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Failure, Step
from basic.interpreter.runtime.binding.registry import (
    ANY,
    BYTE,
    POSITION,
    Junk,
    command,
    function,
    statement,
    within,
)
from basic.interpreter.runtime.events import FIRST_OWN_KEY, LAST_KEY
from basic.interpreter.runtime.files.devices import device_name
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import Arithmetic, Node, Number, with_error
from basic.language.values.types import INTEGER, STRING, Typed
from basic.pc.firmware.data import EQUIPMENT
from basic.pc.video.modes import ROWS, Colouring, Mode
from basic.pc.video.screen import Screen

_TANDY_MODES, _TANDY_WIDTH = range(3, 7), 20
_LONGEST_MACRO = 15
_BRIGHT = 0x10  # in the BIOS's copy of port 3D9h


@statement("screen", junk=Junk.ILLEGAL, shows="frame")
def screen(binder: Binder, *trees: Node | None) -> Step:
    """Chooses the video mode, and the pages that are drawn on and shown."""
    machine, numbers = binder.machine, [binder.optional(tree, BYTE) for tree in trees]
    choose = _set_screen
    if machine.screen.modes.shared_memory:
        from basic.interpreter.statements.tandy_screen import set_screen as choose
    return lambda: choose(machine, *[number() for number in numbers])


def _set_screen(machine: Machine, *numbers: int | None) -> None:
    machine.screen.palette.reset()  # even if the rest is refused
    in_range(len(numbers), 1, 5)
    number, burst, active, visible, erase = (*numbers, *[None] * 4)[:5]
    screen, modes = machine.screen, machine.screen.modes
    adapters = machine.console.adapters
    adapters.look(machine.pc.bus.read(EQUIPMENT), screen.mode.is_monochrome)
    if len(numbers) < 5:
        screen.named_mode = screen.mode.number if number is None else number
    is_lacking = bool(number) and number not in modes.graphics
    if (is_lacking and number in _TANDY_MODES) or erase is not None:
        raise Unsupported.TANDY.error()
    if is_lacking:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    mode = screen.mode if number is burst is None else _mode_for(machine, number)
    has_burst = screen.colour_burst if number is burst is None else burst != 0
    is_new = mode != screen.mode or (has_burst != screen.colour_burst and mode.has_burst)
    active = screen.chosen_pages[0] if active is None else active
    visible = active if visible is None else visible
    has_one_page = mode.is_monochrome and (number or not adapters.has_ega)
    if max(active, visible) >= (1 if has_one_page else mode.pages):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    if mode.is_monochrome and number:  # it stays in text, but may be cleared once more
        is_new = adapters.has_just_switched
    else:
        adapters.has_just_switched = is_new
    screen.colour_burst = has_burst
    if is_new:
        screen.reset_colours(mode)
        screen.set_mode(mode)
    elif mode.is_text:  # the text stays, but COLOR is undone
        screen.reset_colours(mode)
    if mode.is_monochrome and number is not None:  # COLOR goes by it, though not on an EGA
        screen.named_mode = 0 if adapters.has_ega else number
    if is_new and mode.colouring is Colouring.FIXED_PALETTES and adapters.has_ega:
        screen.palette.selector &= ~_BRIGHT
    screen.select_pages(active, visible)


def _mode_for(machine: Machine, number: int | None) -> Mode:
    """What SCREEN's number means on the adapter that BASIC believes it has."""
    now, modes, adapters = machine.screen.mode, machine.screen.modes, machine.console.adapters
    if number is None:
        number = now.number
    if not number:
        return (adapters.wants_monochrome and modes.monochrome) or modes.text_like(now)
    mode = modes.graphics[number]
    if mode.colouring is Colouring.FREE and (adapters.ega_is_monochrome or not adapters.has_ega):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    return now if adapters.wants_monochrome and now.is_monochrome else mode


@statement("width", junk=Junk.ILLEGAL)
def width(binder: Binder, first: Node | None, *others: Node | None) -> Step:
    """Sets the number of columns on the screen, or on a device."""
    machine = binder.machine
    if first is None and not others:
        return Failure(Error.MISSING_OPERAND)
    if first is not None and binder.expression(first).type is STRING:
        operands = tuple(with_error(tree, Error.SYNTAX) for tree in (first, *others))
        name, size = binder.options(operands, STRING, BYTE)
        if not others or others[0] is None:
            return Failure(Error.MISSING_OPERAND if others else Error.SYNTAX, name)
        return lambda: _set_device_width(machine, name(), size())
    columns, rows = binder.options(_without_last_comma((_reread(first), *others), 2), BYTE, BYTE)
    return lambda: _set_width(machine, columns(), rows())


def _without_last_comma(trees: tuple[Node | None, ...], most: int) -> tuple[Node | None, ...]:
    """One comma may follow a full list."""
    return trees[:most] if trees[most:] == (None,) else trees


def _reread(tree: Node | None) -> Node | None:
    """WIDTH reads a number twice. From a constant, it resumes at the last one that it met."""
    first = last = tree
    while isinstance(first, Arithmetic):
        first = first.left
    while isinstance(last, Arithmetic):
        last = last.right
    return last if isinstance(first, Number) and isinstance(last, Number) else tree


def _set_width(machine: Machine, columns: int | None, rows: int | None = None) -> None:
    screen = machine.screen
    mode = screen.mode if columns is None else screen.modes.with_columns(screen.mode, columns)
    if mode is None and columns == _TANDY_WIDTH:
        raise Unsupported.TANDY.error()
    if mode is None or not screen.page_count(mode) or rows not in (None, ROWS):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    if mode is not screen.mode:
        if not mode.is_text or screen.modes.shared_memory:
            screen.reset_colours(mode)
        named = screen.named_mode
        if mode.colouring is Colouring.FIXED_PALETTES:
            screen.colour_burst = False
        screen.set_mode(mode)
        if screen.modes.shared_memory:
            screen.colour_burst = screen.named_burst
        elif mode.colouring is not Colouring.FIXED_PALETTES:
            screen.named_mode = named
        machine.console.show_keys(machine.console.key_labels)


def _set_device_width(machine: Machine, name: bytes, size: int) -> None:
    device = device_name(name) if b":" in name else None
    if device == b"SCRN":
        if size != machine.console.file_width:
            _set_width(machine, size)
            machine.console.file_width = size
    elif device == b"LPT1":
        machine.files.printer.width = size
    elif device == b"KYBD":
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    elif device in (ports := machine.files.devices.ports):
        ports[device].width = size or 1
    elif device not in (b"LPT2", b"LPT3"):
        raise BasicError(Error.BAD_FILE_NAME)


@statement("cls", junk=Junk.ILLEGAL, shows="frame")
def cls(binder: Binder, *trees: Node | None) -> Step:
    """Clears everything (0), the graphics viewport (1) or the text window (2)."""
    machine, (part,) = binder.machine, binder.options(_without_last_comma(trees, 1), within(0, 2))
    has_part = len(trees) > 2 or any(trees)
    return lambda: clear(machine.console, machine.canvas, Part(part()) if has_part else None)


@statement("locate", junk=Junk.ILLEGAL, holds=(8, 10))
def locate(binder: Binder, *trees: Node | None) -> Step:
    """Moves the cursor, shows or hides it, and sets its shape."""
    console, screen = binder.machine.console, binder.machine.screen
    read_row, read_column, *look = binder.options(_without_last_comma(trees, 5), *[BYTE] * 5)
    has_look = len(trees) > 2

    def move() -> None:
        row = read_row()
        row = _on_screen(console, console.row if row is None else row, console.guards_last_row)
        column = read_column()
        column = console.column if column is None else in_range(column, 1, console.width)
        if has_look:
            _set_look(screen, *[read() for read in look])
        console.locate(row, column)

    return move


def _set_look(screen: Screen, shown: int | None, first: int | None, last: int | None) -> None:
    cursor = screen.cursor
    if shown is not None:
        cursor.shown = bool(in_range(shown, 0, 1) if screen.modes.driver.is_strict else shown)
    if first is not None:
        cursor.shape = in_range(first, 0, 31), in_range(first if last is None else last, 0, 31)
    elif last is not None:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)


def _on_screen(console: Console, row: int, guards_last_row: bool = False) -> int:
    """A row of the text window, or the last one if the keys are not shown there."""
    if row == ROWS and console.key_labels is None and not guards_last_row:
        return row
    return in_range(row, console.window.top, console.window.bottom)


@command("view_print", BYTE, BYTE, junk=Junk.REFUSED)
def view_print(machine: Machine, top: int | None, bottom: int) -> None:
    """Confines printing and scrolling to some rows, or frees them."""
    console, frees_last_row = machine.console, machine.screen.modes.driver.frees_last_row
    last = ROWS if frees_last_row and console.key_labels is None else ROWS - 1
    rows = None if top is None else (in_range(top, 1, last), in_range(bottom, top, last))
    console.window.set_rows(rows)
    console.guards_last_row = rows is not None and not frees_last_row
    machine.console.home()


@statement("key_line")
def key_line_(binder: Binder, word: str) -> Step:
    """Shows, hides or lists the texts of the function keys."""
    console, macros = binder.machine.console, binder.machine.keys.macros

    def list_keys() -> None:
        for number, macro in enumerate(macros, 1):
            console.write(b"F%d " % number)
            console.show(soft_keys.readable(macro))
            console.record(macro.rstrip(b"\r"))
            console.end_line()

    def switch() -> None:
        if (word == "ON") != (console.key_labels is not None):
            console.show_keys(macros if word == "ON" else None)

    return list_keys if word == "LIST" else switch


@statement("key_macro")
def key_macro(binder: Binder, *trees: Node) -> Step:
    """Gives a function key its text, or names a key to be trapped."""
    if any(first.value == "(" for first in binder.statement.span.lexemes[1:2]):  # as in KEY(1) ON
        return Failure(Error.SYNTAX)
    number, text = binder.options(trees, POSITION, STRING)
    return lambda: _define_key(binder.machine, number(), text())


def _define_key(machine: Machine, number: int, text: bytes) -> None:
    macros = machine.keys.macros
    names_key = number > len(macros) and len(text) == 2
    if names_key and FIRST_OWN_KEY <= number <= LAST_KEY:
        machine.events.define_key(number, *text)
    elif not names_key or machine.screen.modes.shared_memory:  # only a Tandy refuses any other
        macros[in_range(number, 1, len(macros)) - 1] = text[:_LONGEST_MACRO].partition(b"\0")[0]
        machine.console.draw_keys()


@command("pcopy", BYTE, BYTE, junk=Junk.REFUSED, shows="frame")
def copy_page(machine: Machine, source: int, target: int) -> None:
    """Copies one page of the screen to another."""
    screen = machine.screen
    has_one_page = screen.mode.is_monochrome and not machine.console.adapters.has_ega
    in_range(max(source, target), 0, 0 if has_one_page else screen.page_count(screen.mode) - 1)
    screen.pages[target].copy_from(screen.pages[source])


@function("CSRLIN", returns=INTEGER, of_machine=True)
def cursor_row(machine: Machine) -> int:
    """The row that the cursor is in."""
    return machine.console.row


@function("POS", ANY, returns=INTEGER, of_machine=True, dummy=True)
def cursor_column(machine: Machine, unused: Typed) -> int:
    """The column that the cursor is in."""
    return machine.console.column


@function(
    "SCREEN",
    BYTE,
    BYTE,
    BYTE,
    returns=INTEGER,
    of_machine=True,
    fault=Error.ILLEGAL_FUNCTION_CALL,
    holds=(10, 12, 14),
)
def cell(machine: Machine, row: int, column: int, wants_colour: int = 0) -> int:
    """The character at a row and column, or its colours."""
    screen = machine.screen
    in_range(row or column, 1, 255)  # row or column 0 counts as 1, but not both
    _on_screen(machine.console, row or 1)
    index = in_range(column or 1, 1, machine.console.width) - 1
    screen.cursor.strayed = (row or 1) - 1, index  # the BIOS reads only at its cursor
    if wants_colour:
        return screen.page.attributes(row or 1)[index] if screen.mode.is_text else 0
    code = screen.page.characters(row or 1)[index]
    hides_blanks = screen.modes.driver.hides_blanks and not screen.mode.is_text
    return 0 if code == ord(" ") and hides_blanks else code
