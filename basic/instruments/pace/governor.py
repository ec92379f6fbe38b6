"""Decides which statements are worth waiting for. It is an instrument, and absent at `max`."""

from collections import deque
from math import inf

from basic.instruments.pace import costs, delays
from basic.instruments.pace.redraws import Redraws
from basic.interpreter.runtime.binding.meanings import facts_in, facts_of
from basic.interpreter.runtime.code import Statement, Step
from basic.interpreter.runtime.machine import Machine

# All in seconds of the original's time.
_LONGEST_FRAME = 2.0  # more than this between two beats is a computation
_LONGEST_BLIND = 5.0  # that a program is held while it shows nothing
_LONGEST_WAITING_ROUND = 0.04  # of a loop that only waits for input
_LONGEST_DELAY_ROUND = 0.25


class Governor:
    """At `auto`, a *beat* is a sign of a game or an animation: a poll, a sound or a redrawing.

    After one, the program is held for twice the longest of the recent gaps between beats. So a
    frame is paced from start to end, but not the work that a menu does about a key.
    """

    def __init__(self, machine: Machine) -> None:
        self._machine, self._host = machine, machine.host
        self._redraws = Redraws(machine, self._show)
        self._now = 0.0  # how long the original would have taken so far
        self._held_until = self._shown_at = self._paid_until = 0.0
        self._beat_at = -inf
        self._gaps: deque[float] = deque(maxlen=32)

    def instrument(self, statement: Statement, step: Step) -> Step:
        speed, spend = self._host.speed, self._host.spend
        if speed == "max" or not statement.span.lexemes:
            return step
        if speed != "auto":
            share = costs.SHARES[speed]
            return costs.metered(self._machine, statement, step, lambda time: spend(time * share))
        step = costs.metered(self._machine, statement, step, self._charge)
        facts = facts_in(statement)
        # WEND works out its WHILE's condition again, which may poll.
        if statement.span.keyword == "WEND" or any(each.polls for each in facts):
            step = self._watching_polls(step)
        if any(each.waits for each in facts):
            step = self._watching_waits(step)
        if facts_of(statement.parsed.tree).loops:
            step = self._watching_loops(statement, step)
        return self._redraws.watching(statement, step)

    def _charge(self, seconds: float) -> None:
        self._now += seconds
        if self._now - seconds < self._held_until:
            self._pay(seconds)

    def _pay(self, seconds: float) -> None:
        self._paid_until = self._now
        self._host.spend(seconds)

    @property
    def _is_blind(self) -> bool:
        return self._now - self._shown_at > _LONGEST_BLIND

    def _show(self, is_beat: bool) -> None:
        """Something has been drawn, printed or played."""
        self._shown_at = self._now
        if is_beat:
            self._beat()

    def _beat(self, may_be_waiting: bool = False) -> None:
        gap, self._beat_at = self._now - self._beat_at, self._now
        if gap > _LONGEST_FRAME:
            self._gaps.clear()
        else:
            self._gaps.append(gap)
        frame = max(self._gaps, default=0)
        if self._is_blind and not (may_be_waiting and frame <= _LONGEST_WAITING_ROUND):
            frame = 0
        self._held_until = self._now + 2 * frame

    def _watching_polls(self, step: Step) -> Step:
        host = self._host

        def run() -> Statement | None:
            polls = host.polls
            target = step()
            if host.polls != polls:
                self._beat(may_be_waiting=True)
            return target

        return run

    def _watching_waits(self, step: Step) -> Step:
        host = self._host

        def run() -> Statement | None:
            waits = host.waits
            target = step()
            if host.waits != waits:  # a person has been asked, and the program starts afresh
                self._gaps.clear()
                self._beat_at, self._held_until, self._shown_at = -inf, 0, self._now
            return target

        return run

    def _watching_loops(self, statement: Statement, step: Step) -> Step:
        """A loop that only waits pays for each round as it ends. A key trap is always polling."""
        code, keyboard = self._machine.code, self._machine.keyboard
        kinds: dict[Statement, delays.Delay | None] = {}
        went_round_at, began_at = -inf, -inf  # its first round since anything was shown

        def run() -> Statement | None:
            nonlocal went_round_at, began_at
            if (target := step()) is None:
                return None
            if keyboard.is_trapped:
                self._beat()
            if target not in kinds:
                kinds[target] = delays.kind_of_loop(code, target, statement)
            if kind := kinds[target]:
                is_round = self._now - went_round_at < _LONGEST_DELAY_ROUND
                if began_at < self._shown_at:
                    began_at = self._now
                is_capped = kind is delays.Delay.COUNTED and self._now - began_at > _LONGEST_BLIND
                if is_round and not is_capped:
                    self._pay(self._now - max(went_round_at, self._paid_until))
                went_round_at = self._now
            return target

        return run
