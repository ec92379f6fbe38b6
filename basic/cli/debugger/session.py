"""Takes commands for the debugger whenever the program stops."""

import signal
import sys
from contextlib import suppress
from threading import Thread

from basic.api.debugging import views
from basic.api.debugging.hosted import HostedDebugger, State
from basic.base.errors import Exit, Halt
from basic.base.reporting import harmless, write_out
from basic.cli.debugger.commands import Commands, Then
from basic.cli.signals import handling
from basic.hosts.headless import HeadlessHost
from basic.hosts.live import LiveHost
from basic.hosts.replay.keyscript import ScriptError
from basic.hosts.streams import read_stdin
from basic.language.program.store import Program

PROMPT, KEYS_PROMPT = "(debug) ", "keys> "


class Conversation:
    """`timeout` is for each stretch between two stops."""

    def __init__(
        self, host: HeadlessHost | LiveHost, debugger: HostedDebugger, timeout: float | None
    ) -> None:
        self._host, self._debugger, self._timeout = host, debugger, timeout
        self._commands = Commands(debugger, self._show)
        self._is_mid_line = self._is_interrupted = False
        if isinstance(host, HeadlessHost):
            host.more_keys = self._ask_for_keys
            self._transcript, host.transcript = host.transcript, self._note_output

    def run(self, program: Program) -> Exit:
        """Until the user quits. The result is how the program ended, if it did."""
        debugger, reason = self._debugger, Exit.ENDED
        try:
            with handling(signal.SIGINT, self._interrupt):
                then: Then | None = Then.RESTART
                while then is not Then.QUIT:
                    if then:
                        self._move(then, program)
                    then = self._commands.obey(self._read(PROMPT))
        except Halt as halt:
            reason = halt.reason
        finally:
            reason = debugger.finish(reason)
        return reason

    def _move(self, then: Then, program: Program) -> None:
        debugger = self._debugger
        if then is Then.RESTART:
            debugger.start(program)
        elif then is not Then.GO_ON:
            debugger.go_back(is_one_step=then is Then.BACK)
        elif debugger.state in (State.PAUSED, State.STOPPED):
            debugger.go_on()
        else:
            self._show("*** the program is not running; run starts it again")
            return
        here = None if debugger.state is State.ENDED else debugger.bench.stepper.here
        place = views.place(debugger.bench.machine, here) if here else ()
        for line in (*debugger.reasons, *place):
            self._show(line)

    def _ask_for_keys(self, host: HeadlessHost, waiting: bool) -> bool:
        """A line is a key script, with Enter after it unless it ends in a backslash."""
        while waiting and not host.typist:
            text = self._read(KEYS_PROMPT, at_end=Exit.WANTED_KEY)
            try:
                self._debugger.type(text.removesuffix("\\") if text.endswith("\\") else text + "\n")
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
            raise Halt(at_end)
        return text

    def _note_output(self, data: bytes) -> None:
        self._is_mid_line = not data.endswith(b"\n")
        if self._transcript:
            self._transcript(data)

    def _show(self, text: str) -> None:
        self._write(text + "\n")

    def _write(self, text: str) -> None:
        self._host.flush()
        write_out(harmless("\n" * self._is_mid_line + text).encode("utf-8", "replace"))
        self._is_mid_line = False

    def _interrupt(self, *_: object) -> None:
        """Ctrl+C stops at the next statement. A second one, before any command, leaves."""
        if self._is_interrupted:
            self._host.stop(Exit.INTERRUPTED)
        self._is_interrupted = True
        self._debugger.interrupt()


def _read_line() -> bytes:
    line = b""
    with suppress(OSError, ValueError, AttributeError):
        while not line.endswith(b"\n") and (byte := read_stdin(1)):
            line += byte
    return line
