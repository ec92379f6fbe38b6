"""A headless run that stops when it has no keys left, and can be taken up again or copied.

Most statements that wait are just paused, and run again (see waits.py). But a program can want a
key deep inside an expression, where its place is on Python's stack. So a checkpoint is taken before
any other that may wait. To go on is then to restore that, and to run again as far as the wait,
with the world's answers and the caller's deeds replayed.
"""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from datetime import datetime
from pathlib import Path
from threading import RLock
from typing import TypeVar

from basic.api.bench import Bench
from basic.api.debugging.debugger import Debugger
from basic.api.waits import can_run_again
from basic.base.errors import BasicError, Break, Error, Exit, Halt, Pause
from basic.dos.volume import Volume
from basic.hosts.headless import HeadlessHost, Messages
from basic.instruments.inspection.stepping import Stepper
from basic.instruments.snapshots.copying import Snapshot
from basic.instruments.snapshots.outside import Outside
from basic.interpreter.runtime.binding.meanings import facts_in
from basic.interpreter.runtime.code import Statement, Step
from basic.interpreter.runtime.machine import Machine
from basic.interpreter.runtime.settings import Settings
from basic.launch import builder
from basic.launch.choices import Choices

T = TypeVar("T")
Deed = Callable[["SessionBench"], object]
_SHELF_LIFE = 20  # a checkpoint serves for so many times as long as it took to make
_turns = RLock()


class _CheckpointDue(Pause):
    pass


class SessionBench(Bench):
    """All that a checkpoint holds. Whatever lies outside it is reached by way of `run.outside`."""

    def __init__(self, run: "Resumable", clock: datetime | None, choices: Choices) -> None:
        self._run, outside = run, run.outside
        self.output, self.messages = outside.admit([]), outside.admit(Messages(), is_harmless=True)
        self.printed = 0  # the length of `output`
        host = HeadlessHost(
            more_keys=run.more_keys, start=clock, output=self._print, notes=self.messages.say
        )
        host.clock.stopwatch = outside.admit(time, is_harmless=True).monotonic
        super().__init__(host, choices)
        self._scratch = outside.admit_volumes({"C": self._scratch}, in_memory=False)["C"]
        self._mounted: dict[tuple[str, Path], Volume] = {}
        self.stepper, self.has_run = Stepper(), False
        self.asking: Statement | None = None  # the last to run of those that may wait
        self._stepped: Machine | None = None
        self.switch_on()

    @property
    def machine(self) -> Machine:
        return self.interpreter.machine

    def switch_on(self, settings: Settings | None = None) -> None:
        super().switch_on(settings)
        self.machine.code.add_instrument(self._run.instrument)
        self.machine.between_batches = self._run.between_batches
        if self._stepped:
            self.debugger()

    def debugger(self) -> Stepper:
        """Until it is asked for, it costs nothing."""
        if self._stepped is not self.machine:
            self._stepped = self.machine
            self.stepper.attach(self.machine)
        return self.stepper

    def can_pause(self) -> bool:
        """Whether the statement that is waiting can go on with no checkpoint."""
        statement = self.asking
        if statement and statement.span.keyword == "WEND":
            statement = self.machine.stack.frames[-1].opener
        return statement is not None and can_run_again(statement.parsed.tree)

    def _print(self, text: str) -> None:
        self.printed += 1
        self.output.append(text)

    def _volumes(self, machine: Machine) -> builder.Volumes:
        """They outlast this copy of the machine, so they must not hold on to it."""
        settings, outside = machine.settings, self._run.outside
        own = settings._replace(codepage=settings.codepage.copy())
        volumes = builder.volumes_for(own, outside[self.messages])
        volumes = outside.admit_volumes(volumes, self._run.is_fork)
        for letter, place in settings.mounts.items():
            if self._run.is_fork or place.is_dir():  # a new volume would forget the forks
                volumes[letter] = self._mounted.get((letter, place), volumes[letter])
            self._mounted[letter, place] = volumes[letter]
        return {"C": self._scratch, **volumes}


class Resumable(Debugger[SessionBench]):
    """`bench` is replaced as the run goes on. `pause` is why it stands still, if it does."""

    def __init__(self, clock: datetime | None, timeout: float | None, choices: Choices) -> None:
        super().__init__(Outside(_turns))
        self.is_fork = False
        self.pause: Exit | None = None
        self._timeout, self._lock, self._is_closed = timeout, RLock(), False
        self._checkpoint: Snapshot[SessionBench] | None = None
        self._stale_at = 0.0
        self._waits: list[list[Deed]] = []  # since the checkpoint, with what was done in each
        self._to_replay: deque[list[Deed]] = deque()
        self._is_running = self._has_just_paused = False
        self._is_paused_within = self._ends_wait = False  # a statement, which will be run again
        self.bench = SessionBench(self, clock, choices)

    def do(self, deed: Callable[[SessionBench], T], may_change: bool = False) -> T:
        """Something short, which cannot wait for a key. `may_change` what the program sees."""
        with self._lock:
            self._wants_landmark |= may_change
            self.bench.host.set_timeout(self._timeout)
            if self.pause is Exit.WANTED_KEY and self._checkpoint:
                self._waits[-1].append(deed)
            try:
                return deed(self.bench)
            except (Halt, Break):
                late = self.bench.host.must_stop
                raise BasicError(Error.DEVICE_TIMEOUT if late else Error.INPUT_PAST_END) from None
            except RecursionError:
                raise BasicError(Error.OUT_OF_MEMORY) from None

    def go_on(self, keys: str, command: bytes | None = None) -> Exit:
        """Types `keys`, and obeys `command` or else takes up the run that stands still."""
        with self._lock:
            self._refuse_closed()
            if keys and self.pause is Exit.PAUSED:
                self.between_batches()  # so that going back to here undoes the keys
            self.do(lambda bench: bench.host.type(keys))
            if keys and self.pause:
                self._note_keys(keys, is_past_statement=self.pause is Exit.WANTED_KEY)
            if command is None and not self.pause:
                return Exit.ENDED
            if self._is_paused_within:
                self._has_just_paused = True
            elif self.pause is Exit.WANTED_KEY:
                self._rewind()
            self._allow_time()
            self.pause, self._is_running, self.reasons = None, True, []
            try:
                return self._run(command)
            finally:
                self._is_running = self.outside.is_cut_off = False
                self._is_paused_within &= self.pause is Exit.WANTED_KEY
                is_spare = self._is_paused_within and time.monotonic() >= self._stale_at
                if is_spare or self.pause is not Exit.WANTED_KEY:
                    self._drop_checkpoint()

    def abandon(self) -> None:
        with self._lock:
            self.pause = self.bench.machine.editor.paused = None
            self._is_paused_within = False
            self._drop_checkpoint()
            self.bench.stepper.forget_run()
            self._forget_past()

    def go_back(self, is_one_step: bool) -> bool:
        with self._lock:
            self._refuse_closed()
            self._allow_time()
            if has_moved := super().go_back(is_one_step):
                self.pause, self._is_paused_within = Exit.PAUSED, False
                self._drop_checkpoint()
                del self.outside[self.bench.output][self.bench.printed :]
            return has_moved

    def fork(self) -> "Resumable":
        with self._lock:
            self._refuse_closed()
            twin = copy(self)
            twin.outside, twin.is_fork, twin._lock = self.outside.fork(), True, RLock()
            twin._waits, twin._to_replay = [*map(copy, self._waits)], deque()
            twin._past = self._past.fork()
            twin.bench = Snapshot(self.bench, self._surroundings).restore(twin._surroundings)
            return twin

    def close(self) -> None:
        """Any thread may call this. A call that is under way ends as interrupted."""
        self._is_closed = True
        self.bench.host.stop(Exit.INTERRUPTED)
        with self._lock:
            self.abandon()
            self.bench.close()
            self.outside.close()

    # For the machine to call

    def between_batches(self) -> None:
        """No checkpoint may be older than a snapshot of the past, which takes the journals."""
        if not (self._to_replay or self._has_just_paused) and self._remember():
            self._stale_at = 0.0

    def instrument(self, statement: Statement, step: Step) -> Step:
        if not any(it.may_wait for it in facts_in(statement)):
            return step
        needs_checkpoint = not can_run_again(statement.parsed.tree)

        def check_and_run() -> Statement | None:
            if not self._is_running:
                return step()
            self.bench.asking, self._ends_wait = statement, False
            if self._has_just_paused:
                self._take_up()
            elif needs_checkpoint and not self._to_replay and time.monotonic() >= self._stale_at:
                raise _CheckpointDue
            return step()

        return check_and_run

    def more_keys(self, host: object, waiting: bool) -> bool:
        if not (waiting and self._is_running):
            return False
        if self._ends_wait:
            self._ends_wait = False
            return True
        if not self._to_replay:
            self._waits.append([])
            self.pause, self._is_paused_within = Exit.WANTED_KEY, self.bench.can_pause()
            if self._is_paused_within:
                raise Pause
            self.outside.is_cut_off = True
            return False
        self._is_running = False
        for deed in self._to_replay.popleft():
            with suppress(Exception, Halt):  # the caller has had that already
                deed(self.bench)
        self._is_running = True
        if self._wants_landmark:
            self.bench.interpreter.loop.split_batch()
        self._allow_time()
        return True

    def _run(self, command: bytes | None) -> Exit:
        while True:
            interpreter = self.bench.interpreter
            try:
                return interpreter.resume() if command is None else interpreter.obey(command)
            except Halt as halt:
                return halt.reason
            except Pause as pause:
                self.bench.stepper.goes_on_at = interpreter.machine.last_statement
                if self.pause:
                    return self.pause
                if not isinstance(pause, _CheckpointDue):
                    self.pause, self.reasons = Exit.PAUSED, self.bench.stepper.reasons
                    return self.pause
                self._take_checkpoint()
                command = None

    def _take_up(self) -> None:
        """The statement at which it paused is run. A wait ends once, even if no keys came."""
        self._has_just_paused, self.bench.stepper.goes_on_at = False, None
        if self._is_paused_within:
            self._is_paused_within, self._ends_wait = False, not self.bench.host.typist
            if self._wants_landmark:
                self.bench.interpreter.loop.split_batch()

    @property
    def _position(self) -> int:
        return super()._position + self._is_paused_within

    def _take_checkpoint(self) -> None:
        began = time.monotonic()
        self._checkpoint = Snapshot(self.bench, self._surroundings)
        self._waits, self.outside.answers, self._has_just_paused = [], [], True
        self._stale_at = began + _SHELF_LIFE * (time.monotonic() - began)

    def _rewind(self) -> None:
        assert self._checkpoint, "a statement has waited that the registry says never does"
        self.bench = self._checkpoint.restore(self._surroundings)
        self._to_replay, self._stale_at, self._has_just_paused = deque(self._waits), 0.0, True
        self.outside.replay()

    def _drop_checkpoint(self) -> None:
        self._checkpoint = self.outside.answers = None
        self._waits, self._stale_at, self._has_just_paused = [], 0.0, False
        self._to_replay.clear()
        self.outside.replay()

    def _allow_time(self) -> None:
        """A replay is not charged for."""
        self.bench.host.set_timeout(None if self._to_replay else self._timeout)
        if self._is_closed:  # looked at last, since setting the timeout takes back a stop
            self.bench.host.stop(Exit.INTERRUPTED)

    def _refuse_closed(self) -> None:
        if self._is_closed:
            raise ValueError("the session is closed")
