"""The run loop.

Statements run in batches, one for each item of `machine.turns`. Between batches the loop
polls the host and sees to Ctrl+Break, event traps and TRON. Whatever cannot wait for the end
of a batch empties that list, so no statement has to test a flag.
"""

from collections.abc import Iterator
from operator import length_hint

from basic.base.errors import BasicError, Break, Error, Finished, Pause, Stop, Unsupported
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.machine import Machine
from basic.interpreter.runtime.stack import Call
from basic.language.program.tandy_needs import tandy_feature
from basic.pc.machines import PC

# These check the comma before a variable and stop there, where INPUT and NEXT read on.
_CHECK_THEIR_COMMAS = {"DIM", "READ", "SWAP", "DEF"}


class Loop:
    """One command's run. An instrument may raise Pause before a statement; `run` then goes on."""

    def __init__(self, machine: Machine, start: Statement) -> None:
        self.machine = machine
        self.here = start
        self.until_poll = machine.host.poll_interval
        self._follows = False  # the error trap, through this batch
        self._paused_after: int | None = None  # so many statements of the batch
        self._turns: Iterator[int] | None = None  # while a batch runs
        self._rest: list[int] = []  # of a batch that has been split

    @property
    def position(self) -> int:
        """How many statements the machine has run, not counting one that it is in."""
        machine = self.machine
        if self._turns and machine.turns:
            return machine.clock.statements + machine.turns[-1] - length_hint(self._turns) - 1
        return machine.clock.statements + (self._paused_after or 0)

    def split_batch(self) -> None:
        """Has `between_batches` called after this statement, though the batch stays whole."""
        if self._turns and (left := length_hint(self._turns)):
            self._rest = self.machine.turns[-left:]
            del self.machine.turns[-left:]

    def run(self) -> None:
        """Runs until the prompt is due. Raises Finished, Break or an untrapped BasicError."""
        machine = self.machine
        try:
            while True:
                machine.heap.drop_temporaries()
                try:
                    self.run_batches()
                except BasicError as error:
                    self.trap(error)
                except RecursionError:  # a function that was redefined so as to call itself
                    self.trap(BasicError(Error.OUT_OF_MEMORY))
        except Break as stop:
            self.stop(stop)
            raise
        finally:
            machine.events.running &= self._paused_after is not None
            machine.last_statement = self.here

    def run_batches(self) -> None:
        try:
            while True:
                if self.machine.between_batches:
                    self.machine.between_batches()
                if self._paused_after is None:
                    self.look_around()
                self.run_batch()
        except Finished:
            errors = self.machine.errors
            if self.here is self.machine.code.end and errors.failed:
                errors.handler = None
                raise BasicError(Error.NO_RESUME) from None
            raise

    def run_batch(self) -> None:
        machine, here, count = self.machine, self.here, self._paused_after
        until_cut = max(1, machine.host.next_cut - machine.clock.statements)
        if count is None:
            count, self._follows = 0, machine.errors.is_following
            size = 1 if machine.tracing or self._follows else min(self.until_poll, until_cut)
            machine.turns[:] = range(1, size + 1)
        else:
            del machine.turns[max(1, until_cut - count) :]
        self._paused_after, self._turns, self._rest = None, iter(machine.turns), []
        try:
            for count in self._turns:  # noqa: B007 - it is read below
                here = here.run() or here.next
            if self._rest and machine.turns:
                machine.turns[:], self._paused_after, count = self._rest, count, 0
            elif self._follows:
                machine.errors.follow(self.here, here)
        except Pause:  # the batch stays whole, so that the program cannot tell
            machine.turns[:] = [turn for turn in machine.turns if turn >= count]
            self._paused_after, count = count - 1, 0
            raise
        finally:
            self.here, self._turns = here, None
            self.until_poll -= count
            machine.clock.count(count)

    def look_around(self) -> None:
        machine, events = self.machine, self.machine.events
        events.running = self.here.line.number is not None
        machine.host.keep_pace()
        if machine.host.take_cut() or self.until_poll <= 0:
            machine.host.poll()
            self.until_poll = machine.host.poll_interval
        machine.keyboard.check_break()
        if events.running and not machine.errors.failed and (trap := events.due()):
            machine.stack.push(Call(self.here, trap.handler, self.here, trap))
            self.here = machine.code.at(trap.handler)
        if machine.tracing and events.running and not (self.here.index or self.here.is_end):
            machine.console.write(b"[%d]" % (self.here.line.number or 0))

    def trap(self, error: BasicError) -> None:
        """Goes to the ON ERROR handler, or raises the error again."""
        machine, here, errors = self.machine, self.here, self.machine.errors
        if error.code == Error.SYNTAX and error.line is None and not here.is_end:
            error.offset = error.offset or _last_read(here)
        if error.code == Error.OUT_OF_MEMORY and here.span.keyword != "ERROR":
            machine.stack.clear()  # whichever memory it was
        errors.note(error, here)
        if error.line is not None:
            machine.current_line = error.line
        in_handler = errors.failed and here.line.number is not None
        if errors.handler and not in_handler and (handler := machine.code.find(errors.handler)):
            errors.failed, self.here = here, handler
            if error.code in (Error.FILE_NOT_FOUND, Error.PATH_NOT_FOUND):
                from basic.dos.missing import hint_if_trapped

                if hint := hint_if_trapped(machine.files.drives, error, here.span.keyword or ""):
                    machine.host.notify(hint)
            return
        errors.failed = None
        if machine.pc.profile is PC and here.span.lexemes and tandy_feature(here.span.lexemes):
            error.hint = error.hint or Unsupported.TANDY.value
        if here.line.number is not None:
            machine.stopped_at = None if here.is_end else here.origin
        raise error

    def stop(self, stop: Break) -> None:
        here = self.here
        stop.line = self.machine.errors.line_of(here)
        if stop.line is not None:
            self.machine.stopped_at = here.next if isinstance(stop, Stop) else here


def _last_read(statement: Statement) -> int:
    """How far the original has read when it gives a Syntax error, and so where its cursor goes."""
    fault, (lexemes, end, joined) = statement.parsed.fault, statement.span
    if not (fault and lexemes) or (statement.span.keyword == "FOR" and "TO" in fault.expected):
        return end
    # The first word of a statement is not counted as read until it is known to be one.
    if not joined and lexemes[0].kind == "KEYWORD" and fault.offset == lexemes[0].start:
        return statement.line.statements[statement.index - 1].span.end if statement.index else 0
    # Nor is what stands in place of a variable, straight after a comma that was only checked.
    wants_variable = "NAME" in fault.expected and "NUMBER" not in fault.expected
    follows_comma = any(it.value == "," and it.start == fault.offset - 1 for it in lexemes)
    if wants_variable and follows_comma and statement.span.keyword in _CHECK_THEIR_COMMAS:
        return fault.offset - 1
    return fault.offset
