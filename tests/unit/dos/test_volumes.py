"""What holds between DOS names and the host's files: aliases, hidden files, devices, limits."""

import errno
import os
import subprocess
import sys

import pytest

from basic import run_source
from basic.base.codepages import CP437
from basic.base.errors import BasicError
from basic.dos.host_files import basic_error, replace_file
from basic.dos.mounting import mount
from basic.dos.quota import Quota
from basic.hosts.headless import HeadlessHost
from basic.hosts.paper.printout import DEFAULT_PAPER, Printout
from basic.interpreter.runtime.settings import Settings
from basic.launch import builder

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such thing")


class Pc:
    """Obeys lines as the prompt does, and gives each one's error code."""

    def __init__(self, folder, **settings):
        self.interpreter = builder.switch_on(
            HeadlessHost(timeout=10), Settings({"C": folder}, **settings)
        )

    def __call__(self, line):
        self.interpreter.obey(line.encode("cp437"))
        self.error = self.interpreter.error
        return self.error and self.error.code


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(name, "utf-8")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def twins(tmp_path):
    make(tmp_path, "game.bas", "GAME.BAS")
    if len(contents(tmp_path)) == 1:
        pytest.skip("this disk does not tell names apart by case")
    return tmp_path


def test_an_alias_outlives_its_neighbours(tmp_path):
    make(tmp_path, "report a", "report b", "report c")
    pc = Pc(tmp_path)
    assert not pc('KILL "REPORT~1"')
    make(tmp_path, "report 0")
    assert pc('KILL "REPORT~1"') == 53
    assert not pc('KILL "REPORT~2":NAME "REPORT~3" AS "C"')
    assert contents(tmp_path) == {"C": b"report c", "report 0": b"report 0"}


def test_aliases_follow_a_renamed_folder_and_hold_on_every_drive(tmp_path):
    make(tmp_path, "A/report a", "A/report b", "A/report c")
    volumes = mount({"C": tmp_path, "D": tmp_path}, CP437, lambda: None)
    volumes["C"].remove(("A", "REPORT~1"))
    volumes["C"].rename(("A",), ("B",))
    assert sorted(volumes["D"].list(("B",))) == ["REPORT~2", "REPORT~3"]


def test_a_killed_long_name_does_not_pass_to_its_cut_form(tmp_path):
    make(tmp_path, "longername", "LONGERNA")
    pc = Pc(tmp_path)
    assert [pc('KILL "longername"'), pc('KILL "longername"')] == [None, 53]
    assert list(contents(tmp_path)) == ["LONGERNA"]


def test_kill_with_wildcards_spares_an_open_file(tmp_path):
    make(tmp_path, "Q1")
    pc = Pc(tmp_path)
    assert not pc('OPEN "O",1,"Q2":PRINT#1,"a";:KILL "Q?":PRINT#1,"b";:CLOSE')
    assert contents(tmp_path) == {"Q2": b"ab\x1a"}


def test_a_killed_name_does_not_pass_to_its_twin(twins):
    pc = Pc(twins)
    assert [pc('KILL "game.bas"'), pc('KILL "game.bas"')] == [None, 53]
    assert not pc('SAVE "game"')
    assert contents(twins)["GAME.BAS"] == b"GAME.BAS"


@pytest.mark.parametrize(
    "line",
    [
        'SAVE "game",A',
        'SAVE "GAME.BAS"',
        'LIST ,"game"',
        'OPEN "O",1,"GAME.BAS":CLOSE',
        'BSAVE "game",0,1',
        'KILL "GAME.BAS"',
        'NAME "GAME.BAS" AS "OLD"',
        'NAME "GAME.BAS" AS "OLD":SAVE "game"',
    ],
)
def test_the_name_of_the_program_means_its_own_file(twins, line):
    assert not Pc(twins, origin=twins / "game.bas")(line)
    assert contents(twins)["GAME.BAS"] == b"GAME.BAS"
    assert contents(twins).get("game.bas") != b"game.bas"


def test_a_file_can_be_preferred_later(twins):
    pc = Pc(twins)
    pc("FILES")
    pc.interpreter.machine.files.drives.prefer(twins / "game.bas")
    assert not pc('FILES:SAVE "game",A')
    assert contents(twins) == {"game.bas": b"\x1a", "GAME.BAS": b"GAME.BAS"}


def test_a_long_program_name_is_not_cut(tmp_path):
    make(tmp_path, "longprogram.bas", "LONGPROG.BAS")
    assert not Pc(tmp_path, origin=tmp_path / "longprogram.bas")('SAVE "LongProgram",A')
    assert contents(tmp_path) == {"longprogram.bas": b"\x1a", "LONGPROG.BAS": b"LONGPROG.BAS"}


@pytest.mark.parametrize(
    "line",
    [
        'OPEN "O",1,"A":WHILE 1:PRINT #1,SPACE$(250):WEND',
        'OPEN "R",1,"A":PUT 1,16000000',
        'OPEN "R",1,"A":WHILE 1:PUT 1:WEND',
        'WHILE 1:BSAVE "A",0,2000:WEND',
        'WHILE 1:I=I+1:SAVE "A"+HEX$(I):WEND',
        'WHILE 1:I=I+1:OPEN "O",1,HEX$(I):CLOSE:WEND',
        "WHILE 1:I=I+1:MKDIR HEX$(I):WEND",
        "WHILE 1:LPRINT SPACE$(70):WEND",
    ],
)
def test_the_quota_ends_endless_writing(tmp_path, line):
    pc = Pc(tmp_path, quota=20_000, printer=tmp_path / "paper")
    assert pc(line) == 61 and "--quota" in pc.error.hint
    assert not pc("CLOSE")
    assert sum(map(len, contents(tmp_path).values())) <= 20_000


def test_a_full_disk_keeps_what_was_written_and_lets_records_be_rewritten(tmp_path):
    pc = Pc(tmp_path, quota=2 * 4096 + 128 + 3)
    assert not pc('OPEN "R",1,"R":PUT 1:OPEN "O",2,"S":PRINT #2,"abc";')
    assert pc('PRINT #2,"d";') == 61
    assert not pc("FOR I=1 TO 100:PUT 1,1:NEXT:CLOSE")
    assert contents(tmp_path) == {"R": bytes(128), "S": b"abc\x1a"}


USES = ['OPEN "I",1,N$', 'OPEN "O",1,N$', 'OPEN "R",1,N$', "KILL N$", 'NAME N$ AS "X"', "SAVE N$"]


@posix
@pytest.mark.parametrize("name", [".env", ".git\\config", "LINK.", "DOOR\\config", "FRESH.", "*.*"])
def test_hidden_files_are_not_on_the_drive(tmp_path, name):
    make(tmp_path, ".env", ".git/config")
    for link, target in {"LINK": ".env", "DOOR": ".git", "FRESH": ".profile"}.items():
        (tmp_path / link).symlink_to(target)
    before, pc = contents(tmp_path), Pc(tmp_path)
    assert all(pc(f'N$="{name}":{use}') for use in USES)
    assert contents(tmp_path) == before
    assert mount({"C": tmp_path}, CP437, lambda: None)["C"].list(()) == {}


@pytest.mark.skipif(os.name != "nt", reason="only Windows has the attribute")
def test_a_file_with_the_hidden_attribute_is_not_on_the_drive(tmp_path):
    make(tmp_path, "SECRET.TXT")
    subprocess.run(["attrib", "+h", tmp_path / "SECRET.TXT"], check=True)
    assert all(Pc(tmp_path)(f'N$="SECRET.TXT":{use}') for use in USES)
    assert contents(tmp_path) == {"SECRET.TXT": b"SECRET.TXT"}


def test_a_hidden_folder_may_be_the_drive(tmp_path):
    make(tmp_path, ".games/A")
    assert not Pc(tmp_path / ".games")('KILL "A"')


@pytest.mark.parametrize(
    "name", ["\\NUL", "D\\NUL", "NUL.TXT", "NUL.", "NUL ", "NUL .A", "\\CON", "D\\PRN"]
)
def test_devices_are_in_every_folder_that_exists(tmp_path, name):
    """The codes are those that the original gives."""
    (drive := tmp_path / "alone").mkdir()  # the hint for a missing path searches the neighbours
    make(drive, "D/A", "X")
    pc = Pc(drive)
    uses = ['OPEN "O",1,N$:CLOSE', "KILL N$", 'NAME "X" AS N$', 'NAME N$ AS "Y"']
    assert [pc(f'N$="{name}":{use}') for use in uses] == [None, None, 58, 75]
    assert [pc(f'N$="NO\\NUL":{use}') for use in uses] == [76, 53, 75, 76]
    assert sorted(contents(drive)) == ["D/A", "X"]


@pytest.mark.parametrize("name", ["COM3", "D\\LPT2.TXT", "CONOUT$", "conin$.", "CLOCK$ ", "COM²"])
def test_devices_that_we_lack_never_reach_the_host(tmp_path, name):
    make(tmp_path, "D/X")
    pc = Pc(tmp_path)
    uses = ['OPEN "O",1,N$', "SAVE N$", "MKDIR N$", 'NAME "D\\X" AS N$', "CHDIR N$", "LOAD N$"]
    assert [pc(f'N$="{name}":{use}') for use in uses] == [68, 68, 75, 58, 76, 54]
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["D", "X"]


@pytest.mark.parametrize("name", ["X.A:S", "C:X:S", "NUL..", "C:X::$DATA"])
def test_a_stream_cannot_be_named(tmp_path, name):
    assert Pc(tmp_path)(f'OPEN "O",1,"{name}"')
    assert not contents(tmp_path)


def test_an_open_file_is_known_by_any_path(tmp_path):
    make(tmp_path, "A")
    os.link(tmp_path / "A", tmp_path / "B")
    pc = Pc(tmp_path)
    pc('OPEN "I",1,"A"')
    assert [pc('KILL "B"'), pc('NAME "B" AS "C"'), pc('SAVE "B."')] == [55, 55, 55]


def test_a_file_that_windows_has_locked_is_permission_denied():
    error = OSError(errno.EACCES, "in use")
    error.winerror = 32
    assert basic_error(error, "A").code == 70


@posix
def test_a_c_locale_takes_names_to_be_utf_8(tmp_path):
    program = '10 N$=CHR$(144):OPEN "O",1,N$:CLOSE:NAME N$ AS N$+"2":FILES N$+"2"'
    script = f"import basic; assert not basic.run_source({program!r}, drive='.').error"
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | locale, check=True
    )
    assert os.listdir(os.fsencode(tmp_path)) == ["É2".encode()]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_that_cannot_be_typed_get_aliases(tmp_path):
    for name in (os.fsdecode(b"a\xff"), "日本", "aux.bas"):
        (tmp_path / name).touch()
    assert not Pc(tmp_path)('FILES:KILL "A_~1":KILL "__~1":KILL "AUX~1.BAS"')
    assert not contents(tmp_path)


@posix
@pytest.mark.parametrize("name", ["LOOP.", "LOOP\\A", "A" * 250 + ".B", "A" * 250 + "\\B"])
def test_loops_and_long_names_are_basic_errors(tmp_path, name):
    (tmp_path / "LOOP").symlink_to("LOOP")
    pc = Pc(tmp_path)
    pc(f'N$="{name[:200]}"')
    assert all(pc(use) for use in [f'N$=N$+"{name[200:]}":CHDIR N$', "FILES N$", *USES])
    assert not pc("FILES")


def test_a_drive_that_cannot_be_read_gives_basic_errors(tmp_path, monkeypatch):
    def denied(_):
        raise PermissionError(errno.EACCES, "denied")

    assert all(Pc(tmp_path / ("a" * 300))(f'N$="A":{use}') for use in ["FILES", *USES])
    with pytest.raises(BasicError):
        replace_file(tmp_path / ("a" * 300), b"")
    pc = Pc(tmp_path)
    monkeypatch.setattr(os, "scandir", denied)
    assert {pc(f'N$="A":{use}') for use in ["FILES", *USES]} == {75}


@posix
def test_a_deleted_current_folder_gives_basic_errors(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    here = tmp_path.relative_to(tmp_path)
    tmp_path.rmdir()
    pc = Pc(here, origin=here / "a.bas")
    assert pc('SAVE "A"') and pc('MKDIR "A"')
    with pytest.raises(BasicError):
        Printout(DEFAULT_PAPER, lambda _: None, Quota(9)).write(b"a")


@pytest.mark.parametrize(
    "line",
    [
        'OPEN "I",1,"NULS":LINE INPUT #1,A$',
        'OPEN "I",1,"BLANKS":INPUT #1,A',
        'LOAD "LONG"',
        "FILES",
        'KILL "*.*"',
    ],
)
def test_slow_work_can_be_broken_off(tmp_path, line):
    (tmp_path / "NULS").write_bytes(bytes(200_000))
    (tmp_path / "BLANKS").write_bytes(b" " * 200_000)
    (tmp_path / "LONG.BAS").write_bytes(b"1 END\r\n" * 1000 + b"2 END")
    pc = Pc(tmp_path)
    pc("FILES")
    machine = pc.interpreter.machine
    machine.host.glance = lambda: setattr(machine.keyboard.line, "break_pressed", True)
    assert not pc(line + ':MKDIR "AFTER"')
    assert len(os.listdir(tmp_path)) == 3 and 2 not in machine.program.lines


def test_a_large_folder_is_not_read_for_every_open(tmp_path, monkeypatch):
    make(tmp_path, *(f"F{number}" for number in range(200)))
    reads, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: reads.append(path) or scandir(path))
    assert not run_source('10 FOR I=1 TO 50:OPEN "O",1,HEX$(I):CLOSE:NEXT', drive=tmp_path).error
    assert len(reads) < 25
