"""What each rule of the grammar means. Importing `statements` fills these tables."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from functools import lru_cache
from typing import Any, Literal

from basic.base.errors import Error
from basic.interpreter.runtime.binding.expression import Expression
from basic.interpreter.runtime.code import Statement, Step
from basic.language.syntax.nodes import Node
from basic.language.syntax.source import LINES_KEPT
from basic.language.values.types import INTEGER, Type


class Junk(Enum):
    """What a statement does about junk that follows it. The value is the error it gives first."""

    STUMBLES = "it acts, and then meets a Syntax error"
    UNSEEN = "it never looks that far"
    REFUSED = Error.SYNTAX
    ILLEGAL = Error.ILLEGAL_FUNCTION_CALL


class Facts:
    """What others ask about a statement or function. Its decorator says what is not as here."""

    # Running
    junk: Junk = Junk.STUMBLES
    brief: bool = False  # it never takes long, so the host needs no glance each time that it runs
    holds: tuple[int, ...] = ()  # bytes of stack during each operand; the last goes for the rest
    waits: bool = False  # for a person to type
    asks: bool = False  # for a line. If that is paused, running it again goes on with the line
    polls: bool = False  # the keyboard, the mouse or a port
    delegates: bool = False  # to a file, DOS or an expression elsewhere, which may wait or poll
    # Pace
    takes: Type | Literal["any", "printed"] = INTEGER  # what the original makes of each number
    returns: Type | None = None  # or else the type of its argument
    shows: Literal["text", "shape", "colours", "frame", "memory"] | None = None
    loops: bool = False  # it can be the end of a loop
    idle: bool = False  # it does no work, so a loop of such is a delay
    # The debugger
    remark: bool = False  # a step passes over it
    consumes: bool = False  # input, so that looking at its value would change the run
    # Analysis
    jumps: Literal["JUMP", "CALL", "TRAP", "MENTION"] | None = None  # to the lines that it names
    goes_on: Literal["always", "seldom", "if it fails", "never"] = "always"
    skips_rest: bool = False  # junk after it may never be read
    stores: slice = slice(0)  # into these children
    updates: bool = False  # it reads those too
    files: tuple[int, ...] = ()  # the children that name one
    dummy: bool = False  # its argument's value may not matter

    def __init__(self, facts: dict[str, Any]) -> None:
        self.__dict__ = facts

    @property
    def may_wait(self) -> bool:
        """Whether it could possibly wait for the keyboard or the mouse, or look at them."""
        return self.waits or self.polls or self.delegates


# Keys are rule names, and keywords such as "LEFT$".
STATEMENTS: dict[str, Callable[..., Step]] = {}
EXPRESSIONS: dict[str, Callable[..., Expression]] = {}
FACTS: dict[str, Facts] = {}
USUAL = Facts({})


def facts_of(node: Node | None) -> Facts:
    if node is None:
        return USUAL
    return FACTS.get(node.children[0] if node.rule == "builtin" else node.rule, USUAL)


def facts_in(statement: Statement) -> tuple[Facts, ...]:
    """Its own, and those of all its operands, each once."""
    tree = statement.parsed.tree if statement.span.lexemes else None
    return _facts_below(tree) if tree else ()


@lru_cache(LINES_KEPT)
def _facts_below(tree: Node) -> tuple[Facts, ...]:
    return tuple(dict.fromkeys(map(facts_of, tree.walk())))
