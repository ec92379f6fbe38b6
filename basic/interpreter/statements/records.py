"""Random files: FIELD, GET, PUT and the locks."""

from collections.abc import Callable

from basic.base.errors import BasicError, Error
from basic.interpreter.memory.heap import Elsewhere
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Failure, Step
from basic.interpreter.runtime.binding.meanings import FACTS, Facts
from basic.interpreter.runtime.binding.registry import BYTE, statement
from basic.interpreter.runtime.files.channel import bad_mode
from basic.interpreter.runtime.files.records import LARGEST_FILE, RandomFile
from basic.language.syntax.nodes import FieldPart, Node, Range
from basic.language.values import double
from basic.language.values.types import DOUBLE, STRING

FACTS["field_part"] = Facts({"stores": slice(-1, None)})


@statement("field")
def field(binder: Binder, file: Node, *parts: FieldPart) -> Step:
    """Name the parts of a record."""
    machine, evaluate = binder.machine, binder.value(file, BYTE)
    bound = [(binder.value(part.width, BYTE), binder.place(part.target)) for part in parts]

    def lay_out() -> None:
        channel, start = machine.files[evaluate()], 0
        file = channel if isinstance(channel, RandomFile) else bad_mode()
        for width, place in bound:
            size, slot = width(), place.locate()
            if place.type is not STRING:
                raise BasicError(Error.TYPE_MISMATCH)
            if start + size > file.record_size:
                raise BasicError(Error.FIELD_OVERFLOW)
            text = file.buffer.data[start : start + size]
            slot.value = Elsewhere.at(file.buffer.address + start, text)
            machine.heap.watch(slot)
            start += size

    return lay_out


@statement("get_record", delegates=True)
def get(binder: Binder, file: Node, record: Node | None) -> Step:
    """Read a record."""
    return _bind_transfer(binder, file, record, lambda channel, number: channel.get(number))


@statement("put_record")
def put(binder: Binder, file: Node, record: Node | None) -> Step:
    """Write a record."""
    return _bind_transfer(binder, file, record, lambda channel, number: channel.put_record(number))


@statement("lock")
@statement("unlock")
def lock(binder: Binder, file: Node, records: Range | None) -> Step:
    """Lock or unlock records, which DOS refuses unless SHARE is loaded."""
    files, number = binder.machine.files, binder.value(file, BYTE)
    ends = (records.first, records.last) if records else (None, None)
    first, last = (binder.optional(end, DOUBLE) for end in ends)
    has_junk = records is None and binder.statement.parsed.fault

    def refuse() -> None:
        channel = files[number()]
        if has_junk:
            raise BasicError(Error.SYNTAX)
        if records and isinstance(channel, RandomFile):
            start = 1 if (value := first()) is None else _record_number(value)
            count = _record_number(last()) - start + 1
            if count < 1 or max(start - 1, count) * channel.record_size >= LARGEST_FILE:
                raise BasicError(Error.BAD_RECORD_NUMBER)
        else:
            first(), last()
        raise BasicError(Error.PERMISSION_DENIED)

    return refuse


def _bind_transfer(
    binder: Binder, file: Node, record: Node | None, transfer: Callable[[RandomFile, int], None]
) -> Step:
    files, number = binder.machine.files, binder.value(file, BYTE)
    if record is not None:
        wanted = binder.value(record, DOUBLE)
        return lambda: transfer(files.random(number()), _record_number(wanted()))
    if binder.statement.parsed.fault:
        return Failure(Error.SYNTAX, lambda: files.random(number()))

    def transfer_next() -> None:
        channel = files.random(number())
        transfer(channel, channel.record + 1)

    return transfer_next


def _record_number(value: int) -> int:
    """Of a double, whose fraction is cut off."""
    number = value >> double.POINT
    if not 1 <= number < LARGEST_FILE:
        raise BasicError(Error.BAD_RECORD_NUMBER)
    return number
