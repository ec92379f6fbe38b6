"""The variables that CHAIN carries over to the next program."""

from collections.abc import Iterator

from basic.base.errors import BasicError, Error
from basic.base.patterns import lazy_pattern
from basic.interpreter.memory.heap import Elsewhere
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.statements import Span, split
from basic.language.syntax.tokens import TOKENS

# An item of COMMON, with a letter for each name, number and string. Its one operand is ignored.
_LETTERS = {"NAME": "a", "NUMBER": "1", "STRING": "s"}
# With a square bracket it is an element, which the original looks for and does not pass on.
_ITEM = lazy_pattern(r"a(?:\((?:(?P<string>s)|[a1]|\([^()]*\))?\)|e+)?(?:,(?!$)|$)")
_ELEMENT = lazy_pattern("ae+")
_SOUND_PART = lazy_pattern(r"a(?:e+,?|,|\((?:[a1]|\([^()]*\))?(?:\),?)?)?")  # of a faulty item


def common_names(machine: Machine) -> set[str]:
    """The original marks each variable as it goes, so a faulty COMMON hides those before it."""
    names: set[str] = set()
    try:
        for name in _declared(machine):
            names.add(name)
    except BasicError:
        for name in names:
            owner = machine.arrays if name.endswith("(") else machine.variables
            owner.mark(name.removesuffix("("))
        machine.code.refresh()
        raise
    return names


def _declared(machine: Machine) -> Iterator[str]:
    """COMMON is never run: CHAIN searches the text for it, though not after THEN or ELSE.

    An array's name ends in a bracket.
    """
    for number, tokens in machine.program.items():
        for span in split(tokens) if TOKENS["COMMON"] in tokens else ():
            if span.keyword == "COMMON" and not span.joined:
                yield from _names(machine, span, tokens, number)


def _names(machine: Machine, span: Span, tokens: bytes, line: int) -> Iterator[str]:
    lexemes, shape = span.lexemes[1:], "".join(_letters(span))
    position = 0
    while position < len(shape):
        if element := _ELEMENT.match(shape, position):
            start, end = lexemes[position].start, lexemes[element.end() - 1].end
            _seek_element(machine, tokens[:end], start, line)
        elif shape[position] == "a":
            yield machine.full_name(lexemes[position].value) + "(" * shape.startswith(
                "a(", position
            )
        if not (item := _ITEM.match(shape, position)):
            code = Error.MISSING_OPERAND if shape[position:] == "a(" else Error.SYNTAX
            sound = _SOUND_PART.match(shape, position)
            raise BasicError(code, line, offset=_cursor(span, sound.end() if sound else position))
        if item["string"]:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL, line)
        position = item.end()


def _letters(span: Span) -> Iterator[str]:
    """All from a square bracket to its mate is an e."""
    depth = 0
    for kind, value, _, _ in span.lexemes[1:]:
        symbol = value if kind == "SYMBOL" else "?"
        if depth or symbol == "[":
            depth += (symbol in "([") - (symbol in ")]")
            yield "e"
        else:
            yield symbol if symbol in "()," else _LETTERS.get(kind, "?")


def _seek_element(machine: Machine, tokens: bytes, start: int, line: int) -> None:
    """It is read as DIM would read it, in its place on the line."""
    statement = machine.code.direct(TOKENS["DIM"].ljust(start) + tokens[start:])
    tree, fault = statement.parsed
    if fault or not tree:
        raise BasicError(Error.SYNTAX, line, offset=fault.offset if fault else start)
    try:
        Binder(machine, statement).place(tree.children[0]).locate()
    except BasicError as error:
        error.line = line
        raise


def _cursor(span: Span, count: int) -> int:
    """For a fault after `count` lexemes of the list.

    The original does not note that it has passed a comma or a bracket, unless a blank follows.
    """
    passed, rest = span.lexemes[1 : count + 1], span.lexemes[count + 1 :]
    offset = rest[0].start if rest else span.end
    for lexeme in reversed(passed):
        if lexeme.value not in (",", ")") or lexeme.end != offset:
            break
        offset = lexeme.start
    return offset


def forget_variables(machine: Machine) -> None:
    """Unlike CLEAR, this leaves the stack and the traps."""
    for part in (machine.space, machine.heap, machine.variables, machine.functions):
        part.clear()
    machine.arrays.forget()
    machine.code.refresh()


class Common:
    """Forgets all variables but those named, if any are, and frees the rest from the program."""

    def __init__(self, machine: Machine, names: set[str] | None) -> None:
        self._machine = machine
        space, heap = machine.space, machine.heap
        self._base, self._floor, self._size = machine.arrays.base, heap.floor, 0
        self._cells = [cell for cell in space.cells if names is None or cell.name in names]
        self._arrays = [each for each in space.arrays if names is None or each.name + "(" in names]
        self._functions = machine.functions.copy() if names is None else {}
        if names is not None:
            forget_variables(machine)
            self.restore()
        for slot in space.strings():
            if type(slot.value) is Elsewhere and heap.is_literal(slot.value):
                slot.value, slot.pointer = heap.copy(slot.value)
        heap.collect_garbage()
        self._cells, self._arrays, self._floor = space.cells[:], space.arrays[:], heap.floor
        self._size = space.arrays_end - space.variables_start

    def restore(self) -> None:
        """Lays the variables out behind the program. Their strings have not moved."""
        machine, heap = self._machine, self._machine.heap
        if machine.space.variables_start + self._size > self._floor:
            raise BasicError(Error.OUT_OF_MEMORY)
        machine.functions.update(self._functions)
        machine.arrays.base = self._base
        for cell in self._cells:
            new = machine.variables.create(cell.name)
            new.value, new.pointer = cell.value, cell.pointer
        for old in self._arrays:
            array = machine.arrays.array(old.name)
            machine.arrays.dimension(array, [extent - 1 + self._base for extent in old.extents])
            array.values[:], array.pointers[:] = old.values, old.pointers
        heap.floor = self._floor
        for slot in machine.space.strings():
            heap.watch(slot)

    def abandon(self) -> None:
        """During the loading they wait below the strings, and an error leaves them there."""
        space = self._machine.space
        self._machine.heap.floor = max(self._floor - self._size - 1, space.arrays_end)
