"""Alt+Backspace, in the real window host."""

from pathlib import Path

import pytest

from basic.cli import main
from basic.hosts.sdl import load_pygame
from basic.launch import rewinding
from tests.unit.window_user import key, typing

pygame = load_pygame()
HOLD = key(pygame.K_BACKSPACE, pygame.KMOD_LALT)
LET_GO = pygame.event.Event(pygame.KEYUP, key=pygame.K_BACKSPACE)
TAP = [HOLD, LET_GO]
ADDING = '10 N=N+1:PRINT "Turn";N;:INPUT A:S=S+A:PRINT "Sum";S:{}:IF A THEN 10'
RACING = """10 N=N+1:LOCATE 1,1:PRINT "Lap";N;TIMER>0:K$=INKEY$:IF K$="x" THEN PRINT "Crash":END
20 IF K$="" THEN 10 ELSE PRINT "Safe";N;K$"""


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(rewinding, "_INTERVAL", 0.01)
    monkeypatch.setattr(rewinding, "_THRIFT", 0)
    monkeypatch.setattr(rewinding, "_LONGEST_DWELL", 0.01)


def replayed():
    main(["game.bas", "--headless", "--stay", "--keys", "game.keys", "--screen-text", "again.txt"])
    return Path("again.txt").read_text("utf-8")


def says(words):
    return lambda host: words in host.display.notice


def lacks(words):
    return lambda host: words not in host.screen.text()


def answers(*numbers, first=1):
    turns = enumerate(numbers, first)
    return [step for turn, it in turns for step in (f"Turn {turn} ?", typing(f"{it}\n"))]


def test_each_tap_takes_back_an_answer_and_the_recording_drops_it(play):
    steps = [*answers(1, 20, 0), "Ok", TAP, lacks("Ok"), "Turn 3 ?", TAP, lacks("Sum 21")]
    steps += [*answers(300, 0, first=2), "Ok"]
    played = play(ADDING.format("PRINT RND;TIMER"), steps, "--record", "game.keys", "--profile")
    assert "Sum 301" in played and "Sum 21" not in played and played.count("Turn") == 3
    assert replayed() == played


def test_a_game_of_turns_on_inkey_goes_back_a_key(play):
    game = """10 WHILE INKEY$<>"":WEND:PRINT "Move"N
20 K$=INKEY$:IF K$="" THEN 20 ELSE PRINT "Went ";K$:N=N+1:GOTO 10"""
    think = [[]] * 3
    steps = ["Move 0", *think, typing("a"), "Move 1", *think, typing("b"), "Move 2", *think]
    steps += [TAP, lacks("Went b"), "Move 1", *think, typing("c"), "Move 2"]
    assert " ".join(play(game, steps).split()) == "Move 0 Went a Move 1 Went c Move 2"


@pytest.mark.parametrize("speed", ["auto", "max"])
def test_an_action_game_runs_backwards_while_the_key_is_held(play, speed, monkeypatch):
    laps, counts, restore = set(), [], rewinding.Rewinder._restore

    def has_raced(host):
        """By frames, and not by time, which a busy computer may not get."""
        laps.add(host.display.changed_at)
        return len(laps) > 12 and host.polls > 20

    def restore_and_count(self, index):
        restore(self, index)
        counts.append(self._host.clock.statements)

    monkeypatch.setattr(rewinding.Rewinder, "_restore", restore_and_count)
    steps = ["Lap", has_raced, typing("x"), "Ok", [HOLD], says("as far back"), [LET_GO], [], []]
    steps += [typing("y"), "Ok"]
    played = play(RACING, steps, "--record", "game.keys", "--speed", speed, "--capture", "a.gif")
    assert counts == sorted(counts, reverse=True) and len(set(counts)) > 3
    assert "Safe" in played and "Crash" not in played and replayed() == played


@pytest.mark.parametrize(("write", "printer"), [
    ('OPEN "A",1,"out":PRINT#1,"once":CLOSE', "paper"),
    ('OPEN "R",1,"out",4:FIELD 1,4 AS F$:LSET F$="once":PUT 1,LOF(1)/4+1:CLOSE', "paper"),
    ('LPRINT "once"', "out"),
])  # fmt: skip
def test_a_write_is_neither_undone_nor_repeated(play, write, printer):
    game = ADDING.format(f"IF A=7 THEN {write}:GOTO 10 ELSE N=N")
    steps = [*answers(7, 20), "Turn 3 ?", TAP, lacks("Sum 27"), "Turn 2 ?", TAP, says("a write")]
    assert "Sum 7" in play(game, [*steps, *answers(0, first=2), "Ok"], "--printer", printer)
    (out,) = Path().glob("[oO][uU][tT]")
    assert out.read_bytes().count(b"once") == 1


def test_a_file_that_is_being_written_stays_whole(play):
    game = '5 OPEN "O",1,"OUT":PRINT#1,"first"\n' + ADDING.format("N=N") + "\n20 PRINT#1,S:CLOSE"
    steps = [*answers(20), "Turn 2 ?", TAP, lacks("Sum"), *answers(3, 0), "Ok"]
    play(game, [*steps, TAP, says("a write")])
    assert Path("OUT").read_bytes() == b"first\r\n 3 \r\n\x1a"


def test_lines_typed_at_the_prompt_are_kept(play):
    steps = [*answers(0), "Ok", typing("20 REM mine\n"), "mine", [], TAP, says("typed at Ok")]
    played = play(ADDING.format("N=N"), [*steps, typing("CLS:LIST\n"), lacks("Turn 1"), "mine"])
    assert "20 REM mine" in played


READING = '5 OPEN "I",1,"IN"\n' + ADDING.format("FOR I=1 TO 200:LINE INPUT#1,L$:NEXT:PRINT L$")
READING += "\n20 CLOSE"


def test_a_file_goes_back_to_its_place_even_once_closed(play):
    Path("IN").write_text("".join(f"{'row':200}{n}.\n" for n in range(1, 999)))
    steps = [*answers(1, 0), "Ok", TAP, lacks("400."), *answers(5, 0, first=2), "Ok"]
    words = play(READING, steps).split()
    assert [word for word in words if word.endswith(".")] == ["200.", "400.", "600."]


def test_it_stops_at_a_file_that_has_gone(play):
    Path("IN").write_text("row\n" * 200)
    steps = [*answers(0), "Ok", lambda _: Path("IN").unlink(), TAP, says("cannot be opened")]
    assert "Ok" in play(READING, steps)


def test_the_person_takes_over_from_a_script(play):
    Path("given.keys").write_text("5\n")
    steps = ["Turn 2 ?", TAP, lacks("Sum"), *answers(0), "Ok"]
    assert "Sum 0" in play(ADDING.format("N=N"), steps, "--keys", "given.keys")
