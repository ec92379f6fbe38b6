"""Closures that give the strings within an expression their room in the heap.

The original makes every result there, and takes the room back only from the newest string, once
it has been used. So PRINT A$+B$ leaves nothing behind, while LEFT$(A$+B$,1) leaves A$+B$ as
garbage, because the result was made below it. FRE and every string's address follow from it.

An expression's `evaluate` gives the room back at once. Its `fresh` is for those who hold on.
"""

from collections.abc import Callable
from typing import Any

from basic.interpreter.memory.heap import Heap, Kept
from basic.interpreter.runtime.binding.expression import Evaluate, Expression
from basic.language.values.types import STRING


def holding(operand: Expression) -> Expression:
    """For an operand that a new string is made from, and so has to outlast its making."""
    return Expression(STRING, operand.fresh) if operand.fresh else operand


def made(heap: Heap, compute: Evaluate) -> Expression:
    """A new string, which `compute` may work out from operands that it is `holding`."""
    space, floors, memory = heap.space, heap.floors, heap.memory

    def fresh() -> bytes:
        held = heap.held
        text: bytes = compute()
        if (size := len(text)) > heap.floor - space.arrays_end:
            heap.make_room(size)
        if size:
            heap.held = held = held + size
            end = heap.floor + 1
            heap.floor = floors[held] = end - 1 - size
            memory[end - size : end] = text
        else:
            heap.release(held)
        return text

    def fleeting() -> bytes:
        held = heap.held
        text: bytes = compute()
        if (size := len(text)) > heap.floor - space.arrays_end:
            heap.make_room(size)
        if size:
            end = heap.floor + 1
            memory[end - size : end] = text
            heap.held = held
        else:
            heap.release(held)
        return text

    return Expression(STRING, fleeting, fresh)


def passed_on(heap: Heap, fresh: Evaluate) -> Expression:
    """A string that has its room by the time that `fresh` returns it."""

    def fleeting() -> Any:
        held = heap.held
        text = fresh()
        heap.floor += heap.held - held
        heap.held = held
        return text

    return Expression(STRING, fleeting, fresh)


def bind_pair(
    heap: Heap, compute: Callable[..., Any], fresh: Evaluate, second: Evaluate
) -> Evaluate:
    """For two new strings that are only looked at. The first waits while the second is made."""

    def call() -> Any:
        held = heap.held
        one, floor = fresh(), heap.floor
        other = second()
        if heap.floor == floor or heap.is_packed:
            heap.floor += heap.held - held
        heap.held = held
        return compute(one, other)

    return call


def bind_kept(heap: Heap, source: Expression) -> Callable[[], Kept]:
    """A closure for what a variable gets when `source` is assigned to it."""
    keep = heap.adopt if source.fresh else heap.keep
    evaluate = source.fresh or source.evaluate
    return lambda: keep(evaluate())
