"""The numeric functions, RND and RANDOMIZE."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from basic.base.errors import BasicError, Error, SoftError
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.calls import bind_call
from basic.interpreter.runtime.binding.expression import Expression
from basic.interpreter.runtime.binding.registry import ANY, command, expression
from basic.interpreter.runtime.binding.unsettled import by_types
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import Node
from basic.language.values import convert, double, double_functions, functions
from basic.language.values.parsing import read_number
from basic.language.values.types import DOUBLE, INTEGER, SINGLE, STRING, Type, Typed

Compute = Callable[[Any], Any]


@expression("ABS", takes="any")
def absolute(binder: Binder, argument: Node) -> Expression:
    """Size without sign."""
    return by_types(binder, partial(_absolute, binder), binder.expression(argument))


def _absolute(binder: Binder, number: Expression) -> Expression:
    if number.type is STRING:  # the original lets this pass
        return number
    if number.type is INTEGER:  # ABS(-32768) is too large for an integer
        return _apply(binder, abs, number, SINGLE)._replace(whole_up_to=32768)
    return _apply(binder, abs, number, number.type)._replace(whole_up_to=number.whole_up_to)


@expression("SGN", takes="any", returns=INTEGER)
def sign(binder: Binder, argument: Node) -> Expression:
    """-1, 0 or 1, by the sign of a number."""
    return _apply(binder, lambda x: (x > 0) - (x < 0), _number(binder, argument), INTEGER)


@expression("INT", takes="any")
def floor(binder: Binder, argument: Node) -> Expression:
    """The largest whole number that is no greater."""
    return by_types(
        binder, partial(_whole, binder, math.floor, double.floor), binder.expression(argument)
    )


@expression("FIX", takes="any")
def truncate(binder: Binder, argument: Node) -> Expression:
    """A number without its fraction."""
    return by_types(
        binder, partial(_whole, binder, math.trunc, double.truncate), _number(binder, argument)
    )


def _transcendental(keyword: str, in_single: Compute, in_double: Compute) -> None:
    """Register a function that works in single precision, unless /D was given."""

    @expression(keyword, takes=SINGLE, returns=SINGLE)
    def bind(binder: Binder, argument: Node) -> Expression:
        def in_own_type(number: Expression) -> Expression:
            if number.type is DOUBLE:
                return _apply(binder, in_double, number, DOUBLE)
            return _apply(binder, in_single, number, SINGLE)

        if binder.machine.settings.double_math:
            return by_types(binder, in_own_type, _number(binder, argument))
        return _apply(binder, in_single, binder.operand(argument, SINGLE), SINGLE)


_transcendental("SQR", functions.sqr, double_functions.sqr)
_transcendental("SIN", functions.sin, double_functions.sin)
_transcendental("COS", functions.cos, double_functions.cos)
_transcendental("TAN", functions.tan, double_functions.tan)
_transcendental("ATN", functions.atn, double_functions.atn)
_transcendental("EXP", functions.exp, double_functions.exp)
_transcendental("LOG", functions.log, double_functions.log)


@expression("RND", takes=SINGLE, returns=SINGLE, dummy=True)
def rnd(binder: Binder, argument: Node | None = None) -> Expression:
    """A random number below 1."""
    random = binder.machine.random
    if argument is None:
        return Expression(SINGLE, random.next)
    return _apply(binder, random.rnd, binder.operand(argument, SINGLE), SINGLE)


@command("randomize", ANY, waits=True, holds=(4,))
def randomize(machine: Machine, seed: Typed | None) -> None:
    """Seed RND."""
    if seed and seed.type is STRING:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    machine.random.randomize(seed or _ask_for_seed(machine))


def _ask_for_seed(machine: Machine) -> Typed:
    while True:
        machine.console.write(b"Random number seed (-32768 to 32767)? ")
        answer = machine.editor.read_answer()
        try:
            seed, end = read_number(answer)
        except SoftError as error:
            seed, end = machine.recover(error)
        if not answer[end:].strip():
            return Typed(INTEGER, convert.convert(seed, INTEGER))


def _number(binder: Binder, tree: Node) -> Expression:
    """An argument in its own numeric type; a string ends in Type mismatch."""
    bound = binder.expression(tree)
    return binder.operand(tree, SINGLE) if bound.type is STRING else bound


def _whole(
    binder: Binder, in_single: Compute, in_double: Compute, number: Expression
) -> Expression:
    if number.type in (INTEGER, STRING) or number.whole_up_to is not None:
        return number
    return _apply(binder, in_double if number.type is DOUBLE else in_single, number, number.type)


def _apply(binder: Binder, compute: Compute, argument: Expression, returns: Type) -> Expression:
    return Expression(returns, bind_call(compute, [argument], binder.machine.recover))
