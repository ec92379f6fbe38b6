"""The string functions, and the statements that change a string in place."""

from collections.abc import Callable

from basic.base.errors import BasicError, Error, in_range
from basic.interpreter.memory.heap import Elsewhere, Heap, text_address
from basic.interpreter.memory.slots import Slot
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.calls import bind_call
from basic.interpreter.runtime.binding.expression import (
    Evaluate,
    Expression,
    Failure,
    Step,
    closed,
)
from basic.interpreter.runtime.binding.registry import (
    BYTE,
    POSITION,
    expression,
    function,
    statement,
)
from basic.interpreter.runtime.binding.strings import bind_pair, made
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import Node
from basic.language.values.types import INTEGER, LONGEST_STRING, STRING


@function("LEN", STRING, returns=INTEGER)
def length(text: bytes) -> int:
    """How many characters a string has."""
    return len(text)


@function("ASC", STRING, returns=INTEGER)
def first_code(text: bytes) -> int:
    """Code of the first character."""
    if not text:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    return text[0]


@function("CHR$", BYTE, returns=STRING, of_machine=True)
def character(machine: Machine, code: int) -> bytes:
    """The character with a code."""
    machine.console.last_code = code
    return b"%c" % code


@function("LEFT$", STRING, BYTE, returns=STRING, cuts_string=True, holds=(8, 12, 14))
def left(text: bytes, count: int) -> bytes:
    """The first characters of a string."""
    return text[:count]


@function("RIGHT$", STRING, BYTE, returns=STRING, cuts_string=True, holds=(8, 12, 14))
def right(text: bytes, count: int) -> bytes:
    """The last characters of a string."""
    return text[-count:] if count else b""


@function("MID$", STRING, POSITION, BYTE, returns=STRING, cuts_string=True, holds=(8, 12, 14))
def middle(text: bytes, start: int, count: int = LONGEST_STRING) -> bytes:
    """Part of a string, from a position on."""
    return text[start - 1 : start - 1 + count]


@function("SPACE$", BYTE, returns=STRING)
def spaces(count: int) -> bytes:
    """So many blanks."""
    return b" " * count


@expression("STRING$", holds=(8,), returns=STRING)
def repeated(binder: Binder, count: Node, filler: Node) -> Expression:
    """One character, so many times."""
    times, given = binder.operand(count, BYTE), closed(binder.expression(filler))
    recover = binder.machine.recover
    if given.type is STRING:
        code = Expression(INTEGER, bind_call(first_code, [given], recover))
    else:
        code = binder.coerce(given, BYTE)
    return made(binder.machine.heap, bind_call(lambda n, c: b"%c" % c * n, [times, code], recover))


@expression("INSTR", holds=(6, 8, 10), returns=INTEGER)
def position(binder: Binder, *trees: Node) -> Expression:
    """Where one string first occurs in another, or 0."""
    first, *others = [binder.expression(tree) for tree in trees]
    if first.type is not STRING:
        first = binder.coerce(first, POSITION)
    is_whole = len(others) == (1 if first.type is STRING else 2)
    if is_whole:
        others[-1] = closed(others[-1])
    texts = [binder.coerce(other, STRING) for other in others]
    if len(others) == 2 and first.type is STRING:  # the bracket is missed before the type
        texts[0] = others[0]
    if not is_whole:
        return Expression(INTEGER, Failure(Error.SYNTAX, first.evaluate, texts[0].evaluate))
    if first.type is STRING:
        return Expression(INTEGER, _bind_search(binder, _find, first, *texts))
    given, start = first.evaluate, 1
    search = _bind_search(binder, lambda text, wanted: _find(text, wanted, start), *texts)

    def search_from() -> int:
        nonlocal start
        start = given()
        found: int = search()
        return found

    return Expression(INTEGER, search_from)


def _bind_search(
    binder: Binder, find: Callable[[bytes, bytes], int], text: Expression, wanted: Expression
) -> Evaluate:
    if text.fresh and not wanted.cell:
        return bind_pair(binder.machine.heap, find, text.fresh, wanted.evaluate)
    return bind_call(find, [text, wanted], binder.machine.recover)


def _find(text: bytes, wanted: bytes, start: int = 1) -> int:
    return text.find(wanted, start - 1) + 1 if start <= len(text) else 0


@statement("mid_assign", brief=True, holds=(0, 8, 10), stores=slice(1), updates=True)
def replace_middle(binder: Binder, target: Node, at: Node, most: Node | None, source: Node) -> Step:
    """Overwrite part of a string, which keeps its length."""
    keyword, *rest = binder.statement.span.lexemes
    if rest and rest[0].start != keyword.end:  # the original allows no blank before the bracket
        return Failure(Error.SYNTAX)
    machine, place = binder.machine, binder.place(target)
    if place.type is not STRING:
        return Failure(Error.TYPE_MISMATCH, place.locate)
    start, limit = binder.value(at, POSITION), binder.optional(most, BYTE)
    heap, read_source = machine.heap, _bind_source(binder, source)

    def replace() -> None:
        slot = _out_of_program(heap, place.locate())
        first, count = start() - 1, limit()
        text, address, _ = read_source()
        if count != 0:
            room = len(slot.value) - in_range(first, 0, len(slot.value) - 1)
            heap.change(
                slot, first, _copied(text[:count][:room], address, text_address(slot) + first)
            )

    return replace


@statement("lset", holds=(-2, 8), stores=slice(1))
def left_set(binder: Binder, target: Node, source: Node) -> Step:
    """Overwrite a string from the left, and pad it with blanks."""
    return _justify(binder, target, source, to_left=True)


@statement("rset", holds=(-2, 8), stores=slice(1))
def right_set(binder: Binder, target: Node, source: Node) -> Step:
    """Overwrite a string up to its right end, with blanks in front."""
    return _justify(binder, target, source, to_left=False)


def _justify(binder: Binder, target: Node, source: Node, to_left: bool) -> Step:
    heap, place, read_source = (
        binder.machine.heap,
        binder.place(target),
        _bind_source(binder, source),
    )
    if place.type is not STRING:
        return Failure(Error.TYPE_MISMATCH, place.locate)

    def justify() -> None:
        slot, (text, address, owner) = place.locate(), read_source()
        if size := len(slot.value):
            if _is_in_program(heap, slot):
                # The original does not copy the old text, so LSET A$=A$ loses it.
                slot.value, slot.pointer = heap.leftovers(size)
                if owner == slot:
                    return
            start = text_address(slot)
            indent = 0 if to_left else max(size - len(text), 0)
            text = _copied(text[:size], address, start + indent)
            heap.change(slot, 0, (b" " * indent + text).ljust(size))

    return justify


def _bind_source(binder: Binder, source: Node) -> Callable[[], tuple[bytes, int, Slot | None]]:
    """A closure for a string, its address and its owner. A new one's room has been given back."""
    heap, bound, locate = (
        binder.machine.heap,
        binder.operand(source, STRING),
        binder.slot_read(source),
    )
    if locate and binder.expression(source).type is STRING:
        return lambda: ((slot := locate()).value, text_address(slot), slot)
    if bound.fresh:
        return lambda: (text := bound.evaluate(), heap.floor + 1 - len(text), None)
    return lambda: (bound.evaluate(), 0, None)


def _is_in_program(heap: Heap, slot: Slot) -> bool:
    return type(slot.value) is Elsewhere and heap.is_literal(slot.value)


def _out_of_program(heap: Heap, slot: Slot) -> Slot:
    if _is_in_program(heap, slot) or heap.is_alias(slot.value):
        slot.value, slot.pointer = heap.copy(slot.value)
    return slot


def _copied(text: bytes, source: int, target: int) -> bytes:
    """Copying goes from the left, and can run into what it has just written."""
    if 0 < (gap := target - source) < len(text):
        return (text[:gap] * len(text))[: len(text)]
    return text
