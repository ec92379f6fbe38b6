"""One run from the command line: load, choose a host, run, and save what was asked for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from basic.base.codepages import Codepage
from basic.base.errors import BasicError, Exit, Halt, LoadError, UsageError
from basic.base.reporting import say
from basic.base.text import decode
from basic.cli import results
from basic.cli.faults import INTERNAL_FAULT, describe_fault
from basic.cli.launch import live_setup, open_host
from basic.cli.options import Options
from basic.cli.signals import StopSignals
from basic.cli.start import at_the_prompt, prepare
from basic.hosts.base import BaseHost
from basic.hosts.headless import HeadlessHost
from basic.hosts.replay import keyscript
from basic.interpreter.prompt import Interpreter
from basic.interpreter.runtime.machine import Machine
from basic.launch import builder
from basic.launch.builder import Start
from basic.launch.target import Undecided

if TYPE_CHECKING:
    from basic.cli.picker import Picker
    from basic.hosts.live import LiveHost
    from basic.instruments.inspection.profiling import Profiler
    from basic.launch.rewinding import Rewinder

SCRIPT_LIMIT = 16 * 1024 * 1024


def run(options: Options) -> int:
    """The exit status. Raises UsageError, LoadError or HostError before anything has run."""
    first = _open(options, options.program, options.name)
    if isinstance(first, Undecided):
        options.protect([first.drive])
    codepage = first.settings.codepage if isinstance(first, Start) else options.codepage
    runs = Runs(options, read_script(options, codepage))
    title = first.title if isinstance(first, Start) else None
    return runs.on_a_host(title, lambda host: runs.go(host, first))


def _open(options: Options, path: Path | None, name: str | None = None) -> Start | Undecided:
    try:
        return prepare(options, path, name) if path else at_the_prompt(options, Path.cwd())
    except Undecided as undecided:
        return undecided


class _Plain:
    """A run that cannot be rewound."""

    def __init__(self, interpreter: Interpreter, stay: bool) -> None:
        self.interpreter, self.run = interpreter, partial(interpreter.run, stay=stay)
        self.companion: Profiler | None = None


class Runs:
    """The first program, and then any that are picked from a list or dropped on the window."""

    def __init__(self, options: Options, script: str | None) -> None:
        self.options, self.script, self.signals = options, script, StopSignals()
        self.status, self.is_saved = Exit.ENDED.value, True
        self._next: Start | Undecided | None = None

    def on_a_host(
        self,
        title: str | None,
        play: Callable[["HeadlessHost | LiveHost"], None],
        may_take_terminal: bool = True,
    ) -> int:
        """Gives the exit status."""
        with self.signals:
            try:
                with open_host(self.options, self.script, title, may_take_terminal) as host:
                    play(host)
            except Halt as halt:
                self.status = self.status or halt.reason.value
        return self.status if self.is_saved else Exit.ERROR.value

    def conclude(
        self, host: BaseHost, interpreter: Interpreter, profiler: "Profiler | None"
    ) -> None:
        results.say_how_it_ended(self.options, host, interpreter, self.status, profiler)
        self.is_saved &= results.save_all(self.options, host, interpreter)

    def go(self, host: "HeadlessHost | LiveHost", first: Start | Undecided) -> None:
        if isinstance(host, HeadlessHost):
            if isinstance(first, Undecided):
                raise _listed(first)
            self.run_one(host, first)
            return
        host.on_drop = partial(self._take_drop, host)
        self._next = first
        while self._next and not self.signals.came:
            start, self._next = self._next, None
            if isinstance(start, Undecided):
                from basic.cli.picker import Picker

                self._browse(host, Picker(start, self.options))
                continue
            if start is not first:
                host.begin_again(live_setup(self.options, self.script, start.title))
            self.run_one(host, start)

    def _browse(self, host: "LiveHost", picker: "Picker") -> None:
        """Leaving a program comes back to the list. A key script plays one program only."""
        options = self.options
        while True:
            host.begin_again(live_setup(options, None, picker.drive.name)._replace(capture=()))
            try:
                with self.signals.watching(host):
                    start = picker.pick(host)
            except Halt as halt:
                self.status = halt.reason.value
                return
            if start.program is None or self.script is not None:
                self._next = start
                return
            host.begin_again(live_setup(options, None, start.title))
            self.run_one(host, start)
            if host.must_stop or self._next or self.signals.came:
                return

    def _take_drop(self, host: BaseHost, path: Path) -> None:
        """What cannot be opened leaves the present program running."""
        try:
            self._next = _open(self.options, path)
        except (LoadError, UsageError) as error:
            host.notify(str(error))
        else:
            host.stop(Exit.ENDED)

    def follow_files(self, host: BaseHost, interpreter: Callable[[], Interpreter]) -> None:
        if host.interactive or self.options.stay or not self.options.program:
            from basic.launch.reloading import Reloader

            host.look_at_files = Reloader(host, interpreter).look

    def run_one(self, host: "HeadlessHost | LiveHost", start: Start) -> None:
        options = self.options
        host.clock.tape.recording = options.record is not None
        run: _Plain | Rewinder
        if isinstance(host, HeadlessHost):
            run = _Plain(builder.switch_on(host, start.settings), options.stay)
        else:
            from basic.launch import rewinding

            run = rewinding.Rewinder(host, start.settings)
        if options.profile:
            from basic.instruments.inspection import profiling

            run.companion = profiling.Profiler(run.interpreter.machine)
        run.interpreter.explain = _explain
        self.follow_files(host, lambda: run.interpreter)
        host.rescue = lambda: results.rescue(options, host, run.interpreter)
        try:
            with self.signals.watching(host):
                self.status = run.run(start.program).value
        except Halt as halt:  # just as the run began or ended
            self.status = halt.reason.value
        except Exception as fault:
            host.notify(describe_fault(fault))
            self.status = INTERNAL_FAULT
        host.look_at_files = bool
        self.conclude(host, run.interpreter, run.companion)
        host.rescue = lambda: None
        # These belong to the first program.
        if not options.watch:
            self.script, options.capture, options.record = None, [], None


def _explain(machine: Machine, error: BasicError) -> None:
    from basic.cli.places import explain_with_place

    explain_with_place(machine, error)


def _listed(undecided: Undecided) -> UsageError:
    for name in undecided.names:
        say(f"  {name}")
    example = f"pybasic {undecided.drive} {undecided.names[0]}"
    return UsageError(f"{undecided.drive} holds these programs; name one, as in: {example}")


def read_script(options: Options, codepage: Codepage) -> str | None:
    if not options.keys:
        return None
    try:
        with options.keys.open("rb") as file:
            data = file.read(SCRIPT_LIMIT)
        if len(data) == SCRIPT_LIMIT:
            raise UsageError(f"{options.keys}: a key script must be under 16 MiB")
        script = decode(data, codepage)[0].replace("\r\n", "\n").replace("\r", "\n")
        keyscript.parse(script, codepage.copy())
    except OSError as error:
        raise UsageError(f"{options.keys}: {error.strerror}") from None
    except keyscript.ScriptError as error:
        raise UsageError(f"{options.keys}: {error}") from None
    return script
