"""--watch: a fresh machine runs the program whenever it is saved."""

from collections.abc import Callable
from os.path import realpath
from pathlib import Path

from basic.base.errors import Exit, LoadError, UsageError
from basic.cli.launch import live_setup
from basic.cli.options import Options
from basic.cli.run import Runs, read_script
from basic.cli.start import at_the_prompt, prepare
from basic.hosts.base import BaseHost
from basic.hosts.headless import HeadlessHost
from basic.hosts.live import LiveHost
from basic.interpreter.prompt import Interpreter
from basic.launch.builder import Start
from basic.launch.finding import find
from basic.launch.reloading import Reloader, WatchedFile, shown


def watch(options: Options) -> int:
    """As `run`, but only the user or the timeout ends it."""
    assert options.program
    target = find(options.program, options.name, options.codepage)
    if target.data is not None:
        raise UsageError(f"--watch needs a file that an editor can save, and not {target.path}")
    options.protect([target.path])
    runs = _WatchedRuns(options, options.program, target.path)
    return runs.on_a_host(target.path.name, runs.keep_going)


class _WatchedRuns(Runs):
    _reloader: Reloader
    _interpreter: Callable[[], Interpreter]

    def __init__(self, options: Options, given: Path, path: Path) -> None:
        super().__init__(options, read_script(options, options.codepage))
        self._given, self._path = given, path
        self._start: Start | None = None  # that is to run next
        self._files = {realpath(path): WatchedFile(path)}  # and those that it chains to

    def keep_going(self, host: HeadlessHost | LiveHost) -> None:
        options = self.options
        self._load(host, WatchedFile(self._path))
        while True:
            start, self._start = self._start, None
            if isinstance(host, HeadlessHost):
                host.begin_again(self.script or "", options.clock)
            else:
                script = self.script if start else None
                host.begin_again(live_setup(options, script, self._path.name))
            if start or host.interactive:
                self.run_one(host, start or at_the_prompt(options, self._path.parent))
                if self._has_user_left():
                    return
            if not (self._start or host.must_stop):
                host.notify(f"waiting for {shown(self._path)} to be saved")
                with self.signals.watching(host):
                    host.attend_until(lambda: self._look(host))
                self.status = (host.reason_to_stop or Exit.ENDED).value
                if host.reason_to_stop is Exit.TIMEOUT:
                    host.tell(f"the timeout of {options.timeout:g} s ran out")
            if not self._start or self.signals.came:
                return

    def follow_files(self, host: BaseHost, interpreter: Callable[[], Interpreter]) -> None:
        self._reloader, self._interpreter = Reloader(host, interpreter), interpreter
        self._reloader.watched = self._files
        self._reloader.on_save = lambda file: self._run_again(host, file)
        host.look_at_files = self._reloader.look

    def _has_user_left(self) -> bool:
        """A SYSTEM in the program, or in its key script, ends only that run."""
        interpreter = self._interpreter()
        self._reloader.catch_up()
        is_command = interpreter.line is None and not interpreter.ran_out_of_keys
        is_system = self._reloader.has_wanted_command and is_command and not self._start
        return is_system or self.status == Exit.OUTPUT_CLOSED.value

    def _look(self, host: BaseHost) -> bool:
        for file in self._files.values():
            if file.was_saved():
                self._run_again(host, file)
        return self._start is not None

    def _run_again(self, host: BaseHost, file: WatchedFile) -> None:
        if self._load(host, file):
            host.notify(news := f"{shown(file.path)} has changed on disk, so it runs again")
            if isinstance(host, LiveHost):  # it hides the first row of the new run
                host.display.announce(news, seconds=1)
            host.stop(Exit.ENDED)

    def _load(self, host: BaseHost, saved: WatchedFile) -> bool:
        """What cannot be loaded leaves the present run as it is."""
        try:
            saved.read()
            start = prepare(self.options, self._given, self.options.name, host.notify)
            self.script = read_script(self.options, start.settings.codepage)
        except (LoadError, UsageError) as error:
            host.explain(str(error), ())
            return False
        self._start = start
        return True
