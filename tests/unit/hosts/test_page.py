"""The Python half of the page's player, with a stand-in for its script."""

import time
from unittest.mock import Mock

import pytest

from basic.cli.share import inside
from basic.hosts.page.keys import BrowserStroke
from basic.pc.input.keys import BREAK, NAMED


@pytest.mark.parametrize(("key", "place", "held", "code"), [
    ("a", "KeyQ", "Control", NAMED["ctrl+a"]),  # French
    ("с", "KeyC", "Control", NAMED["ctrl+c"]),  # Russian
    ("&", "Digit1", "Alt", NAMED["alt+1"]),
    ("@", "KeyQ", "Control Alt", None),  # German: it is text
    ("@", "KeyQ", "AltGraph", None),
    ("F3", "F3", "Shift", NAMED["shift+f3"]),
    ("Home", "Numpad7", "", NAMED["home"]),
    ("Cancel", "Pause", "Control", BREAK),
    ("r", "KeyR", "Meta", None),
    ("Dead", "Equal", "", None),
    ("Control", "ControlLeft", "Control", None),
])  # fmt: skip
def test_a_key_has_the_code_of_what_is_written_on_it(key, place, held, code):
    assert BrowserStroke(key, place, frozenset(held.split())).code() == code


@pytest.fixture
def play(tmp_path, monkeypatch):
    """play(files, *steps) runs the first file. A step is text to paste, or a thing to wait for."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(inside, "_SAVE_INTERVAL", 0)

    def play(files, *steps, options="{}", stays=False):
        steps, deadline = list(steps), time.monotonic() + 10

        def block(seconds):
            time.sleep(seconds)
            if not (steps or stays) or time.monotonic() > deadline:
                runner.stop()
            elif steps and isinstance(steps[0], str):
                runner.page.paste(steps.pop(0))
            elif steps and steps[0](browser):
                steps.pop(0)

        browser = Mock(wait=Mock(side_effect=float), chunks=lambda: 1, isMac=False)
        runner = inside.Runner(browser, block, options, str(tmp_path))
        for name, text in files.items():
            (tmp_path / "drive" / name).write_text(text)
        browser.has_left = runner.run(next(iter(files), ""))
        assert not steps
        return browser

    return play


def holds(path, text):
    return lambda _: path.exists() and text in path.read_bytes()


def test_open_files_and_pages_are_written_while_the_program_goes_on(play, tmp_path):
    program = '10 OPEN "O",1,"log":PRINT#1,"kept":LPRINT "page"\n20 GOTO 20\n'
    play(
        {"a.bas": program},
        lambda _: any(b"kept" in file.read_bytes() for file in tmp_path.glob("drive/[lL]*")),
        holds(tmp_path / "printed/printer.pdf", b"%%EOF"),
    )


def test_edits_have_one_copy_until_they_are_saved(play, tmp_path):
    copy = tmp_path / "drive/untitled-recovered.bas"
    play(
        {}, "10 CLS\n", holds(copy, b"CLS"), "20 END\n", holds(copy, b"END"),
        'SAVE "A"\n', lambda _: not copy.exists(), "30 STOP\n", holds(copy, b"STOP"),
    )  # fmt: skip
    assert list(tmp_path.glob("drive/*recovered*")) == [copy]


@pytest.mark.parametrize(("files", "place"), [
    ({"a.bas": "10 CLS\n\n20 ERROR 5\n"}, ("a.bas", 3)),
    ({"a.bas": '10 CHAIN "NEXT"\n', "next.bas": "5 CLS\n10 ERROR 5\n"}, ("next.bas", 2)),
    ({"a.bas": "10 CLS\nPRINT\n20 END\n"}, ("a.bas", 2)),
])  # fmt: skip
def test_an_error_names_its_file_and_row(play, tmp_path, files, place):
    *where, message = play(files, lambda browser: browser.fail.called).fail.call_args.args
    assert tuple(where) == place and str(tmp_path) not in message


def test_system_leaves_and_a_stop_does_not(play):
    assert play({"a.bas": "10 SYSTEM\n"}, stays=True).has_left
    assert not play({"a.bas": "10 GOTO 10\n"}).has_left


def test_the_tandys_voices_sound_together(play):
    def has_a_chord(browser):
        return any(len(set(call.args[0])) > 4 for call in browser.play.call_args_list)

    program = '10 SOUND ON:PLAY "MB":SOUND 440,18,15,0:SOUND 550,18,12,1:SOUND 660,18,9,2\n'
    assert not play({"a.bas": program}, has_a_chord, options='{"machine": "tandy"}').fail.called


@pytest.mark.parametrize("loop", ['WHILE INKEY$="":WEND', 'IF INKEY$="" THEN 10'])
def test_a_loop_that_waits_for_a_key_lets_the_page_rest(play, loop):
    def has_rested(browser):
        return any(call.args[0] for call in browser.wait.call_args_list)

    assert has_rested(play({"a.bas": f"10 {loop}\n"}, has_rested))
