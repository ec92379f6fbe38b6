"""No output option writes over what is not its own kind of file."""

import subprocess
import sys

import pytest

LISTING = '10 PRINT "mine"\n20 A=1\n'
OPTIONS = ["--record", "--screenshot", "--screen-text", "--printer"]
OTHERS = {
    "game.bas": LISTING,
    "GAME.ASC": "just a title so far",
    "game.txt": LISTING,
    "wide.txt": LISTING.encode("utf-16"),
    "TOKENS": b"\xff\x76\x12\x0a\x00\x81\x00\x00\x00\x1a",
    "disk.img": bytes(1000),
    "games.zip": b"PK\x03\x04",
    "thesis.docx": b"PK\x03\x04",
    "notes.md": "# Notes\n",
    "photo.png": b"\xff\xd8\xff\xe0",
}


@pytest.mark.parametrize("option", OPTIONS)
@pytest.mark.parametrize("name", OTHERS)
def test_another_kind_of_file_is_spared(command, lay_out, tmp_path, option, name):
    lay_out({name: OTHERS[name]})
    before = (tmp_path / name).read_bytes()
    status, _, said = command("--headless", option, name, stdin='LPRINT "x"\n')
    assert status == 2 and "will not be overwritten" in said
    assert (tmp_path / name).read_bytes() == before


@pytest.mark.parametrize("option", OPTIONS)
def test_an_earlier_output_is_no_obstacle(command, lay_out, option):
    lay_out({"p.bas": "10 INPUT A\n20 LLIST\n"})
    for _ in range(2):
        assert command("p.bas", "--headless", option, "out", stdin="1\n")[0] == 0


@pytest.mark.parametrize("name", ["x.gif", "x.wav"])
def test_a_capture_is_guarded_too(command, lay_out, name):
    lay_out({name: LISTING})
    assert command("--headless", "--capture", name)[0] == 2


def test_a_link_does_not_hide_a_program(command, lay_out, tmp_path, symlink):
    lay_out({"game.bas": LISTING})
    symlink(tmp_path / "game.keys", "game.bas")
    assert "is a program" in command("--headless", "--record", "game.keys")[2]


def test_two_outputs_cannot_share_a_file(command):
    assert "two outputs" in command("--headless", "--record", "x", "--screen-text", "./x")[2]


def test_a_program_saved_during_the_run_is_spared(command, tmp_path):
    status, *_ = command("--headless", "--record", "NEW.BAS", stdin='10 END\nSAVE "NEW",A\n')
    assert status == 1 and (tmp_path / "NEW.BAS").read_bytes() == b"10 END\r\n\x1a"


@pytest.mark.parametrize(("turns", "status"), [(30000, 141), (3, 0)])
def test_a_run_that_loses_its_reader_fails_only_if_cut_short(tmp_path, no_display, turns, status):
    (tmp_path / "h.bas").write_text(f'10 OPEN "O",1,"D":FOR I=1 TO {turns}:PRINT I:NEXT\n')
    words = [sys.executable, "-m", "basic", tmp_path / "h.bas", "--headless"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(words, env=no_display, **pipes) as run:
        run.stdout.close()
        assert (b"cut short in line 10" in run.stderr.read()) == bool(status)
    assert run.returncode == status


@pytest.mark.parametrize("name", ["notes.txt", "README"])
def test_text_that_could_be_a_key_script_is_kept(command, lay_out, tmp_path, name):
    lay_out({name: "my notes", f"{name}.bak": "older"})
    status, _, said = command("--headless", "--record", name, stdin="CLS\n")
    assert status == 0 and f"kept as {name}.001" in said
    assert (tmp_path / f"{name}.001").read_text() == "my notes"
    assert (tmp_path / f"{name}.bak").read_text() == "older"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/fd")
def test_a_log_behind_a_stream_is_added_to(command, tmp_path):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as file:
        command("--headless", "--screen-text", f"/dev/fd/{file.fileno()}", stdin="PRINT 6*7\n")
    assert log.read_text().startswith("earlier\n") and "42" in log.read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdout")
def test_the_printer_shares_a_redirected_stdout(tmp_path, no_display):
    (tmp_path / "h.bas").write_text('10 LPRINT "paper":PRINT "screen"\n')
    words = [sys.executable, "-m", "basic", tmp_path / "h.bas", "--headless"]
    with (tmp_path / "log").open("w") as log:
        subprocess.run([*words, "--printer", "/dev/stdout"], env=no_display, input=b"", stdout=log)
    assert sorted((tmp_path / "log").read_text().split()) == ["paper", "screen"]
