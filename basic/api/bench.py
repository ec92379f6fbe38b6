"""A headless machine with its drives: what a Session and a single run both stand on."""

import re
from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from basic.base.codepages import Codepage
from basic.base.errors import BasicError, LoadError
from basic.dos.memory_volume import MemoryVolume
from basic.dos.mounting import is_drive
from basic.dos.volume import Volume
from basic.hosts.headless import HeadlessHost
from basic.interpreter.prompt import Interpreter
from basic.interpreter.runtime.machine import Machine
from basic.interpreter.runtime.settings import Settings, switch_words
from basic.language.listings.reading import Reading
from basic.launch import builder
from basic.launch.builder import Start
from basic.launch.choices import Choices
from basic.launch.finding import find
from basic.launch.target import drives_for
from basic.pc.machines import named

PathName = str | PathLike[str]
DEFAULT_TIMEOUT = 30.0


_codepage = cache(Codepage)  # equal choices can then share a loaded program


def choose(
    drive: PathName | None,
    mounts: Mapping[str, PathName] | None,
    switches: str,
    codepage: int | None,
    loose_keywords: bool,
    machine: str,
    as_original: bool,
) -> Choices:
    """Raises ValueError for a wrong argument, and OSError for a drive that is not there."""
    drives = dict(drives_for(_place(drive))) if drive else {}
    for letter, place in (mounts or {}).items():
        if not re.fullmatch("[A-Za-z]:?", letter):
            raise ValueError(f"{letter!r} is not a drive letter")
        drives[letter[0].upper()] = _place(place)
    named(machine)
    reading = Reading(_codepage(codepage), machine, loose_keywords, as_original)
    return Choices(reading, drives, switch_words(switches))


class Loaded(NamedTuple):
    start: Start
    origin: Path | None = None
    has_drive: bool = False  # of its own, and so needs a new machine


class Bench:
    def __init__(self, host: HeadlessHost, choices: Choices) -> None:
        self.host, self.paper = host, bytearray()
        self._choices = choices._replace(printer=self.paper)
        self._scratch: Volume = MemoryVolume()
        self._interpreter: Interpreter | None = None

    @property
    def interpreter(self) -> Interpreter:
        assert self._interpreter
        return self._interpreter

    def switch_on(self, settings: Settings | None = None) -> None:
        """A new machine, in place of any other."""
        settings = settings or self._choices.settings()
        interpreter = builder.switch_on(self.host, settings, self._volumes)
        if self._interpreter:
            self._interpreter.shut_down()
        self._interpreter = interpreter

    def read_file(self, path: PathName, name: str | None, brings_drive: bool) -> Loaded:
        """A folder or an archive becomes drive C:, and a file's own folder if `brings_drive`."""
        choices, notify = self._choices, self.host.notify
        target, root = find(Path(path), name, choices.reading.codepage), choices.mounts.get("C")
        if brings_drive or target.drive or (root and target.folder_on(root, Codepage())):
            return Loaded(builder.from_target(choices, target, notify), target.origin, True)
        start = builder.from_contents(choices, target.read(), str(target.path), notify)
        return Loaded(start, target.origin)

    def read_source(self, source: str) -> Loaded:
        return Loaded(builder.from_contents(self._choices, source, "<source>", self.host.notify))

    def install(self, loaded: Loaded) -> None:
        program, settings = loaded.start
        present = self._interpreter.machine.settings if self._interpreter else None
        if loaded.has_drive or not present:
            self.switch_on(settings)
        elif present.profile is not settings.profile:
            self.switch_on(present._replace(profile=settings.profile))
        try:
            assert program is not None
            self.interpreter.load(program, loaded.origin)
        except BasicError as error:
            raise LoadError(f"the program cannot be loaded: {error.message}") from None

    def close(self) -> None:
        if self._interpreter:
            self._interpreter.shut_down()

    def _volumes(self, machine: Machine) -> builder.Volumes:
        return {"C": self._scratch, **builder.mounted(machine)}


def _place(name: PathName) -> Path:
    path = Path(name).resolve(strict=True)
    if not is_drive(path):
        raise NotADirectoryError(f"{name} is no folder, zip or floppy image")
    return path
