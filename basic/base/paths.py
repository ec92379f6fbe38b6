"""The paths that a user gives to a tool."""

import glob
import os
import re
from pathlib import Path


def expand(pattern: Path) -> list[Path]:
    """What * and ? match, since Windows' shells leave that to the program.

    As in DOS, *.bas matches GAME.BAS.
    """
    text = str(pattern)
    if os.path.lexists(pattern) or not {"*", "?"} & set(text):
        return [pattern]
    stem, suffix = os.path.splitext(text.replace("[", "[[]"))
    any_case = re.sub("[A-Za-z]", lambda letter: f"[{letter[0]}{letter[0].swapcase()}]", suffix)
    return sorted(map(Path, glob.glob(stem + any_case)))


def as_text(name: str) -> str:
    """A file's name as one line of Unicode. Control codes and stray bytes are shown as \\x0a."""

    def escape(match: re.Match[str]) -> str:
        code = ord(match[0])
        return f"\\x{code & 255:02x}" if code < 256 or code >> 8 == 0xDC else f"\\u{code:04x}"

    return re.sub("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]", escape, name)


def describe(error: OSError) -> str:
    """One line, without Python's error number."""
    reason = error.strerror or str(error)
    return f"{error.filename}: {reason}" if error.filename else reason
