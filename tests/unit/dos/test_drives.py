import errno
import os
from zipfile import ZipFile

import pytest

from basic import run_file, run_source


@pytest.fixture
def drive(tmp_path):
    (tmp_path / "outside.txt").write_text("secret")
    folder = tmp_path / "c"
    folder.mkdir()
    return folder


@pytest.fixture
def links(drive, symlink):
    symlink(drive / "link.txt", drive.parent / "outside.txt")
    symlink(drive / "dangling", drive.parent / "new.txt")
    symlink(drive / "up", drive.parent)


@pytest.mark.parametrize(
    "name", ["..\\outside.txt", "/../outside.txt", "LINK.TXT", "UP/outside.txt"]
)
@pytest.mark.parametrize(
    "statement",
    [
        'OPEN "I",1,N$',
        'OPEN "A",1,N$:PRINT #1,1',
        "KILL N$",
        'NAME N$ AS "X"',
        "SAVE N$",
        "BLOAD N$",
    ],
)
def test_nothing_outside_the_drive_is_touched(request, drive, name, statement):
    if ".." not in name:
        request.getfixturevalue("links")
    result = run_source(f'10 N$="{name}":{statement}', drive=drive)
    assert (drive.parent / "outside.txt").read_text() == "secret"
    assert result.error or (drive / "OUTSIDE.TXT").exists()


def test_a_dangling_link_makes_no_file_outside(drive, links):
    assert run_source('10 OPEN "O",1,"DANGLING"', drive=drive).error.code == 75
    assert not (drive.parent / "new.txt").exists()


@pytest.mark.parametrize(
    "name", ["sub/a long name.text", "SUB\\A LONG NAME.TEXT", "SUB\\ALONGN~1.TEX"]
)
def test_names_match_in_any_case_and_length(drive, name):
    (drive / "Sub").mkdir()
    (drive / "Sub/A Long Name.text").write_text("found\n")
    assert (
        run_source(f'10 OPEN "I",1,"{name}":INPUT #1,A$:PRINT A$', drive=drive).output == "found\n"
    )


@pytest.mark.parametrize("home", ["hamcalc", "hamcalc/prog"])
def test_a_menu_may_name_its_own_folder_from_the_root(tmp_path, home):
    (tmp_path / "hamcalc/prog").mkdir(parents=True)
    (tmp_path / "hamcalc/prog/x.bas").write_text('10 PRINT "there"')
    (tmp_path / home / "menu.bas").write_text('10 RUN "\\HAMCALC\\PROG\\X"')
    assert run_file(tmp_path / home / "menu.bas").output == "there\n"


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "full")

    (tmp_path / "A.BAS").write_text("10 REM old")
    monkeypatch.setattr(os, "fsync", full)
    assert run_source('10 SAVE "A"', drive=tmp_path).error.message == "Disk full"
    assert [path.read_text() for path in tmp_path.iterdir()] == ["10 REM old"]


def test_files_leaves_out_a_link_that_leads_outside(drive, links):
    assert "LINK" not in run_source("10 FILES", drive=drive).output


def test_files_lists_the_drive(drive):
    (drive / "readme.txt").touch()
    (drive / "sub").mkdir()
    output = run_source("10 FILES", drive=drive).output
    assert "SUB         <DIR> README  .TXT" in output


@pytest.mark.parametrize(
    ("statement", "changed"),
    [
        ('KILL "*.DOC"', "OLD.DOC memo.doc"),
        ('KILL "*.DO?"', "OLD.DOC memo.doc"),
        ('KILL "*.DOCX"', "thesis.docx"),
        ('KILL "*.DOC*"', "OLD.DOC memo.doc thesis.docx"),
        ('KILL "T*.*"', "thesis.docx"),
        ('KILL "*.DOCS"', "OLD.DOC"),
        ('KILL "*.doc.bak"', ""),
        ('KILL "THESIS.DOC"', ""),
        ('KILL "THESIS.DOCM"', ""),
        ('KILL "THESIS.DOCX"', "thesis.docx"),
        ('KILL "THESIS~1.DOC"', "thesis.docx"),
        ('KILL "memo.docx"', ""),
        ('OPEN "O",1,"THESIS.DOC"', ""),
        ('OPEN "O",1,"memo.docx"', ""),
        ('OPEN "O",1,"OLD.DOCS"', "OLD.DOC"),
        ('SAVE "memo.docx"', ""),
        ('SHELL "DEL *.DAT"', ""),
        ('SHELL "DEL *.DATA"', ""),
        ('SHELL "DEL *.database"', "notes.database"),
        ('SHELL "DEL notes.database"', "notes.database"),
        ('SHELL "DEL NOTES~1.DAT"', "notes.database"),
        ('SHELL "DEL memo.docx"', ""),
        ('SHELL "DEL OLD.DOC.BAK"', ""),
        ('SHELL "REN *.DOC *.BAK"', "OLD.DOC memo.doc"),
        ('SHELL "COPY notes.database *.*"', ""),
        ('SHELL "COPY notes.database THESIS??.DOC"', ""),
        ('SHELL "ECHO x>memo.docx"', ""),
    ],
)
def test_what_destroys_goes_by_the_whole_extension(drive, statement, changed):
    files = [drive / name for name in ("OLD.DOC", "memo.doc", "notes.database", "thesis.docx")]
    for file in files:
        file.write_text(file.name)
    run_source(f"10 {statement}", drive=drive)
    lost = [
        file.name for file in files if not file.exists() or file.read_bytes() != file.name.encode()
    ]
    assert lost == changed.split()


def test_a_long_extension_is_spared_behind_a_link_and_still_listed(drive, symlink):
    (drive / "sub").mkdir()
    (drive / "sub/thesis.docx").touch()
    symlink(drive / "link", drive / "sub")
    result = run_source('10 FILES "LINK\\*.DOC":KILL "LINK\\*.DOC"', drive=drive)
    assert "THESIS~1.DOC" in result.output
    assert result.error.message == "File not found"


def test_a_long_extension_is_spared_in_a_zip(drive):
    with ZipFile(drive / "work.zip", "w") as archive:
        archive.writestr("thesis.docx", "")
        archive.writestr("memo.doc", "")
        archive.writestr("go.bas", '10 KILL "*.DOC":FILES')
    output = run_file(drive / "work.zip").output
    assert "THESIS~1.DOC" in output
    assert "MEMO" not in output
