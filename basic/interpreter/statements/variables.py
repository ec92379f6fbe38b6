"""Assignment, and the statements that declare variables."""

from string import ascii_uppercase
from typing import Any

from basic.base.errors import BasicError, Error, Unsupported
from basic.interpreter.memory.slots import ValueCell
from basic.interpreter.memory.variables import subscript
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Evaluate, Expression, Failure, Step
from basic.interpreter.runtime.binding.registry import ADDRESS, Junk, statement
from basic.interpreter.runtime.binding.strings import bind_kept
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import (
    Element,
    Missing,
    Node,
    Range,
    Target,
    Token,
    Variable,
    with_error,
)
from basic.language.values.types import DOUBLE, INTEGER, SINGLE, STRING

TYPE_WORDS = {"DEFINT": INTEGER, "DEFSNG": SINGLE, "DEFDBL": DOUBLE, "DEFSTR": STRING}
_SMALLEST_STACK = 128


@statement("let", brief=True, holds=(-2, 8), stores=slice(1))
def let(binder: Binder, target: Target, source: Node) -> Step:
    """Give a variable or an element a value."""
    if isinstance(target, Missing):
        return Failure(Error.SYNTAX)
    if isinstance(target, Element):
        return _assign_element(binder, target, source)
    cell = binder.created_cell(target.name)
    bound = binder.operand(source, cell.type)
    if cell.type is not STRING:
        return _assign_variable(cell, bound)
    kept = bind_kept(binder.machine.heap, bound)

    def assign_string() -> None:
        cell.value, cell.pointer = kept()

    return assign_string


def _assign_element(binder: Binder, target: Element, source: Node) -> Step:
    array, index = binder.element(target.name, *target.subscripts)
    values, pointers, bound = array.values, array.pointers, binder.operand(source, array.type)
    evaluate = bind_kept(binder.machine.heap, bound) if array.type is STRING else bound.evaluate

    def assign_number() -> None:
        at = index()
        values[at] = evaluate()

    def assign_string() -> None:
        at = index()
        values[at], pointers[at] = evaluate()

    return assign_string if array.type is STRING else assign_number


def _assign_variable(cell: ValueCell, source: Expression) -> Step:
    evaluate = source.evaluate
    other: Any = source.cell

    def assign() -> None:
        cell.value = evaluate()

    def copy() -> None:
        cell.value = other.value

    return copy if other else assign


@statement("swap", brief=True, holds=(-2, 4), takes="any", stores=slice(None), updates=True)
def swap(binder: Binder, first: Node, second: Node) -> Step:
    """Exchange the values of two variables or elements."""
    one = binder.place(first)
    is_new = isinstance(second, Variable) and binder.cell(second.name).offset is None
    other = binder.place(second)
    if one.type is not other.type:
        return Failure(Error.TYPE_MISMATCH, one.locate, other.locate)
    if is_new:
        one.locate()
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)  # now, as it exists by the next try
    locate_one, locate_other, heap = one.locate, other.locate, binder.machine.heap

    def exchange() -> None:
        a, b = locate_one(), locate_other()
        a.value, b.value = b.value, a.value

    def exchange_strings() -> None:
        a, b = locate_one(), locate_other()
        a.value, b.value, a.pointer, b.pointer = b.value, a.value, b.pointer, a.pointer
        if heap.watched:
            heap.watch(a)
            heap.watch(b)

    return exchange_strings if one.type is STRING else exchange


@statement("dim", holds=(-2,), takes="any")
def dim(binder: Binder, *targets: Node) -> Step:
    """Make arrays."""
    return _each([_bind_dimension(binder, target) for target in targets])


def _bind_dimension(binder: Binder, target: Node) -> Evaluate:
    if not isinstance(target, Element):
        return binder.place(target).locate
    array = binder.array(target.name)
    bounds = [each.evaluate for each in binder.subscripts(target.subscripts)]
    return lambda: binder.machine.arrays.dimension(array, [subscript(bound()) for bound in bounds])


@statement("erase")
def erase(binder: Binder, *names: str) -> Step:
    """Remove arrays."""

    def erase_all() -> None:
        for name in names:
            binder.machine.arrays.erase(binder.array(name))

    return erase_all


@statement("option_base")
def option_base(binder: Binder, number: Token) -> Step:
    """Set the lowest subscript of all arrays."""
    if number.value not in ((INTEGER, 0), (INTEGER, 1)):
        return Failure(Error.SYNTAX)
    return lambda: binder.machine.arrays.set_base(number.value.value)


@statement("def_type")
def define_types(binder: Binder, word: str, *ranges: Range) -> Step:
    """Set the type of names without a suffix, by their first letter."""
    machine, type_ = binder.machine, TYPE_WORDS[word]

    def define() -> None:
        before = machine.default_types.copy()
        try:
            for first, last in ((letters.first, letters.last) for letters in ranges):
                machine.default_types.update(dict.fromkeys(_letters(first, last or first), type_))
        finally:
            if machine.default_types != before:
                machine.code.refresh()

    return define


def _letters(first: str, last: str) -> str:
    if len(first + last) != 2 or last < first:
        raise BasicError(Error.SYNTAX)
    return ascii_uppercase[ascii_uppercase.index(first) : ascii_uppercase.index(last) + 1]


@statement("clear", junk=Junk.REFUSED)
def clear(binder: Binder, *trees: Node | None) -> Step:
    """Forget variables, close files, set memory sizes."""
    machine, trees = binder.machine, tuple(with_error(tree, Error.SYNTAX) for tree in trees)
    if len(trees) != 4 or trees[3] is None:
        sizes = binder.options(trees, INTEGER, ADDRESS, ADDRESS)
        return lambda: _clear(machine, *[size() for size in sizes])
    *sizes, video_size = binder.options(trees, INTEGER, ADDRESS, ADDRESS, SINGLE)

    def clear_with_video_memory() -> None:
        from basic.interpreter.statements.tandy_screen import video_memory

        unused, _, stack_size = (size() for size in sizes)
        if not machine.screen.modes.shared_memory:
            raise Unsupported.TANDY.error(Error.SYNTAX)
        size = video_memory(video_size())
        _clear(machine, unused, machine.settings.memory, stack_size)  # the top is undone
        machine.screen.set_memory_size(size)

    return clear_with_video_memory


def _clear(machine: Machine, unused: int | None, top: int | None, stack_size: int | None) -> None:
    space = machine.space
    if top == 0 or stack_size == 0 or (unused or 0) < 0:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    top, stack_size = top or space.top, stack_size or space.stack_size
    too_small = stack_size < _SMALLEST_STACK or top - stack_size < space.variables_start + 20
    if too_small or top > machine.settings.memory:
        raise BasicError(Error.OUT_OF_MEMORY)
    space.top, space.stack_size = top, stack_size
    machine.clear()


@statement("read", brief=True, holds=(0,), takes="any", stores=slice(None))
def read(binder: Binder, *targets: Node) -> Step:
    """Take the next values from DATA."""
    machine, data = binder.machine, binder.machine.data
    places, keep = [binder.place(target) for target in targets], machine.heap.keep
    recover, has_junk = machine.recover, binder.has_junk

    def read_all() -> None:
        start = data.pointer
        try:
            for type_, locate, _ in places:
                slot, value = locate(), data.peek(type_, recover)
                if type_ is STRING:
                    slot.value, slot.pointer = keep(value)
                else:
                    slot.value = value
                data.advance()
            if has_junk:
                raise BasicError(Error.SYNTAX)
        except BasicError:
            data.pointer = start  # it moves only if the statement gets to its end
            raise

    return read_all


@statement("restore", jumps="MENTION")
def restore(binder: Binder, line: Token | None) -> Step:
    """Have READ start again, at a line if one is named."""
    machine = binder.machine
    number = 0 if line is None else line.value
    names_no_line = line is None and binder.statement.parsed.fault
    if names_no_line or (line is not None and number not in machine.program.lines):
        return Failure(Error.UNDEFINED_LINE_NUMBER)
    return lambda: machine.data.restore(number)


@statement("data", brief=True, junk=Junk.UNSEEN, idle=True, remark=True)
@statement("rem", brief=True, idle=True, remark=True)
def nothing(binder: Binder, text: Token) -> Step:
    """DATA and REM do nothing when they are reached."""
    return lambda: None


def _each(actions: list[Evaluate]) -> Step:
    def act() -> None:
        for action in actions:
            action()

    return act
