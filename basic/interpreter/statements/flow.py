"""Jumps, subroutines, IF, and the ways to end a program."""

from typing import Any, NoReturn

from basic.base.errors import BasicError, Error, Exit, Finished, Halt, Stop
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Failure, Step
from basic.interpreter.runtime.binding.registry import BYTE, Junk, command, statement
from basic.interpreter.runtime.code import Code, Statement
from basic.interpreter.runtime.machine import Machine
from basic.interpreter.runtime.stack import Call
from basic.language.syntax.nodes import Node, Token

_EVENTS = ("TIMER", "PEN", "PLAY", "STRIG")  # after ON, these are never functions


@statement(
    "goto",
    brief=True,
    junk=Junk.UNSEEN,
    loops=True,
    idle=True,
    jumps="JUMP",
    goes_on="never",
    skips_rest=True,
)
def goto(binder: Binder, line: Token) -> Step:
    """Go to a line."""
    return binder.jump(line.value)


@statement("gosub", brief=True, junk=Junk.UNSEEN, jumps="CALL", skips_rest=True)
def gosub(binder: Binder, line: Token) -> Step:
    """Go to a line, and note where RETURN is to come back to."""
    target = binder.machine.code.find(line.value)
    if target is None:
        return Failure(Error.UNDEFINED_LINE_NUMBER)
    here = binder.statement
    push, call = binder.machine.stack.push, Call(here, line.value, here.next)

    def call_subroutine() -> Statement:
        push(call)
        return target

    return call_subroutine


@statement("return", brief=True, junk=Junk.UNSEEN, jumps="JUMP", goes_on="never")
def return_(binder: Binder, line: Token | None) -> Step:
    """Go back to the statement after the last GOSUB, or to a line instead."""
    pop_call = binder.machine.stack.pop_call

    def go_back() -> Statement:
        call = pop_call()
        if call.trap:
            binder.machine.events.release(call.trap)
        return call.back

    if line is None:
        return Failure(Error.SYNTAX, go_back) if binder.statement.parsed.fault else go_back
    jump = binder.jump(line.value)
    return lambda: go_back() and jump()


@statement("on_goto", brief=True, holds=(6,), jumps="JUMP", goes_on="seldom", skips_rest=True)
def on_goto(binder: Binder, choice: Node, *lines: Token | None) -> Step:
    """Go to the line that a number picks from a list."""
    return _choose(binder, choice, [line and goto(binder, line) for line in lines])


@statement("on_gosub", brief=True, holds=(6,), jumps="CALL", skips_rest=True)
def on_gosub(binder: Binder, choice: Node, *lines: Token | None) -> Step:
    """Call the subroutine that a number picks from a list."""
    return _choose(binder, choice, [line and gosub(binder, line) for line in lines])


def _choose(binder: Binder, choice: Node, jumps: list[Any]) -> Step:
    first = binder.statement.span.lexemes[1:2]
    if first and first[0].kind == "KEYWORD" and first[0].value in _EVENTS:
        return Failure(Error.SYNTAX)
    evaluate = binder.value(choice, BYTE)
    steps: dict[int, Step] = {
        n: jump or _gap(binder, len(jumps) - n) for n, jump in enumerate(jumps, 1)
    }

    def choose() -> Statement | None:
        step = steps.get(evaluate())
        return step() if step else None

    return choose


def _gap(binder: Binder, commas_after: int) -> Step:
    """A line that was left out of a list. The cursor is to stand where it is missing."""
    span = binder.statement.span
    ends = [lexeme.start for lexeme in span.lexemes if lexeme[:2] == ("SYMBOL", ",")] + [span.end]

    def fail() -> NoReturn:
        raise BasicError(Error.SYNTAX, offset=ends[-1 - commas_after])

    return fail


@statement(
    "if",
    brief=True,
    junk=Junk.UNSEEN,
    holds=(4,),
    takes="any",
    loops=True,
    jumps="JUMP",
    skips_rest=True,
)
def if_(binder: Binder, condition: Node, line: Token | None = None) -> Step:
    """Go on with the THEN branch, which is the next statement, or else skip it."""
    test, code = binder.condition(condition), binder.machine.code
    otherwise = else_branch(code, binder.statement)
    then = binder.statement.next if line is None else code.find(line.value)
    if then and otherwise:
        return lambda: then if test() else otherwise
    no_line = Failure(Error.UNDEFINED_LINE_NUMBER)
    return lambda: (then if test() else otherwise) or no_line()


def else_branch(code: Code, here: Statement) -> Statement | None:
    """Where a false IF goes: past its own ELSE (other IFs have theirs), or to the next line."""
    depth = 1
    for later in here.line.statements[here.index + 1 :]:
        depth += {"IF": 1, "ELSE": -1}.get(later.span.keyword, 0)
        if not depth:
            target = later.span.lexemes[1:2]
            return code.find(target[0].value) if target else code.after(later)
    return code.after_line(here)


@statement(
    "else",
    brief=True,
    junk=Junk.UNSEEN,
    loops=True,
    idle=True,
    remark=True,
    jumps="JUMP",
    goes_on="never",
    skips_rest=True,
)
def else_(binder: Binder, line: Token | None) -> Step:
    """Run only at the end of a THEN branch."""
    following = binder.machine.code.after_line(binder.statement)
    return lambda: following


@statement("end", junk=Junk.REFUSED, goes_on="never")
def end(binder: Binder) -> Step:
    """Stop, and close files."""
    machine, here = binder.machine, binder.statement

    def finish() -> NoReturn:
        if here.line.number is not None:
            machine.stopped_at = here.next
        machine.errors.failed = None
        machine.files.close_all()
        raise Finished

    return finish


@command("stop", junk=Junk.REFUSED, goes_on="seldom")
def stop(machine: Machine) -> NoReturn:
    """Break off the program, so that CONT can take it up again."""
    raise Stop


@command("cont", junk=Junk.UNSEEN, skips_rest=True)
def cont(machine: Machine) -> Statement:
    """Go on after a break."""
    if machine.stopped_at is None:
        raise BasicError(Error.CANT_CONTINUE)
    machine.attention()
    return machine.stopped_at


@command("system", junk=Junk.REFUSED, goes_on="never")
def system(machine: Machine) -> NoReturn:
    """Leave pybasic."""
    machine.files.close_all()
    raise Halt(Exit.ENDED)


@statement("trace")
def trace(binder: Binder, word: str) -> Step:
    """Start or stop printing each line's number as it is reached."""

    def switch() -> None:
        binder.machine.tracing = word == "TRON"
        binder.machine.attention()

    return switch
