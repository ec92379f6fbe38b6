"""FOR...NEXT and WHILE...WEND. A loop finds its end in the text before it starts."""

from collections.abc import Callable
from math import inf
from typing import Any

from basic.base.errors import BasicError, Error, SoftError
from basic.interpreter.memory.slots import ValueCell
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Evaluate, Failure, Step
from basic.interpreter.runtime.binding.registry import Junk, statement
from basic.interpreter.runtime.code import Code, Statement
from basic.interpreter.runtime.machine import Machine
from basic.interpreter.runtime.stack import ForLoop, WhileLoop
from basic.language.syntax.nodes import Node
from basic.language.values import single
from basic.language.values.types import INTEGER, SINGLE


class FaultyNext(Exception):
    """Met by FOR on the way to its own NEXT."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement


@statement("for", brief=True, junk=Junk.REFUSED, holds=(8, 8, 10), takes="any", idle=True)
def for_(binder: Binder, name: str, first: Node, last: Node, stride: Node | None) -> Step:
    """Start a counting loop, or skip it if it has nothing to count."""
    machine, here, counter = binder.machine, binder.statement, binder.created_cell(name)
    start = binder.value(first, counter.type)
    if counter.type not in (INTEGER, SINGLE):
        return Failure(Error.TYPE_MISMATCH, start)
    end = binder.value(last, counter.type)
    step = (lambda: 1) if stride is None else binder.value(stride, counter.type)
    try:
        closer = find_closer(machine.code, here)
    except FaultyNext as fault:
        return _fail_in(fault.statement, Error.SYNTAX, start, end, step)
    if closer is None:
        return Failure(Error.FOR_WITHOUT_NEXT, start, end, step)
    if refusal := _refusal(binder, closer, counter):
        return _fail_in(closer, refusal, start, end, step)
    after, stack, is_empty = machine.code.after(closer), machine.stack, closer is here.next
    if _has_junk(closer):
        after = machine.code.junk_of(closer)

    def begin() -> Statement | None:
        value = start()
        stack.leave_loop(here)
        loop = ForLoop(here, closer, counter, end(), step())
        counter.value = value
        if not loop.step:  # it never ends
            loop.limit = inf
        if value > loop.limit if loop.step >= 0 else value < loop.limit:
            return _step_outer_loops(after) if after.span.joined else after
        stack.push(loop)
        if is_empty and loop.step:
            machine.host.delay_loop(int((loop.limit - value) / loop.step) + 1)
        return None

    return begin


def _step_outer_loops(statement: Statement) -> Statement:
    """A FOR that skips to the J of NEXT J,I does the I too, so RESUME goes back to the FOR."""
    try:
        while statement.span.joined:
            if body := statement.run():
                return body
            statement = statement.next
    except BasicError as error:
        error.line = statement.line.number
        raise
    return statement


@statement("next", brief=True, loops=True, idle=True)
def next_(binder: Binder, name: str | None) -> Step:
    """Step a loop's counter, and go round again unless it is past its limit."""
    machine, here, frames = binder.machine, binder.statement, binder.machine.stack.frames
    named = None if name is None else binder.cell(name)
    if refusal := _refusal(binder, here, named):
        return Failure(refusal)
    if name:
        binder.created_cell(name)

    def find_loop() -> ForLoop:
        loop: ForLoop | None = machine.stack.unwind_to_loop(
            lambda frame: isinstance(frame, ForLoop) and named in (None, frame.counter), here
        )
        if loop is None:
            raise BasicError(Error.NEXT_WITHOUT_FOR)
        return loop

    def go_round() -> Statement | None:
        loop = frames[-1]
        if loop.closer is not here:
            loop = find_loop()
        counter, step = loop.counter, loop.step
        value = counter.value + step
        if type(value) is not int or not -32768 <= value <= 32767:
            value = _advance(machine, counter, step)
        counter.value = value
        if value <= loop.limit if step >= 0 else value >= loop.limit:
            return loop.body  # type: ignore[no-any-return]
        frames.pop()
        return None

    # Since its FOR, a DEFINT or the like may have made the name mean another variable.
    if named and any(frame.closer is here and frame.counter is not named for frame in frames):
        return lambda: go_round() if find_loop() else None
    return go_round


def _advance(machine: Machine, counter: ValueCell, step: float) -> Any:
    """The counter's next value, when that is no small whole number."""
    if counter.type is INTEGER:
        raise BasicError(Error.OVERFLOW)
    try:
        return single.add(counter.value, step)
    except SoftError as error:
        return machine.recover(error)


@statement("while", brief=True, holds=(8,), takes="any", skips_rest=True)
def while_(binder: Binder, condition: Node) -> Step:
    """Start a loop, or skip it if its condition is false."""
    stack, code, here = binder.machine.stack, binder.machine.code, binder.statement
    closer = find_closer(code, here)
    if closer is None:
        return Failure(Error.WHILE_WITHOUT_WEND)
    test = binder.condition(condition)
    loop, after = WhileLoop(here, closer), code.after(closer)
    # Junk is met by whoever goes on from it: WEND after the WHILE, and WHILE after the WEND.
    if binder.has_junk:
        loop.body = code.junk_of(here)
    if closer.span.lexemes[1:]:
        after = code.junk_of(closer)

    def begin() -> Statement | None:
        stack.leave_loop(here)
        if test():
            stack.push(loop)
            return None
        return after

    return begin


@statement("wend", brief=True, junk=Junk.REFUSED, delegates=True, loops=True, idle=True)
def wend(binder: Binder) -> Step:
    """Go round again if the WHILE's condition still holds."""
    stack, here, frames = binder.machine.stack, binder.statement, binder.machine.stack.frames
    test: Evaluate | None = None

    def go_round() -> Statement | None:
        nonlocal test
        loop = frames[-1]
        if loop.closer is not here:
            loop = stack.unwind_to_loop(lambda frame: frame.closer is here, here)
            if loop is None:
                raise BasicError(Error.WEND_WITHOUT_WHILE)
        try:
            if test is None:  # the WHILE's condition, under the types now in force
                test = Binder(binder.machine, loop.opener).condition(
                    *loop.opener.parsed.tree.children
                )
            if test():
                return loop.body  # type: ignore[no-any-return]
        except BasicError as error:
            error.line = loop.opener.line.number
            raise
        frames.pop()
        return None

    return go_round


def find_closer(code: Code, opener: Statement) -> Statement | None:
    """A FOR's own NEXT, or a WHILE's WEND. Raises FaultyNext."""
    opening, depth = opener.span.keyword, 1
    closing = "NEXT" if opening == "FOR" else "WEND"
    for later in code.following(opener):
        keyword = later.span.keyword
        if keyword in (opening, closing) and _follows_goto(later):
            continue
        depth += (keyword == opening) - (keyword == closing)
        if not depth:
            return later
        if keyword == closing == "NEXT" and _has_junk(later):
            raise FaultyNext(later)
    return None


def _has_junk(next_: Statement) -> bool:
    """To the original, the subscript of NEXT A(1) is part of the name."""
    lexemes = next_.span.lexemes
    return (
        len(lexemes) > 1
        and bool(next_.parsed.fault)
        and not any(lexeme.value in ("(", "[") for lexeme in lexemes[2:3])
    )


def _follows_goto(statement: Statement) -> bool:
    """IF takes GOTO for THEN, but the search for a loop's end does not."""
    before = statement.line.statements[statement.index - 1]
    if not statement.span.joined:
        return False
    if before.span.keyword == "NEXT":
        return _follows_goto(before)
    return bool(before.span.lexemes[-1].value == "GOTO")


def _refusal(binder: Binder, closer: Statement, counter: ValueCell | None) -> Error | None:
    """Why a NEXT cannot step `counter`, if it cannot."""
    match closer.span.lexemes:
        case [keyword]:  # nothing after the comma of NEXT J, will do for FOR, but not when run
            is_its_own = counter is not None or closer.line.tokens[keyword.start] != ord(",")
        case [_, name, *rest] if name.kind == "NAME":
            is_element = bool(rest) and rest[0].value in ("(", "[")
            is_its_own = not is_element and binder.cell(name.value) is counter
        case _:
            return Error.SYNTAX
    return None if is_its_own else Error.NEXT_WITHOUT_FOR


def _fail_in(where: Statement, code: Error, *first: Callable[[], Any]) -> Step:
    fault = where.parsed.fault
    return Failure(code, *first, line=where.line.number, offset=fault.offset if fault else 0)
