"""The nodes of a statement's tree.

The binder hands a node's `children` to the function registered for its `rule`, whose parameters
name them. The nodes below are also looked into by others, and so have names for their parts.
"""

from collections.abc import Iterator
from sys import intern
from typing import Any

from lark import Token

from basic.language.values.types import Typed

__all__ = ["Node", "Token"]


class Node:
    """A child is a Node, a Token, or None for a part that was left out."""

    def __init__(self, rule: str, children: list[Any]) -> None:
        self.rule, self.children = rule, children

    def walk(self) -> Iterator["Node"]:
        """Every node, each after its children: the order in which they are worked out."""
        waiting, found = [self], []
        while waiting:
            found.append(node := waiting.pop())
            waiting += [child for child in node.children if isinstance(child, Node)]
        return reversed(found)

    @property
    def offset(self) -> int | None:
        """Where in its line's tokens it is: at its operator or name, or its first operand."""
        for child in self.children:
            if isinstance(child, Token) and child.start_pos is not None:
                return child.start_pos
        nodes = [child for child in self.children if isinstance(child, Node)]
        return nodes[self.rule == "compare"].offset if nodes else None

    def __repr__(self) -> str:
        return f"{self.rule}({', '.join(map(repr, self.children))})"


def _child(index: int) -> Any:
    return property(lambda node: node.children[index])


def _value(index: int) -> Any:
    """What the scanner made of a token."""
    return property(lambda node: node.children[index].value)


def _has(index: int) -> Any:
    return property(lambda node: node.children[index] is not None)


def _children(start: int = 0, stop: int | None = None) -> Any:
    return property(lambda node: node.children[start:stop])


# Places


class Variable(Node):
    name: str = _child(0)


class Element(Node):
    name: str = _child(0)
    subscripts: list[Node] = _children(1)


class Missing(Node):
    """Stands where a faulty statement has no place or operand."""

    error: int = _value(0)


Target = Variable | Element | Missing


# Expressions


class Number(Node):
    value: Typed = _value(0)


class String(Node):
    text: bytes = _value(0)


class Brackets(Node):
    inner: Node = _child(0)


class Arithmetic(Node):
    left: Node = _child(0)
    right: Node = _child(2)


# Parts of statements


class Let(Node):
    target: Target = _child(0)
    source: Node = _child(1)


class Parameters(Node):
    @property
    def names(self) -> list[str]:
        return [str(name) for name in self.children if getattr(name, "type", "") == "NAME"]


class Definition(Node):
    parameters: Parameters | None = _child(1)
    body: Node = _child(2)


class Point(Node):
    is_step: bool = _has(0)
    x: Node = _child(1)
    y: Node = _child(2)


class Prompt(Node):
    text: bytes = _value(0)
    separator: str = _child(1)


class Move(Node):
    """TAB or SPC."""

    count: Node = _child(0)


class Using(Node):
    template: Node = _child(0)
    values: list[Node] = _children(1, -1)
    keeps_line_open: bool = _has(-1)


class FieldPart(Node):
    width: Node = _child(0)
    target: Target = _child(1)


class Range(Node):
    """Of lines, records or letters. One alone is both ends."""

    first: Any = _child(0)
    last: Any = _child(-1)


class Words(Node):
    """Nothing but words or signs: B F, READ WRITE or < =."""

    words: list[str] = _children()


_CLASSES: dict[str, type[Node]] = {
    "variable": Variable,
    "element": Element,
    "missing": Missing,
    "number": Number,
    "string": String,
    "brackets": Brackets,
    "arithmetic": Arithmetic,
    "let": Let,
    "def_fn": Definition,
    "parameters": Parameters,
    "point": Point,
    "prompt": Prompt,
    "using": Using,
    "field_part": FieldPart,
    **dict.fromkeys(("tab", "spc"), Move),
    **dict.fromkeys(("lines", "one_line", "records", "record_range", "letters"), Range),
    **dict.fromkeys(("box", "access", "relation"), Words),
}


def make_node(rule: str, children: list[Any]) -> Node:
    """Lark calls this for each rule that it completes."""
    name = intern(str(rule))  # Lark's own kind of string is slow to compare and to look up
    return _CLASSES.get(name, Node)(name, children)


def is_missing(operand: Node | None) -> bool:
    while operand and operand.rule == "cut_short":
        operand = operand.children[0]
    return isinstance(operand, Missing)


def with_error(operand: Node | None, error: int) -> Node | None:
    """The same operand, but that if a fault comes at it, that raises `error`."""
    if operand is None or operand.rule not in ("missing", "cut_short"):
        return operand
    *before, fault = operand.children
    inner = [with_error(each, error) for each in before]
    return make_node(operand.rule, [*inner, fault.update(value=error)])
