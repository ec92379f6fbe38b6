"""--capture and its hot key, judged by the files that they leave."""

import builtins
import errno
import gc
import os
import signal
import subprocess
import sys
import time
import tracemalloc
import wave
from array import array
from itertools import accumulate, groupby, pairwise
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from basic.base.codepages import CP437
from basic.cli import main
from basic.hosts.capture import wav
from basic.hosts.capture.reel import Reel
from basic.hosts.capture.sink import Sink
from basic.pc.sound.tone import Tone
from basic.pc.video.screen import Screen
from tests.unit.window_user import key, pygame, typing

ROOT = Path(__file__).parents[3]
BOTH = "--capture", "a.gif", "--capture", "a.wav"
CLOCK = "--clock", "1987-06-15T12:00:07"
HOT_KEY = [key(pygame.K_F12, pygame.KMOD_LCTRL), pygame.event.Event(pygame.KEYUP, key=pygame.K_F12)]
SIREN = "10 N=N+1:LOCATE 1,1:PRINT N:SOUND 440,4:GOTO 10"


@pytest.fixture
def film(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(source, *options, keys="", status=0):
        Path("p.bas").write_text(source)
        Path("p.keys").write_text(keys)
        assert main(["p.bas", "--headless", "--keys", "p.keys", *options]) == status

    return run


def frames(path="a.gif"):
    """Each picture, and its milliseconds."""
    with Image.open(path) as gif:
        return [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(gif)]


def delays(path="a.gif"):
    with Image.open(path) as gif:
        return [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]


def samples(path="a.wav"):
    with wave.open(path) as file:
        assert Path(path).stat().st_size == 44 + 2 * file.getnframes()
        return array("h", file.readframes(file.getnframes()))


def notes(path="a.wav"):
    """When each starts, and how long it lasts."""
    runs = [(heard, len(list(run)) / 44100) for heard, run in groupby(samples(path), bool)]
    starts = accumulate((length for _, length in runs), initial=0)
    return [(start, length) for start, (heard, length) in zip(starts, runs, strict=False) if heard]


def test_the_same_script_gives_the_same_files(film):
    source = "10 RANDOMIZE TIMER:INPUT A:PRINT DATE$,TIME$,TIMER,RND:SOUND 99+999*RND,3"
    results = []
    for _ in range(2):
        film(source, *BOTH, "--screen-text", "a.txt", keys="7\n")
        results.append([Path(name).read_bytes() for name in ("a.gif", "a.wav", "a.txt")])
    assert results[0] == results[1] and b"06-15-1987    12:00:01" in results[0][2]


@pytest.mark.parametrize("options", [(), CLOCK, ("--speed", "max")])
def test_a_timer_wait_lasts_its_time(film, options):
    film('10 T=TIMER\n20 IF TIMER<T+3 THEN 20\n30 PRINT "x"', *BOTH, *options)
    assert delays() == pytest.approx([3000, 2000], abs=150)


def test_picture_and_sound_stay_in_step(film):
    film("10 FOR I=1 TO 20:PRINT I:SOUND 440,2:SOUND 32767,9:SOUND 32767,.1:NEXT", *BOTH)
    shown = list(accumulate(delays(), initial=0))
    assert shown[-1] * 441 == len(samples()) * 10
    heard = [start * 1000 for start, _ in notes()]
    assert len(heard) == 20 and heard == pytest.approx(shown[-21:-1], abs=50)


def test_queued_music_plays_to_its_end(film):
    film('10 PLAY "MB ML T120 L1 CDE"', "--capture", "a.wav")
    assert notes()[0][1] == pytest.approx(6, abs=0.05)


def test_every_mode_is_shown_as_its_screenshot_at_4_to_3(film):
    steps = ["COLOR 14,1:PRINT 1", "SCREEN 1:CIRCLE(99,99),50,2", "COLOR 4", "SCREEN 9:PRINT 9"]
    expected = []
    for count in range(1, len(steps) + 1):
        source = "10 " + ":SOUND 99,9:SOUND 99,1:".join(steps[:count])
        film(source, "--capture", "a.gif", "--screenshot", "a.png")
        with Image.open("a.png") as shot:
            shown = shot.convert("RGB").resize((640, 480), Image.Resampling.NEAREST)
        expected.append(shown.tobytes())
    assert [picture.tobytes() for picture, _ in frames()][-4:] == expected


def test_typing_can_be_watched(film):
    film("10 INPUT A$:PRINT A$", "--capture", "a.gif", keys="abc\n")
    assert delays() == pytest.approx([1000, 120, 120, 400, 2000], abs=40)
    film('10 PRINT "menu"\n20 IF INKEY$="" THEN 20\n30 CLS', "--capture", "a.gif", keys="a")
    assert delays() == pytest.approx([500, 2000], abs=50)


def test_frames_are_few_and_all_differ(film):
    film("10 FOR I=1 TO 200:LOCATE 1,1:PRINT I:NEXT", "--capture", "a.gif", "--speed", "xt")
    shown = frames()
    assert len(shown) > 10 and min(delay for _, delay in shown) == 40
    assert all(a != b for (a, _), (b, _) in pairwise(shown))


def test_a_still_picture_may_outlast_the_longest_delay(film):
    film("10 SOUND 32767,27300:SOUND 32767,1", "--capture", "a.gif")
    assert sum(delays()) == pytest.approx(1_502_000, rel=0.002)


TICKING = """10 ON TIMER(1) GOSUB 40:TIMER ON
20 N=N+1:SOUND 440,.5:IF C=0 THEN 20
30 PRINT N;TIMER:END
40 C=1:RETURN"""


@pytest.mark.parametrize(("first", "second"), [((), BOTH), (BOTH, ())])
def test_a_capture_does_not_change_a_replay(film, first, second):
    film(TICKING, "--record", "r.keys", "--screen-text", "1.txt", *first)
    film(TICKING, "--screen-text", "2.txt", *second, keys=Path("r.keys").read_text())
    assert Path("1.txt").read_text() == Path("2.txt").read_text()


def test_a_game_played_in_the_window_is_captured_live_and_from_its_record(play):
    played = play(TICKING, ["Ok"], "--record", "r.keys", *BOTH)
    assert sum(delays()) * 441 == len(samples()) * 10 and notes()
    again = ["--keys", "r.keys", "--screen-text", "2.txt", "--capture", "b.gif"]
    main(["game.bas", "--headless", "--stay", *again])
    assert Path("2.txt").read_text("utf-8") == played and sum(delays("b.gif")) >= 2900


@pytest.mark.parametrize("sound", ["SOUND 440,999", "REM"])
def test_the_hot_key_saves_under_new_names(play, sound):
    Path("game-1.wav").write_text("mine")
    steps = ["go", HOT_KEY, [], [], typing("a"), "Ok", [], [], [], HOT_KEY, []]
    play(f'10 PRINT "go":{sound}\n20 A$=INPUT$(1)', steps)
    assert len(frames("game-2.gif")) > 1 and Path("game-1.wav").read_text() == "mine"
    assert Path("game-2.wav").exists() == (sound != "REM")


def test_the_files_are_whole_after_an_error_or_a_timeout(film):
    film("10 BEEP:ERROR 5", *BOTH, status=1)
    assert frames() and notes()
    film(SIREN, *BOTH, "--timeout", "0.2", status=4)
    assert sum(delays()) * 441 == len(samples()) * 10


@pytest.mark.posix
def test_the_files_are_whole_after_sigterm(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("p.bas").write_text(SIREN)
    command = [sys.executable, "-m", "basic", "p.bas", "--headless", *BOTH]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as child:
        while child.poll() is None and not (Path("a.wav").exists() and os.stat("a.wav").st_size):
            time.sleep(0.01)
        child.send_signal(signal.SIGTERM)
        child.communicate()
    assert child.returncode == 130 and sum(delays()) * 441 == len(samples()) * 10


def test_a_run_that_cannot_start_leaves_old_files(film, capsys):
    Path("a.gif").write_text("GIF89a old")
    film("10 END", *BOTH, keys="{nonsense}", status=2)
    Path("b.wav").write_text("RIFF....WAVE old")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "basic.hosts.capture.gif", None)
        film("10 END", "--capture", "b.wav", *BOTH, status=2)
    assert "Pillow" in capsys.readouterr().err
    assert sorted(os.listdir()) == ["a.gif", "b.wav", "p.bas", "p.keys"]
    assert Path("a.gif").read_text() + Path("b.wav").read_text() == "GIF89a oldRIFF....WAVE old"


@pytest.mark.parametrize("limit", ["--quota MB", "4 GB", "No space"])
def test_a_limit_gives_one_line_and_whole_files(film, capsys, monkeypatch, limit):
    patch = Sink.patch

    def fill_disk(sink, offset, data):
        patch(sink, offset, data[: max(200_000 - offset, 0)])
        if offset + len(data) > 200_000:
            raise OSError(errno.ENOSPC, "No space left on device")

    if limit == "4 GB":
        monkeypatch.setattr(wav, "LARGEST", 200_000)
    elif limit == "No space":
        monkeypatch.setattr(Sink, "patch", fill_disk)
    quota = "0.2" if limit == "--quota MB" else "9"
    film('10 FOR I=1 TO 30:PRINT I:SOUND 440,4:NEXT:PRINT "end"', *BOTH, "--quota", quota, status=1)
    out, err = capsys.readouterr()
    assert "end" in out and limit in err and err.count("\n") == 1
    assert len(frames()) > 5 and 80_000 < len(samples()) < 100_000


def test_memory_stays_flat(tmp_path):
    screen, held = Screen(CP437), []
    reel = Reel([tmp_path / "a.gif"], screen, 10**9, pytest.fail)
    tracemalloc.start()
    for number in range(200):
        screen.text_memory[:4000:40] = bytes([number]) * 100
        reel.sound(Tone(0, number / 25, 0.01, 440))
        reel.advance(number / 25)
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    reel.finish()
    assert held[-1] - held[50] < (tmp_path / "a.gif").stat().st_size / 2


def test_a_frame_leaves_nothing_for_the_garbage_collector(tmp_path):
    """When that runs depends on the Python."""
    screen = Screen(CP437)
    reel = Reel([tmp_path / "a.gif"], screen, 10**9, pytest.fail)
    gc.collect()
    for number in range(1, 5):
        screen.text_memory[0] = number
        reel.advance(number)
    assert gc.collect() == 0
    reel.finish()


def test_a_film_does_not_depend_on_how_python_sums_floats(film, monkeypatch):
    floats = []

    def watched(numbers, start=0, original=sum):
        if isinstance(total := original(numbers, start), float):
            floats.append(sys._getframe(1).f_code)
        return total

    monkeypatch.setattr(builtins, "sum", watched)
    film(
        "10 SCREEN 1:FOR I=1 TO 5:PRINT SIN(I)/3#:CIRCLE(99,99),I*9:NEXT:PAINT(99,99)\n"
        '20 DRAW "R9D9":PLAY "L32CDE":IF I THEN LINE(0,0)-(9,9),,BF',
        *BOTH,
    )
    assert len(frames()) > 5 and not floats


def test_pillow_is_imported_only_for_a_gif(tmp_path):
    (tmp_path / "p.bas").write_text("10 BEEP")
    run = "main(['p.bas', '--headless', '--capture', 'a.wav'])"
    script = f"import sys; from basic.cli import main; {run}; sys.exit('PIL' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, input=b"")
    assert done.returncode == 0 and (tmp_path / "a.wav").exists()


def test_the_readme_shows_what_its_key_script_makes(film):
    source, keys = ROOT / "programs/tictactoe.bas", ROOT / "docs/tictactoe.keys"
    film(source.read_text(), "--capture", "a.gif", *CLOCK, keys=keys.read_text(), status=3)
    assert frames() == frames(ROOT / "docs/tictactoe.gif")
