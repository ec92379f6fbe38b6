"""From many long plays to a few short ones that reach as much."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise

from basic.testing.explore.player import BRIEF, Answers, Play, Player, Question
from basic.testing.explore.trace import Goal

_READABLE = 60  # answers: a case of this length counts as two


def fewest(plays: Iterable[Play], covered: set[Goal]) -> list[tuple[Play, set[Goal]]]:
    """A greedy set cover of what is not `covered`. Each play comes with its own goals."""
    left = [(play, play.reached.keys() - covered) for play in plays]
    chosen: list[Play] = []
    while left := [(play, goals) for play, goals in left if goals]:
        play, won = max(left, key=lambda it: len(it[1]) / (_READABLE + _needed(*it)))
        chosen.append(_cut(play, won))
        left = [(other, goals - won) for other, goals in left]
    times = Counter(goal for play in chosen for goal in play.reached)
    kept = []
    for play in sorted(chosen, key=lambda it: -len(it.answers)):  # later ones may have outdone it
        own = {goal for goal in play.reached if times[goal] == 1} - covered
        times.subtract(play.reached.keys())
        if own:
            kept.append((_cut(play, own), own))
            times.update(kept[-1][0].reached.keys())
    times_alone = {goal for goal, count in times.items() if count == 1} - covered
    return [(play, times_alone & play.reached.keys()) for play, _ in reversed(kept)]


def _needed(play: Play, goals: set[Goal]) -> int:
    return max(map(play.reached.__getitem__, goals))


def _cut(play: Play, goals: set[Goal]) -> Play:
    count = _needed(play, goals)
    return Play(play.answers[:count], {g: n for g, n in play.reached.items() if n <= count})


def shrink(player: Player, play: Play, goals: set[Goal], is_late: Callable[[], bool]) -> Play:
    """Leaves out ever shorter runs of answers, as long as the goals are still reached."""
    trial = _replay(player, (), _without_refused(player, play, goals))
    if goals <= trial.reached.keys():
        play = _cut(trial, goals)
    size = len(play.answers) // 2
    while size:
        end = len(play.answers)
        while end >= size and not is_late():
            trial = _replay(player, play.answers[: end - size], play.answers[end:])
            if goals <= trial.reached.keys():
                play = _cut(trial, goals)
            end = min(end - size, len(play.answers))
        size //= 2
    return play


def _without_refused(player: Player, play: Play, goals: set[Goal]) -> Answers:
    asked: list[tuple[Question, int]] = []

    def go_on(question: Question) -> str | None:
        asked.append((question, player.trace.steps))
        return play.answers[len(asked) - 1] if len(asked) <= len(play.answers) else None

    player.play((), go_on)
    refused = {
        count
        for count, ((question, before), (then, after)) in enumerate(pairwise(asked), 1)
        if then == question and after - before < BRIEF
    }
    refused -= {play.reached[goal] for goal in goals}
    return tuple(answer for count, answer in enumerate(play.answers, 1) if count not in refused)


def _replay(player: Player, start: Answers, rest: Answers) -> Play:
    """It stops where an answer would go to the wrong kind of question."""
    waiting = list(reversed(rest))

    def go_on(question: Question) -> str | None:
        return waiting.pop() if waiting and question.takes(waiting[-1]) else None

    return player.play(start, go_on)
