"""A headless machine with its drives: what a Session and a single run both stand on."""

import re
import tempfile
from collections.abc import Mapping
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from basic.base.codepages import Codepage
from basic.base.errors import BasicError, LoadError
from basic.dos.mounting import is_drive
from basic.hosts.headless import HeadlessHost
from basic.interpreter.prompt import Interpreter
from basic.interpreter.runtime.code import Statement, Step
from basic.interpreter.runtime.settings import Settings, switch_settings, switch_words
from basic.language.listings.loading import Loader
from basic.language.program.store import Program
from basic.launch import builder
from basic.launch.finding import find
from basic.launch.target import drives_for
from basic.pc.machines import named
from basic.pc.profile import Profile

PathName = str | PathLike[str]
DEFAULT_TIMEOUT = 30.0
_READERS = ("INPUT", "INKEY$", "RANDOMIZE", "CALL", "CALLS", "USR", "SHELL", "FN", "WEND")


class Choices(NamedTuple):
    """The caller's arguments."""

    drive: PathName | None
    mounts: Mapping[str, PathName] | None
    switches: str
    codepage: int | None
    loose_keywords: bool
    machine: str
    as_original: bool


class Loaded(NamedTuple):
    program: Program
    profile: Profile
    origin: Path | None = None
    settings: Settings | None = None  # if it brings its own drive


class Bench:
    """Raises ValueError for a wrong choice, and OSError for a drive that is not there."""

    def __init__(self, host: HeadlessHost, choices: Choices) -> None:
        self.host, self.paper = host, bytearray()
        self._choices, self._switches = choices, switch_words(choices.switches)
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self._interpreter: Interpreter | None = None
        self.reader: Statement | None = None  # the last statement run that can wait for a key
        self._given = Settings(
            _mounts(choices),
            Codepage(choices.codepage),
            named(choices.machine),
            printer=self.paper,
            loose_keywords=choices.loose_keywords,
            as_original=choices.as_original,
        )

    @property
    def interpreter(self) -> Interpreter:
        assert self._interpreter
        return self._interpreter

    def switch_on(self, settings: Settings | None = None) -> None:
        """A new machine, in place of any other."""
        interpreter = builder.switch_on(self.host, settings or self._plain_settings())
        if self._interpreter:
            self._interpreter.shut_down()
        self._interpreter = interpreter
        if self.host.more_keys:  # so that it can pause
            interpreter.machine.code.add_instrument(self._note_reader)

    def read_file(self, path: PathName, name: str | None, brings_drive: bool) -> Loaded:
        """A folder or an archive becomes drive C:, and a file's own folder if `brings_drive`."""
        target = find(Path(path), name, self._given.codepage)
        program, profile = self._read(target.read(), str(target.path))
        root = self._given.mounts.get("C")
        if not (brings_drive or target.drive or (root and target.folder_on(root, Codepage()))):
            return Loaded(program, profile, target.origin)
        settings = target.settings(program, self._given._replace(profile=profile), self._switches)
        return Loaded(program, profile, target.origin, settings)

    def read_source(self, source: str) -> Loaded:
        return Loaded(*self._read(source, "<source>"))

    def install(self, loaded: Loaded) -> None:
        present = self._interpreter.machine.settings if self._interpreter else None
        if loaded.settings:
            self.switch_on(loaded.settings)
        elif not present or present.profile is not loaded.profile:
            self.switch_on((present or self._plain_settings())._replace(profile=loaded.profile))
        try:
            self.interpreter.load(loaded.program, loaded.origin)
        except BasicError as error:
            raise LoadError(f"the program cannot be loaded: {error.message}") from None

    def close(self) -> None:
        if self._interpreter:
            self._interpreter.shut_down()
        if self._scratch:
            self._scratch.cleanup()

    def _note_reader(self, statement: Statement, step: Step) -> Step:
        if not any(it.kind == "KEYWORD" and it.value in _READERS for it in statement.span.lexemes):
            return step

        def note_and_run() -> Statement | None:
            self.reader = statement
            return step()

        return note_and_run

    def _read(self, contents: bytes | str, name: str) -> tuple[Program, Profile]:
        choices = self._choices
        program, profile, messages = _loaded(
            contents,
            name,
            choices.codepage,
            choices.loose_keywords,
            choices.machine,
            choices.as_original,
        )
        for message in messages:
            self.host.notify(message)
        return program, profile

    def _plain_settings(self) -> Settings:
        given = self._given
        if "C" not in given.mounts:
            self._scratch = self._scratch or tempfile.TemporaryDirectory(prefix="pybasic-")
            given = given._replace(mounts={"C": Path(self._scratch.name), **given.mounts})
        return given._replace(**switch_settings(self._switches))


@lru_cache(16)
def _loaded(
    contents: bytes | str,
    name: str,
    codepage: int | None,
    loose: bool,
    machine: str,
    as_original: bool,
) -> tuple[Program, Profile, list[str]]:
    """A machine takes a copy of the program, so the same one can serve every run."""
    messages: list[str] = []
    loader = Loader(name, Codepage(codepage), messages.append, loose, machine, as_original)
    load = loader.from_text(contents) if isinstance(contents, str) else loader.from_bytes(contents)
    return load, loader.profile, messages


def _mounts(choices: Choices) -> dict[str, Path]:
    mounts = dict(drives_for(_place(choices.drive))) if choices.drive else {}
    for letter, place in (choices.mounts or {}).items():
        if not re.fullmatch("[A-Za-z]:?", letter):
            raise ValueError(f"{letter!r} is not a drive letter")
        mounts[letter[0].upper()] = _place(place)
    return mounts


def _place(name: PathName) -> Path:
    path = Path(name).resolve(strict=True)
    if not is_drive(path):
        raise NotADirectoryError(f"{name} is no folder, zip or floppy image")
    return path
