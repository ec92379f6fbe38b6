"""Opening and closing files, and what can be asked about an open one."""

from basic.base.errors import Error
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Failure, Step
from basic.interpreter.runtime.binding.registry import (
    BYTE,
    Judged,
    Junk,
    command,
    function,
    statement,
)
from basic.interpreter.runtime.files.channel import FileMode, bad_mode
from basic.interpreter.runtime.files.table import Access
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import Node, Words
from basic.language.values.integer import wrap
from basic.language.values.single import from_float
from basic.language.values.types import INTEGER, SINGLE, STRING

_READ, _WRITE = frozenset({"READ"}), frozenset({"WRITE"})
_ACCESS_OF = {FileMode.INPUT: _READ, FileMode.OUTPUT: _WRITE, FileMode.APPEND: _READ | _WRITE}


@statement("open", junk=Junk.REFUSED, delegates=True, files=(0,))
def open_(
    binder: Binder,
    name: Node,
    word: str | None,
    access: Words | None,
    lock: Node | None,
    file: Node,
    size: Node | None,
) -> Step:
    """Open a file, SCRN:, KYBD: or LPT1:."""
    path, number = binder.value(name, STRING), binder.value(file, BYTE)
    length, mode = binder.optional(size, INTEGER), FileMode[word or "RANDOM"]
    allowed = frozenset(access.words) if access else _ACCESS_OF.get(mode, _READ | _WRITE)
    if allowed != _ACCESS_OF.get(mode, allowed) and (mode, allowed) != (FileMode.APPEND, _WRITE):
        return Failure(Error.SYNTAX, path)
    rights = Access("READ" in allowed, "WRITE" in allowed)
    return lambda: binder.machine.files.open(path(), number(), mode, length(), rights)


def _mode(machine: Machine, letter: bytes) -> FileMode:
    return next((mode for mode in FileMode if mode.value == letter[:1].upper()), None) or bad_mode()


@command(
    "open_short",
    Judged(STRING, _mode),
    BYTE,
    STRING,
    INTEGER,
    junk=Junk.REFUSED,
    delegates=True,
    files=(2,),
)
def open_short(
    machine: Machine, mode: FileMode, number: int, name: bytes, size: int | None
) -> None:
    """OPEN in its older form, with a letter for the mode."""
    machine.files.open(name, number, mode, size)


@statement("close")
def close(binder: Binder, *trees: Node) -> Step:
    """Close files."""
    files, numbers = binder.machine.files, [binder.value(tree, BYTE) for tree in trees]

    def close_each() -> None:
        for number in numbers:
            files.close(number())

    return close_each if numbers else files.close_all


@command("reset", junk=Junk.REFUSED)
def reset(machine: Machine) -> None:
    """Close all files."""
    machine.files.close_all()


@command("width_file", BYTE, BYTE, junk=Junk.REFUSED)
def file_width(machine: Machine, number: int, width: int) -> None:
    """Set the length at which an open file's lines are broken."""
    machine.files.set_width(number, width or 1)


@command("width_printer", BYTE, junk=Junk.REFUSED)
def printer_width(machine: Machine, width: int) -> None:
    """Set the length at which the printer's lines are broken."""
    machine.files.printer.width = width


@function("EOF", BYTE, returns=INTEGER, of_machine=True, delegates=True)
def at_end(machine: Machine, number: int) -> int:
    """Whether a file is at its end."""
    return -machine.files[number].at_end() if number else 0


@function("LOC", BYTE, returns=INTEGER, of_machine=True, delegates=True)
def location(machine: Machine, number: int) -> int:
    """Only its low 16 bits come back."""
    return wrap(machine.files[number].location())


@function("LOF", BYTE, returns=SINGLE, of_machine=True, delegates=True)
def length(machine: Machine, number: int) -> float:
    """A file's length in bytes."""
    return from_float(machine.files[number].length())
