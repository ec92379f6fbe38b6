"""Lists what the original does for a statement, as far as its text and the variables tell."""

from collections import Counter
from contextlib import suppress
from itertools import takewhile

from basic.interpreter.runtime.binding.meanings import facts_of
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.machine import Machine
from basic.interpreter.runtime.stack import WhileLoop
from basic.interpreter.statements.loops import FaultyNext, find_closer
from basic.language.syntax.nodes import Definition, Element, Let, Node, Number, Variable
from basic.language.values.types import Type

# Types are written as their suffixes here, as they are in the items' names.
_NUMBERS = "%!#"
_MOST_NODES = 400  # functions may call one another without end


def itemise(machine: Machine, statement: Statement) -> Counter[str]:
    """How many there are of each item in prices.json. Call it just before the statement runs."""
    bill = _Bill(machine)
    bill.add_text(statement)
    if tree := statement.parsed.tree:
        bill.add_statement(tree)
    opener = machine.stack.frames[-1]
    is_wend = statement.span.keyword == "WEND" and isinstance(opener, WhileLoop)
    if is_wend and (test := opener.opener.parsed.tree):
        bill.add_operands(test)
    if statement.span.keyword in ("FOR", "WHILE"):  # each time, the original looks for its end
        with suppress(FaultyNext):
            end = find_closer(machine.code, statement)
            body = takewhile(lambda it: it is not end, machine.code.following(statement))
            bill.items["byte searched"] += sum(_length(it) + 1 for it in body)
    return bill.items


def _length(statement: Statement) -> int:
    lexemes = statement.span.lexemes
    return statement.span.end - lexemes[0].start if lexemes else 0


class _Bill:
    def __init__(self, machine: Machine) -> None:
        self.items: Counter[str] = Counter()
        self._machine, self._nodes = machine, 0

    def add_text(self, statement: Statement) -> None:
        span, items = statement.span, self.items
        start = statement.line.statements[statement.index - 1].span.end if statement.index else 0
        if span.keyword in ("REM", "'", "DATA"):
            items["byte of remark"] += _length(statement)
        elif span.keyword == "ELSE":
            items["byte of remark"] += len(statement.line.tokens) - span.end
        used = sum(each.end - each.start for each in span.lexemes)
        has_colon = bool(statement.index) and not span.joined
        items["blank"] += max(0, span.end - start - used - has_colon)
        items["start of line"] += not statement.index

    def add_statement(self, tree: Node) -> None:
        rule = tree.rule
        if isinstance(tree, Let):
            target = self._add(tree.target)
            self._convert(self._add(tree.source), target)
            self.items["let $" if target == "$" else "let"] += 1
        elif rule == "next":
            name = tree.children[0]
            self.items["next %" if name and self._add_name(name) == "%" else "next"] += 1
        else:
            self.items[rule] += len(tree.children) if rule == "read" else 1
            if rule != "def_fn":
                self.add_operands(tree)

    def add_operands(self, tree: Node) -> list[str]:
        """Gives their types."""
        takes = facts_of(tree).takes
        kinds = [self._add(child) for child in tree.children if isinstance(child, Node)]
        for kind in filter(None, kinds):
            if takes == "printed":
                self._count("using" if tree.rule == "using" else "print", kind)
            elif isinstance(takes, Type):
                self._convert(kind, takes.value)
        return kinds

    def _add(self, node: Node) -> str:
        """Gives the node's type, or nothing if it is no expression."""
        self._nodes += 1
        if self._nodes > _MOST_NODES:
            return ""
        operands = [child for child in node.children if isinstance(child, Node)]
        match node.rule:
            case "variable" if isinstance(node, Variable):
                return self._add_name(node.name)
            case "element" if isinstance(node, Element):
                return self._add_element(node)
            case "number" if isinstance(node, Number):
                return self._count("constant", node.value.type.value)
            case "string":
                return self._count("constant", "$")
            case "brackets" | "negate" | "invert":
                self.items[node.rule] += 1
                return self._add(operands[0])
            case "arithmetic" | "compare" | "raise_to" | "logic" | "whole_division":
                return self._add_operator(node, operands[0], operands[-1])
            case "builtin":
                return self._add_builtin(node)
            case "user_function":
                return self._add_user_function(node.children[0], operands)
            case "point" | "tab" | "spc" | "using":
                self.items[node.rule] += 1
        self.add_operands(node)
        return ""

    def _count(self, what: str, kind: str) -> str:
        self.items[f"{what} {kind}"] += 1
        return kind

    def _convert(self, kind: str, wanted: str) -> None:
        if kind != wanted and {kind, wanted} <= set(_NUMBERS):
            self.items[f"{kind} to {wanted}"] += 1

    def _add_name(self, name: str, is_array: bool = False) -> str:
        """The original goes through its variables in the order in which they were made."""
        full, space = self._machine.full_name(name), self._machine.space
        names = [each.name for each in (space.arrays if is_array else space.cells)]
        self.items["variable passed"] += names.index(full) if full in names else len(names)
        self.items["letter"] += len(full) - 2
        self.items["element" if is_array else "variable"] += 1
        return full[-1]

    def _add_element(self, node: Element) -> str:
        for subscript in node.subscripts:
            self._convert(self._add(subscript), "%")
        self.items["further subscript"] += len(node.subscripts) - 1
        return self._add_name(node.name, is_array=True)

    def _add_operator(self, node: Node, left: Node, right: Node) -> str:
        kinds = self._add(left) or "!", self._add(right) or "!"
        common = max(kinds, key=(_NUMBERS + "$").index)
        if node.rule in ("logic", "whole_division"):
            name, common = node.rule, "%"
        elif node.rule == "raise_to":
            is_square = isinstance(right, Number) and kinds[1] == "%"
            name, common = "whole power" if is_square else "power", "!"
        else:
            name = "compare" if node.rule == "compare" else str(node.children[1]).replace("-", "+")
            common = "!" if (name, common) == ("/", "%") else common
        for kind in kinds:
            self._convert(kind, common)
        self._count(name, common)
        return "%" if name == "compare" else common

    def _add_builtin(self, node: Node) -> str:
        name, kinds, returns = (
            str(node.children[0]),
            self.add_operands(node),
            facts_of(node).returns,
        )
        self.items[name] += 1
        if name == "RND" and kinds:
            self.items["argument of RND"] += 1
        return returns.value if returns else kinds[0] if kinds else "!"

    def _add_user_function(self, name: str, arguments: list[Node]) -> str:
        for argument in arguments:
            self._count("argument", "$" if self._add(argument) == "$" else "!")
        self.items["user_function"] += 1
        full = self._machine.full_name(name)
        definition = self._machine.functions.get(full)
        if definition and isinstance(tree := definition.parsed.tree, Definition):
            self._add(tree.body)
        return full[-1]
