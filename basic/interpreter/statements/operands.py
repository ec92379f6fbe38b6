"""The leaves of an expression: constants, variables, array elements and calls."""

from basic.interpreter.runtime.binding import elements
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import (
    Expression,
    Failure,
    closed,
    constant,
    cut_short,
)
from basic.interpreter.runtime.binding.meanings import EXPRESSIONS
from basic.interpreter.runtime.binding.registry import expression
from basic.language.syntax.nodes import Node, Token
from basic.language.syntax.tokens import TOKENS
from basic.language.values.types import SINGLE, STRING

# The functions with tokens of this kind share one reader for their single argument.
_BRACKET_FIRST = {word for word, token in TOKENS.items() if token[0] in (0xFD, 0xFF)} - {
    "LEFT$",
    "RIGHT$",
    "MID$",
}


@expression("number")
def number(binder: Binder, token: Token) -> Expression:
    """A numeric constant."""
    return constant(*token.value)


@expression("string")
def string(binder: Binder, token: Token) -> Expression:
    """A string constant, which stays in the program's text."""
    line = binder.statement.line.number
    return constant(
        STRING, binder.machine.text.literal(line, (token.start_pos or 0) + 1, token.value)
    )


@expression("variable")
def variable(binder: Binder, name: str) -> Expression:
    """A variable's value."""
    cell = binder.cell(name)
    return Expression(cell.type, lambda: cell.value, cell=cell)


@expression("element")
def element(binder: Binder, name: str, *trees: Node) -> Expression:
    """An array element's value."""
    array, subscripts = binder.array(name), binder.subscripts(trees)
    return Expression(array.type, elements.bind_read(binder.machine.arrays, array, subscripts))


@expression("brackets", holds=(6,))
def brackets(binder: Binder, inner: Node) -> Expression:
    """An expression in brackets."""
    return closed(binder.expression(inner))


@expression("builtin")
def builtin(binder: Binder, keyword: str, *arguments: Node) -> Expression:
    """A call to one of BASIC's own functions."""
    if keyword in _BRACKET_FIRST and arguments and arguments[0].rule == "cut_short":
        return closed(binder.expression(arguments[0]))
    return EXPRESSIONS[keyword](binder, *arguments)


@expression("missing")
def missing(binder: Binder, token: Token) -> Expression:
    """The operand that a faulty statement lacks."""
    return Expression(SINGLE, Failure(token.value))


@expression("cut_short")
def last_operand(binder: Binder, before: Node, cut: Token) -> Expression:
    """An operand after which a faulty statement stops making sense."""
    bound = binder.expression(before)
    return bound if bound.cut else cut_short(bound, cut.value)
