"""Standard input as a keyboard, and standard output as a transcript.

Either can block for ever, and only a thread can wait for them on every system. So the run
waits for that thread instead, a moment at a time, and can be stopped meanwhile.
"""

import codecs
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BufferedReader
from threading import Thread
from typing import Any, cast

from basic.base.errors import Exit, Halt
from basic.base.reporting import abandon_stdout, harmless, output_error, say, stdout_is_terminal
from basic.base.text import encoding_of
from basic.hosts.base import BaseHost
from basic.hosts.replay import keyscript

MOMENT = 0.05  # seconds; also what INKEY$ allows for input that is already on its way
_CHUNK, _PIPE_PIECE, _MOST_HELD = 16384, 4096, 1 << 18


class _Errand:
    """A call that may block, on a thread of its own."""

    def __init__(self, call: Callable[[], bytes | None]) -> None:
        self.result: bytes | None = None
        self.error: Exception | None = None
        self._thread = Thread(target=self._do, args=[call], daemon=True)
        self._thread.start()

    def is_done(self, patience: float) -> bool:
        self._thread.join(patience)
        return not self._thread.is_alive()

    def _do(self, call: Callable[[], bytes | None]) -> None:
        try:
            self.result = call()
        except (OSError, ValueError, AttributeError) as error:  # closed, or not a real file
            self.error = error


def read_stdin(most: int) -> bytes | None:
    """Unbuffered, since a buffer's lock would stay with a thread that is left waiting.

    From a Windows console this gives UTF-8, where os.read would give the console's code page.
    """
    return cast(BufferedReader, sys.stdin.buffer).raw.read(most)


class StandardInput:
    """It is read only when the keys read so far are used up."""

    def __init__(self) -> None:
        self.has_spoken = False
        self._decoder: codecs.IncrementalDecoder | None = None  # once it is not plain ASCII
        self._held = b""
        self._errand: _Errand | None = None
        self._ended = False
        self._last = "\n"

    def type_into(self, host: BaseHost, patience: float) -> bool:
        """Types what comes within `patience` seconds. False once nothing more ever will."""
        if self._ended:
            # A last line counts without its end. To INKEY$, no Enter was ever pressed.
            if self._last in "\r\n" or not host.screen.cursor.editing:
                return False
            self._type(host, "\n")
            return True
        self._errand = self._errand or _Errand(lambda: read_stdin(_MOST_HELD))
        if self._errand.is_done(MOMENT if self._held else patience):
            data, self._errand = self._errand.result or b"", None
            self._ended, self._held = not data, self._held + data
            # A listing is mended as a whole, and a character must not be cut in two.
            may_go_on = len(data) >= _PIPE_PIECE or data[-1:] > b"\x7f"
            if may_go_on and len(self._held) < _MOST_HELD:
                return self.type_into(host, patience)
        data, self._held = self._held, b""
        self._type(host, self._decoded(data, host))
        return True

    def _decoded(self, data: bytes, host: BaseHost) -> str:
        if not self._decoder:
            if (encoding := encoding_of(data, host.screen.codepage)) == "ascii":
                return data.decode()
            self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        return self._decoder.decode(data, final=self._ended)

    @property
    def is_awaited(self) -> bool:
        return self._errand is not None

    def _type(self, host: BaseHost, text: str) -> None:
        if text:
            self.has_spoken = True
            whole = text.removeprefix("\n") if self._last == "\r" else text  # a split CR LF
            self._last = text[-1]
            host.typist.add(keyscript.Script(host.keys_for(whole), {}))


def write_patiently(data: bytes, check_stop: Callable[[], None]) -> None:
    """Raises OSError, or Halt if the run is to stop and nobody takes the data."""
    stream: Any = sys.stdout.buffer
    raw = getattr(stream, "raw", stream)  # a buffer's lock would stay with a thread that is stuck

    def write() -> None:
        rest = data
        while rest:
            if (count := raw.write(rest)) is None:  # another program made it non-blocking
                time.sleep(0.01)
            rest = rest[count or 0 :]

    errand = _Errand(write)
    try:
        while not errand.is_done(2 * MOMENT):
            check_stop()
    except Halt:
        abandon_stdout(stalled=True)
        raise
    if isinstance(errand.error, OSError):
        raise errand.error


class StandardStreams:
    """A headless run's two ends. Output is flushed before any wait for input."""

    def __init__(self) -> None:
        self.check_stop: Callable[[], None] = lambda: None
        self._input = StandardInput()
        self._pending = bytearray()
        self._closed = sys.stdout is None
        self._is_terminal = stdout_is_terminal()

    def write(self, text: str) -> None:
        self._pending += (harmless(text) if self._is_terminal else text).encode()
        if self._is_terminal or len(self._pending) >= _CHUNK:
            self.flush()

    def flush(self) -> None:
        data, self._pending = bytes(self._pending), bytearray()
        if self._closed or not data:
            return
        try:
            write_patiently(data, self.check_stop)
        except OSError as error:
            self._closed = True
            abandon_stdout()
            if complaint := str(output_error(error)):
                say(complaint)
            raise Halt(Exit.ERROR if complaint else Exit.OUTPUT_CLOSED) from None

    def close(self) -> None:
        """Once the run is over, a reader that has gone cuts nothing short."""
        try:
            self.flush()
        except Halt as halt:
            if halt.reason is not Exit.OUTPUT_CLOSED:
                raise

    def note(self, message: str, details: Sequence[str] = ()) -> None:
        """Say something on stderr, after what has been printed so far."""
        with suppress(Halt):
            self.flush()
        say(message, details)

    def more_keys(self, host: BaseHost, waiting: bool) -> bool:
        self.flush()
        while not host.typist:
            host.look_at_files(False)
            host.check_stop()
            patience = MOMENT if waiting or not self._input.is_awaited else 0
            if not self._input.type_into(host, patience):
                return False
            if not waiting:
                break
        return True
