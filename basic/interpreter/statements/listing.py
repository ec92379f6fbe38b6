"""The commands that show and change the program in memory."""

from contextlib import closing
from typing import NoReturn

from basic.base.errors import BasicError, Error, Finished
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Failure, Step
from basic.interpreter.runtime.binding.registry import Junk, command, statement
from basic.interpreter.runtime.editing import AutoNumber, EditLine, refuse_protected
from basic.interpreter.runtime.files.channel import Writer
from basic.interpreter.runtime.files.devices import is_own_device
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.lister import list_line, written_line
from basic.language.syntax.nodes import Node, Range, Token
from basic.language.values.types import STRING

DEFAULT_STEP = 10
SAVED_AS_UNICODE = "the program is saved as UTF-8 text, so that it keeps its letters"
_NO_LIMIT = 0xFFFF


def line_range(machine: Machine, lines: Range | None) -> tuple[int, int]:
    if lines is None:
        return 0, _NO_LIMIT
    return _number(machine, lines.first, 0), _number(machine, lines.last, _NO_LIMIT)


def lines_to_delete(machine: Machine, lines: Range | None, open_ended: bool) -> tuple[int, int]:
    """The last line named has to exist, unless the range is `open_ended` and passes the end."""
    program, (first, last) = machine.program, line_range(machine, lines)
    has_end = last in program.lines or (open_ended and program.after(last) is None)
    if not (has_end and program.numbers(first, last)):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    return first, last


def _number(machine: Machine, line: Token | None, default: int) -> int:
    if line is None:
        return default
    return machine.current_line if line == "." else int(line.value)


@statement("list", goes_on="seldom")
def list_(binder: Binder, lines: Range | None, destination: Node | None) -> Step:
    """Show lines of the program, or write them to a file."""
    machine, name = binder.machine, binder.optional(destination, STRING)
    if binder.has_junk and destination is None:
        return Failure(Error.SYNTAX)

    def show() -> NoReturn:
        refuse_protected(machine)
        if destination is None:
            _list_to(machine, lines, machine.files.screen)
        if wants_unicode(machine, path := name()):
            _list_as_unicode(machine, lines, path)
        with closing(machine.files.open_destination(path, b"BAS")) as out:
            _list_to(machine, lines, out)

    return show


def wants_unicode(machine: Machine, path: bytes) -> bool:
    """Whether `path` is a file, and the original's forms would lose the program's letters."""
    from basic.language.listings.resaving import needs_unicode

    if machine.settings.as_original or not needs_unicode(machine.program, machine.screen.codepage):
        return False
    return not (is_own_device(path) or machine.files.drives.device(path))


def _list_as_unicode(machine: Machine, lines: Range | None, path: bytes) -> NoReturn:
    from basic.language.listings.resaving import unicode_file

    text = unicode_file(machine.program, machine.screen.codepage, *line_range(machine, lines))
    machine.files.write_whole(path, text, b"BAS")
    machine.host.notify(SAVED_AS_UNICODE)
    raise Finished


@statement("llist", junk=Junk.REFUSED, goes_on="seldom")
def list_on_printer(binder: Binder, lines: Range | None) -> Step:
    """Print lines of the program."""
    return lambda: _list_to(binder.machine, lines, binder.machine.files.printer)


def _list_to(machine: Machine, lines: Range | None, out: Writer) -> NoReturn:
    refuse_protected(machine)
    for number in machine.program.numbers(*line_range(machine, lines)):
        machine.current_line = number
        code = machine.program.lines[number]
        if out is machine.files.screen:
            machine.editor.show(list_line(number, code))
        else:
            out.write(written_line(number, code))
            out.end_line()
        machine.host.poll()
        machine.keyboard.check_break()
    raise Finished


@command("new", junk=Junk.REFUSED, goes_on="never")
def new(machine: Machine) -> NoReturn:
    """Forget the program."""
    machine.program.clear()
    machine.tracing, machine.auto_line, machine.sources = False, None, []
    machine.clear()
    raise Finished


@statement("delete", junk=Junk.REFUSED, goes_on="seldom")
def delete(binder: Binder, lines: Range | None) -> Step:
    """Remove lines."""

    def remove() -> NoReturn:
        binder.machine.program.delete(*lines_to_delete(binder.machine, lines, open_ended=True))
        binder.machine.clear()
        raise Finished

    return remove


@statement("renum", junk=Junk.REFUSED)
def renum(
    binder: Binder, new: Token | None, old: Token | None, comma: str | None, step: Token | None
) -> Step:
    """Give the lines new numbers, and mend what refers to them."""
    from basic.language.program import renumber

    machine = binder.machine

    def change_numbers() -> NoReturn:
        starts = _number(machine, new, DEFAULT_STEP), _number(machine, old, 0)
        numbers = renumber.new_numbers(
            machine.program, *starts, _number(machine, step, 0 if comma else DEFAULT_STEP)
        )
        for missing in renumber.renumber(machine.program, numbers):
            machine.console.start_line()
            machine.console.write(b"Undefined line %d in %d\r" % missing)
        # Variables stay, but no place in the old text does.
        machine.code.refresh()
        machine.stack.clear()
        machine.stopped_at = None
        machine.errors.handler = numbers.get(machine.errors.handler or -1)
        raise Finished

    return change_numbers


@statement("auto", junk=Junk.REFUSED)
def auto(binder: Binder, first: Token | None, comma: str | None, step: Token | None) -> Step:
    """Offer line numbers."""
    machine = binder.machine

    def start_numbering() -> NoReturn:
        refuse_protected(machine)
        stride = _number(machine, step, machine.auto_step if comma else DEFAULT_STEP)
        if not stride:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        machine.auto_step = stride
        raise AutoNumber(_number(machine, first, 0 if comma else DEFAULT_STEP), stride)

    return start_numbering


@statement("edit", junk=Junk.ILLEGAL, goes_on="seldom")
def edit(binder: Binder, line: Token | None) -> Step:
    """Show a line for changing."""
    machine = binder.machine

    def offer() -> NoReturn:
        refuse_protected(machine)
        machine.current_line = _number(machine, line, 0)
        machine.code.at(machine.current_line)
        raise EditLine(machine.current_line)

    return offer
