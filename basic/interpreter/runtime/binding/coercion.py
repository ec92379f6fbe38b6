"""Turns a bound expression into the type, or the kind of argument, that its user asks for."""

from contextlib import suppress

from basic.base.errors import BasicError, Error
from basic.interpreter.runtime.binding.calls import Recover, bind_call
from basic.interpreter.runtime.binding.expression import (
    ADDRESS,
    ANY,
    BYTE,
    POSITION,
    Coercion,
    Expression,
    constant,
)
from basic.language.values import convert, double, integer
from basic.language.values.types import DOUBLE, INTEGER, SINGLE, Type, Typed


def coerce(bound: Expression, kind: Type | Coercion, recover: Recover) -> Expression:
    if kind is bound.type:
        return bound
    if kind is ANY:
        return _typed(bound)
    if kind in (BYTE, POSITION):
        is_plain = bound.type in (INTEGER, SINGLE)
        number = bound if is_plain else coerce(bound, INTEGER, recover)
        return _convert(number, _to_byte if kind is BYTE else _to_position, INTEGER, recover)
    if kind is ADDRESS:
        return _convert(coerce(bound, SINGLE, recover), integer.to_address, INTEGER, recover)
    assert isinstance(kind, Type)
    if kind is SINGLE and bound.type is INTEGER:
        return bound._replace(type=SINGLE, whole_up_to=size_of(bound))
    if kind is INTEGER and bound.whole_up_to is not None and bound.whole_up_to < 32768:
        return bound._replace(type=INTEGER)
    if kind is DOUBLE and size_of(bound) is not None and not bound.is_constant:
        return _whole_as_double(bound)
    return _convert(bound, convert.converter(bound.type, kind), kind, recover)


def size_of(bound: Expression) -> int | None:
    """How large an expression can be, if it is sure to be a Python int."""
    if bound.type is INTEGER and bound.whole_up_to is None:
        return 32768
    return bound.whole_up_to


def _convert(
    bound: Expression, change: convert.Converter | None, type_: Type, recover: Recover
) -> Expression:
    assert change
    if bound.is_constant and bound.cell:
        with suppress(BasicError):  # which is for when it is evaluated
            return constant(type_, change(bound.cell.value))
    return Expression(type_, bind_call(change, [bound], recover))


def _whole_as_double(bound: Expression) -> Expression:
    cell, evaluate, point = bound.cell, bound.evaluate, double.POINT
    if cell:
        return Expression(DOUBLE, lambda: cell.value << point)
    return Expression(DOUBLE, lambda: evaluate() << point)


def _to_byte(number: float) -> int:
    if type(number) is int and 0 <= number <= 255:
        return number
    if 0 <= number < 255.5:
        return int(number + 0.5)
    if integer.from_single(number):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    return 0


def _to_position(number: float) -> int:
    if 0.5 <= number < 255.5:
        return number if type(number) is int else int(number + 0.5)
    integer.from_single(number)  # Overflow comes first
    raise BasicError(Error.ILLEGAL_FUNCTION_CALL)


def _typed(bound: Expression) -> Expression:
    if bound.typed:
        return Expression(bound.type, bound.typed)
    type_, evaluate = bound.type, bound.evaluate

    def whole() -> Typed:
        value = evaluate()
        return Typed(INTEGER if -32768 <= value <= 32767 else SINGLE, value)

    is_whole = bound.whole_up_to is not None
    return Expression(type_, whole if is_whole else lambda: Typed(type_, evaluate()))
