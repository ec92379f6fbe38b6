"""A machine that lives between calls: it runs until it wants a key, and can then be looked at."""

import weakref
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, Self

from basic.api import bridge
from basic.api.bench import DEFAULT_TIMEOUT, Bench, Loaded, PathName, choose
from basic.api.paused import PausedRun
from basic.api.results import Picture, Variables, picture_of
from basic.base.errors import Exit
from basic.instruments.inspection.stepping import Stepper, stack_lines
from basic.interpreter.prompt import Interpreter
from basic.interpreter.runtime.machine import Machine
from basic.language.listings.reading import AUTO


class Session:
    """A machine of its own.

    `drive` is the folder that is drive C:, by default an empty one that goes when the session
    does. `clock` starts a repeatable clock. `timeout` limits each call, in seconds.
    """

    def __init__(
        self,
        *,
        drive: PathName | None = None,
        clock: datetime | None = None,
        timeout: float | None = DEFAULT_TIMEOUT,
        machine: str = AUTO,
        mounts: Mapping[str, PathName] | None = None,
        switches: str = "",
        codepage: int | None = None,
        loose_keywords: bool = False,
        as_original: bool = False,
    ) -> None:
        self._run, self._has_run = PausedRun(clock, timeout), False
        choices = choose(drive, mounts, switches, codepage, loose_keywords, machine, as_original)
        self._bench = Bench(self._run.host, choices)
        self._close = weakref.finalize(self, _clean_up, self._run, self._bench)
        self._stepper = Stepper(self._run.stop_here)
        self._stepped: Machine | None = None  # the one that the stepper is attached to
        self._bench.switch_on()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the program and closes its files. Another thread may call it during a run."""
        self._close()

    def load_file(self, path: PathName, program: str | None = None) -> None:
        """Raises LoadError. A folder or an archive becomes drive C:, if none was given."""
        self._load(self._bench.read_file(path, program, brings_drive=False))

    def load_source(self, source: str) -> None:
        """Raises LoadError."""
        self._load(self._bench.read_source(source))

    def run(self, keys: str = "") -> Exit:
        """Runs the program from its start, until it ends or wants a key that `keys` lacks."""
        self._forget_spent_keys()
        self._has_run = True
        return self.execute("RUN", keys)

    def execute(self, command: str, keys: str = "") -> Exit:
        """Obeys a line as if it were typed at `Ok`, in place of any program that is waiting."""
        interpreter = self._interpreter
        line = self._machine.screen.codepage.encode(interpreter.mend(command))
        self._stepper.run_freely()
        return self._begin(keys, lambda: interpreter.obey(line))

    def type(self, keys: str) -> Exit:
        """Types a key script, and lets a waiting program go on."""
        if not self._run.is_paused:
            self._forget_spent_keys()
        return self._go_on(keys, None)

    def set_breakpoint(self, line: int, condition: str = "") -> None:
        """A run is to pause before that line, if the condition holds. Raises BasicError."""
        self._debugger().set_breakpoint(line, condition)

    def clear_breakpoint(self, line: int) -> None:
        self._stepper.clear_breakpoint(line)

    def step(self, keys: str = "") -> Exit:
        """Runs one statement. If nothing is running, this starts the program and pauses at once."""
        return self._advance(self._debugger().step_into, keys)

    def step_over(self, keys: str = "") -> Exit:
        """Likewise, but a GOSUB counts as one."""
        return self._advance(self._debugger().step_over, keys)

    def step_out(self, keys: str = "") -> Exit:
        """Runs until the present subroutine has returned."""
        return self._advance(self._debugger().step_out, keys)

    def resume(self, keys: str = "") -> Exit:
        """Runs on from a pause."""
        self._stepper.run_freely()
        return self._go_on(keys, None)

    @property
    def paused(self) -> bool:
        """Whether the program stands at a breakpoint, or after a step."""
        return self._run.is_paused and self._run.reason is Exit.PAUSED

    @property
    def line(self) -> int | None:
        """The line at which the program is paused, is waiting, or has stopped."""
        if not self._run.is_paused:
            return self._interpreter.line
        here = self._stepper.here if self.paused else self._bench.reader
        return here.line.number if here else None

    @property
    def stack(self) -> list[str]:
        """The waiting GOSUBs and loops, the outermost first."""
        return list(stack_lines(self._machine))

    @property
    def waiting(self) -> bool:
        """Whether the program has stopped for want of a key."""
        return self._run.is_paused and not self.paused

    @property
    def output(self) -> str:
        """All that has been printed, with the answers typed."""
        return "".join(self._run.output)

    @property
    def messages(self) -> tuple[str, ...]:
        """All that pybasic itself has had to say; and last, why a half-typed answer waits."""
        cause = self._run.host.unfinished_answer() if self.waiting else ""
        return *self._run.messages, *filter(None, [cause])

    @property
    def screen(self) -> str:
        """The 25 rows on show, without trailing blanks."""
        return self._machine.screen.text()

    @property
    def picture(self) -> Picture:
        return picture_of(self._machine.screen)

    @property
    def printer(self) -> bytes:
        """All that has been sent to the printer."""
        return bytes(self._bench.paper)

    @property
    def variables(self) -> Mapping[str, Any]:
        """A copy of every variable and array, by name."""
        return self._run.call(lambda: Variables(self._machine))

    def evaluate(self, expression: str) -> Any:
        """An int, a float or a str. While the program is `paused`, this changes nothing."""
        evaluate = bridge.look if self.paused else bridge.evaluate
        return self._run.call(lambda: evaluate(self._machine, expression))

    def __getitem__(self, name: str) -> Any:
        """A variable (`"A$"`), an element (`"B(1,2)"`), or an array as nested lists (`"B()"`)."""
        return self._run.call(lambda: bridge.read(self._machine, name, self.paused))

    def __setitem__(self, name: str, value: Any) -> None:
        self._run.call(lambda: bridge.write(self._machine, name, value))

    @property
    def _interpreter(self) -> Interpreter:
        return self._bench.interpreter

    @property
    def _machine(self) -> Machine:
        return self._interpreter.machine

    def _forget_spent_keys(self) -> None:
        """What one run left unread is not for the next."""
        if self._has_run:
            self._run.host.forget_keys()
        self._has_run = False

    def _load(self, loaded: Loaded) -> None:
        self._run.abandon()
        self._run.host.forget_keys()
        self._bench.install(loaded)

    def _debugger(self) -> Stepper:
        """Until it is asked for, it costs nothing."""
        if self._stepped is not self._machine:
            self._stepped = self._machine
            self._stepper.attach(self._machine)
        return self._stepper

    def _advance(self, aim: Callable[[], None], keys: str) -> Exit:
        if self._run.is_paused:
            aim()
            return self._go_on(keys, None)
        interpreter = self._interpreter
        self._forget_spent_keys()
        self._has_run = True
        self._stepper.step_into()
        return self._begin(keys, lambda: interpreter.obey(b"RUN"))

    def _begin(self, keys: str, work: Callable[[], Exit]) -> Exit:
        if self._stepped:
            self._debugger().forget_run()
        return self._go_on(keys, work)

    def _go_on(self, keys: str, work: Callable[[], Exit] | None) -> Exit:
        was_running = work is not None or self._run.is_paused
        reason = self._run.go_on(keys, work)
        if was_running and reason is Exit.ERROR and self._interpreter.error:
            raise self._interpreter.error
        return reason


def _clean_up(run: PausedRun, bench: Bench) -> None:
    run.close()
    bench.close()
