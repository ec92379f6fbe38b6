"""What binding gives: closures, with what is known about them beforehand."""

from collections.abc import Callable
from enum import Enum
from typing import Any, NamedTuple, NoReturn

from basic.base.errors import BasicError, in_range
from basic.interpreter.memory.slots import Slot, ValueCell
from basic.interpreter.runtime.code import Step as Step
from basic.language.values.types import INTEGER, Type

Evaluate = Callable[[], Any]


class Coercion(Enum):
    """What an argument can be asked for as, besides the four types."""

    BYTE = "an integer from 0 to 255"
    POSITION = "an integer from 1 to 255"
    ADDRESS = "a number from -32768 to 65535, as 0 to 65535"
    ANY = "any value, as a Typed"


BYTE, ADDRESS, ANY = Coercion.BYTE, Coercion.ADDRESS, Coercion.ANY
POSITION = Coercion.POSITION


class Judged(NamedTuple):
    """An argument that is checked, or looked up, as soon as it has been read and before the next.

    `judge` gets the machine and the value, and gives what the statement is to have.
    """

    kind: Type | Coercion
    judge: Callable[[Any, Any], Any]


Kind = Type | Coercion | Judged


def within(low: int, high: int, kind: Type | Coercion = BYTE) -> Judged:
    return Judged(kind, lambda machine, value: in_range(value, low, high))


class Expression(NamedTuple):
    """A bound expression. The last four fields only let its user pick a faster closure."""

    type: Type
    evaluate: Evaluate
    # For a string that is made anew: evaluates it and leaves it in the heap (see strings.py).
    fresh: Evaluate | None = None
    # For a number whose type shows only as it is worked out: gives a Typed. `evaluate` widens it.
    typed: Evaluate | None = None
    # For the operand at which a faulty statement stops making sense (see `cut_short`).
    cut: "Cut | None" = None
    # Where the value lies ready, if this is a variable or a constant.
    cell: ValueCell | None = None
    # For an integer, or a single that is always a Python int (a sum of integers): its largest size.
    whole_up_to: int | None = None
    # For a truth value, which is -1 or 0: a closure that gives True or False in its place.
    test: Evaluate | None = None
    is_constant: bool = False


class Cut(NamedTuple):
    operand: Expression
    error: int


class Place(NamedTuple):
    """A variable or array element that a statement stores into."""

    type: Type
    locate: Callable[[], Slot]
    assign: Callable[[Any], None]


def constant(type_: Type, value: Any) -> Expression:
    size = abs(value) if type_ is INTEGER else None
    return Expression(
        type_, lambda: value, cell=ValueCell(type_, value), whole_up_to=size, is_constant=True
    )


class Failure:
    """A closure that evaluates `first` and then raises: errors belong to running, not binding.

    It is a class so that the checker can tell it from the closures that may succeed.
    """

    def __init__(
        self, code: int, *first: Evaluate, line: int | None = None, offset: int = 0
    ) -> None:
        self.code, self.first, self.line, self.offset = code, first, line, offset

    def __call__(self) -> NoReturn:
        for evaluate in self.first:
            evaluate()
        raise BasicError(self.code, self.line, offset=self.offset)


def cut_short(operand: Expression, error: int) -> Expression:
    """The last operand before a fault. The original judges it before it notices the fault.

    So POKE "x" is a Type mismatch, though a comma is missing too. Whoever asks for this operand
    as some kind gets another that is cut short, with the conversion and its checks inside.
    """
    return Expression(operand.type, Failure(error, operand.evaluate), cut=Cut(operand, error))


def closed(inner: Expression) -> Expression:
    """For an operand whose closing bracket is looked for before anything is asked of it."""
    return Expression(inner.type, inner.evaluate) if inner.cut else inner
