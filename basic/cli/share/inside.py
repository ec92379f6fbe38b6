"""What the page's script calls to run a program. This runs in the browser, under Pyodide."""

import json
import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from basic.base.errors import BasicError, Exit, Halt, LoadError
from basic.cli.faults import describe_fault
from basic.cli.places import explain_with_place
from basic.cli.recovery import keep_copy
from basic.cli.share.given import reading_from
from basic.dos.mounting import names_archive
from basic.hosts.live import LiveHost, Setup
from basic.hosts.page.browser import Browser
from basic.hosts.page.device import PageDevice
from basic.interpreter.runtime.machine import Machine
from basic.interpreter.runtime.settings import switch_words
from basic.launch import builder
from basic.launch.choices import Choices
from basic.launch.finding import find
from basic.launch.rewinding import Rewinder
from basic.pc.video import png

_SAVE_INTERVAL = 0.5  # seconds


class Runner:
    """One machine after another on the same page."""

    def __init__(
        self, browser: Browser, block: Callable[[object], object], options: str, root: str = "/"
    ) -> None:
        """`options` is the payload's, as JSON."""
        given = json.loads(options)
        self._browser, self._drive, printed = browser, Path(root, "drive"), Path(root, "printed")
        for folder in (self._drive, printed):
            folder.mkdir(exist_ok=True)
        reading = reading_from(options)
        mounts = dict.fromkeys("AC", self._drive)  # the files may have come from a floppy
        switches = switch_words(given.get("switches", ()))
        self._choices = Choices(reading, mounts, switches, printed / "printer.pdf")
        self.page = PageDevice(browser, block, given.get("monitor", "colour"))
        self._speed: str = given.get("speed", "auto")
        self._host: LiveHost | None = None
        self._keeper: _Keeper | None = None
        self._news = ""  # of the last run, for the next to show

    def run(self, path: str) -> bool:
        """An empty path is the Ok prompt. True if the user left, with SYSTEM."""
        # Now and then Chromium notes the last 100 native calls. If it comes to the foot of a
        # suspendable stack first, it reads beyond it, and the tab crashes. Each partial adds four.
        call: Callable[[], bool] = partial(self._run, path)
        for _ in range(30):
            call = partial(lambda deeper: deeper(), call)
        return call()

    def _run(self, path: str) -> bool:
        os.chdir(self._drive)
        self.page.forget_input()
        setup = Setup(Path(path).name or None, self._speed)
        self._host = host = LiveHost(self.page, setup, lambda *_: None)
        if self._news:
            host.notify(self._news)
        start = self._load(path, host)
        rewinder = Rewinder(host, start.settings, {"runner": self})
        rewinder.interpreter.explain = self._explain
        self._keeper = keeper = _Keeper(rewinder)
        host.more_keys = keeper.keep_if_due
        try:
            with suppress(Halt):  # just as the run began or ended
                rewinder.run(start.program)
        except Exception as fault:
            self._browser.fail(path, 0, describe_fault(fault))
        self._keeper, self._speed, self._news = None, host.speed, keeper.keep_edits()
        if not host.must_stop:
            host.close()
        self.page.show(host.view())
        self._browser.transcribe(host.screen.text(), host.screen.mode.columns)
        return not host.must_stop

    def stop(self) -> None:
        if self._host:
            self._host.stop(Exit.ENDED)

    def keep(self) -> None:
        """The page is going out of sight, and may never be back."""
        if self._keeper:
            self._keeper.keep()

    def screenshot(self) -> bytes:
        return png.encode(*self._host.screen.picture()) if self._host else b""

    def _load(self, path: str, host: LiveHost) -> builder.Start:
        """What cannot be loaded is explained at the prompt."""

        def plain(message: str) -> str:
            return message.replace(f"{self._drive}{os.sep}", "")

        choices, top = self._choices, self._drive / path.partition("/")[0]
        if top.is_dir() and names_archive(top.name):  # its programs take it for the whole disk
            choices = choices._replace(mounts=dict.fromkeys("AC", top))
        if path:
            try:
                target = find(self._drive / path, None, self._choices.reading.codepage)
                return builder.from_target(choices, target, lambda it: host.notify(plain(it)))
            except LoadError as error:
                message = plain(str(error))
                row = re.match(rf"{re.escape(path)}:(\d+): ", message)
                host.explain(message, [message])
                self._browser.fail(path, int(row[1]) if row else 0, message)
        return builder.at_the_prompt(self._choices, self._drive)

    def _explain(self, machine: Machine, error: BasicError) -> None:
        place = explain_with_place(machine, error)
        if error.line is not None and machine.sources:
            path, row = (place.path, place.row) if place else (machine.sources[0].path, 0)
            name = Path(os.path.relpath(self._drive / path, self._drive)).as_posix()
            self._browser.fail(name, row, ": ".join([str(error), *error.details[-1:]]))


class _Keeper:
    """A tab is closed without warning, so what is only in memory goes to the drive as it comes."""

    def __init__(self, run: Rewinder) -> None:
        self._run, self._due = run, 0.0
        self._copy: tuple[Path, bytes, object] | None = None  # with the file that was read last
        self._revision: int | None = None  # of the program in that copy
        self._news: list[str] = []

    @property
    def _machine(self) -> Machine:
        return self._run.interpreter.machine

    def keep_if_due(self) -> None:
        if time.monotonic() >= self._due:
            self.keep()

    def keep(self) -> None:
        with suppress(BasicError):  # a full disk shows when the file is closed
            self._machine.files.flush()
        self.keep_edits()
        self._due = time.monotonic() + _SAVE_INTERVAL

    def keep_edits(self) -> str:
        """There is one copy, for as long as there are unsaved changes. Gives the news of it."""
        machine = self._machine
        revision = machine.program.revision if self._run.interpreter.unsaved else None
        if revision != self._revision:
            self._discard_copy()
            self._revision, self._news = revision, []
            origin, codepage = machine.settings.origin, machine.screen.codepage
            if revision is not None and (
                path := keep_copy(machine.program, origin, codepage, self._news.append)
            ):
                self._copy = path, path.read_bytes(), machine.files.last_read
                self._news = [self._news[0].replace(str(path), path.name)]
        return "\n".join(self._news)

    def _discard_copy(self) -> None:
        """Unless the user has changed it, or may have loaded it."""
        if self._copy:
            (path, data, last_read), self._copy = self._copy, None
            with suppress(OSError):
                if path.read_bytes() == data and last_read is self._machine.files.last_read:
                    path.unlink()
