"""Changes to the program in memory, and what a command can ask the prompt to do next."""

from basic.base.errors import BasicError, Error, Finished
from basic.interpreter.runtime.machine import Machine
from basic.language.program.store import LINE_OVERHEAD, Program
from basic.language.syntax.lister import list_line


class AutoNumber(Finished):
    """AUTO: offer line numbers."""

    def __init__(self, number: int, step: int) -> None:
        self.number, self.step = number, step


class EditLine(Finished):
    """EDIT, or a syntax error at `offset` in the tokens: show the line, ready to be changed."""

    def __init__(self, number: int, offset: int | None = None) -> None:
        self.number, self.offset = number, offset

    def position(self, tokens: bytes) -> int:
        """Where the cursor goes in the line's text."""
        if self.offset is None:
            return 0
        return len(list_line(self.number, tokens[: self.offset]))


def enter_line(machine: Machine, number: int, tokens: bytes) -> None:
    program = machine.program
    refuse_protected(machine)
    if tokens.strip():
        old = program.lines.get(number)
        growth = len(tokens) + (LINE_OVERHEAD if old is None else -len(old))
        machine.space.check_program(program.size + growth)
    store_line(program, number, tokens)
    machine.current_line = number
    machine.clear()


def store_line(program: Program, number: int, tokens: bytes) -> None:
    """A number alone deletes its line."""
    if tokens.strip():
        program.put(number, tokens)
    elif number in program.lines:
        program.delete(number, number)
        program.spell(number, "")
    else:
        raise BasicError(Error.UNDEFINED_LINE_NUMBER)


def install(machine: Machine, program: Program, close_files: bool = True) -> None:
    """Puts a program from a file in place of the one in memory."""
    machine.auto_line = machine.chained_file = None
    machine.line_files = {}
    machine.space.check_program(program.size)
    if program.codepage:
        machine.screen.codepage.follow(program.codepage)
    machine.sources = []
    machine.program.clear()
    machine.program.replace(program)
    machine.program.slack, machine.program.unspelt = program.slack, program.unspelt.copy()
    if program.lines and not program.slack:  # a listing, which is as good as typed
        machine.current_line = max(program.lines)
    for warning in program.warnings:
        warn(machine, warning)
    machine.saved_revision = machine.program.revision
    machine.clear(close_files)


def warn(machine: Machine, message: str) -> None:
    machine.console.write(message.encode() + b"\r")


def refuse_protected(machine: Machine) -> None:
    if machine.program.protected:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
