"""`pybasic debug`, a Session's breakpoints, and --profile."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from basic import BasicError, Exit, Session

SUMS = """\
10 DIM A(3)
20 FOR I=1 TO 3
30 GOSUB 100
40 NEXT
50 PRINT "total";T:END
100 REM add
110 T=T+I:A(I)=T
120 RETURN
"""


@pytest.fixture
def debug(command, lay_out):
    """What each command printed, after what the start did."""

    def run(source, *commands, options=(), status=0):
        lay_out({"p.bas": source})
        done = command(
            "debug", "p.bas", "--headless", *options, stdin="".join(f"{c}\n" for c in commands)
        )
        assert done[0] == status and "internal fault" not in done[2]
        return [part.strip("\n") for part in re.split(r"\(debug\) .*\n", done[1])]

    return run


def test_stepping(debug):
    answers = debug(SUMS, "s", "", "n", "n", "step", "where", "return", "c", "c")
    assert [answer.split()[1] for answer in answers[:6]] == ["10", "20", "30", "40", "30", "110"]
    assert (
        answers[6] == "   line 20: FOR I, now 2, TO 3\n   line 30: GOSUB 100\n-> 110 T=T+I:A(I)=T"
    )
    assert answers[7:9] == ["-> 40 NEXT", "total 6 \nThe program has ended"]
    assert "not running" in answers[9]


def test_breakpoints_and_watches(debug):
    commands = (
        "b 100 if I=2",
        "c",
        "p I, T*2",
        "clear",
        "watch t",
        "c",
        "vars",
        "list 10",
        "run",
        "c",
    )
    answers = debug(SUMS, *commands)
    assert answers[2:4] == ["Breakpoint at line 100\n-> 100 REM add", "2, 2"]
    assert answers[6].startswith("T changed from 1 to 3 in line 110\n")
    assert answers[7] == "I = 2\nT = 3\nDIM A(3) = 0, 1, 0, 0" and "10 DIM A(3)" in answers[8]
    assert answers[10].startswith("T changed from 0 to 1")
    assert debug(SUMS, "watch A()", "c", "p a()")[2:4] == [
        "A() changed in line 110\n-> 120 RETURN",
        "DIM A(3)\n  0, 1, 0, 0",
    ]


def test_an_error_and_stop_both_stop_in_it(debug):
    answers = debug(
        "10 STOP\n20 GOSUB 30\n30 I=11:A(I)=1", "c", "c", "p I", "w", "screen", status=1
    )
    assert "Stopped by STOP" in answers[1] and "Stopped by an error: Subscript" in answers[2]
    assert answers[3] == "11" and answers[4].startswith("   line 20: GOSUB 30")
    assert answers[5] == "Break in 10\nSubscript out of range in 30"


def test_it_asks_when_the_keys_run_out(debug, lay_out):
    lay_out({"k": "1\n"})
    answers = debug(
        "10 INPUT A:INPUT B:C$=INPUT$(1)", "c", "2", "x\\", "p A+B, C$", options=["--keys", "k"]
    )
    assert answers[1].count("keys> ") == 2 and answers[2] == '3, "x"'


LOOKS = ["RND", "RND(-1)", 'FRE("")', "A$+A$", "Z(3)", "NEW1", "1/0", "1E38*9", "FNR(1)",
         "FNK$", "TIMER", "INKEY$", "VARPTR(Q)",
         "PEEK(0)", "POINT(1,1)", "STRING$(255,1)+A$"]  # fmt: skip


def test_looking_changes_nothing(debug):
    source = '10 SCREEN 1:DEF FNR(X)=RND:DEF FNK$=INKEY$:A$="a"+"b":A$=A$+"c"\n'
    source += "20 PRINT FRE(0);RND;TIMER;POINT(0):DIM Z(1)"
    screens = []
    for looks in ([], LOOKS):
        commands = [f"{verb} {it}" for it in looks for verb in ("print", "b 20 if 0*")]
        options = "--clock", "1987-06-15", "--screen-text", "s"
        debug(source, "b 20", "c", *commands, "vars", "where", "c", options=options)
        screens.append(Path("s").read_text())
    assert screens[0] == screens[1] and ".1213501" in screens[0]


WORDS = (
    "break watch clear step next return continue back reverse run print vars list where screen help"
)
OPERANDS = [
    "",
    "100",
    "0",
    "99999",
    "1-",
    "A(",
    "A()",
    "I",
    "T=1",
    "100 if",
    '110 if "x"',
    "é²",
    "A(I,I)",
    *LOOKS,
]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from(WORDS.split()), st.sampled_from(OPERANDS)), max_size=25))
def test_any_command_gets_an_answer(debug, commands):
    assert len(debug(SUMS, *map(" ".join, commands))) == len(commands) + 2


@pytest.mark.posix
def test_ctrl_c_stops_in_it_and_the_program_has_its_window(tmp_path, no_display):
    (tmp_path / "p.bas").write_text('10 OPEN "O",1,"GO":CLOSE\n20 GOTO 20')
    command = [sys.executable, "-m", "basic", "debug", tmp_path / "p.bas"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        command, env=no_display | {"SDL_VIDEODRIVER": "dummy"}, **pipes
    ) as process:
        process.stdin.write("c\n"), process.stdin.flush()
        while not (tmp_path / "GO").exists():
            assert process.poll() is None
        process.send_signal(signal.SIGINT)
        assert "-> " in process.communicate("q\n", timeout=30)[0].partition("(debug) c")[2]
    assert process.returncode == 0


def test_a_session_has_breakpoints_and_steps():
    with Session() as session:
        session.load_source(SUMS + "5 INPUT N")
        session.set_breakpoint(110, "I=2")
        assert session.run() is Exit.WANTED_KEY and (session.line, session.paused) == (5, False)
        assert session.type("1\n") is Exit.PAUSED and (session.line, session.waiting) == (
            110,
            False,
        )
        assert session.stack[-1] == "line 30: GOSUB 100"
        assert session.evaluate("RND") == session.evaluate("RND") and session["Z(1)"] == 0
        assert "Z()" not in session.variables
        session["T"] = 10
        lines = [
            step() and session.line
            for step in (session.step, session.step_out, session.step_over, session.step_over)
        ]
        assert lines == [110, 40, 30, 40]
        assert session.resume() is Exit.ENDED and session.output.endswith("total 15 \n")
        assert session.step() is Exit.PAUSED and session.line == 5
        with pytest.raises(BasicError):
            session.set_breakpoint(10, "1+")
        session.clear_breakpoint(110)
        assert session.run("1\n") is Exit.ENDED


def test_the_profile(command, lay_out):
    lay_out({"p.bas": SUMS})
    status, output, notes = command("p.bas", "--headless", "--profile")
    assert (status, output) == (0, "total 6 \n") and "22 statements" in notes
    lines, subroutines = notes.split("subroutines")
    assert re.search(r" 3 +[\d.]+ +\d+% +110 T=", lines) and re.search(
        r" 3 .*% +100 REM add", subroutines
    )


def test_going_back_from_an_error_and_over_stop(debug):
    source = '10 INPUT D:PRINT "one"\n20 STOP\n30 D=D-2:PRINT "two"\n40 PRINT LOG(D)'
    commands = "c", "2", "c", "watch d", "reverse", "screen", "back", "reverse", "c", "3", "p D"
    answers = debug(source, *commands)
    assert answers[4] == 'D changed from 2 to 0 in line 30\n-> 30 D=D-2:PRINT "two"'
    assert answers[5:7] == ["? 2\none\nBreak in 20", "-> 20 STOP"]
    assert answers[7].startswith("D changed from 0 to 2 in line 10\n") and answers[9] == "3"


def test_going_back_leaves_the_paper_alone(debug):
    options = "--printer", "paper", "--profile"
    answers = debug('10 LPRINT "a"\n20 A=1\n30 A=2', "c", "reverse", "back", "c", options=options)
    assert answers[2] == answers[3] and answers[2].endswith("cannot be undone\n-> 20 A=1")
    assert Path("paper").read_bytes() == b"a\r\n"


def test_going_back_from_a_question(debug):
    answers = debug("10 A=1\n20 INPUT B", "c", "{Ctrl+Break}\\", "back", "back", "c", "5", "p B")
    assert answers[2:4] == ["-> 20 INPUT B", "-> 10 A=1"] and answers[5] == "5"
