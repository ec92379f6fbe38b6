"""`pybasic explore`. The search is seeded, and bounded by its count of plays."""

import os
import signal
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from basic.cli.subcommands import explore as subcommand
from basic.testing.cases import Case
from basic.testing.explore import expedition
from basic.testing.explore.crew import Crew, hire
from basic.testing.explore.player import Play, Player
from basic.testing.explore.search import Search
from basic.testing.explore.shrinking import fewest, shrink
from basic.testing.explore.trace import statement_goal

ROOT = Path(__file__).parents[3]


@pytest.fixture
def player_of(tmp_path):
    def make(source, **options):
        (tmp_path / "p.bas").write_text(source)
        (tmp_path / "drives").mkdir()
        return Player(
            Case(tmp_path / "x.program", stand_in=tmp_path / "p.bas"),
            tmp_path / "drives",
            **options,
        )

    return make


def reach(player, line, index=0):
    goal = statement_goal(line, player.program.lines[line], index)
    search = Search(player, 1, lambda: False)
    for _ in range(600):
        if (play := search.step()) and goal in play.reached:
            return shrink(player, play, {goal}, lambda: False), goal
    pytest.fail(f"line {line} was not reached")


@pytest.mark.parametrize(
    ("source", "keys"),
    [
        ('10 INPUT A$:IF A$<>"OPEN"+CHR$(32)+"SESAME" THEN 10', "OPEN SESAME\n"),
        ("10 INPUT A:IF A<>INT(RND*1E6) THEN END", "121350\n"),
        ("10 INPUT A#:IF A#*7-3<>86412 THEN 10", "12345\n"),
        ("10 INPUT A,B$,C:IF A<>81*9 OR B$<>STRING$(3,81) OR C<>-4*99 THEN 10", "729,QQQ,-396\n"),
        ("10 A$=INKEY$:IF A$<>CHR$(0)+CHR$(80) THEN 10", "{Down}"),
        ("10 IF ASC(INPUT$(1))<>120+6 THEN 10", "~"),
        ("10 LINE INPUT A$:IF LEN(A$)<>1 THEN 10\n20 IF INSTR(CHR$(94),A$)=0 THEN 10", "^\n"),
        ("10 INPUT A:ON A-700 GOTO 10,10,99:GOTO 10", "703\n"),
    ],
)
def test_answers_come_from_comparisons(player_of, source, keys):
    play, _ = reach(player_of(f"{source}\n99 END\n"), 99)
    assert "".join(play.answers) == keys


def test_it_finds_the_fault_in_tictactoe(player_of, command, lay_out):
    play, _ = reach(player_of((ROOT / "programs/tictactoe.bas").read_text()), 640, 1)
    lay_out({"p.keys": "".join(play.answers)})
    assert command("test", "p.bas", "--update", "--transcript")[0] == 0
    assert "ERROR: MYMOVE=0" in Path("p.transcript").read_text()


def test_a_fork_has_its_own_files(player_of):
    player = player_of(
        '10 OPEN "O",1,"F"\n20 INPUT A$:PRINT#1,A$:IF A$<>"" THEN 20\n'
        '30 CLOSE:OPEN "I",1,"F":PRINT LOF(1)\n'
    )
    for start in [("a\n",), ("a\n", "bbb\n", "\n"), ("a\n", "\n")]:
        player.play(start)
    assert "".join(player.printed).split() == ["6"]


def test_a_play_stops_short_of_an_endless_loop(player_of):
    player = player_of("10 INPUT A:IF A=0 THEN 10\n20 GOTO 20\n", patience=0.2)
    assert player.play(("0\n", "1\n")).answers == ("0\n",)


def test_the_fewest_plays_are_kept_and_cut():
    plays = [Play(("a",), {1: 1}), Play(("b", "c", "d"), {1: 1, 2: 2, 3: 3}), Play((), {3: 0})]
    assert fewest(plays, covered={3}) == [(Play(("b", "c"), {1: 1, 2: 2}), {1, 2})]


SUITE = {
    "game/menu.bas": '10 OPEN "I",1,"WORD.DAT":INPUT#1,W$:CLOSE:KILL "WORD.DAT"\n'
    '20 INPUT A$:IF A$=W$ THEN CHAIN "inner"\n30 END\n',
    "game/inner.bas": '10 K$=INKEY$:IF K$="" THEN 10\n20 IF K$="%" THEN PRINT SQR(-1)\n',
    "game/word.dat": "xyzzy\r\n",
    "game/private.txt": "not asked for",
}


def files_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def interrupted(monkeypatch):
    """Ctrl+C comes as soon as an error has been found."""

    def tell(self, now):
        if now.errors:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(subcommand._Teller, "__call__", tell)


def test_ctrl_c_leaves_cases_that_pass_and_are_built_on(command, lay_out, interrupted):
    lay_out(SUITE)
    own = files_in("game")
    status, out, err = command("explore", "game/menu.bas", "cases", "-j", 2, "--seconds", 60)
    assert (status, err) == (130, "")
    assert "game/inner.bas: statements 100%" in out
    assert "Illegal function call in 20: cases/menu.0" in out
    assert os.listdir("cases/menu.files") == ["word.dat"]
    assert files_in("game") == own
    assert command("test", "cases", "-j", 1)[0] == 0
    cases = files_in("cases")
    _, again, _ = command("explore", "game/menu.bas", "cases", "-j", 1)
    assert "Illegal function call in 20: cases/menu.0" in again
    assert cases.items() <= files_in("cases").items()


def test_a_file_name_typed_in_an_old_case_is_built_on(command, lay_out):
    lay_out(
        {
            "a.bas": '10 INPUT F$:OPEN "I",1,F$\n20 INPUT A:IF A=7 THEN PRINT "seven"\n',
            "a.files/LEDGER.DAT": "1\r\n",
            "a.mine.keys": "LEDGER.DAT\n1\n",
        }
    )
    assert command("test", "--update", ".", "-k", "mine", "-j", 1)[0] == 0
    status, out, _ = command("explore", "a.bas", ".", "-j", 1, "--seconds", 5)
    assert status == 0
    assert "1 old" in out and "statements 100%" in out


def test_a_slow_start_takes_no_time_from_the_search(command, lay_out, monkeypatch):
    @contextmanager
    def hire_in_an_hour(*arguments, **options):
        with hire(*arguments, **options) as crew:
            clock.monotonic = lambda: 3600
            yield crew

    monkeypatch.setattr(expedition, "time", clock := SimpleNamespace(monotonic=lambda: 0))
    monkeypatch.setattr(expedition, "hire", hire_in_an_hour)
    monkeypatch.setattr(Crew, "search", lambda _, plays, time_left: given.append(time_left()) or ())
    given = []
    lay_out({"a.bas": "10 INPUT A\n"})
    command("explore", "a.bas", ".", "-j", 1, "--seconds", 100)
    assert given == [pytest.approx(83)]


def test_a_program_that_asks_nothing_has_one_case(command, lay_out):
    lay_out({"a.bas": "10 PRINT 1:END\n20 PRINT 2\n"})
    status, out, _ = command("explore", "a.bas", ".", "-j", 1)
    assert status == 0
    assert "1 new and 0 old" in out and "never run: 20" in out
    assert "0 new and 1 old" in command("explore", "a.bas", ".", "-j", 1)[1]
    assert command("test", ".")[0] == 0


@pytest.mark.parametrize("arguments", [("no.bas", "c"), ("a.bas", "a.bas"), ("junk.bas", "c")])
def test_bad_usage_is_one_line(command, lay_out, arguments):
    lay_out({"a.bas": "10 END\n", "junk.bas": b"\x7fELF\0\0\0\1"})
    status, _, err = command("explore", *arguments)
    assert (status, err.count("\n")) == (2, 1)
    assert not Path("c").exists()
