"""A machine that lives between calls: it runs until it wants a key, and can then be looked at."""

import re
import weakref
from collections.abc import Callable, Mapping
from copy import copy, deepcopy
from datetime import datetime
from typing import Any, Self

from basic.api import bridge
from basic.api.bench import DEFAULT_TIMEOUT, Loaded, PathName, choose
from basic.api.results import Picture, Variables, picture_of
from basic.api.resumable import Resumable, SessionBench
from basic.base.errors import Exit
from basic.instruments.inspection.stepping import Stepper, stack_lines
from basic.language.listings.reading import AUTO

_PLAIN_NAME = re.compile(r"[\w.]+[%!#$]?(\(\))?")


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
        choices = choose(drive, mounts, switches, codepage, loose_keywords, machine, as_original)
        self._adopt(Resumable(clock, timeout, choices))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the program and closes its files. Another thread may call it during a run."""
        self._close()

    def fork(self) -> "Session":
        """An independent session in the same state. What it writes stays in memory."""
        twin = copy(self)
        twin._adopt(self._run.fork())
        return twin

    def load_file(self, path: PathName, program: str | None = None) -> None:
        """Raises LoadError. A folder or an archive becomes drive C:, if none was given."""
        self._load(self._bench.read_file(path, program, brings_drive=False))

    def load_source(self, source: str) -> None:
        """Raises LoadError."""
        self._load(self._bench.read_source(source))

    def run(self, keys: str = "") -> Exit:
        """Runs the program from its start, until it ends or wants a key that `keys` lacks."""
        self._begin_run()
        return self.execute("RUN", keys)

    def execute(self, command: str, keys: str = "") -> Exit:
        """Obeys a line as if it were typed at `Ok`, in place of any program that is waiting."""
        self._run.abandon()
        bench = self._bench
        bench.stepper.run_freely()
        line = bench.machine.screen.codepage.encode(bench.interpreter.mend(command))
        return self._go_on(keys, line)

    def type(self, keys: str) -> Exit:
        """Types a key script, and lets a waiting program go on."""
        if not self._run.pause:
            self._forget_spent_keys()
        return self._go_on(keys)

    def set_breakpoint(self, line: int, condition: str = "") -> None:
        """A run is to pause before that line, if the condition holds. Raises BasicError."""
        self._run.do(lambda bench: bench.debugger().set_breakpoint(line, condition))

    def clear_breakpoint(self, line: int) -> None:
        self._run.do(lambda bench: bench.stepper.clear_breakpoint(line))

    def watch(self, name: str) -> None:
        """A run is to pause after a change of `"A"`, `"A(3)"` or `"A()"`. Raises BasicError."""
        is_paused, is_waiting = self.paused, self.waiting

        def watch(bench: SessionBench) -> None:
            stepper = bench.debugger()
            stepper.watch(name.strip().upper())
            if is_waiting:
                stepper.here = bench.asking
            elif is_paused:
                stepper.here = stepper.here or bench.machine.last_statement

        self._run.do(watch)

    def unwatch(self, name: str) -> None:
        self._run.do(lambda bench: bench.stepper.unwatch(name.strip().upper()))

    def step(self, keys: str = "") -> Exit:
        """Runs one statement. If nothing is running, this starts the program and pauses at once."""
        return self._advance(Stepper.step_into, keys)

    def step_over(self, keys: str = "") -> Exit:
        """Likewise, but a GOSUB counts as one."""
        return self._advance(Stepper.step_over, keys)

    def step_out(self, keys: str = "") -> Exit:
        """Runs until the present subroutine has returned."""
        return self._advance(Stepper.step_out, keys)

    def resume(self, keys: str = "") -> Exit:
        """Runs on from a pause."""
        self._run.do(lambda bench: bench.stepper.run_freely())
        return self._go_on(keys)

    def back(self) -> Exit:
        """Undoes one statement, even after an error, the end, or a wait for a key."""
        return self._go_back(is_one_step=True)

    def reverse(self) -> Exit:
        """Goes back to the last breakpoint, or statement that changed a watched variable."""
        return self._go_back(is_one_step=False)

    @property
    def reasons(self) -> list[str]:
        """Why it paused, or could go no further back. A plain step has none."""
        return self._run.reasons.copy()

    @property
    def paused(self) -> bool:
        """Whether the program stands at a breakpoint, or after a step."""
        return self._run.pause is Exit.PAUSED

    @property
    def line(self) -> int | None:
        """The line at which the program is paused, is waiting, or has stopped."""
        return self._bench.interpreter.line

    @property
    def stack(self) -> list[str]:
        """The waiting GOSUBs and loops, the outermost first."""
        return list(stack_lines(self._bench.machine))

    @property
    def waiting(self) -> bool:
        """Whether the program has stopped for want of a key."""
        return self._run.pause is Exit.WANTED_KEY

    @property
    def output(self) -> str:
        """All that has been printed, with the answers typed."""
        return "".join(self._run.outside[self._bench.output])

    @property
    def messages(self) -> tuple[str, ...]:
        """All that pybasic itself has had to say; and last, why a half-typed answer waits."""
        cause = self._bench.host.unfinished_answer() if self.waiting else ""
        return *self._run.outside[self._bench.messages], *filter(None, [cause])

    @property
    def screen(self) -> str:
        """The 25 rows on show, without trailing blanks."""
        return self._bench.machine.screen.text()

    @property
    def picture(self) -> Picture:
        return picture_of(self._bench.machine.screen)

    @property
    def printer(self) -> bytes:
        """All that has been sent to the printer."""
        return bytes(self._bench.paper)

    @property
    def variables(self) -> Mapping[str, Any]:
        """A copy of every variable and array, by name."""
        return Variables(self._bench.machine)

    def evaluate(self, expression: str) -> Any:
        """An int, a float or a str. While the program is `paused`, this changes nothing."""
        evaluate = bridge.look if self.paused else bridge.evaluate
        return self._run.do(lambda bench: evaluate(bench.machine, expression), not self.paused)

    def __getitem__(self, name: str) -> Any:
        """A variable (`"A$"`), an element (`"B(1,2)"`), or an array as nested lists (`"B()"`)."""
        is_paused = self.paused
        may_change = not (is_paused or _PLAIN_NAME.fullmatch(name))  # as a subscript could
        return self._run.do(lambda bench: bridge.read(bench.machine, name, is_paused), may_change)

    def __setitem__(self, name: str, value: Any) -> None:
        value = deepcopy(value)  # a replay may need it again
        self._run.do(lambda bench: bridge.write(bench.machine, name, value), may_change=True)

    @property
    def _bench(self) -> SessionBench:
        return self._run.bench

    def _adopt(self, run: Resumable) -> None:
        self._run, self._close = run, weakref.finalize(self, run.close)

    def _forget_spent_keys(self) -> None:
        """What one run left unread is not for the next."""
        if self._bench.has_run:
            self._bench.host.forget_keys()
        self._bench.has_run = False

    def _begin_run(self) -> None:
        self._run.abandon()
        self._forget_spent_keys()
        self._bench.has_run = True

    def _load(self, loaded: Loaded) -> None:
        self._run.abandon()
        self._bench.host.forget_keys()
        self._bench.install(loaded)

    def _advance(self, aim: Callable[[Stepper], None], keys: str) -> Exit:
        if self._run.pause:
            self._run.do(lambda bench: aim(bench.debugger()))
            return self._go_on(keys)
        self._begin_run()
        self._bench.debugger().step_into()
        return self._go_on(keys, b"RUN")

    def _go_back(self, is_one_step: bool) -> Exit:
        run = self._run
        run.go_back(is_one_step)
        if run.obstacle:
            run.outside[self._bench.messages].say(run.obstacle)
        return run.cut_short or run.pause or self._bench.interpreter.outcome

    def _go_on(self, keys: str, command: bytes | None = None) -> Exit:
        was_running = command is not None or self._run.pause
        reason = self._run.go_on(keys, command)
        if was_running and reason is Exit.ERROR and (error := self._bench.interpreter.error):
            raise error
        return reason
