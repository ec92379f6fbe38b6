"""NAME.switches: the options that a case runs with."""

import shlex
from pathlib import Path
from typing import NamedTuple

from basic.base.codepages import Codepage
from basic.dos.mounting import is_drive
from basic.interpreter.runtime.settings import is_switch, switch_settings
from basic.pc.machines import AUTO, named
from basic.testing.cases import Case
from basic.testing.contents import read_text

_KNOWN = "--mount, --codepage, --loose-keywords, --as-original, --machine, /D, /F:n, /S:n and /M:n"


class Switches(NamedTuple):
    words: tuple[str, ...] = ()  # the original's own
    mounts: tuple[tuple[str, Path], ...] = ()
    codepage: Codepage = Codepage()
    loose_keywords: bool = False
    as_original: bool = False
    machine: str = AUTO
    has_siblings: bool = False  # the program brings those in its folder


def read_switches(case: Case) -> Switches:
    """Raises ValueError and OSError."""
    path = case.shared_part(".switches")
    words = shlex.shlex(read_text(path), posix=True)
    words.whitespace_split, words.escape = True, ""
    switches = Switches(has_siblings=case.program != case.head)
    try:
        for word in words:
            option, has_value, value = word.partition("=")
            if is_switch(word):
                switches = switches._replace(words=(*switches.words, word))
            elif word == "--loose-keywords":
                switches = switches._replace(loose_keywords=True)
            elif word == "--as-original":
                switches = switches._replace(as_original=True)
            elif option not in ("--mount", "--codepage", "--machine"):
                raise ValueError(f"{word} is not one of {_KNOWN}")
            elif value := value if has_value else next(words, ""):
                switches = _with_option(switches, option, value, path.parent)
            else:
                raise ValueError(f"{option} needs a value")
        switch_settings(switches.words)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return switches


def _with_option(switches: Switches, option: str, value: str, home: Path) -> Switches:
    if option == "--machine":
        named(value)
        return switches._replace(machine=value)
    if option == "--codepage":
        if not (number := value.lower().removeprefix("cp")).isdigit():
            raise ValueError(f"--codepage {value} is not a number")
        return switches._replace(codepage=Codepage(int(number)))
    letter, _, folder = value.partition("=")
    letter = letter.upper().removesuffix(":")
    if not (folder and len(letter) == 1 and "A" <= letter <= "Z"):
        raise ValueError(f"--mount {value} is not a drive and a folder, as in A=data")
    if not is_drive(place := home / folder.replace("\\", "/")):
        raise ValueError(f"there is no folder, zip or image {place}")
    return switches._replace(mounts=(*switches.mounts, (letter, place)))
