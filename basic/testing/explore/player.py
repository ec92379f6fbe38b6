"""Plays a program on a golden case's machine, going on from snapshots where it can."""

import pickle
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from basic.base.errors import Exit, Halt, Pause
from basic.dos.host_folder import HostFolder
from basic.dos.memory_volume import MemoryVolume
from basic.dos.mounting import mount
from basic.hosts.headless import HeadlessHost, unheard
from basic.instruments.snapshots.copying import Snapshot
from basic.interpreter.prompt import Interpreter
from basic.interpreter.runtime.binding.meanings import facts_in
from basic.interpreter.runtime.code import Statement, Step
from basic.interpreter.runtime.stack import Call
from basic.language.listings.loading import read_file
from basic.launch import builder
from basic.testing.cases import Case
from basic.testing.explore.data_files import DataFiles
from basic.testing.explore.trace import Goal, Trace, error_goal
from basic.testing.outcome import CLOCK
from basic.testing.scratch import Scratch
from basic.testing.switches import read_switches

Answers = tuple[str, ...]  # which make a key script when they are joined
_FIRST_PATIENCE = 5.0  # seconds until the first question
_MOST_FORKS = 200
BRIEF = 20  # statements: a question that comes back so soon has probably refused its answer
_ONE_KEY = re.compile(r"(\{wait \d+\})?(\{[^}]*\}|\{\{|.)", re.DOTALL)


class Question(NamedTuple):
    """`items` has $ for each text and # for each number. It is empty if one key is wanted."""

    place: tuple[int | None, ...]  # its line, and where that was called from
    items: str

    def takes(self, answer: str) -> bool:
        if self.items:
            return answer.endswith("\n") and answer.count(",") >= len(self.items) - 1
        return bool(_ONE_KEY.fullmatch(answer))


class Play(NamedTuple):
    answers: Answers
    reached: dict[Goal, int]  # after how many of them


class _Fork(NamedTuple):
    snapshot: Snapshot[Interpreter]
    reached: dict[Goal, int]
    nearest: dict[int, tuple[float, int]]


class Player:
    """`folder` is an empty one, for the drives. What a run writes stays in memory.

    A run that neither asks nor ends for `patience` seconds is taken to be endless.
    """

    _interpreter: Interpreter

    def __init__(self, case: Case, folder: Path, patience: float = 5.0) -> None:
        choices, data = read_switches(case), read_file(case.program)
        program, settings = builder.from_contents(choices, data, str(case.program), unheard)
        assert program is not None
        scratch = Scratch(case, choices, folder, program)
        self.program, self.codepage = program, settings.codepage
        self._settings = scratch.settled(settings)
        self._volumes = mount(scratch.drives, settings.codepage.copy(), notify=unheard)
        self.data_files = DataFiles(case, scratch)
        if isinstance(volume := self._volumes["C"], HostFolder) and not scratch.folder:
            volume.supply = self.data_files.supply
        self.trace, self.printed = Trace(), list[str]()
        self.has_timed_out, self._patience = False, patience
        self._print = self.printed.append
        self._outside = {"player": self, "trace": self.trace, "print": self._print, **self._volumes}
        self._forks: dict[Answers, _Fork] = {}  # the one used last comes last
        self._asking: Statement | None = None

    def play(
        self, start: Answers, go_on: Callable[[Question], str | None] = lambda question: None
    ) -> Play:
        """Types `start`, and then whatever `go_on` answers, until that is None."""
        self._start, self._go_on, self._is_over = start, go_on, False
        self.has_timed_out, trace = False, self.trace
        try:
            self._run()
        except Halt as halt:
            self.has_timed_out = halt.reason is Exit.TIMEOUT
        self._interpreter.machine.code.refresh()  # or the closures would wait for the collector
        answers, error = tuple(self._given), self._interpreter.error
        if error:
            trace.reached[error_goal(error.code, error.line)] = len(answers)
        if self.has_timed_out:  # no case may go that far
            return Play(answers[:-1], {g: n for g, n in trace.reached.items() if n < len(answers)})
        if self._host.typist and len(answers) > len(start):  # it would be typed at the prompt
            answers = answers[:-1]
        return Play(answers, {goal: min(n, len(answers)) for goal, n in trace.reached.items()})

    def _run(self) -> None:
        carry_on = self._set_up()
        while True:
            try:
                carry_on()
                return
            except Pause:
                self._keep_fork()
                carry_on = self._interpreter.resume

    def _set_up(self) -> Callable[[], object]:
        """Takes the latest fork on the way to the end of `start`, or else a new machine."""
        start, trace = self._start, self.trace
        on_the_way = (it for it in self._forks if it == start[: len(it)])
        given = max(on_the_way, key=len, default=None)
        for record in (trace.reached, trace.nearest, trace.compared, self.printed):
            record.clear()
        self._given, self._wants_fork = list(given or ()), given != start
        trace.answered = len(self._given)
        if given is None:
            self._switch_on()
            return partial(self._interpreter.start, self.program)
        fork = self._forks[given] = self._forks.pop(given)
        trace.reached |= fork.reached
        trace.nearest |= fork.nearest
        self._interpreter = fork.snapshot.restore(self._outside)
        self._host.set_timeout(self._patience)
        return self._interpreter.resume

    def _switch_on(self) -> None:
        host = HeadlessHost(
            more_keys=self._more_keys,
            start=CLOCK,
            timeout=_FIRST_PATIENCE,
            output=self._print,
            notes=unheard,
        )
        volumes: builder.Volumes = {name: MemoryVolume(it) for name, it in self._volumes.items()}
        settings = self._settings._replace(printer=bytearray())
        self._interpreter = builder.switch_on(host, settings, lambda machine: volumes)
        self._interpreter.explain = lambda machine, error: None
        machine = self._interpreter.machine
        machine.code.binder = partial(self.trace.bind, machine)
        machine.code.add_instrument(self._instrument)

    @property
    def _host(self) -> HeadlessHost:
        host = self._interpreter.machine.host
        assert isinstance(host, HeadlessHost)
        return host

    def _keep_fork(self) -> None:
        self._wants_fork = False
        with suppress(pickle.PicklingError, TypeError):  # then the way here is replayed each time
            snapshot, trace = Snapshot(self._interpreter, self._outside), self.trace
            self._forks[self._start] = _Fork(snapshot, dict(trace.reached), dict(trace.nearest))
        if len(self._forks) > _MOST_FORKS:
            del self._forks[next(iter(self._forks))]

    # For the machine to call

    def _instrument(self, statement: Statement, step: Step) -> Step:
        if not any(it.waits or it.polls for it in facts_in(statement)):
            return step

        def note_and_ask() -> Statement | None:
            self._asking = statement
            is_there = self._wants_fork and len(self._given) == len(self._start)
            if is_there and not self._host.typist:
                raise Pause
            return step()

        return note_and_ask

    def _more_keys(self, host: HeadlessHost, waiting: bool) -> bool:
        """It answers as soon as a script would, so that the script replays the same run."""
        if len(self._given) < len(self._start):
            answer: str | None = self._start[len(self._given)]
        else:
            self._wants_fork = False
            answer = None if self._is_over else self._go_on(self._question(host))
        if answer is None:
            self._is_over = True
            return False
        self._given.append(answer)
        self.trace.answered += 1
        self.trace.compared.clear()
        self.printed.clear()
        host.type(answer)
        host.set_timeout(self._patience)
        return True

    def _question(self, host: HeadlessHost) -> Question:
        machine, asking = self._interpreter.machine, self._asking
        tree = asking.parsed.tree if asking else None
        if not host.screen.cursor.editing:
            items = ""
        elif tree and tree.rule == "input":
            names = [machine.full_name(getattr(it, "name", "A")) for it in tree.children[2:]]
            items = "".join("$" if name.endswith("$") else "#" for name in names)
        else:
            items = "#" if tree and tree.rule == "randomize" else "$"
        calls = [it.site for it in machine.stack.frames if isinstance(it, Call)][-2:]
        return Question(tuple(it.line.number for it in (*calls, asking) if it), items)
