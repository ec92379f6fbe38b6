"""Runs a program under the debugger, and takes commands whenever it stops."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread, current_thread, main_thread
from typing import TYPE_CHECKING, NoReturn

from basic.base.errors import BasicError, Exit, Halt
from basic.base.reporting import harmless, write_out
from basic.cli.debugger import views
from basic.cli.debugger.commands import Commands, Then
from basic.hosts.headless import HeadlessHost
from basic.hosts.replay.keyscript import ScriptError
from basic.instruments.inspection.stepping import Stepper
from basic.interpreter.prompt import Interpreter
from basic.language.program.store import Program

if TYPE_CHECKING:
    from basic.hosts.live import LiveHost

PROMPT, KEYS_PROMPT = "(debug) ", "keys> "


class _Restart(BaseException):
    pass


class Debugger:
    """`timeout` is for each stretch between two stops."""

    def __init__(
        self, host: "HeadlessHost | LiveHost", interpreter: Interpreter, timeout: float | None
    ) -> None:
        self._host, self._interpreter, self._timeout = host, interpreter, timeout
        self._machine = interpreter.machine
        self._stepper = Stepper(self._stop)
        self._stepper.attach(self._machine)
        self._commands = Commands(self._machine, self._stepper, self._show)
        self._is_mid_line = self._is_interrupted = self._has_quit = False
        if isinstance(host, HeadlessHost):
            host.more_keys = self._ask_for_keys
            self._machine.console.transcript = self._note_output

    def run(self, program: Program) -> Exit:
        """Until the user quits. The result is how the program ended, if it did."""
        try:
            with self._taking_interrupts():
                while True:
                    with suppress(_Restart):
                        self._run_once(program)
        except Halt as halt:
            reason = self._interpreter.outcome if halt.reason is Exit.ENDED else halt.reason
        finally:
            is_flushed = self._interpreter.shut_down()
        return reason if is_flushed else Exit.ERROR

    def _run_once(self, program: Program) -> None:
        interpreter, stepper = self._interpreter, self._stepper
        stepper.forget_run()
        stepper.step_into()
        try:
            interpreter.start(program)
            while self._can_go_on():
                self._stop(["Stopped by STOP or Ctrl+Break"])
                interpreter.obey(b"CONT")
        except Halt as halt:
            if halt.reason is not Exit.ENDED or self._has_quit or self._host.must_stop:
                raise
        with suppress(BasicError):  # it shows when the files are closed
            self._machine.files.flush()
        error = interpreter.error
        self._report(
            [
                *stepper.changes(),
                f"Stopped by an error: {error}" if error else "The program has ended",
            ],
            bool(error),
        )
        while True:
            self._take_commands()
            self._show("*** the program is not running; run starts it again")

    def _can_go_on(self) -> bool:
        last = self._machine.last_statement
        is_break = self._interpreter.outcome is Exit.INTERRUPTED
        is_stop = last is not None and last.span.keyword == "STOP" and not self._interpreter.error
        return bool((is_break or is_stop) and self._machine.stopped_at)

    def _stop(self, reasons: list[str]) -> None:
        self._report(reasons, True)
        self._take_commands()

    def _report(self, reasons: list[str], with_place: bool) -> None:
        here = self._stepper.here
        for line in (*reasons, *(views.place(self._machine, here) if here and with_place else ())):
            self._show(line)

    def _take_commands(self) -> None:
        then = None
        while then is None:
            then = self._commands.obey(self._read(PROMPT))
        if then is Then.QUIT:
            self._quit()
        if then is Then.RESTART:
            raise _Restart

    def _quit(self) -> NoReturn:
        self._has_quit = True
        raise Halt(Exit.ENDED)

    def _ask_for_keys(self, host: HeadlessHost, waiting: bool) -> bool:
        """A line is a key script, with Enter after it unless it ends in a backslash."""
        while waiting and not host.typist:
            text = self._read(KEYS_PROMPT, at_end=Exit.WANTED_KEY)
            try:
                host.type(text.removesuffix("\\") if text.endswith("\\") else text + "\n")
            except ScriptError as error:
                self._show(f"*** {error}")
        return True

    def _read(self, prompt: str, at_end: Exit = Exit.ENDED) -> str:
        """A thread waits for the line, so that the window stays alive and a signal is seen."""
        host, lines = self._host, list[bytes]()
        self._write(prompt)
        host.set_timeout(None)
        reader = Thread(target=lambda: lines.append(_read_line()), daemon=True)
        reader.start()
        if not isinstance(host, HeadlessHost):
            host.attend_until(lambda: not reader.is_alive())
        while reader.is_alive():
            host.check_stop()
            reader.join(0.05)
        host.set_timeout(self._timeout)
        self._is_interrupted = False
        text = lines[0].decode("utf-8-sig", "replace").rstrip("\r\n")
        if not (lines[0] and sys.stdin and sys.stdin.isatty()):
            self._write(text + "\n")  # as a terminal would have echoed it
        if not lines[0]:
            self._has_quit = True
            raise Halt(at_end)
        return text

    def _note_output(self, data: bytes) -> None:
        self._is_mid_line = not data.endswith(b"\n")
        if self._host.transcript:
            self._host.transcript(data)

    def _show(self, text: str) -> None:
        self._write(text + "\n")

    def _write(self, text: str) -> None:
        self._host.flush()
        write_out(harmless("\n" * self._is_mid_line + text).encode("utf-8", "replace"))
        self._is_mid_line = False

    @contextmanager
    def _taking_interrupts(self) -> Iterator[None]:
        """Ctrl+C stops at the next statement. A second one, before any command, leaves."""

        def interrupt(*_: object) -> None:
            if self._is_interrupted:
                self._host.stop(Exit.INTERRUPTED)
            self._is_interrupted = True
            self._stepper.step_into()

        is_main = current_thread() is main_thread()
        before = signal.signal(signal.SIGINT, interrupt) if is_main else None
        try:
            yield
        finally:
            if is_main:
                signal.signal(signal.SIGINT, before)


def _read_line() -> bytes:
    """Unbuffered, since a buffer's lock would stay with this thread if it is left waiting."""
    line = b""
    with suppress(OSError, ValueError, AttributeError):
        while not line.endswith(b"\n") and (byte := os.read(sys.stdin.fileno(), 1)):
            line += byte
    return line
