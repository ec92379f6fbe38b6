"""SAVE loses nothing that an editor has put in a file."""

import pytest

from basic import Session, run_file

OLD = '10 print "old"\n'
NEWER = '10 PRINT "newer"\n20 REM an hour\'s work\n'


def saved(tmp_path, old, keys, **options):
    (tmp_path / "hw.bas").write_bytes(old)
    with Session(drive=tmp_path, **options) as session:
        session.load_file(tmp_path / "hw.bas")
        for line in keys:
            session.execute(line)
    return {path.name: path.read_bytes() for path in tmp_path.iterdir()}


@pytest.mark.parametrize("save", ['SAVE "hw"', 'SAVE "HW.BAS",A', 'SAVE "hw",P', 'LIST ,"hw"'])
@pytest.mark.parametrize("by_basic", [False, True])
def test_a_file_changed_since_loading_is_kept(tmp_path, save, by_basic):
    (tmp_path / "hw.bas").write_text(OLD)
    (tmp_path / "hw.bak").write_text("mine")
    with Session(drive=tmp_path) as session:
        session.execute('LOAD "hw"') if by_basic else session.load_file(tmp_path / "hw.bas")
        (tmp_path / "hw.bas").unlink()
        (tmp_path / "hw.bas").write_text(NEWER)
        for line in ("30 END", save, save):
            session.execute(line)
    assert (tmp_path / "HW.001").read_text() == NEWER
    assert (tmp_path / "hw.bak").read_text() == "mine"
    assert len(list(tmp_path.iterdir())) == 3
    assert run_file(tmp_path / "hw.bas").output == "old\n"


def test_the_backup_gets_a_notice(command, lay_out):
    lay_out({"hw.bas": '10 SHELL "COPY NEW.TXT HW.BAS":SAVE "HW"\n', "new.txt": NEWER})
    assert "has changed since it was loaded, so it is kept as" in command("hw.bas", "--headless")[2]


@pytest.mark.parametrize("save", ['SAVE "hw"', 'SAVE "hw",A'])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp437"])
def test_text_keeps_its_encoding_and_line_ends(tmp_path, encoding, end, save):
    def file(text):
        return text.replace("\n", end).encode(encoding)

    files = saved(tmp_path, file('10 print "café"\n'), ['20 PRINT "½"', save])
    assert files == {"hw.bas": file('10 print "café"\n20 PRINT "½"\n')}


def test_rows_that_have_not_changed_stay_as_they_were(tmp_path):
    old = "My game\n\n```\n10 print “a”\n\n20 ?2\n30 ?3\n```\nEnjoy".encode()
    files = saved(tmp_path, old, ["5 cls", "15 ?1", "20", "30 ?4", "40 end", 'save "hw"'])
    new = "My game\n\n```\n5 CLS\n10 print “a”\n15 PRINT 1\n\n30 PRINT 4\n40 END\n```\nEnjoy"
    assert files == {"hw.bas": new.encode()}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"10 CLS", b"10 CLS\r\n20 REM \xc3\xa9\r\n"),
        (b"10 CLS\r\n\x1a", b"10 CLS\r\n20 REM \x82\r\n\x1a"),
        (b"", b"20 REM \xc3\xa9\r\n"),
    ],
)
def test_the_end_of_a_file(tmp_path, old, new):
    assert saved(tmp_path, old, ["20 REM é", 'SAVE "hw"']) == {"hw.bas": new}


@pytest.mark.parametrize("keys", [['SAVE "hw",P'], ["20 " + "?:" * 100, 'SAVE "hw"']])
def test_text_that_cannot_stay_text_is_kept_too(tmp_path, keys):
    files = saved(tmp_path, OLD.encode(), keys)
    assert files["HW.BAK"] == OLD.encode() and files["hw.bas"][0] in b"\xfe\xff"


def test_as_original_saves_tokens_and_no_backup(tmp_path, command):
    (tmp_path / "hw.bas").write_text(OLD)
    command("hw.bas", "--headless", "--stay", "--as-original", stdin='SAVE "hw"\n')
    assert (tmp_path / "hw.bas").read_bytes()[0] == 0xFF
    assert saved(tmp_path, OLD.encode(), ['SAVE "hw",P'], as_original=True).keys() == {
        "hw.bas",
        ".stdin",
    }


def after(tmp_path, *lines, **options):
    with Session(drive=tmp_path, **options) as session:
        for line in lines:
            session.execute(line)
    return {path.name: path.read_bytes() for path in tmp_path.iterdir()}


@pytest.mark.parametrize("save", ['SAVE "{}"', 'SAVE "{}",A', 'LIST ,"{}"'])
@pytest.mark.parametrize("pair", [("chapter_one", "chapter_two"), ("a.ver1", "a.ver2")])
def test_names_that_are_cut_alike_lose_nothing(tmp_path, save, pair):
    one, two = map(save.format, pair)
    files = after(tmp_path, "1 REM one", one, "1 REM draft", two, "1 REM two", two)
    backup, newest = (data for _, data in sorted(files.items()))
    assert b"one" in backup and b"two" in newest


def test_a_cut_name_from_another_run(tmp_path):
    after(tmp_path, "1 REM one", 'SAVE "chapter_one"')
    assert len(after(tmp_path, "1 REM one", 'SAVE "chapter_one"')) == 1
    assert len(after(tmp_path, 'LOAD "chapter_one"', "2 END", 'SAVE "CHAPTER_ONE"')) == 1
    assert b"one" in after(tmp_path, "1 REM two", 'SAVE "chapter_two"')["CHAPTER_.BAK"]
    assert len(after(tmp_path, "1 REM six", 'SAVE "chapter_six"', as_original=True)) == 2


def test_a_long_host_name_is_not_cut(tmp_path):
    (tmp_path / "chapter_one.bas").write_text(OLD)
    assert list(after(tmp_path, "1 REM new", 'SAVE "chapter_one"')) == ["chapter_one.bas"]
