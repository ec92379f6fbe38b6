"""The debugger on a host that waits for keys by itself: a window, or one that asks for them."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from enum import Enum, auto
from typing import cast

from basic.api.debugging.debugger import Debugger
from basic.base.errors import BasicError, Exit, Halt, Pause
from basic.dos.mounting import mount
from basic.dos.printer import Spool
from basic.dos.quota import Quota
from basic.hosts.base import BaseHost, nothing
from basic.hosts.paper.printout import Printout
from basic.instruments.inspection.profiling import Profiler
from basic.instruments.inspection.stepping import Stepper
from basic.instruments.snapshots.outside import Outside
from basic.interpreter.runtime.machine import Machine, Peripherals
from basic.interpreter.runtime.settings import Settings
from basic.language.program.store import Program
from basic.launch import builder
from basic.launch.user_folders import user_store
from basic.pc.host import Host


class State(Enum):
    PAUSED = auto()
    STOPPED = auto()  # by STOP or Ctrl+Break
    FAILED = auto()
    ENDED = auto()


class _CountedSpool(Spool):
    """The paper lies outside the machine, but the count of writes within it."""

    def __init__(self, paper: Spool, quota: Quota) -> None:
        self._paper, self._quota = paper, quota

    def write(self, data: bytes) -> None:
        self._quota.spend(len(data))
        self._paper.write(data)

    def close(self) -> None:
        self._paper.close()


class HostedBench:
    def __init__(self, host: BaseHost, settings: Settings, outside: Outside, profile: bool) -> None:
        def connect(machine: Machine) -> Peripherals:
            """None of these may hold on to one copy of the machine."""
            codepage, quota = settings.codepage.copy(), Quota(settings.quota)
            volumes = mount(
                settings.mounts, codepage, host.glance, host.notify, user_store(), is_for_a_run=True
            )
            paper = Printout(settings.printer, host.notify, Quota(settings.quota), codepage)
            spool = _CountedSpool(outside.admit(paper), quota)
            return Peripherals(outside.admit_volumes(volumes, in_memory=False), spool, quota)

        self.host, self.stepper = host, Stepper()
        self.interpreter = builder.connected(cast(Host, host), settings, connect)
        self.machine = self.interpreter.machine
        self.machine.console.transcript = outside.admit(_Transcript(host)).write
        self.profiler = Profiler(self.machine) if profile else None
        self.stepper.attach(self.machine)

    def debugger(self) -> Stepper:
        return self.stepper


class _Transcript:
    def __init__(self, host: BaseHost) -> None:
        self._host = host

    def write(self, data: bytes) -> None:
        if self._host.transcript:
            self._host.transcript(data)


class HostedDebugger(Debugger[HostedBench]):
    """Aim `bench.stepper`, and then `go_on`. What runs the program raises Halt if the host does.

    A host that is not `reversible` has no history kept.
    """

    def __init__(
        self, host: BaseHost, settings: Settings, profile: bool = False, reversible: bool = True
    ) -> None:
        super().__init__(Outside(nullcontext()))
        self.bench = HostedBench(host, settings, self.outside, profile)
        self.state, self.reversible = State.ENDED, reversible
        self.attend: Callable[[], None] = nothing  # a front's turn, while the program runs forward
        self.bench.machine.between_batches = self.between_batches

    def start(self, program: Program) -> None:
        """Pauses before the first statement."""
        self._forget_past()
        self.bench.stepper.forget_run()
        self.bench.stepper.step_into()
        self._run(lambda: self.bench.interpreter.start(program))

    def go_on(self) -> None:
        """For a program that is PAUSED or STOPPED."""
        if self.state is State.PAUSED:
            self._run(self.bench.interpreter.resume)
        else:
            self._wants_landmark = True
            self._run(lambda: self.bench.interpreter.obey(b"CONT"))

    def go_back(self, is_one_step: bool) -> bool:
        if has_moved := super().go_back(is_one_step):
            self.state = State.PAUSED
        return has_moved

    def type(self, script: str) -> None:
        """Raises ScriptError."""
        self.bench.host.type(script)
        self._note_keys(script)

    def interrupt(self) -> None:
        """Pauses at the next statement, or gives up going back. A signal handler may call this."""
        self.cut_short = Exit.INTERRUPTED
        self.bench.stepper.step_into()

    def between_batches(self) -> None:
        if not self._is_going_back:
            self.attend()
        if self.reversible:
            self._remember()

    def finish(self, reason: Exit) -> Exit:
        """Closes the files. The result is how the program ended, unless `reason` ended it."""
        interpreter = self.bench.interpreter
        if not interpreter.shut_down():
            return Exit.ERROR
        return interpreter.outcome if reason is Exit.ENDED else reason

    def _run(self, run: Callable[[], object]) -> None:
        interpreter, stepper = self.bench.interpreter, self.bench.stepper
        try:
            run()
        except Pause:
            stepper.goes_on_at = interpreter.loop.here
            self.state, self.reasons = State.PAUSED, stepper.reasons
            return
        except Halt as halt:  # SYSTEM only ends the program
            if halt.reason is not Exit.ENDED or self.bench.host.must_stop:
                raise
        except BasicError as error:  # in flushing a file, which shows again when that is closed
            self.bench.host.notify(error.hint or error.message)
        with suppress(BasicError):
            self.bench.machine.files.flush()
        if self._can_continue():
            self.state, why = State.STOPPED, "Stopped by STOP or Ctrl+Break"
        elif interpreter.error:
            self.state, why = State.FAILED, f"Stopped by an error: {interpreter.error}"
        else:
            self.state, why = State.ENDED, "The program has ended"
        self.reasons = [*stepper.changes(), why]

    def _can_continue(self) -> bool:
        interpreter, machine = self.bench.interpreter, self.bench.machine
        last = machine.last_statement
        is_stop = last is not None and last.span.keyword == "STOP" and not interpreter.error
        return bool((interpreter.outcome is Exit.INTERRUPTED or is_stop) and machine.stopped_at)
