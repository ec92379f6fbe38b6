"""INPUT, LINE INPUT, INPUT$ and INKEY$, from the keyboard and from files."""

from collections.abc import Callable, Iterable

from basic.base.errors import BasicError, Error, SoftError, in_range
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Place, Step
from basic.interpreter.runtime.binding.registry import BYTE, Judged, function, statement
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.files.reader import Reader
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import Node, Prompt
from basic.language.syntax.scanner import Lexeme
from basic.language.values.items import read_item
from basic.language.values.types import INTEGER, SINGLE, STRING, Type

_READER = Judged(BYTE, lambda machine, number: machine.files.reader(number))
_SOURCE = Judged(BYTE, lambda machine, number: machine.files.source(number))
_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}


@statement("input", waits=True, asks=True, takes="any", stores=slice(1, None))
def input_(binder: Binder, stay: str | None, prompt: Prompt | None, *targets: Node) -> Step:
    """Ask for values."""
    machine = binder.machine
    if _prompt_is_unfinished(binder.statement):
        return _refusal(machine, stay)
    is_direct = binder.statement.line.number is None
    text, separator = _prompt(prompt)
    question = text + b"? " if separator == ";" else text
    places = [binder.place(target) for target in targets]
    types: list[Type | None] = [place.type for place in places]
    if _list_is_malformed(binder.statement):
        types[-1] = None
    else:
        types += [binder.cell(name).type for name in _names_after_fault(binder.statement)]

    def ask() -> None:
        while True:
            if not machine.editor.paused:
                machine.editor.stays_on_line |= bool(stay)
                machine.console.write(question)
            reply = machine.editor.read_answer(is_direct)
            if _is_acceptable(machine, reply, types):
                break
            machine.console.write(b"?Redo from start")
            machine.console.newline()
        end = -1
        for place in places:
            place.locate()
            value, end = read_item(reply, end + 1, place.type)
            place.assign(value)

    return ask


@statement("line_input", waits=True, asks=True, stores=slice(-1, None))
def line_input(binder: Binder, stay: str | None, prompt: Prompt | None, target: Node) -> Step:
    """Ask for a whole line."""
    machine = binder.machine
    if _prompt_is_unfinished(binder.statement):
        return _refusal(machine, stay)
    is_direct = binder.statement.line.number is None
    text, _ = _prompt(prompt)
    place = binder.place(target)

    def ask() -> None:
        if not machine.editor.paused:
            machine.editor.stays_on_line |= bool(stay)
            machine.console.write(text)
            _require_string(place)
        place.assign(machine.editor.read_answer(is_direct))

    return ask


@statement("input_file", waits=True, stores=slice(1, None))
def input_file(binder: Binder, channel: Node, *targets: Node) -> Step:
    """Read values from a file."""
    reader = binder.value(channel, _READER)
    fills = [_bind_fill(binder.machine, binder.place(target)) for target in targets]
    return lambda: reader().fill(fills)


@statement("line_input_file", waits=True, stores=slice(-1, None))
def line_input_file(binder: Binder, channel: Node, target: Node) -> Step:
    """Read a line from a file."""
    reader = binder.value(channel, _READER)
    place = binder.place(target)

    def read() -> None:
        file = reader()
        _require_string(place)
        place.assign(file.read_line())

    return read


@function("INPUT$", BYTE, _SOURCE, returns=STRING, of_machine=True, waits=True, consumes=True)
def input_characters(machine: Machine, count: int, file: Reader | None = None) -> bytes:
    """So many characters from the keyboard or a file, just as they come."""
    in_range(count, 1, 255)
    if file is not None:
        return file.read(count)
    if machine.settings.profile.reads_scan_codes:
        return machine.keys.read_bytes(count)
    return b"".join([machine.keys.read()[:1] for _ in range(count)])


@function("INKEY$", returns=STRING, of_machine=True, polls=True, consumes=True)
def inkey(machine: Machine) -> bytes:
    """A key, if there is one."""
    key = machine.keys.poll()
    machine.attention()  # a game is paced from one look at the keyboard to the next
    return key


def _prompt(prompt: Prompt | None) -> tuple[bytes, str]:
    return (prompt.text, prompt.separator) if prompt else (b"", ";")


def _refusal(machine: Machine, stay: str | None) -> Step:
    """A Syntax error, which comes after a leading semicolon has had its effect."""

    def refuse() -> None:
        machine.editor.stays_on_line |= bool(stay)
        raise BasicError(Error.SYNTAX)

    return refuse


def _require_string(place: Place) -> None:
    place.locate()
    if place.type is not STRING:
        raise BasicError(Error.TYPE_MISMATCH)


def _prompt_is_unfinished(statement: Statement) -> bool:
    """As in INPUT "Age" A, which is not even printed."""
    read = _before_fault(statement)
    return bool(read) and read[-1].kind == "STRING" and not _open_brackets(read)


def _list_is_malformed(statement: Statement) -> bool:
    """Whether a first look at the variables, which passes over subscripts, finds a fault."""
    read = _before_fault(statement)
    return bool(read) and (not _open_brackets(read) or _open_brackets(statement.span.lexemes) > 0)


def _names_after_fault(statement: Statement) -> list[str]:
    """The variables that follow a faulty subscript. The reply must have items for them too."""
    lexemes, read = statement.span.lexemes, _before_fault(statement)
    return [
        each.value
        for index, each in enumerate(lexemes)
        if 0 < len(read) <= index and each.kind == "NAME" and not _open_brackets(lexemes[:index])
    ]


def _before_fault(statement: Statement) -> list[Lexeme]:
    """Nothing, if there is no fault."""
    fault = statement.parsed.fault
    return [each for each in statement.span.lexemes if fault and each.start < fault.offset]


def _open_brackets(lexemes: Iterable[Lexeme]) -> int:
    return sum(_BRACKETS.get(each.value, 0) for each in lexemes if each.kind == "SYMBOL")


def _is_acceptable(machine: Machine, reply: bytes, types: list[Type | None]) -> bool:
    """Looks over a reply before any of it is stored. None stands for a malformed variable."""
    text, index = b"," + reply, 0
    for type_ in types:
        if type_ is None:
            raise BasicError(Error.SYNTAX)
        if not text.startswith(b",", index):
            return False
        try:
            # That a number is too large for an integer shows only when it is stored.
            _, index = read_item(text, index + 1, SINGLE if type_ is INTEGER else type_)
        except SoftError as error:
            machine.recover(error)
            return False
        except BasicError as error:  # a bad hexadecimal or octal number, which no trap sees
            if error.code == Error.OVERFLOW:
                machine.console.write(error.message.encode())
                machine.console.newline()
            return False
    return index == len(text)


def _bind_fill(machine: Machine, place: Place) -> Callable[[Reader], None]:
    type_, locate, keep = place.type, place.locate, machine.heap.keep

    def fill_string(file: Reader) -> None:
        slot = locate()
        slot.value, slot.pointer = keep(file.read_string())

    def fill_number(file: Reader) -> None:
        slot = locate()
        # What follows the number in its item is passed over without complaint.
        try:
            value, _ = read_item(file.read_number(), 0, type_)
        except SoftError as error:
            value, _ = machine.recover(error)
        slot.value = value

    return fill_string if type_ is STRING else fill_number
