"""The real window host, on SDL's dummy driver, played by posting pygame events."""

from pathlib import Path

import pytest

from basic.cli import main
from basic.hosts.window import clipboard
from tests.unit.window_user import key, picture, pygame, typing

TESTS = Path(__file__).parents[2]


def test_a_game_of_tictactoe_is_shown_pixel_for_pixel(play):
    case = TESTS / "conformance/tictactoe/draw.bas"

    def look(window):
        window.device.show(window.view()._replace(cursor_on=False, blink_on=True, notice=""))
        shown, golden = picture(), pygame.image.load(case.with_suffix(".png"))
        expected = pygame.transform.scale(golden, shown.get_size())
        assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(expected, "RGB")
        assert shown.get_width() * 3 == shown.get_height() * 4
        assert pygame.display.get_caption()[0].startswith("game.bas")

    steps = [typing(line) for line in case.with_suffix(".keys").read_text().splitlines(True)]
    play(case.read_bytes(), [*steps, "gain", [], [], look], "--clock", "1987-06-15T12:00:07")


@pytest.mark.parametrize("code", [pygame.K_c, pygame.K_PAUSE])
def test_an_endless_loop_can_be_broken(play, code):
    assert "Break in 10" in play("10 GOTO 10", [[key(code, pygame.KMOD_LCTRL)], "Ok"])


def test_an_endless_loop_can_be_closed(play):
    assert play("10 GOTO 10", []).strip() == ""


@pytest.mark.parametrize(
    "event", [key(pygame.K_v, pygame.KMOD_LCTRL), key(pygame.K_INSERT, pygame.KMOD_LSHIFT)]
)
def test_paste(play, monkeypatch, event):
    monkeypatch.setattr(clipboard, "text", lambda: 'PRINT 6*7;"{a long pasted é}"\r\n')
    play("10 END", [[event], " 42 {a long pasted é}"])


def test_closing_keeps_unsaved_lines(play, capsys):
    play("10 END", [typing("20 CLS\n"), typing("LIST\n"), "10 END"])
    assert Path("game-recovered.bas").read_bytes() == b"10 END\r\n20 CLS\r\n\x1a"
    assert "game-recovered.bas" in capsys.readouterr().err


def test_hot_keys_are_not_seen_by_the_program(play):
    hot = [key(pygame.K_F11), key(pygame.K_F12), key(pygame.K_F12, pygame.KMOD_LSHIFT)]
    let_go = pygame.event.Event(pygame.KEYUP, key=pygame.K_RETURN)
    full_screen = [key(pygame.K_RETURN, pygame.KMOD_LALT), let_go]
    play("10 PRINT ASC(INPUT$(1))", [hot, full_screen, full_screen, typing("A"), " 65"])
    assert Path("game-1.png").exists()


def test_the_printer_has_a_file_of_its_own(play, capsys):
    play('10 LPRINT "ink"', ["Ok"])
    assert (
        Path("printer.txt").read_bytes() == b"ink\r\n" and "printer.txt" in capsys.readouterr().err
    )


def test_a_recorded_game_replays_to_the_same_screen(play):
    source = """10 RANDOMIZE TIMER:ON KEY(1) GOSUB 50:KEY(1) ON:PRINT "go"
        20 N=N+1:K$=INKEY$:IF K$="" THEN 20
        30 PRINT K$;N;RND;TIME$:IF K$<>"q" THEN 20
        40 END
        50 PRINT "trap";N:RETURN"""
    steps = ["go", typing("a"), [], [key(pygame.K_F1)], "trap", typing("bq"), "Ok"]
    played = play(source, steps, "--record", "game.keys")
    main(["game.bas", "--headless", "--stay", "--keys", "game.keys", "--screen-text", "again.txt"])
    assert Path("again.txt").read_text("utf-8") == played
