"""Tells from its text whether a loop is there only to let time pass."""

from enum import Enum

from basic.interpreter.runtime.binding.meanings import facts_of
from basic.interpreter.runtime.code import Code, Statement
from basic.language.syntax.nodes import Arithmetic, Let, Node, Number, Variable

_LONGEST_LOOP = 12  # statements
_PLAIN = {"variable", "number", "negate", "brackets", "compare", "relation", "logic"}


class Delay(Enum):
    COUNTED = "it counts, and does nothing that the next round builds on"
    TIMED = "it also watches the clock"


def kind_of_loop(code: Code, first: Statement, last: Statement) -> Delay | None:
    """`last` has jumped to `first`. None if that closes no loop, or one that does real work."""
    body = [first]
    while body[-1] is not last:
        if len(body) == _LONGEST_LOOP or body[-1].is_end:
            return None
        body.append(code.after(body[-1]))
    if last.span.keyword == "WEND":
        body += _opening_while(code, first)
    trees = [each.parsed.tree for each in body if each.span.lexemes]
    if None in trees:
        return None
    working = [tree for tree in trees if tree and not facts_of(tree).idle]
    read = {name for tree in working for name in _names(_operand(tree))}
    if not all(_leads_nowhere(tree, read) for tree in working):
        return None
    return Delay.TIMED if any(map(_reads_clock, working)) else Delay.COUNTED


def _opening_while(code: Code, first: Statement) -> list[Statement]:
    """WEND goes back to the statement after it."""
    if first.index:
        return [first.line.statements[first.index - 1]]
    earlier = [number for number in code.program.numbers() if number < (first.line.number or 0)]
    return code.at(earlier[-1]).line.statements[-1:] if earlier else []


def _operand(tree: Node) -> Node:
    return tree.source if isinstance(tree, Let) else tree


def _leads_nowhere(tree: Node, read: set[str]) -> bool:
    if tree.rule in ("if", "while"):
        test = tree.children[0]
        return _reads_clock(test) or all(node.rule in _PLAIN for node in test.walk())
    if not (isinstance(tree, Let) and isinstance(tree.target, Variable)):
        return False
    return tree.target.name not in read or _counts(tree) or _reads_clock(tree.source)


def _counts(let: Let) -> bool:
    """As D=D+1 does."""
    source = let.source
    return (
        isinstance(source, Arithmetic)
        and source.children[1] in ("+", "-")
        and isinstance(source.left, Variable)
        and source.left.name in _names(let.target)
        and isinstance(source.right, Number)
    )


def _reads_clock(tree: Node) -> bool:
    builtins = (node.children[0] for node in tree.walk() if node.rule == "builtin")
    return any(name in ("TIMER", "TIME$") for name in builtins)


def _names(tree: Node) -> set[str]:
    return {str(node.name) for node in tree.walk() if isinstance(node, Variable)}
