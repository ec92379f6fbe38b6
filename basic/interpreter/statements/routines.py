"""CALL, CALLS and USR, which hand BASIC's values to machine code as the original does."""

from typing import Any

from basic.base.errors import BasicError, Error
from basic.interpreter.memory import layout
from basic.interpreter.memory.heap import Elsewhere
from basic.interpreter.memory.segment import OWN_SEGMENT
from basic.interpreter.memory.slots import ValueCell
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Evaluate, Expression, Failure, Step
from basic.interpreter.runtime.binding.registry import ADDRESS, Junk, expression, statement
from basic.interpreter.runtime.editing import refuse_protected
from basic.interpreter.runtime.machine import Machine, RoutineRunner
from basic.language.syntax.nodes import Element, Node, Token, Variable, make_node
from basic.language.values import convert
from basic.language.values.types import DOUBLE, INTEGER, STRING, Type

_ACCUMULATOR = 0x5F9  # an integer or a single starts here, and a double four bytes lower
_TEMPORARY = 0x453  # the descriptor of a string that is in no variable


@statement("call", junk=Junk.REFUSED, polls=True, stores=slice(None), updates=True)
def call(binder: Binder, word: str, name: str, *arguments: Node) -> Step:
    """Call machine code, with a pointer to each argument on the stack: a far one for CALLS."""
    machine = binder.machine
    _refuse_direct(binder)
    binder.created_cell(name)
    offset = binder.value(make_node("variable", [name]), ADDRESS)
    if _would_move_an_element(binder, arguments):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)  # now, as it exists by the next try
    places = [binder.place(argument).locate for argument in arguments]
    prefix = [OWN_SEGMENT] if word == "CALLS" else []

    def run() -> None:
        start = offset()
        pointers = [machine.space.address_of(locate()) for locate in places]
        _processor(machine).call(start, [word for at in pointers for word in (*prefix, at)])

    return run


def _would_move_an_element(binder: Binder, arguments: tuple[Node, ...]) -> bool:
    """Making a variable moves the arrays, so the original refuses a new one after an element."""
    follows_element = False
    for argument in arguments:
        follows_element |= isinstance(argument, Element)
        if isinstance(argument, Variable):
            is_new = binder.cell(argument.name).offset is None
            binder.created_cell(argument.name)
            if is_new and follows_element:
                return True
    return False


@statement("def_usr")
def define_routine(binder: Binder, number: Token | None, address: Node) -> Step:
    """Say where in DEF SEG's segment one of the ten USR functions starts."""
    table, evaluate = binder.machine.usr_addresses, binder.value(address, ADDRESS)
    if (index := _index(number)) is None:
        return Failure(Error.SYNTAX)
    return lambda: table.__setitem__(index, evaluate())


@expression("usr", polls=True, consumes=True, dummy=True)
def user_routine(binder: Binder, number: Token | None, argument: Node) -> Expression:
    """Call machine code on one value, which it may change but not give another type."""
    machine, bound = binder.machine, binder.expression(argument)
    _refuse_direct(binder)
    if (index := _index(number)) is None:
        return Expression(bound.type, Failure(Error.SYNTAX))

    def run(type_: Type, descriptor: int = 0) -> None:
        if machine.usr_addresses.get(index, 0xFFFF) == 0xFFFF:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        registers = {"ax": type_.size, "bx": _ACCUMULATOR, "dx": descriptor}
        _processor(machine).call(machine.usr_addresses[index], [], **registers)

    def on_number() -> Any:
        value, type_, memory = bound.evaluate(), bound.type, machine.heap.memory
        if bound.whole_up_to is not None and -32768 <= value <= 32767:
            type_ = INTEGER
        start = _ACCUMULATOR - 4 * (type_ is DOUBLE)
        memory[start : start + type_.size] = convert.to_bytes(type_, value)
        run(type_)
        return convert.from_bytes(type_, bytes(memory[start : start + type_.size]))

    def on_string() -> bytes:
        descriptor = describe()
        machine.heap.memory[_ACCUMULATOR : _ACCUMULATOR + 2] = descriptor.to_bytes(2, "little")
        run(STRING, descriptor)
        read = machine.pc.bus.read_block
        length, low, high = read((OWN_SEGMENT << 4) + descriptor, 3)
        return read((OWN_SEGMENT << 4) + (high << 8 | low), length)

    if bound.type is not STRING:
        return Expression(bound.type, on_number)
    describe = _bind_descriptor(binder, argument, bound)
    return Expression(STRING, on_string)


def _bind_descriptor(binder: Binder, argument: Node, bound: Expression) -> Evaluate:
    """A closure for the address of a string's descriptor: its variable's own, if it has one."""
    heap, locate = binder.machine.heap, binder.slot_read(argument)

    def describe() -> int:
        slot = locate() if locate else None
        if slot and not (isinstance(slot, ValueCell) and slot.offset is None):
            return heap.space.address_of(slot)
        text = bound.evaluate()
        if type(text) is Elsewhere:
            address = text.address
        else:  # its room has been given back already, as in the original
            heap.make_room(len(text))
            address = heap.floor + 1 - len(text)
            heap.memory[address : address + len(text)] = text
        heap.memory[_TEMPORARY : _TEMPORARY + 3] = layout.descriptor(len(text), address)
        return _TEMPORARY

    return describe


def _index(number: Token | None) -> int | None:
    type_, value = number.value if number else (INTEGER, 0)
    return value if type_ is INTEGER and 0 <= value <= 9 else None


def _refuse_direct(binder: Binder) -> None:
    if binder.statement.line.number is None:
        refuse_protected(binder.machine)


def _processor(machine: Machine) -> RoutineRunner:
    if machine.processor is None:
        from basic.interpreter.runtime import machine_code

        machine.processor = machine_code.Processor(machine)
    return machine.processor
