"""What each rule of the grammar means. Importing `statements` fills these tables."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from basic.base.errors import Error
from basic.interpreter.runtime.binding.expression import Expression
from basic.interpreter.runtime.code import Statement, Step
from basic.language.syntax.nodes import Node


class Junk(Enum):
    """What a statement does about junk that follows it. The value is the error it gives first."""

    STUMBLES = "it acts, and then meets a Syntax error"
    UNSEEN = "it never looks that far"
    REFUSED = Error.SYNTAX
    ILLEGAL = Error.ILLEGAL_FUNCTION_CALL


class Facts(NamedTuple):
    """What others need to know of a statement or function. Its decorator gives what is unusual."""

    junk: Junk = Junk.STUMBLES
    brief: bool = False  # it never takes long, so the host needs no glance each time that it runs
    waits: bool = False  # for a person to type
    polls: bool = False  # the keyboard, the mouse or a port
    delegates: bool = False  # to a file, DOS or an expression elsewhere, which may wait or poll


# Keys are rule names, and keywords such as "LEFT$".
STATEMENTS: dict[str, Callable[..., Step]] = {}
EXPRESSIONS: dict[str, Callable[..., Expression]] = {}
FACTS: dict[str, Facts] = {}
USUAL = Facts()


def facts_of(node: Node) -> Facts:
    return FACTS.get(node.children[0] if node.rule == "builtin" else node.rule, USUAL)


def facts_in(statement: Statement) -> list[Facts]:
    """Its own, and those of all its operands."""
    tree = statement.parsed.tree if statement.span.lexemes else None
    return [facts_of(node) for node in tree.walk()] if tree else []


def may_wait(statement: Statement) -> bool:
    """Whether it could possibly wait for the keyboard or the mouse, or look at them."""
    return any(it.waits or it.polls or it.delegates for it in facts_in(statement))
