"""The operators. Each picks its closure once, by the types of its operands."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from basic.base.errors import BasicError, Error
from basic.interpreter.runtime.binding import strings
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.calls import bind_call
from basic.interpreter.runtime.binding.coercion import size_of
from basic.interpreter.runtime.binding.expression import Evaluate, Expression, Failure, constant
from basic.interpreter.runtime.binding.registry import expression
from basic.interpreter.runtime.binding.unsettled import by_types
from basic.language.syntax.nodes import Node, Words
from basic.language.values import double, double_functions, functions, integer, single
from basic.language.values.types import DOUBLE, INTEGER, LONGEST_STRING, SINGLE, STRING, Type

Binary = Callable[[Any, Any], Any]

_MOST_WAITING_STRINGS = 10
_SINGLE = {"+": single.add, "-": single.subtract, "*": single.multiply, "/": single.divide}
_DOUBLE = {"+": double.add, "-": double.subtract, "*": double.multiply, "/": double.divide}
_WHOLE = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_LOGIC: dict[str, Binary] = {
    "AND": operator.and_,
    "OR": operator.or_,
    "XOR": operator.xor,
    "EQV": lambda a, b: ~(a ^ b),
    "IMP": lambda a, b: ~a | b,
}
# The signs of a relation may come in any order. Here they are sorted.
_RELATIONS: dict[str, Binary] = {
    "<": operator.lt,
    "=": operator.eq,
    ">": operator.gt,
    "<=": operator.le,
    "=>": operator.ge,
    "<>": operator.ne,
    "<=>": lambda a, b: True,
}


@expression("arithmetic")
def arithmetic(binder: Binder, first: Node, sign: str, second: Node) -> Expression:
    """+, -, * and /, and the joining of strings."""
    left = binder.expression(first)
    waits = left.type is STRING and first.rule not in ("variable", "element")
    binder.waiting_strings += waits
    right = binder.expression(second)
    binder.waiting_strings -= waits
    if binder.waiting_strings + waits >= _MOST_WAITING_STRINGS:
        return Expression(left.type, Failure(Error.STRING_FORMULA_TOO_COMPLEX))
    if left.type is right.type is STRING and sign == "+":
        joined = _call(binder, _join, strings.holding(left), strings.holding(right))
        return strings.made(binder.machine.heap, joined)
    if STRING in (left.type, right.type):
        return _mismatch(left, right)
    return by_types(binder, partial(_numbers, binder, sign), left, right)


def _numbers(binder: Binder, sign: str, left: Expression, right: Expression) -> Expression:
    if DOUBLE in (left.type, right.type):
        return _apply(binder, _DOUBLE[sign], left, right, DOUBLE)
    if (size := _whole_size(sign, left, right)) is not None:
        # A sum of integers may overflow into a single, but has nothing to round.
        may_fail = sign == "-" and (size_of(right) or 0) >= 32768
        compute = integer.subtract if may_fail else _WHOLE[sign]
        return Expression(SINGLE, _call(binder, compute, left, right), whole_up_to=size)
    return Expression(SINGLE, _call(binder, _SINGLE[sign], left, right))


@expression("whole_division", holds=(8,))
def whole_division(binder: Binder, first: Node, sign: str, second: Node) -> Expression:
    """Integer division and MOD."""
    left, right = binder.operand(first, INTEGER), binder.operand(second, INTEGER)
    compute = integer.modulo if sign == "MOD" else integer.divide
    evaluate = _call(binder, compute, left, right)
    if right.is_constant and right.whole_up_to:
        size = right.whole_up_to - 1 if sign == "MOD" else 32768 // right.whole_up_to
        return Expression(SINGLE, evaluate, whole_up_to=size)
    return Expression(SINGLE, evaluate)  # dividing by zero gives the largest single


@expression("raise_to", holds=(10,))
def raise_to(binder: Binder, first: Node, second: Node) -> Expression:
    """A power."""
    left, right = binder.expression(first), binder.expression(second)
    return by_types(binder, partial(_power, binder), left, right)


def _power(binder: Binder, left: Expression, right: Expression) -> Expression:
    if binder.machine.settings.double_math and DOUBLE in (left.type, right.type):
        return _apply(binder, double_functions.power, left, right, DOUBLE)
    return _apply(binder, functions.power, left, right, SINGLE)


@expression("negate", holds=(6,))
def negate(binder: Binder, tree: Node) -> Expression:
    """A minus sign."""
    return by_types(binder, _negated, binder.expression(tree))


def _negated(bound: Expression) -> Expression:
    if bound.type is STRING:  # the original lets this pass
        return bound
    if bound.is_constant and bound.cell and bound.cell.value not in (0, -32768):
        return constant(bound.type, -bound.cell.value)
    evaluate, size = bound.evaluate, size_of(bound)
    if size is not None:
        return Expression(SINGLE, lambda: -evaluate(), whole_up_to=size)
    flip = double.flip_zero if bound.type is DOUBLE else single.flip_zero
    if cell := bound.cell:
        return Expression(bound.type, lambda: -x if (x := cell.value) else flip(x))
    return Expression(bound.type, lambda: -x if (x := evaluate()) else flip(x))


@expression("compare")
def compare(binder: Binder, first: Node, relation: Words, second: Node) -> Expression:
    """A comparison, which gives -1 or 0."""
    left, right = binder.expression(first), binder.expression(second)
    holds = _RELATIONS.get("".join(sorted(relation.words)))
    if holds is None:
        return Expression(INTEGER, Failure(Error.SYNTAX, left.evaluate))
    if (left.type is STRING) != (right.type is STRING):
        return _mismatch(left, right)
    if left.fresh and right.fresh:
        return _truth(strings.bind_pair(binder.machine.heap, holds, left.fresh, right.evaluate))
    if DOUBLE in (left.type, right.type):
        left, right = binder.coerce(left, DOUBLE), binder.coerce(right, DOUBLE)
    return _truth(_call(binder, holds, left, right))


@expression("logic", holds=(8,))
def logic(binder: Binder, first: Node, word: str, second: Node) -> Expression:
    """AND, OR, XOR, EQV and IMP, bit by bit."""
    left, right = binder.operand(first, INTEGER), binder.operand(second, INTEGER)
    one, other = left.test, right.test
    # Both sides are always evaluated.
    if one and other and word == "AND":
        return _truth(lambda: one() & other())
    if one and other and word == "OR":
        return _truth(lambda: one() | other())
    return Expression(INTEGER, _call(binder, _LOGIC[word], left, right))


@expression("invert", holds=(6,))
def invert(binder: Binder, tree: Node) -> Expression:
    """NOT, bit by bit."""
    bound = binder.operand(tree, INTEGER)
    evaluate, test = bound.evaluate, bound.test
    return _truth(lambda: not test()) if test else Expression(INTEGER, lambda: ~evaluate())


def _join(first: bytes, second: bytes) -> bytes:
    if len(joined := first + second) > LONGEST_STRING:
        raise BasicError(Error.STRING_TOO_LONG)
    return joined


def _whole_size(sign: str, left: Expression, right: Expression) -> int | None:
    """How large the result can be, if it is sure to be a whole number that a single holds."""
    first, second = size_of(left), size_of(right)
    if first is None or second is None or sign == "/":
        return None
    size = first * second if sign == "*" else first + second
    return size if size <= 1 << 24 else None


def _apply(
    binder: Binder, compute: Binary, left: Expression, right: Expression, type_: Type
) -> Expression:
    left, right = binder.coerce(left, type_), binder.coerce(right, type_)
    return Expression(type_, _call(binder, compute, left, right))


def _call(binder: Binder, compute: Binary, left: Expression, right: Expression) -> Evaluate:
    return bind_call(compute, [left, right], binder.machine.recover)


def _truth(test: Evaluate) -> Expression:
    return Expression(INTEGER, lambda: -test(), whole_up_to=1, test=test)


def _mismatch(left: Expression, right: Expression) -> Expression:
    return Expression(SINGLE, Failure(Error.TYPE_MISMATCH, left.evaluate, right.evaluate))
