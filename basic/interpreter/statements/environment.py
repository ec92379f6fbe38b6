"""The DOS environment, which is the machine's own; SHELL; and DOS's drivers."""

from typing import NoReturn

from basic.base.errors import BasicError, Error, Unsupported, in_range
from basic.interpreter.runtime.binding.registry import (
    ANY,
    BYTE,
    Judged,
    Junk,
    command,
    function,
)
from basic.interpreter.runtime.machine import Machine
from basic.language.values.convert import convert
from basic.language.values.types import INTEGER, STRING, Typed


@command("environ", STRING)
def set_variable(machine: Machine, text: bytes) -> None:
    """Sets a variable of the environment, given as NAME=value, or removes it."""
    name, equals, value = text.partition(b"=")
    if not (name and equals):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    machine.environment.pop(name, None)
    if value not in (b"", b";"):
        machine.environment[name] = value
    if sum(map(len, (*machine.environment, *machine.environment.values()))) > 0x8000:
        del machine.environment[name]
        raise BasicError(Error.OUT_OF_MEMORY)


@function("ENVIRON$", ANY, returns=STRING, of_machine=True)
def variable(machine: Machine, which: Typed) -> bytes:
    """The value of a variable of the environment, or its nth entry whole."""
    if which.type is STRING:
        in_range(len(which.value), 1, 255)
        return machine.environment.get(which.value, b"")
    number = in_range(convert(which, INTEGER), 1, 255)
    return b"".join(
        [b"%b=%b" % entry for entry in machine.environment.items()][number - 1 : number]
    )


@function("ERDEV", returns=INTEGER)
def device_error() -> int:
    """The last error of a DOS device: always 0."""
    return 0


@function("ERDEV$", returns=STRING)
def device_name() -> bytes:
    """The name of the last DOS device to fail: always empty."""
    return b""


@function("EXTERR", BYTE, returns=INTEGER)
def extended_error(part: int) -> int:
    """A part of DOS's extended error: always 0."""
    in_range(part, 0, 3)
    return 0


_OPEN_FILE = Judged(BYTE, lambda machine, number: machine.files[number])


@command("ioctl", _OPEN_FILE, STRING)
@function("IOCTL$", _OPEN_FILE, returns=STRING, of_machine=True, delegates=True, consumes=True)
def control_driver(machine: Machine, file: object, text: bytes = b"") -> NoReturn:
    """Talks to a DOS driver. No open file is a driver's, so it is always an error."""
    raise BasicError(Error.ILLEGAL_FUNCTION_CALL)


@command("lcopy", BYTE)
@command("motor", BYTE)
def ignore(machine: Machine, argument: int | None) -> None:
    """Does nothing, as in the original."""


@command("shell", STRING, delegates=True, files=(0,))
def shell(machine: Machine, line: bytes | None) -> None:
    """Runs one of DOS's own commands or, with none, gives DOS's prompt until EXIT."""
    from basic.dos.shell.interpreter import run  # on first use, to keep start-up lean
    from basic.dos.shell.session import ShellSession

    screen, console, files = machine.screen, machine.console, machine.files
    session = ShellSession(machine.pc, files.drives, files.spool, files.refuse_open)
    files.flush()
    # DOS prints from BASIC's cursor on, but BASIC goes on from where it was (shell/cursor_stays).
    screen.positions[screen.visible_page] = console.row - 1, console.column - 1
    try:
        run(session, line or b"", machine.environment)
    finally:
        console.draw_keys()


@command("term", junk=Junk.UNSEEN)
def terminal(machine: Machine) -> NoReturn:
    """The PCjr's terminal program, which the Tandy reserves a word for and lacks too."""
    raise Unsupported.TERM.error(Error.INTERNAL)
