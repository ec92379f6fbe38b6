"""Plays again and again, each time from a place where something new seems near."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from math import inf
from random import Random

from basic.testing.explore.guessing import Guesser
from basic.testing.explore.player import Answers, Play, Player, Question
from basic.testing.explore.trace import Goal, statement_of

_MOST_ANSWERS = 600
_LENGTHS = (3, 8, 20, 20, 60, 150)  # of a play, in answers since it last found something


class Search:
    """`is_late` says when to cut a play short."""

    def __init__(self, player: Player, seed: int, is_late: Callable[[], bool]) -> None:
        self._player, self._is_late = player, is_late
        self._random = Random(seed)
        self._guesser = Guesser(player.program, self._random)
        self._best: dict[Goal, Play] = {}  # that reaches it soonest
        self._nearest: dict[int, tuple[float, Answers, int]] = {}  # by spot, as in a Trace
        self._tries = Counter[int]()
        self._queue: list[tuple[Answers, Answers]] = []  # how a play starts, and may go on
        self.has_questions = False

    def adopt(self, plays: Iterable[Play]) -> None:
        """Those that were found elsewhere. The end of each is replayed, to learn from."""
        for play in plays:
            if new := [n for goal, n in play.reached.items() if goal not in self._best]:
                cut = max(0, max(new) - 5)
                self._queue.append((play.answers[:cut], play.answers[cut : max(new)]))
            self._keep(play)

    def step(self) -> Play | None:
        """One play, which is given if it reached anything new, or sooner."""
        start, plan = self._queue.pop() if self._queue else self._choose()
        play = self._play(start, deque(plan))
        for spot, (distance, when) in self._player.trace.nearest.items():
            least, _, soonest = self._nearest.get(spot, (inf, (), 0))
            is_rival = distance == least and when > len(start)  # other ways there keep it varied
            if distance < least:
                self._nearest[spot] = distance, play.answers, when
                self._tries[spot] //= 2
            elif is_rival and self._random.random() < (0.3 if when <= soonest else 0.03):
                self._nearest[spot] = distance, play.answers, when
        return play if self._keep(play) else None

    def _keep(self, play: Play) -> bool:
        best = self._best
        better = [g for g, n in play.reached.items() if g not in best or n < best[g].reached[g]]
        best |= dict.fromkeys(better, play)
        return bool(better)

    def _choose(self) -> tuple[Answers, Answers]:
        """Mostly, a little before a comparison came nearest to a branch not yet taken."""
        random = self._random
        if not self._best or random.random() < 0.08:
            return (), ()
        spots = [spot for spot in self._nearest if self._is_open(statement_of(spot))]
        if spots and random.random() < 0.8:
            (spot,) = random.choices(spots, [1 / (2 + self._tries[it]) ** 2 for it in spots])
            self._tries[spot] += 1
            _, answers, when = self._nearest[spot]
        else:
            goal = random.choice(list(self._best)[-random.choice([10, 50, 10_000]) :])
            answers, when = self._best[goal].answers, self._best[goal].reached[goal]
        back = random.choice([0, 1, 1, 1, 2, 3, random.randint(0, 8), random.randint(0, when)])
        cut = max(0, min(when, _MOST_ANSWERS - 50) - back)
        if back and random.random() < 0.4:  # one answer changes, and the rest is as it was
            self._queue += [(answers[:cut], ("", *answers[cut + 1 : when]))] * 2
            return self._queue[-1]
        self._queue += [(answers[:cut], ())] * 2  # a fork pays for itself when it is used again
        return self._queue[-1]

    def _is_open(self, statement: Goal) -> bool:
        count = self._player.trace.branches.get(statement, 0)
        return any(statement + 1 + branch not in self._best for branch in range(count))

    def _play(self, start: Answers, plan: deque[str]) -> Play:
        player, guesser, trace = self._player, self._guesser, self._player.trace
        length = self._random.choice(_LENGTHS)
        left, steps, known = length + len(plan), trace.steps, 0
        is_over = False

        def go_on(question: Question) -> str | None:
            nonlocal left, steps, known, is_over
            self.has_questions = True
            guesser.learn(question, trace.steps - steps, trace.compared)
            left, steps = left - 1, trace.steps
            if known < len(trace.reached):
                if any(goal not in self._best for goal in list(trace.reached)[known:]):
                    left = max(left, length)
                known = len(trace.reached)
            if is_over := left < 0 or trace.answered >= _MOST_ANSWERS or self._is_late():
                return None
            if plan and question.takes(answer := plan.popleft()):
                guesser.typed(question, answer)
                return answer
            return guesser.answer(question, "".join(player.printed[-40:]))

        guesser.begin()
        play = player.play(start, go_on)
        if player.has_timed_out:
            guesser.shun()
        elif not is_over:
            guesser.learn(None, 0, trace.compared)
        return play
