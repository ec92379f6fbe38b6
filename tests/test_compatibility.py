"""Release 0.1 wrote tests/compatibility, 0.2.0 its *-2 folders, and 0.3.0 the *-3 one.

Never update them.
"""

import codecs
import shutil
from pathlib import Path

import pytest

from basic.cli import main

SAMPLE = Path(__file__).parent / "compatibility"


@pytest.fixture
def sample(tmp_path, monkeypatch):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "editor",
    [
        lambda data: data,
        lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n"),
        lambda data: data.rstrip() + b"\n",
    ],
    ids=["untouched", "bom and crlf", "trimmed"],
)
def test_an_old_golden_folder_passes_and_needs_force_once(sample, editor):
    for path in [*sample.glob("golden/*.txt"), *sample.glob("golden/*.transcript")]:
        path.write_bytes(editor(path.read_bytes()))
    assert main(["test", "-j1"]) == 0
    (sample / "golden/notes.bas").write_text('10 PRINT 1:OPEN "O",1,"NEW":CLOSE')
    (sample / "circle.lst").write_text("10 PRINT 2")
    assert main(["test", "-j1"]) == 1
    assert main(["test", "-j1", "--update"]) == 1
    assert main(["test", "-j1", "--update", "--force"]) == main(["test", "-j1", "--update"]) == 0
    assert [path.name for path in sample.glob("golden/notes.out/*")] == ["NEW"]
    assert not [*sample.glob("golden/*.diff.png"), *sample.glob("golden/.pybasic*")]


@pytest.mark.parametrize("match", ["exact", "loose", "numbers"])
def test_an_old_transcript_that_shows_keys_left_over_passes(sample, match):
    test = ["test", "-j1", "--match", match, "left-over-2", "--program"]
    assert main([*test, "left-over-2/model.lst"]) == 0
    assert main([*test, "circle.lst"]) == 1
    assert main([*test, "left-over-2/model.lst", "--update"]) == 0
    assert (sample / "left-over-2/spare.transcript").read_text().endswith("10 \nOk\n")
    assert main([*test, "left-over-2/model.lst"]) == 0


def test_an_old_recording_replays_to_the_same_screen(sample, pybasic):
    pybasic("played.lst", "--headless", "--stay", "--keys", "played.keys", "--screen-text", "now")
    assert (sample / "now").read_text("utf-8") == (sample / "played.screen").read_text("utf-8")


def test_a_serial_conversation_and_a_marking_case_pass(sample, capsys):
    assert main(["test", "-j1", "golden-3"]) == 0
    assert "2 passed" in capsys.readouterr().out
    (sample / "answer.bas").write_text('10 INPUT "r";R:PRINT R+R')
    marking = ["test", "-j1", "golden-3/double.program", "--program", "answer.bas"]
    assert (main(marking), main([*marking, "--match", "numbers"])) == (1, 0)
