import os
from datetime import datetime

import pytest

from basic import Exit, run_source

A, B = b"one\r\nTwo\r\n\x1a", b"three\r\n"


@pytest.fixture
def drive(tmp_path):
    (tmp_path / "A.TXT").write_bytes(A)
    (tmp_path / "B.TXT").write_bytes(B)
    (tmp_path / "SUB").mkdir()
    for path in tmp_path.iterdir():
        os.utime(path, (datetime(1987, 3, 17, 12, 5).timestamp(),) * 2)
    return tmp_path


def shell(drive, line, keys=""):
    result = run_source(f'10 SHELL "{line}"', keys, drive=drive)
    assert result.exit is Exit.ENDED
    return result.output


def test_dir_has_the_layout_of_dos_3_3(drive):
    *lines, total = shell(drive, "dir").splitlines()
    assert lines == [
        "",
        " Volume in drive C has no label",
        " Directory of  C:\\",
        "",
        "A        TXT       11   3-17-87  12:05p",
        "B        TXT        7   3-17-87  12:05p",
        "SUB          <DIR>      3-17-87  12:05p",
    ]
    assert total.startswith("        3 File(s) ")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("DIR/W .TXT", "A        TXT\tB        TXT\n"),
        ("DIR SUB", "..           <DIR>"),
        ("DIR Z:", "Invalid drive specification"),
        ("DIR NONE >NUL", "File not found"),
        ("TYPE A.TXT|SORT /R", "Two\none\n"),
        ("SORT /+3 <A.TXT", "one\nTwo\n"),
        ("COPY A.TXT CON", "one\nTwo\n        1 File(s) copied"),
        ("RD NONE", "Invalid path, not directory"),
        ("MD SUB", "Unable to create directory"),
        ("CD NONE", "Invalid directory"),
        ("DIR |", "Syntax error"),
        ("VER", "3.30"),
        ("SET", "COMSPEC="),
        ("DATE 2-30-87", "Invalid date"),
        ("TIME 25", "Invalid time"),
        ("MORE <B.TXT", "three"),
    ],
)
def test_what_a_command_shows(drive, line, shown):
    assert shown in shell(drive, line)


@pytest.mark.parametrize(
    ("line", "name", "contents"),
    [
        ("COPY *.TXT SUB", "SUB/A.TXT", A),
        ("COPY *.TXT *.BAK", "B.BAK", B),
        ("COPY *.TXT ALL", "ALL", A[:-1] + B),
        ("COPY/B A.TXT+B.TXT C", "C", A + B),
        ("COPY B.TXT C/A", "C", B + b"\x1a"),
        ("COPY A.TXT+B.TXT", "A.TXT", A[:-1] + B),
        ("REN *.TXT *.OLD", "B.OLD", B),
        ("ECHO x>>A.TXT", "A.TXT", A[:-1] + b"x\r\n"),
        ("SORT/R <A.TXT >A.TXT", "A.TXT", b"Two\r\none\r\n"),
        ("TYPE NONE >NEW", "NEW", b""),
        (
            "DIR *.NO >A.TXT",
            "A.TXT",
            b"\r\n Volume in drive C has no label\r\n Directory of  C:\\\r\n\r\n",
        ),
    ],
)
def test_what_a_command_writes(drive, line, name, contents):
    shell(drive, line)
    assert (drive / name).read_bytes() == contents


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("COPY A.TXT", "onto itself"),
        ("COPY B.TXT+A.TXT A.TXT", "onto itself"),
        ("COPY NONE A.TXT", "NONE File not found"),
        ("REN B.TXT A.TXT", "Duplicate file name"),
        ("PROGRAM >A.TXT", "Bad command or file name"),
        ("TYPE NONE >A.TXT", "File not found"),
        ("TYPE NONE|SORT >A.TXT", "File not found"),
        ("SORT <NONE >A.TXT", "File not found"),
        ("SORT A.TXT >A.TXT", "Invalid parameter"),
        ("COPY NONE B.TXT >A.TXT", "NONE File not found"),
        ("DIR NONE\\X >>A.TXT", "Invalid directory"),
        ("ECHO N|DEL *.*", "Are you sure (Y/N)?"),
    ],
)
def test_a_refusal_loses_nothing(drive, line, message):
    assert message in shell(drive, line)
    assert (drive / "A.TXT").read_bytes() == A


@pytest.mark.parametrize("line", ["DEL O", "COPY B.TXT O", "ECHO x>O", "REN O P"])
def test_an_open_file_is_flushed_and_kept(drive, line):
    source = f'10 OPEN "O",1,"O":PRINT#1,"kept":SHELL "{line}":SHELL "TYPE O"'
    output = run_source(source, drive=drive).output
    assert "Sharing violation" in output
    assert output.endswith("kept\n")


def test_the_prompt_lasts_until_exit(drive):
    shell(drive, "", "del *.*\ny\ncopy con c\nhi\n{F6}\nexit\n")
    assert {path.name for path in drive.iterdir()} == {"C", "SUB"}
    assert (drive / "C").read_bytes() == b"hi\r\n"


def test_a_copy_keeps_its_date(drive):
    shell(drive, "COPY A.TXT C")
    assert (drive / "C").stat().st_mtime == (drive / "A.TXT").stat().st_mtime


def test_the_printer_the_quota_and_the_note_on_programs(pybasic, drive):
    (drive / "BIG").write_bytes(bytes(1_100_000))
    source = '10 SHELL "GAME":SHELL "game x":SHELL "COPY B.TXT PRN:":SHELL "COPY BIG A.TXT"'
    done = pybasic("--headless", "--printer", "paper", "--quota", "1", source=source)
    assert done.stderr.count("cannot run GAME") == 1
    assert "--quota" in done.stderr
    assert (drive / "paper").read_bytes() == B
    assert (drive / "A.TXT").read_bytes() == A


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ('FIND "T" A.TXT B.TXT', b"\r\n---------- A.TXT\r\nTwo\r\n\r\n---------- B.TXT\r\n"),
        ('FIND /V /N "one" <A.TXT', b"[2]Two\r\n"),
        ('FIND /C "o" A.TXT', b"\r\n---------- A.TXT: 2\r\n"),
        ('TYPE A.TXT|FIND /C /V ""', b"2\r\n"),
        ('FIND "" <A.TXT', b""),
    ],
)
def test_what_find_finds(drive, line, found):
    shell(drive, "", f"{line} >FOUND\nexit\n")
    assert (drive / "FOUND").read_bytes() == found


@pytest.mark.parametrize(("line", "rest"), [("PAUSE", "done"), ("DIR /P", "F29")])
def test_a_pause_waits_for_one_key(drive, line, rest):
    for number in range(30):
        (drive / f"F{number:02}").touch()
    source = f'10 SHELL "{line}":PRINT "done"'
    waiting = run_source(source, drive=drive).output
    assert "Strike a key when ready" in waiting
    assert rest not in waiting
    assert rest in run_source(source, "x", drive=drive).output


@pytest.mark.parametrize("key", ["{Ctrl+Break}", "{Ctrl+C}"])
@pytest.mark.parametrize("line", ["", "PAUSE", "COPY CON A.TXT", "SORT >A.TXT"])
def test_a_break_stops_the_program_and_loses_nothing(drive, line, key):
    output = run_source(f'10 SHELL "{line}":PRINT "done"', key, drive=drive).output
    assert "Break in 10" in output
    assert "done" not in output
    assert (drive / "A.TXT").read_bytes() == A


def test_a_copy_of_a_long_name_is_called_by_its_alias(drive):
    (drive / "long name.doc").write_bytes(B)
    shell(drive, "COPY *.DOC SUB")
    assert [path.name for path in (drive / "SUB").iterdir()] == ["LONGNA~1.DOC"]


def test_a_file_over_32_mb_is_not_read(drive):
    with (drive / "BIG").open("wb") as file:
        file.truncate((32 << 20) + 1)
    assert "Insufficient memory" in shell(drive, "copy big a.txt")
    assert (drive / "A.TXT").read_bytes() == A


def test_a_failure_does_not_outlast_its_line(drive):
    shell(drive, "", "type none\necho x>a.txt\nexit\n")
    assert (drive / "A.TXT").read_bytes() == b"x\r\n"


def test_lines_end_in_any_way(drive):
    (drive / "C").write_bytes(b"d\rc\n\nb\r\na\x1az")
    shell(drive, "SORT <C >C")
    assert (drive / "C").read_bytes() == b"\r\na\r\nb\r\nc\r\nd\r\n"


def test_sort_takes_a_million_lines(drive):
    (drive / "BIG").write_bytes(b"\n" * 1_000_001)
    assert "the limit is 1,000,000 lines" in shell(drive, "SORT <BIG >A.TXT")
    assert (drive / "A.TXT").read_bytes() == A


@pytest.mark.parametrize(
    "line", ['FIND "x" C C >A.TXT', 'FIND "x" C C|MORE >A.TXT', "COPY C+C A.TXT"]
)
def test_output_has_the_limit_of_a_file(drive, monkeypatch, line):
    monkeypatch.setattr("basic.dos.shell.session.LARGEST_FILE", 100)
    (drive / "C").write_bytes(b"x" * 60)
    assert "Insufficient memory" in shell(drive, "", f"{line}\nexit\n")
    assert (drive / "A.TXT").read_bytes() == A


@pytest.mark.parametrize(
    "line", ["COPY *.DOC SUB", "COPY chapter-2.doc SUB", "COPY *.DOC SUB\\*.*"]
)
def test_a_copy_replaces_its_namesake_and_no_other_long_name(drive, line):
    (drive / "chapter-2.doc").write_bytes(B)
    (drive / "SUB/chapter-1.doc").write_bytes(A)
    assert "File creation error" in shell(drive, line)
    (drive / "SUB/chapter-2.doc").touch()
    shell(drive, line)
    assert (drive / "SUB/chapter-1.doc").read_bytes() == A
    assert (drive / "SUB/chapter-2.doc").read_bytes() == B
