"""Which statements can be left while they wait for a key, and go on just by being run again."""

from functools import lru_cache

from basic.interpreter.runtime.binding.meanings import facts_of
from basic.language.syntax.nodes import Let, Node, Number, String, Variable, Words
from basic.language.values.types import INTEGER

_EVALUATE_FIRST = ("let", "if", "while")


@lru_cache(1024)
def can_run_again(tree: Node) -> bool:
    """An INPUT keeps its place. `A$=INKEY$` and its like have done nothing yet when they wait."""
    nodes = list(tree.walk())
    waiting = [node for node in nodes if facts_of(node).may_wait]
    if len(waiting) != 1:
        return False
    if facts_of(tree).asks:
        return True
    before = nodes[: nodes.index(waiting[0])]
    if isinstance(tree, Let) and isinstance(tree.target, Variable):
        before.remove(tree.target)
    is_first = all(isinstance(node, Number | String | Words) for node in before)
    return tree.rule in _EVALUATE_FIRST and is_first and _takes_one_key(waiting[0])


def _takes_one_key(node: Node) -> bool:
    match node.children:
        case ["INKEY$"]:
            return True
        case ["INPUT$", Number(value=count)]:
            return count == (INTEGER, 1)
    return False
