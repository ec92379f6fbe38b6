"""The keys for one program: the best case of a short `pybasic explore`."""

import tempfile
import time
from pathlib import Path

from basic.testing.cases import Case
from basic.testing.explore.player import Play, Player
from basic.testing.explore.search import Search
from basic.testing.explore.shrinking import fewest
from basic.testing.explore.trace import goals_in, statement_of

SECONDS = 2  # of the processor's time, so that a busy computer searches as far
_PATIENCE = 1


def best_keys(case: Case) -> tuple[str, float]:
    """The key script, and the share of the statements that it reaches. Raises LoadError."""
    with tempfile.TemporaryDirectory() as scratch:
        player = Player(case, Path(scratch).resolve(), _PATIENCE)
        end = time.process_time() + SECONDS
        search = Search(player, 0, lambda: time.process_time() > end)
        plays = [search.step()]
        while search.has_questions and time.process_time() < end:
            plays.append(search.step())
        if not search.has_questions:
            return "", _share_reached(player, plays[0]) if plays[0] else 0
        cases = [play for play, _ in fewest(filter(None, plays), set())]
        best = max(cases, key=lambda play: len(play.reached), default=Play((), {}))
        # The recorder cannot hold a key back.
        play = player.play(tuple(answer.removeprefix("{wait 30}") for answer in best.answers))
        return "".join(play.answers), _share_reached(player, play)


def _share_reached(player: Player, play: Play) -> float:
    statements = set(map(statement_of, goals_in(player.program)))
    return len(statements & play.reached.keys()) / max(1, len(statements))
