"""`back` and `reverse`: the state is the one that the run had there, and no write is touched."""

import random
import time
from datetime import datetime

import pytest

from basic import BasicError, Exit, Session
from basic.api.debugging import debugger, past
from basic.api.debugging.hosted import HostedDebugger
from basic.hosts.base import Controls
from basic.hosts.live import LiveHost, Setup
from basic.interpreter.runtime.settings import Settings
from basic.language.listings.loading import Loader

GAME = """\
10 RANDOMIZE TIMER:DIM A(9):ON ERROR GOTO 200:OPEN "I",1,"IN"
20 FOR I=1 TO 6:GOSUB 100:NEXT:CLOSE
30 FOR J=1 TO 2:FOR K=2 TO 1:NEXT K,J
40 SCREEN 1:LINE (0,0)-(RND*99,50):INPUT "n";N:PRINT N*2
50 K$=INKEY$:C=C+1:IF K$="" THEN 50
60 INPUT M:PRINT K$;M;FRE(0):END
100 A(I)=RND:S$=S$+CHR$(64+I):T=TIMER:PRINT S$;T
110 IF I=3 THEN ERROR 5 ELSE LINE INPUT#1,L$
120 RETURN
200 E=E+1:RESUME NEXT
"""


def started(source, **choices):
    session = Session(**choices)
    session.load_source(source)
    return session


def state(session):
    shown = session.screen, session.picture, session.output
    return session.line, dict(session.variables), session.stack, session.evaluate("RND"), shown


@pytest.fixture(params=[False, True], ids=["few snapshots", "many"])
def snapshots(request, monkeypatch):
    monkeypatch.setattr(debugger, "_INTERVAL", 0 if request.param else 99)
    monkeypatch.setattr(debugger, "_THRIFT", 0)


@pytest.mark.parametrize("seed", range(3))
def test_going_back_gives_the_state_that_stepping_had_there(seed, tmp_path, snapshots):
    (tmp_path / "IN").write_text("a\nb\nc\nd\ne\n")
    chance = random.Random(seed)
    clock = datetime(1987, 6, 15) if seed else None
    with started(GAME, drive=tmp_path, clock=clock) as session:
        session.step("4\nx7\n")
        states = [state(session)]
        while session.step() is Exit.PAUSED:
            states.append(state(session))
            if len(states) > 4 and chance.random() < 0.08:
                for _ in range(chance.randint(1, 4)):
                    states.pop()
                    assert session.back() is Exit.PAUSED and state(session) == states[-1]
        assert session["L$"] == "e" and session["M"] == 7
        while states:
            assert session.back() is Exit.PAUSED and state(session) == states.pop()
        session.back()
        assert session.reasons == [debugger.AT_START] and session.line == 10
        assert session.resume() is Exit.ENDED and (session["L$"], session["M"]) == ("e", 7)


def test_it_finds_how_a_value_got_there_after_an_error(snapshots):
    source = "10 D=3\n20 D=D-3:PRINT 1\n30 FOR I=1 TO 900:NEXT:CLS\n40 PRINT LOG(D)"
    with started(source) as session:
        with pytest.raises(BasicError):
            session.run()
        session.watch("d")
        assert session.reverse() is Exit.PAUSED
        assert (session.line, session["D"], session.screen.strip()) == (20, 3, "")
        assert session.reasons == ["D changed from 3 to 0 in line 20"]
        assert session.reverse() is Exit.PAUSED and session.line == 10
        assert session.resume() is Exit.PAUSED and session.line == 20
        session.unwatch("D")
        session["D"] = 4
        assert session.resume() is Exit.ENDED
        session.set_breakpoint(30, "D=1")
        assert session.reverse() is Exit.PAUSED and session.reasons == ["Breakpoint at line 30"]


def test_an_answer_is_undone_with_its_question(snapshots):
    with started("10 INPUT A\n20 B=A+X\n30 INPUT C\n40 INPUT D") as session:
        session.run()
        session["X"] = 100
        assert session.type("1\n") is session.type("2\n") is Exit.WANTED_KEY
        fork = session.fork()
        assert [session.back() and session.line for _ in range(3)] == [40, 30, 20]
        assert session.step() is Exit.PAUSED and session["B"] == 101
        assert session.resume("5\n6\n") is Exit.ENDED and session.output == "? 1\n? 5\n? 6\n"
        fork.watch("C")
        assert fork.reverse() is Exit.PAUSED and (fork.line, fork.output) == (30, "? 1\n")


@pytest.mark.parametrize(
    "write",
    ['PRINT#1,"x"', "CLOSE", 'LPRINT "x"', 'KILL "OLD"', 'NAME "OLD" AS "NEW"', 'MKDIR "D"',
     'OPEN "O",3,"OLD"', "PUT 2,1", 'SAVE "P"', 'SHELL "DEL OLD"', 'RMDIR "EMPTY"'],
)  # fmt: skip
def test_it_stops_at_a_write_and_says_so(write, tmp_path, snapshots):
    def world():
        files = {it.name: it.is_file() and it.read_bytes() for it in tmp_path.iterdir()}
        return files, session.printer

    (tmp_path / "OLD").write_text("old"), (tmp_path / "EMPTY").mkdir()
    source = f'10 OPEN "O",1,"F":OPEN "R",2,"R":PUT 2,1\n20 {write}\n30 A=1\n40 A=2\n50 STOP'
    with started(source, drive=tmp_path) as session:
        session.run()
        before = world()
        for go in (session.reverse, session.back):
            assert go() is Exit.PAUSED and session.line == 30
            assert session.reasons == [debugger.AT_WRITE] == [session.messages[-1]]
        session.resume()
        assert world() == before and session["A"] == 2


def test_history_is_bounded(monkeypatch):
    monkeypatch.setattr(debugger, "_INTERVAL", 0), monkeypatch.setattr(debugger, "_THRIFT", 0)
    monkeypatch.setattr(past, "LIMIT", 600_000), monkeypatch.setattr(past, "_JOURNAL_LIMIT", 99_000)
    with started("10 FOR I=1 TO 4000:T=TIMER:NEXT", clock=datetime(1987, 6, 15)) as session:
        session.run()
        assert session._run._past.size <= 600_000
        assert session.reverse() is Exit.PAUSED and session.reasons == [debugger.AT_LIMIT]
        assert 1 < session["I"] < 4000


class Player:
    """A device at which somebody types now and then."""

    controls, speaker = Controls(), None

    def gather(self, view, seconds):
        time.sleep(min(seconds, 0.001))
        return ["7\n"]

    def show(self, view):
        self.text = view.screen.text()


@pytest.mark.parametrize("speed", ["max", "auto"])
def test_a_live_run_goes_back_to_what_it_saw(speed, snapshots):
    source = """10 FOR I=1 TO 4:N=0
    20 N=N+1:IF INKEY$="" THEN 20
    30 PRINT N;TIMER
    40 NEXT:INPUT A$"""
    run = HostedDebugger(LiveHost(Player(), Setup(speed=speed, timeout=60)), Settings())
    run.start(Loader(Settings().reading).from_text(source))
    run.bench.stepper.set_breakpoint(40)
    screens = []
    for _ in range(4):
        run.go_on()
        screens.append(run.bench.machine.screen.text())
    run.go_on()
    while screens:
        assert run.go_back(False) and run.bench.machine.screen.text() == screens.pop()
    run.bench.stepper.clear_breakpoint(40)
    run.go_on()
    assert run.reasons == ["The program has ended"]
    assert run.bench.host.screen is run.bench.machine.screen
