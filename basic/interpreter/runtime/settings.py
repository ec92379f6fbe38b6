"""What is decided before a machine starts: its drives, and the original's switches."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from basic.base.codepages import Codepage
from basic.interpreter.memory.space import STACK_SIZE, TOP
from basic.language.listings.reading import Reading
from basic.language.program.store import START_ADDRESS
from basic.pc.machines import PC, Profile

DEFAULT_QUOTA = 256_000_000
_FIRST_FILE, _FILE_HEADER, _FILE_OVERHEAD = 3757, 188, 194

# Each switch's setting and the values it may take.
_SWITCHES = {
    "C": ("com_buffer", 0, 32767),
    "F": ("max_files", 0, 255),
    "S": ("max_record", 1, 32767),
    "M": ("memory", 8192, 65535),
}
_SWITCH = r"/(?:([DI])|([CFSM]):([^/]*))"


class Settings(NamedTuple):
    mounts: Mapping[str, Path] = {}  # by drive letter
    codepage: Codepage = Codepage()
    profile: Profile = PC
    folder: tuple[str, ...] = ()  # the current one of drive C:
    printer: Path | bytearray | None = None
    origin: Path | None = None  # the file that the first program came from
    quota: int = DEFAULT_QUOTA  # bytes that the run may write
    loose_keywords: bool = False
    as_original: bool = False  # no allowances for today's files
    double_math: bool = False  # /D
    max_files: int = 3  # /F:
    max_record: int = 128  # /S:
    memory: int = TOP  # /M:
    com_buffer: int = 256  # /C:

    @property
    def reading(self) -> Reading:
        return Reading(self.codepage, self.profile.name, self.loose_keywords, self.as_original)

    def file_address(self, number: int) -> int:
        """Of the block that BASIC keeps for a file number."""
        first = _FIRST_FILE - self.profile.workspace_saving
        return first + (number - 1) * (_FILE_OVERHEAD + self.max_record)

    def buffer_address(self, number: int) -> int:
        return self.file_address(number) + _FILE_HEADER

    @property
    def program_address(self) -> int:
        """The program lies after the files' blocks."""
        return self.file_address(self.max_files + 1) + START_ADDRESS - Settings().file_address(4)


def is_switch(word: str) -> bool:
    return word.startswith("/") and bool(re.fullmatch(f"(?i)(?:{_SWITCH})+", word))


def switch_settings(words: Iterable[str]) -> dict[str, Any]:
    """Raises ValueError. /I means nothing here, nor does the second number of /M:."""
    settings: dict[str, Any] = {}
    for flag, letter, text in re.findall(_SWITCH, "".join(words).upper()):
        if flag == "D":
            settings["double_math"] = True
        elif letter in _SWITCHES and not text.startswith(","):
            name, low, high = _SWITCHES[letter]
            number = re.fullmatch(r"(\d+|&H[0-9A-F]+|&O?[0-7]+)(,.*)?", text)
            digits = re.sub("&O?", "0o", number[1].replace("&H", "0x")) if number else "-1"
            value = int(digits, 10 if digits.isdigit() else 0)
            if not low <= value <= high:
                raise ValueError(f"/{letter}: takes a number from {low} to {high}")
            settings[name] = value
    if (chosen := Settings(**settings)).program_address + 2 * STACK_SIZE > chosen.memory:
        raise ValueError("the buffers that /F: and /S: ask for leave no memory for a program")
    return settings


def switch_words(text: str | Iterable[str], others: str = "") -> tuple[str, ...]:
    """Raises ValueError for a wrong word or value. The message offers `others` too."""
    words = tuple(text.split() if isinstance(text, str) else text)
    if unknown := [word for word in words if not is_switch(word)]:
        known = f"{others}GW-BASIC's switches: /D, /F:n, /S:n, /M:n, /C:n"
        raise ValueError(f"{unknown[0]} is not one of {known}")
    switch_settings(words)
    return words
