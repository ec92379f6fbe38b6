"""Trapping errors and events."""

from typing import Any, NoReturn

from basic.base.errors import BasicError, Error, in_range
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Failure, Judged, Step
from basic.interpreter.runtime.binding.registry import BYTE, Junk, command, function, statement
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.events import LAST_KEY, Trap
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import Node, Token
from basic.language.values.types import INTEGER, SINGLE

LONGEST_PERIOD = 86400
MOST_NOTES = 32
_AMOUNTS = {"TIMER": LONGEST_PERIOD, "PLAY": MOST_NOTES}


@statement("on_error", jumps="TRAP")
def on_error(binder: Binder, line: Token | None) -> Step:
    """Name the line that errors go to. Line 0 stops trapping them."""
    machine, errors = binder.machine, binder.machine.errors

    def set_handler() -> None:
        errors.handler = _handler(machine, line)
        if errors.handler is None and errors.failed and errors.error:
            error = errors.error  # the handler gives up
            raise BasicError(error.code, errors.line, offset=error.offset, hint=error.hint)

    return set_handler


@statement("resume", junk=Junk.UNSEEN, jumps="JUMP", goes_on="never")
def resume(binder: Binder, where: Token | None) -> Step:
    """Leave an error handler."""
    errors, code = binder.machine.errors, binder.machine.code
    has_junk = binder.statement.parsed.fault is not None

    def go_on() -> Statement:
        if errors.failed is None:
            errors.handler = None
            raise BasicError(Error.RESUME_WITHOUT_ERROR)
        errors.code = 0
        if has_junk:
            raise BasicError(Error.SYNTAX)
        if where == "NEXT":
            target = _after_failed(binder.machine, errors.failed)
        elif where and where.value:
            target = code.at(where.value)
        else:
            target = code.junk_of(errors.failed) if errors.junk else errors.failed.origin
        errors.resume_at(target)
        binder.machine.attention()  # events have been kept waiting
        return target

    return go_on


def _after_failed(machine: Machine, failed: Statement) -> Statement:
    """The statement after the next colon, as seen from where the original had got to."""
    errors, code = machine.errors, machine.code
    start = errors.last_constant or (failed if errors.junk else failed.origin)
    later = start.line.statements[start.index + 1 :]
    if errors.junk and errors.junk.kind == "STRING":  # the first quote is missed
        tokens, first = start.line.tokens, errors.junk.start + 1
        later = [at for at in later if not tokens.count(b'"', first, at.span.lexemes[0].start) % 2]
    return next((at for at in later if not at.span.joined), None) or code.after_line(start)


@command("error", BYTE, junk=Junk.REFUSED, holds=(6,), goes_on="seldom")
def error(machine: Machine, code: int) -> NoReturn:
    """Raise an error."""
    raise BasicError(in_range(code, 1, 255))


@function("ERR", returns=INTEGER, of_machine=True)
def error_code(machine: Machine) -> int:
    """The number of the last error."""
    return machine.errors.code


@function("ERL", returns=SINGLE, of_machine=True)
def error_line(machine: Machine) -> int:
    """The line of the last error."""
    return machine.errors.line


@statement("on_event", jumps="TRAP")
def on_event(binder: Binder, kind: str, *children: Any) -> Step:
    """Name the subroutine that an event calls."""
    machine, events = binder.machine, binder.machine.events
    *argument, line = children

    def judge(machine: Machine, value: Any) -> Any:
        if kind in _AMOUNTS:
            return in_range(value, 1, _AMOUNTS[kind])
        _trap(machine, kind, value)
        return value

    operand = Judged(kind=SINGLE if kind == "TIMER" else BYTE, judge=judge)
    evaluate = binder.optional(argument[0] if argument else None, operand)

    def set_handler() -> None:
        value = evaluate()
        if kind == "TIMER":
            events.set_period(value)
        elif kind == "PLAY":
            events.set_few_notes(value)
        _trap(machine, kind, value).handler = _handler(machine, line)

    return set_handler


@statement("switch_event", junk=Junk.UNSEEN)
def switch_event(binder: Binder, kind: str, *children: Any) -> Step:
    """Turn an event's trap on or off, or hold it."""
    machine = binder.machine
    *argument, word = children
    tree: Node | None = argument[0] if argument else None
    evaluate = binder.optional(tree, BYTE)
    if binder.statement.parsed.fault or (kind, tree, word) == ("STRIG", None, "STOP"):
        return Failure(Error.SYNTAX, evaluate)

    def switch() -> None:
        number = evaluate()
        if kind == "PEN":
            machine.controllers.pen_is_on = word != "OFF"
        if not _is_idle(kind, number):
            machine.events.switch(_trap(machine, kind, number), word)

    return switch


def _is_idle(kind: str, number: int | None) -> bool:
    """Numbers that name no trap, and that the original lets pass."""
    if kind == "STRIG":
        return number is None or number % 2 == 1
    return number is not None and not 1 <= number <= 128


def _trap(machine: Machine, kind: str, number: int) -> Trap:
    events = machine.events
    numbered = {"KEY": events.keys, "STRIG": events.triggers, "COM": events.ports}
    if kind not in numbered:
        return {"TIMER": events.timer, "PLAY": events.play, "PEN": events.pen}[kind]
    if kind == "KEY" and 0 < number - LAST_KEY <= machine.keyboard.extra_function_keys:
        return events.keys.setdefault(number, Trap())
    if number not in numbered[kind]:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    return numbered[kind][number]


def _handler(machine: Machine, line: Token | None) -> int | None:
    """Line 0 stands for none."""
    return machine.code.at(line.value).line.number if line and line.value else None
