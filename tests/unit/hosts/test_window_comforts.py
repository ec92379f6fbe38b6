"""Pausing, selecting, the key joystick and the panel, in the real window host."""

from pathlib import Path

import pytest

from basic.cli import main
from basic.hosts.sdl import load_pygame
from basic.hosts.window import clipboard, geometry, joysticks
from tests.unit.window_user import key, picture, typing

pygame = load_pygame()
PAUSE, CTRL_C = key(pygame.K_PAUSE), key(pygame.K_c, pygame.KMOD_LCTRL)
COUNTING = '10 PRINT "go"\n20 N=N+1:K$=INKEY$:IF K$="" THEN 20\n30 PRINT "got ";K$;N'


def let_go(code):
    return pygame.event.Event(pygame.KEYUP, key=code)


def drag(*cells, columns=80):
    def post(window):
        area = pygame.Rect(picture().get_offset(), picture().get_size())
        start, end = (geometry.cells_area(area, (*cell, 1, 1), columns).center for cell in cells)
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=1))
        pygame.event.post(pygame.event.Event(pygame.MOUSEMOTION, pos=end))
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONUP, pos=end, button=1))

    return post


@pytest.fixture
def copied(monkeypatch):
    texts = []
    monkeypatch.setattr(clipboard, "put", lambda text: not texts.append(text))
    return texts


@pytest.mark.parametrize("pause", [PAUSE, key(pygame.K_NUMLOCKCLEAR, pygame.KMOD_LCTRL)])
def test_a_pause_freezes_swallows_its_key_and_replays(play, pause):
    counts = []

    def count(window):
        counts.append(window.clock.statements)

    steps = ["go", [pause], [], [], count, *[[]] * 6, count, typing("a"), [], typing("b"), "Ok"]
    played = play(COUNTING, steps, "--record", "game.keys")
    assert counts[0] == counts[1] and "got b" in played
    main(["game.bas", "--headless", "--stay", "--keys", "game.keys", "--screen-text", "again.txt"])
    assert Path("again.txt").read_text("utf-8") == played


def test_a_paused_program_can_be_broken_or_closed(play):
    assert "Break in 20" in play(COUNTING, ["go", [PAUSE], [], [CTRL_C], "Ok"])
    assert play(COUNTING, ["go", [PAUSE], [], []]).strip() == "go"


def test_a_paused_program_times_out(play):
    play(COUNTING, [[PAUSE], "never"], "--timeout", "0.3", status=4)


@pytest.mark.parametrize("cells", [((4, 0), (2, 1)), ((2, 1), (4, 0))])
@pytest.mark.parametrize(("mode", "columns"), [(0, 80), (1, 40)])
def test_ctrl_c_copies_a_selection_and_otherwise_breaks(play, copied, cells, mode, columns):
    def is_running(window):
        assert "Break" not in window.screen.text()

    source = f'10 SCREEN {mode}:PRINT "one two":PRINT "three"\n20 GOTO 20'
    steps = ["three", drag(*cells, columns=columns), [CTRL_C, CTRL_C], [], [], is_running]
    play(source, [*steps, [let_go(pygame.K_c), CTRL_C], "Break"])
    assert copied == ["two\nthr"]


def test_a_click_selects_nothing(play, copied):
    play(COUNTING, ["go", drag((1, 0), (1, 0)), [CTRL_C], "Break"])
    assert not copied


def test_a_program_with_a_pen_keeps_the_mouse_unless_shift_is_down(play, copied, monkeypatch):
    source, sweep = '10 PEN ON:X=PEN(3):PRINT "go"\n20 X=PEN(3):GOTO 20', drag((0, 0), (9, 0))
    play(source, ["go", sweep, [CTRL_C], "Break"])
    assert not copied
    monkeypatch.setattr(pygame.key, "get_mods", lambda: pygame.KMOD_LSHIFT)
    play(source, ["go", sweep, [CTRL_C], []])
    assert copied == ["go"]


def test_keys_stand_in_for_a_joystick_and_still_type_at_the_prompt(play, monkeypatch, capsys):
    monkeypatch.setattr(joysticks, "_IN_USE", 60)
    source = """10 A$=STR$(STICK(0))+STR$(STICK(1))+STR$(STRIG(1))+STR$(STRIG(5))
        20 IF A$<>B$ THEN PRINT A$:B$=A$
        30 IF INKEY$="" THEN 10"""
    steps = [
        " 128 128 0 0", [key(pygame.K_LEFT), key(pygame.K_DOWN)], " 1 255 0 0",
        typing("z"), " 1 255-1 0",
        [let_go(pygame.K_z), let_go(pygame.K_LEFT), *typing("x"), let_go(pygame.K_x)], "-1\n",
        " 128 255 0 0", typing("q"), "Ok", typing("xz"), "xz",
    ]  # fmt: skip
    play(source, steps, "--joystick", "keys", "--speed", "max")
    assert "--joystick" not in capsys.readouterr().err


def test_the_key_joystick_is_suggested_once(play, monkeypatch, capsys):
    monkeypatch.setattr(pygame.joystick, "get_count", lambda: 0)
    play("10 PRINT STICK(0);STICK(0)", [" 0  0"])
    assert capsys.readouterr().err.count("--joystick keys") == 1


def test_the_panel_has_keys_and_settings_and_esc_only_hides_it(play, monkeypatch):
    seen = []

    def look(window):
        monkeypatch.setattr(window.device._display, "show", lambda *parts: seen.append(parts[-1]))
        window.device.show(window.view()._replace(cursor_on=False, blink_on=True, notice=""))

    steps = ["go", [key(pygame.K_F12)], look, [key(pygame.K_ESCAPE)], look, typing("a"), "got a"]
    play(COUNTING, steps, "--monitor", "amber", "--speed", "max")
    words = " ".join(" ".join(seen[0][0].lines).split())
    assert all(part in words for part in ("Shift+F12", "--monitor amber", "--speed max"))
    assert seen[-1] == []


@pytest.mark.parametrize("word", ["exit", " QUIT "])
def test_exit_is_a_syntax_error_with_a_notice(play, capsys, word):
    play("10 END", [typing(word + "\n"), "Syntax error"])
    assert "type SYSTEM" in capsys.readouterr().err
