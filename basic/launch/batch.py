"""Reads from a batch file how it starts BASIC. Nothing in it is run."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from basic.interpreter.runtime.settings import is_switch

_PREAMBLE = re.compile(r"(?i)[\s@]*(if\s+(not\s+)?(exist\s+\S+|errorlevel\s+\d+|\S+==\S+)\s+)*")
_CHANGE_FOLDER = re.compile(r"(?i)(?:cd|chdir)(?=[\s\\.])\s*(?:[a-z]:)?(\S+)")
_BASIC = re.compile(r"(?i)(?:\S*[\\:])?(?:gw-?basic|basica?)(?:\.exe|\.com)?([\s/].*)")
_NOT_AN_ARGUMENT = re.compile(r"[<>]+\s*\S+|%\d")


class ChangeFolder(NamedTuple):
    path: str


class StartBasic(NamedTuple):
    program: str
    switches: tuple[str, ...]


def steps(text: str) -> Iterator[ChangeFolder | StartBasic]:
    for line in text.partition("\x1a")[0].splitlines():
        command = _PREAMBLE.sub("", line[:255], 1)
        if match := _CHANGE_FOLDER.match(command):
            yield ChangeFolder(match[1])
        elif match := _BASIC.fullmatch(command):
            words = _NOT_AN_ARGUMENT.sub(" ", match[1]).replace("/", " /").split()
            if names := [word for word in words if not word.startswith("/")]:
                yield StartBasic(names[0].strip('"'), tuple(filter(is_switch, words)))
