"""What pybasic itself writes to the user's terminal, where a program's bytes must do no harm."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress

from basic.base.codepages import CP437

# Control codes are shown as the PC's screen shows them, so that none can steer a terminal.
_SHOWN_AS = {code: CP437.glyphs[code] for code in (*range(32), 127) if chr(code) not in "\t\n"}
_SHOWN_AS |= dict.fromkeys(range(0x80, 0xA0), "?")


class OutputError(Exception):
    """Standard output takes nothing more. With no message, its reader has simply gone."""


def harmless(text: str) -> str:
    """`text` with no control codes but tabs and line feeds."""
    return text.translate(_SHOWN_AS)


def say(message: str, details: Iterable[str] = ()) -> None:
    """One line on stderr, if that still leads anywhere, with any `details` indented below it."""
    line = "\n  ".join(harmless(it).replace("\n", CP437.glyphs[10]) for it in (message, *details))
    with suppress(OSError, ValueError):
        if sys.stderr:
            print(f"pybasic: {line}", file=sys.stderr, flush=True)


def show(text: str) -> None:
    """Lines of a report, on stdout. Raises OutputError."""
    write_out(harmless(text + "\n").encode(_stdout_encoding(), "replace"))


def write_out(data: bytes) -> None:
    """Bytes on stdout as they are. Raises OutputError."""
    if sys.stdout is None:
        raise OutputError("cannot write to standard output: it is closed")
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except OSError as error:
        raise output_error(error) from None


def output_error(error: OSError) -> OutputError:
    import errno

    # On Windows, writing to a closed pipe is an "invalid argument".
    if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
        return OutputError()
    return OutputError(f"cannot write to standard output: {error.strerror or error}")


def abandon_stdout(stalled: bool = False) -> None:
    """Lets no later write fail or wait, not even Python's own as it exits."""
    with suppress(OSError, ValueError, AttributeError), open(os.devnull, "wb") as nowhere:
        if stalled and os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno()):
            os.dup2(nowhere.fileno(), sys.stderr.fileno())
        if not (stalled and sys.platform == "win32"):  # where this would wait for the write
            os.dup2(nowhere.fileno(), sys.stdout.fileno())


def stdout_is_terminal() -> bool:
    return bool(sys.stdout and sys.stdout.isatty())


def _stdout_encoding() -> str:
    return sys.stdout.encoding if stdout_is_terminal() else "utf-8"
