"""DEF FN, and calls to the functions that it defines."""

from collections.abc import Callable
from typing import Any, NamedTuple

from basic.base.errors import Error
from basic.interpreter.memory.heap import Elsewhere, Heap
from basic.interpreter.memory.slots import ValueCell
from basic.interpreter.runtime.binding import strings
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Evaluate, Expression, Failure, Step
from basic.interpreter.runtime.binding.registry import Junk, expression, statement
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.stack_guard import Starved
from basic.language.syntax.nodes import Definition, Node, Parameters
from basic.language.values.types import STRING, Type


class _Function(NamedTuple):
    """All calls share these, since a function that calls itself can never return."""

    parameters: list[ValueCell]
    body: Evaluate


@statement("def_fn", junk=Junk.UNSEEN)
def define_function(binder: Binder, name: str, parameters: Parameters | None, body: Node) -> Step:
    """Define a function. A faulty body is an error only when it is called."""
    machine, here = binder.machine, binder.statement
    if here.line.number is None:
        return Failure(Error.ILLEGAL_DIRECT)
    key = machine.full_name(name)

    def define() -> None:
        machine.variables.create(chr(ord(key[0]) | 0x80) + key[1:])  # it takes a variable's room
        for parameter in parameters.names if parameters else ():  # though calls never use these
            machine.variables.create(machine.full_name(parameter))
        machine.functions[key] = here

    fault = here.parsed.fault
    read = [lexeme.value for lexeme in here.span.lexemes if fault and lexeme.start < fault.offset]
    is_open = parameters and fault and ")" not in read and "]" not in read
    return Failure(Error.SYNTAX, define) if is_open else define


@expression("user_function", delegates=True)
def user_function(binder: Binder, name: str, *arguments: Node) -> Expression:
    """Call whichever definition of the name has run last."""
    functions, key = binder.machine.functions, binder.machine.full_name(name)
    type_ = Type(key[-1])
    bound_to: Statement | None = None
    evaluate: Evaluate = Failure(Error.UNDEFINED_USER_FUNCTION)

    def call() -> Any:
        nonlocal bound_to, evaluate
        if (definition := functions.get(key)) is not bound_to:
            assert definition
            evaluate = _bind_call(binder, _function(binder, definition, type_), arguments)
            bound_to = definition
        return evaluate()

    # Functions that call functions can multiply into a very long job.
    work = binder.watched(call) if binder.statement.span.keyword == "DEF" else call
    return (
        strings.passed_on(binder.machine.heap, work) if type_ is STRING else Expression(type_, work)
    )


def _function(caller: Binder, definition: Statement, type_: Type) -> _Function:
    machine, (tree, fault) = caller.machine, definition.parsed
    starved = caller if isinstance(caller, Starved) and caller.starves_body else None
    bodies = {} if starved else machine.code.bodies
    if not isinstance(tree, Definition):  # it has been poked
        return _Function([], Failure(Error.SYNTAX))
    if (definition, type_) not in bodies:
        names = (
            [machine.full_name(name) for name in tree.parameters.names] if tree.parameters else []
        )
        cells = [ValueCell(Type(name[-1])) for name in names]
        binder = Binder(machine, definition, dict(zip(names, cells, strict=True)))
        bound = (starved.for_body(binder, tree) if starved else binder).operand(tree.body, type_)
        body = _string_result(machine.heap, bound) if type_ is STRING else bound.evaluate
        bodies[definition, type_] = _Function(cells, Failure(Error.SYNTAX, body) if fault else body)
    function: _Function = bodies[definition, type_]
    return function


def _string_result(heap: Heap, body: Expression) -> Evaluate:
    """A variable's string is copied, since it may be a parameter that is about to go."""
    if body.cell and body.is_constant and type(body.cell.value) is Elsewhere:
        return body.evaluate
    copy = strings.made(heap, lambda: body.evaluate()[:])
    return body.fresh or copy.fresh or copy.evaluate


def _bind_call(binder: Binder, function: _Function, arguments: tuple[Node, ...]) -> Evaluate:
    cells, body = function
    bound = [binder.operand(tree, cell.type) for tree, cell in zip(arguments, cells, strict=False)]
    values = [each.evaluate for each in bound]
    if len(arguments) != len(cells):
        return Failure(Error.SYNTAX, *values)
    if any(cell.type is STRING for cell in cells):
        return _bind_call_with_strings(binder.machine.heap, function, bound)

    def call_with_one() -> Any:
        cells[0].value = values[0]()
        return body()

    def call_with_two() -> Any:
        cells[0].value, cells[1].value = values[0](), values[1]()
        return body()

    def call() -> Any:
        for cell, value in zip(cells, [value() for value in values], strict=False):
            cell.value = value
        return body()

    return {1: call_with_one, 2: call_with_two}.get(len(cells), call)


def _bind_call_with_strings(
    heap: Heap, function: _Function, arguments: list[Expression]
) -> Callable[[], Any]:
    """All arguments are worked out, and then assigned as by LET, the last first.

    A collection meanwhile overlooks those that have been assigned already.
    """
    cells, body = function

    def call() -> Any:
        depth, passed = len(heap.parameters), [ValueCell(cell.type) for cell in cells]
        for argument, cell in zip(arguments, passed, strict=True):
            if argument.fresh:
                cell.value, cell.pointer = heap.adopt(argument.fresh())
                heap.parameters.append(cell)
            else:
                cell.value = argument.evaluate()
        for argument, cell in zip(reversed(arguments), reversed(passed), strict=True):
            if argument.fresh:
                heap.parameters.pop()
            elif cell.type is STRING:
                cell.value, cell.pointer = heap.keep(cell.value)
        heap.parameters += [cell for cell in passed if cell.type is STRING]
        for parameter, cell in zip(cells, passed, strict=True):
            parameter.value = cell.value
        result = body()
        heap.drop_parameters(depth)
        return result

    return call
