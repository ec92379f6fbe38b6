"""A stretch of the past, played again on a copy of the machine that reaches nothing outside."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import chain

from basic.api.debugging.past import Chapter, Mark
from basic.base.errors import BasicError, Exit, Halt, Pause
from basic.hosts.base import BaseHost
from basic.hosts.headless import HeadlessHost, unheard
from basic.instruments.snapshots.outside import Echo, Outside
from basic.interpreter.runtime.code import Statement
from basic.pc.input.supply import MouseState


class _Understudy(HeadlessHost):
    """Stands in for any host. All that it is asked has been put on its tape."""

    def __init__(self, host: BaseHost, check_stop: Callable[[], None]) -> None:
        super().__init__(notes=unheard)
        self.interactive, self.speed = host.interactive, host.speed
        self._check_stop = check_stop

    def check_stop(self) -> None:
        self._check_stop()

    def read_key(self) -> int:
        self.waits += 1
        if (key := self.typist.read_key()) is None:
            raise Halt(Exit.WANTED_KEY)
        return key

    def poll_mouse(self) -> Iterator[MouseState]:
        self.typist.turn()
        return BaseHost.poll_mouse(self)

    def _wait_for_keys(self) -> None:
        self.check_stop()


class Rerun:
    """`check_stop` is called now and then, to raise whatever is to cut it short."""

    def __init__(
        self,
        mark: Mark,
        chapters: list[Chapter],
        host: BaseHost,
        surroundings: Mapping[str, object],
        check_stop: Callable[[], None],
    ) -> None:
        outside, self._chapters = surroundings["outside"], chapters
        assert isinstance(outside, Outside)
        self.echo = Echo(outside, chain(*(it.calls for it in chapters)), mark.files)
        self.surroundings = {**surroundings, "outside": self.echo}
        self.rig = mark.restore_on(_Understudy(host, check_stop), self.surroundings)
        self.typed: list[tuple[int, str]] = []

    def play(self, goes_on: Callable[[int, Statement, bool], bool]) -> bool:
        """`goes_on` is given each statement's position, itself, and whether a step stops there.

        False if the run ended first.
        """
        host, stepper, loop = self.rig.host, self.rig.debugger(), self.rig.interpreter.loop

        def probe(statement: Statement, is_visible: bool) -> None:
            if not goes_on(loop.position, statement, is_visible):
                raise Pause

        stepper.probe, stepper.goes_on_at = probe, None
        with host.replaying([it.sensed for it in self._chapters]) as scripts:
            try:
                with suppress(Halt, BasicError):
                    self.rig.interpreter.resume()
                return False
            except Pause:
                stepper.probe, stepper.goes_on_at, stepper.here = None, loop.here, loop.here
            typed = chain(*(it.typed for it in self._chapters))
            self.typed = [it for it in typed if it[0] < loop.position]
            scripts += [script for _, script in self.typed]
        return True
