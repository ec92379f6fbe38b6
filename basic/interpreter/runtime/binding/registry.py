"""The decorators that give each rule of the grammar its meaning. Each takes `Facts` by name."""

from collections.abc import Callable
from types import MethodType
from typing import Any, TypeVar

from basic.base.errors import Error
from basic.interpreter.runtime.binding import meanings, strings
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.calls import bind_call
from basic.interpreter.runtime.binding.expression import (
    ADDRESS,
    ANY,
    BYTE,
    POSITION,
    Expression,
    Judged,
    Kind,
    Step,
    within,
)
from basic.interpreter.runtime.binding.meanings import EXPRESSIONS, FACTS, STATEMENTS, Facts, Junk
from basic.language.syntax.nodes import is_missing, with_error
from basic.language.values.types import STRING, Type

__all__ = ["ADDRESS", "ANY", "BYTE", "POSITION", "Judged", "Junk", "within"]  # for the statements

BindStatement = TypeVar("BindStatement", bound=Callable[..., Step])
BindExpression = TypeVar("BindExpression", bound=Callable[..., Expression])
Plain = TypeVar("Plain", bound=Callable[..., Any])


def statement(rule: str, **facts: Any) -> Callable[[BindStatement], BindStatement]:
    """Register `bind(binder, *children)`, which returns the closure that runs the statement."""
    FACTS[rule] = Facts(facts) if facts else meanings.USUAL

    def register(bind: BindStatement) -> BindStatement:
        STATEMENTS[rule] = bind
        return bind

    return register


def expression(name: str, **facts: Any) -> Callable[[BindExpression], BindExpression]:
    """Register `bind(binder, *children)` for a rule, or for a function by its keyword.

    This is for those whose type depends on their arguments, or that have their own syntax.
    """
    FACTS[name] = Facts(facts) if facts else meanings.USUAL

    def register(bind: BindExpression) -> BindExpression:
        EXPRESSIONS[name] = bind
        return bind

    return register


def command(
    rule: str, *kinds: Kind, fault: Error | None = None, **facts: Any
) -> Callable[[Plain], Plain]:
    """Register a statement that needs only its arguments' values: `act(machine, *values)`.

    Arguments are evaluated from the left, and those left out are None. `fault` is the error
    for one that is missing or cut short, if that is not the usual.
    """

    def register(act: Plain) -> Plain:
        def bind(binder: Binder, *trees: Any) -> Step:
            machine, arguments = (
                binder.machine,
                binder.options(_faulting(binder, trees, fault), *kinds),
            )
            return lambda: act(machine, *[argument() for argument in arguments])

        bind.__doc__ = act.__doc__
        statement(rule, **facts)(bind)
        return act

    return register


def function(
    keyword: str,
    *kinds: Kind,
    returns: Type,
    of_machine: bool = False,
    cuts_string: bool = False,
    fault: Error | None = None,
    **facts: Any,
) -> Callable[[Plain], Plain]:
    """Register a function of fixed types. One `of_machine` gets that before its arguments.

    One that `cuts_string` makes its result while its first argument still takes up room.
    """

    def register(compute: Plain) -> Plain:
        def bind(binder: Binder, *trees: Any) -> Expression:
            pairs = zip(_faulting(binder, trees, fault), kinds, strict=False)
            arguments = [strings.holding(binder.enclosed(*next(pairs)))] if cuts_string else []
            arguments += [binder.operand(*pair) for pair in pairs]
            call = MethodType(compute, binder.machine) if of_machine else compute
            evaluate = bind_call(call, arguments, binder.machine.recover)
            if returns is STRING:
                return strings.made(binder.machine.heap, evaluate)
            return Expression(returns, evaluate)

        bind.__doc__ = compute.__doc__
        EXPRESSIONS[keyword], FACTS[keyword] = bind, Facts(facts | {"returns": returns})
        return compute

    return register


def _faulting(binder: Binder, trees: tuple[Any, ...], error: Error | None) -> tuple[Any, ...]:
    """An argument that is left out or cut short raises `error`. Junk in its place does not."""
    if not error:
        return trees
    is_junk = binder.misfit is not None and binder.misfit.value != ","
    return tuple(
        tree if is_junk and is_missing(tree) else with_error(tree, error) for tree in trees
    )
