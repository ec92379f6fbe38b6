"""The keys for one program: the best case of a short `pybasic explore`."""

import tempfile
import time
from pathlib import Path

from basic.hosts.headless import HeadlessHost
from basic.testing.cases import Case
from basic.testing.explore.player import Play, Player
from basic.testing.explore.search import Search
from basic.testing.explore.shrinking import fewest
from basic.testing.explore.trace import goals_in, statement_of

SECONDS = 2  # of the processor's time, so that a busy computer searches as far
_PATIENCE = 1
_UNREADABLE_SCREENS = (3, 5, 6)  # DOSBox cannot read typed text back from these, on a Tandy


class _RecordablePlayer(Player):
    """It stops where the recorder could not follow."""

    def _more_keys(self, host: HeadlessHost, waiting: bool) -> bool:
        screen = host.screen
        if screen.cursor.editing and screen.mode.number in _UNREADABLE_SCREENS:
            return False
        return super()._more_keys(host, waiting)

    def share_reached(self, play: Play) -> float:
        statements = set(map(statement_of, goals_in(self.program)))
        return len(statements & play.reached.keys()) / max(1, len(statements))


def best_keys(case: Case) -> tuple[str, float]:
    """The key script, and the share of the statements that it reaches. Raises LoadError."""
    with tempfile.TemporaryDirectory() as scratch:
        player = _RecordablePlayer(case, Path(scratch).resolve(), _PATIENCE)
        end = time.process_time() + SECONDS
        search = Search(player, 0, lambda: time.process_time() > end)
        plays = [search.step()]
        while search.has_questions and time.process_time() < end:
            plays.append(search.step())
        if not search.has_questions:
            return "", player.share_reached(plays[0]) if plays[0] else 0
        cases = [play for play, _ in fewest(filter(None, plays), set())]
        best = max(cases, key=lambda play: len(play.reached), default=Play((), {}))
        # The recorder cannot hold a key back.
        play = player.play(tuple(answer.removeprefix("{wait 30}") for answer in best.answers))
        return "".join(play.answers), player.share_reached(play)
