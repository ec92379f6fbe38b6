"""Moves the program, and tells the editor why it has stopped.

There is one thread, so requests are served wherever the run has a moment: at a stop, between
batches of statements, and while it waits for a key.
"""

import time
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from basic.api.debugging.hosted import HostedDebugger, State
from basic.base.errors import Exit, Halt, UsageError
from basic.editors.dap.values import Values
from basic.editors.dap.wire import Wire
from basic.hosts.headless import HeadlessHost
from basic.hosts.live import LiveHost
from basic.language.program.store import Program

THREAD = 1
_MOMENT, _PATIENCE = 0.05, 0.2  # seconds; the second is for a statement to end, at a pause


class Wishes(NamedTuple):
    is_debugging: bool
    stops_on_entry: bool
    has_script: bool
    stays: bool  # the window, at the end
    timeout: float | None  # for each stretch between two stops


class Direction(Enum):
    ON = auto()
    BACK = auto()
    REVERSE = auto()


class Run:
    """`serve` answers the next request, if one comes within so many seconds."""

    def __init__(
        self,
        wire: Wire,
        serve: Callable[[float], None],
        host: HeadlessHost | LiveHost,
        debugger: HostedDebugger,
        wishes: Wishes,
    ) -> None:
        self._wire, self._serve, self._host = wire, serve, host
        self.debugger, self.wishes = debugger, wishes
        self.values: Values | None = None  # while it stands still
        self.wants_keys = self.is_ending = False
        self._move: Direction | None = None
        self._pause_asked: float | None = None
        self._is_attending = self._is_within_statement = self._has_asked_for_keys = False
        debugger.attend = self._attend
        host.transcript = self._print
        if isinstance(host, HeadlessHost):
            host.more_keys = self._ask_for_keys
        else:
            host.more_keys = self._attend

    def play(self, program: Program, is_configured: Callable[[], bool]) -> Exit:
        debugger, reason = self.debugger, Exit.ENDED
        try:
            self._wait_until(is_configured)
            debugger.start(program)
            if debugger.state is State.PAUSED and not debugger.reasons:
                if self.wishes.stops_on_entry:
                    self._make(self._stop("entry"))
                else:
                    debugger.go_on()
            while debugger.state is not State.ENDED and self.wishes.is_debugging:
                move = self._stop(self._why(), ". ".join(debugger.reasons))
                if move is Direction.ON and debugger.state is State.FAILED:
                    break
                self._make(move)
            self._linger()
        except Halt as halt:
            reason = halt.reason
        finally:
            self.values, reason = None, debugger.finish(reason)
        return reason

    def resume(self, move: Direction) -> None:
        if move is not Direction.ON and not self.debugger.reversible:
            raise UsageError("a run that --capture films cannot go back")
        if move is not Direction.ON and self._is_within_statement:
            raise UsageError("this statement is under way; step to its end, and then go back")
        self._move, self.values = move, None

    def pause(self) -> None:
        if not self.wishes.is_debugging:
            raise UsageError("the program was started without debugging")
        if not self.values:
            self._pause_asked = time.monotonic()

    def end(self) -> None:
        """Another thread may call this."""
        self.is_ending = True
        self._host.stop(Exit.ENDED)

    def _make(self, move: Direction) -> None:
        if move is Direction.ON:
            self.debugger.go_on()
        else:
            self.debugger.go_back(is_one_step=move is Direction.BACK)

    def _why(self) -> str:
        debugger = self.debugger
        if debugger.state is State.FAILED:
            return "exception"
        if debugger.state is State.STOPPED or self._pause_asked:
            return "pause"
        if not (causes := [it for it in debugger.reasons if it != debugger.obstacle]):
            return "step"
        return (
            "breakpoint"
            if causes[0].startswith(("Breakpoint at", "The condition at"))
            else "data breakpoint"
        )

    def _stop(self, reason: str, text: str = "", is_within_statement: bool = False) -> Direction:
        self._move, self._pause_asked, self._is_within_statement = None, None, is_within_statement
        self.values = Values(self.debugger.bench.machine)
        if text and reason != "exception" and not text.startswith("Breakpoint at"):
            self._wire.print(text + "\n", "console")
        details = {"description": text, "text": text} if text else {}
        self._wire.event(
            "stopped", reason=reason, threadId=THREAD, allThreadsStopped=True, **details
        )
        self._wait_until(lambda: self._move is not None)
        assert self._move
        return self._move

    def _wait_until(self, is_over: Callable[[], bool]) -> None:
        host, was_attending, self._is_attending = self._host, self._is_attending, True
        self._set_timeout(None)
        while not is_over():
            if not self._wire.has_mail:
                host.check_stop()
            if isinstance(host, HeadlessHost):
                self._serve(_MOMENT)
            else:
                self._wire.flush()
                host.attend_until(lambda: self._wire.has_mail)
                self._serve(0)
        self._set_timeout(self.wishes.timeout)
        self._is_attending = was_attending

    def _set_timeout(self, seconds: float | None) -> None:
        reason = self._host.reason_to_stop
        self._host.set_timeout(seconds)  # which forgets it
        if reason or self.is_ending:
            self._host.stop(reason or Exit.ENDED)

    def _attend(self) -> None:
        if self._is_attending:
            return
        self._wire.flush()
        while self._wire.has_mail and not self._pause_asked:
            self._serve(0)
        self._heed_pause()

    def _heed_pause(self) -> None:
        """A statement that does not end, such as an INPUT, is stopped where it stands."""
        if self._pause_asked:
            self.debugger.interrupt()
            if self.wants_keys or time.monotonic() - self._pause_asked > _PATIENCE:
                self._stop("pause", is_within_statement=True)

    def _ask_for_keys(self, host: HeadlessHost, waiting: bool) -> bool:
        if self.wishes.has_script or not waiting:
            return not self.wishes.has_script
        if not self._has_asked_for_keys:
            self._has_asked_for_keys = True
            self._wire.print("\nThere is no window: type the program's input here.\n", "console")
        self.wants_keys = True
        while not host.typist:
            self._wait_until(lambda: bool(host.typist or self._pause_asked))
            self._heed_pause()
        self.wants_keys = False
        return True

    def _linger(self) -> None:
        host = self._host
        if self.wishes.stays and not isinstance(host, HeadlessHost):
            host.forget_keys()
            host.notify("The program has ended. A key closes its window.")
            self._set_timeout(None)
            self.wishes = self.wishes._replace(is_debugging=False)
            self._pause_asked = None
            host.read_key()

    def _print(self, data: bytes) -> None:
        self._wire.print(self._host.screen.codepage.decode(data), "stdout")
