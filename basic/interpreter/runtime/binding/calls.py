"""Closures that call a Python function on bound operands.

Every operator and function runs through these. A variable or constant is read straight from its
cell, which saves a call on most operands; that is the only reason there is more than one shape.
"""

from collections.abc import Callable, Sequence
from typing import Any

from basic.base.errors import SoftError
from basic.interpreter.runtime.binding.expression import Evaluate, Expression

Recover = Callable[[SoftError], Any]


def bind_call(
    compute: Callable[..., Any], operands: Sequence[Expression], recover: Recover
) -> Evaluate:
    """A closure for `compute(*operands)`; `recover` gives the result after a soft error."""
    if len(operands) == 1:
        return _unary(compute, operands[0], recover)
    if len(operands) == 2:
        return _binary(compute, operands[0], operands[1], recover)
    if not operands:
        return compute
    evaluators = [operand.evaluate for operand in operands]

    def call() -> Any:
        try:
            return compute(*[evaluate() for evaluate in evaluators])
        except SoftError as error:
            return recover(error)

    return call


def _unary(compute: Callable[[Any], Any], operand: Expression, recover: Recover) -> Evaluate:
    evaluate = operand.evaluate
    cell: Any = operand.cell

    def of_cell() -> Any:
        try:
            return compute(cell.value)
        except SoftError as error:
            return recover(error)

    def of_closure() -> Any:
        try:
            return compute(evaluate())
        except SoftError as error:
            return recover(error)

    return of_cell if cell else of_closure


def _binary(
    compute: Callable[[Any, Any], Any], left: Expression, right: Expression, recover: Recover
) -> Evaluate:
    first, second = left.evaluate, right.evaluate
    first_cell: Any = left.cell
    second_cell: Any = right.cell

    def cell_cell() -> Any:
        try:
            return compute(first_cell.value, second_cell.value)
        except SoftError as error:
            return recover(error)

    def cell_closure() -> Any:
        try:
            return compute(first_cell.value, second())
        except SoftError as error:
            return recover(error)

    def closure_cell() -> Any:
        try:
            return compute(first(), second_cell.value)
        except SoftError as error:
            return recover(error)

    def closure_closure() -> Any:
        try:
            return compute(first(), second())
        except SoftError as error:
            return recover(error)

    if first_cell:
        return cell_cell if second_cell else cell_closure
    return closure_cell if second_cell else closure_closure
