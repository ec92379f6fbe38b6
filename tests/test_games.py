import re
import subprocess
import sys
from datetime import datetime
from functools import cache
from pathlib import Path

import pytest

from basic import Session

ROOT = Path(__file__).parents[1]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_won(squares):
    return any(squares.issuperset(line) for line in LINES)


def free(mine, theirs):
    return [square for square in range(9) if square not in mine | theirs]


@cache
def score(mine, theirs):
    """For the player who has just moved."""
    if has_won(mine):
        return 1
    return -max((score(theirs | {n}, mine) for n in free(mine, theirs)), default=0)


def best_move(mine, theirs):
    return max(free(mine, theirs), key=lambda square: score(mine | {square}, theirs))


def games(computer, human, computers_turn):
    """Every line of play, as the human's moves, the computer's, and the verdict."""
    assert not has_won(human)
    if has_won(computer) or not free(computer, human):
        yield [], [], "I Win" if has_won(computer) else "A Draw"
    elif computers_turn:
        move = best_move(computer, human)
        for typed, answers, verdict in games(computer | {move}, human, False):
            yield typed, [move, *answers], verdict
    else:
        for move in free(computer, human):
            for typed, answers, verdict in games(computer, human | {move}, True):
                yield [move, *typed], answers, verdict


@pytest.mark.parametrize("starter", "HC")
def test_minimax_never_loses_and_agrees_with_an_independent_search(starter):
    every_game = list(games(frozenset(), frozenset(), starter == "C"))
    assert len(every_game) > 70
    with Session(clock=datetime(1987, 6, 15)) as session:
        session.load_file(ROOT / "programs/minimax.bas")
        session.run()
        for typed, answers, verdict in every_game:
            seen = len(session.output)
            session.type("".join(f"{key}\n" for key in [starter, *typed]))
            moves = re.findall(r"I will move to (\d)", session.output[seen:])
            assert list(map(int, moves)) == answers and verdict in session.screen
            session.type("Y\n")


def test_the_duel_is_played_out_and_minimax_never_loses():
    output = subprocess.check_output([sys.executable, ROOT / "examples/duel.py", "4"], text=True)
    tally = {name: int(count) for name, count in re.findall(r"(\w+): (\d+)", output)}
    assert tally["vintage"] == 0 and tally["minimax"] + tally["draw"] == 4
