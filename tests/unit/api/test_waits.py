"""A session goes on from the usual waits where it stands, with the same result as by a replay."""

import random
from datetime import datetime

import pytest

from basic import BasicError, Session
from basic.api import resumable
from basic.instruments.snapshots.copying import Snapshot

PAUSED = [
    'INPUT "N";A,B(RND*5)',
    "INPUT;A$",
    'LINE INPUT "L";C$(RND*5)',
    'A$=INKEY$:N=N+1:IF A$="" THEN @',
    'IF INKEY$="" THEN @',
    'WHILE ""=INKEY$:N=N+1:WEND',
    "A=ASC(INPUT$(1))+RND",
]
REPLAYED = [
    "A$=INPUT$(2)",
    'PRINT "x";INPUT$(1)',
    "A$=A$+INPUT$(1)",
    "C$(RND*5)=INPUT$(1)",
    "A=RND+ASC(INPUT$(1))",
    "A$=INPUT$(1)+INPUT$(1)",
    "INPUT B(ASC(INPUT$(1)) MOD 5)",
    "RANDOMIZE",
    "A=FNK",
]


def waiting_at(*statements):
    rows = [f"{n} {it}:PRINT N;TIMER".replace("@", str(n)) for n, it in enumerate(statements, 10)]
    session = Session(clock=datetime(1987, 6, 15))
    session.load_source("\n".join(["1 DEF FNK=ASC(INPUT$(1))", *rows, "99 GOTO 10"]))
    session.run()
    return session


@pytest.mark.parametrize("statement", PAUSED + REPLAYED)
def test_only_an_unusual_wait_costs_a_restored_machine(statement, monkeypatch):
    session, restored, restore = waiting_at(statement), [], Snapshot.restore
    monkeypatch.setattr(Snapshot, "restore", lambda *them: restored.append(1) or restore(*them))
    session.type("1")
    session.type(",2\n")
    assert session.waiting and bool(restored) == (statement in REPLAYED)


def story(seed):
    chance = random.Random(seed)
    session, seen = waiting_at(*chance.sample(PAUSED, 3), chance.choice(REPLAYED)), []
    for _ in range(40):
        keys = chance.choice(["", "1", "1", "2\n", "3,4\n", "3,4\n", "{left}", "{F1}"])
        deed, *arguments = chance.choice(
            [("type", keys)] * 9
            + [("step", keys), ("resume", keys), ("back",), ("fork",), ("evaluate", "RND")]
            + [("__setitem__", "A$", "set"), ("__getitem__", "N"), ("__getitem__", "B(2)")]
            + [("execute", "GOTO 11"), ("set_breakpoint", 11), ("watch", "A")]
        )
        try:
            result = getattr(session, deed)(*arguments)
        except BasicError as error:
            result = error.code
        if deed == "fork":
            session, result = result, None
        state = session.output, session.screen, session.line, session.reasons, {**session.variables}
        seen.append((deed, arguments, result, state))
    return seen


@pytest.mark.parametrize("seed", range(6))
def test_a_pause_cannot_be_told_from_a_replay(seed, monkeypatch):
    paused = story(seed)
    monkeypatch.setattr(resumable, "can_run_again", lambda tree: False)
    assert story(seed) == paused


@pytest.mark.parametrize("statement", ["A=ASC(INPUT$(1))", "A=FNK"])
def test_a_watch_set_during_a_wait_names_the_line_that_waited(statement):
    session = waiting_at("N=FNK", statement)
    session.type("x")
    session.watch("A")
    session.type("1")
    assert session.reasons == ["A changed from 0 to 49 in line 11"]


def test_a_command_gives_up_a_half_typed_answer():
    session = waiting_at('INPUT "Old";A')
    session.type("1")
    session.execute('INPUT "New";B', "2\n")
    assert "New? 2" in session.screen and session["B"] == 2


def test_a_breakpoint_set_during_a_wait_holds_for_the_next_turn():
    session = waiting_at("A$=INPUT$(2)")
    session.set_breakpoint(10)
    session.type("ab")
    assert session.paused and session.line == 10
