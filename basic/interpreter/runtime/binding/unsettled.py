"""Numbers whose type shows only when they are worked out: VAL's, and those made from it."""

from collections.abc import Callable

from basic.interpreter.memory.slots import ValueCell
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import ANY, Evaluate, Expression
from basic.language.values.convert import convert
from basic.language.values.types import DOUBLE, Type, Typed


def unsettled(typed: Evaluate) -> Expression:
    """Most users need not know: a double holds any number exactly."""
    return Expression(DOUBLE, lambda: convert(typed(), DOUBLE), typed=typed)


def by_types(binder: Binder, bind: Callable[..., Expression], *operands: Expression) -> Expression:
    """`bind(*operands)`. If one is unsettled, it is bound for each mix of types that turns up."""
    if not any(operand.typed for operand in operands):
        return bind(*operands)
    evaluators = [binder.coerce(operand, ANY).evaluate for operand in operands]
    variants: dict[tuple[Type, ...], tuple[list[ValueCell], Evaluate]] = {}

    def work_out() -> Typed:
        values = [evaluate() for evaluate in evaluators]
        if (types := tuple([value.type for value in values])) not in variants:
            cells = [ValueCell(type_) for type_ in types]
            variants[types] = cells, binder.coerce(bind(*map(_read, cells)), ANY).evaluate
        cells, evaluate = variants[types]
        for cell, (_, value) in zip(cells, values, strict=True):
            cell.value = value
        result: Typed = evaluate()
        return result

    return unsettled(work_out)


def _read(cell: ValueCell) -> Expression:
    return Expression(cell.type, lambda: cell.value, cell=cell)
