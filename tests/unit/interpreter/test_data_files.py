"""Data files and key scripts as people save them today."""

import pytest

from basic import Session, run_source
from basic.testing.cases import Case
from basic.testing.judge import Rules, try_case

SUM = '10 OPEN "I",1,"D.CSV"\n20 WHILE NOT EOF(1):INPUT#1,A,B:T=T+A*B:WEND'
LAST = '10 OPEN "I",1,"D.CSV"\n20 WHILE NOT EOF(1):LINE INPUT#1,A$:N=N+1:WEND'
CODECS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]


@pytest.fixture
def run(tmp_path):
    def run(source, data=None, **options):
        if data is not None:
            (tmp_path / "D.CSV").write_bytes(data)
        return run_source(source, drive=tmp_path, **options)

    return run


@pytest.mark.parametrize("codec", CODECS)
@pytest.mark.parametrize("ends", ["\n\n\n", "\r\r\r", ["\r\n"] * 3, ["\n", "\r\n", ""]])
def test_any_line_ends_and_encoding(run, codec, ends):
    result = run(SUM, "1,10{}2,20{}3,30{}".format(*ends).encode(codec))
    assert (result.variables["T"], result.messages) == (140, ())


@pytest.mark.parametrize("codec", [*CODECS, "cp437"])
def test_a_late_letter(run, codec):
    result = run(LAST, (("x" * 98 + "\r\n") * 900 + "Café Müller\n").encode(codec))
    assert (result.variables["N"], result.variables["A$"]) == (901, "Café Müller")


def test_the_code_page_follows_or_its_lack_is_told(run):
    assert run(LAST, "Да\n".encode()).variables["A$"] == "Да"
    (message,) = run(LAST, "日本\n".encode() * 900).messages
    assert "D.CSV: put ? for" in message


def test_bytes_stay_bytes(run):
    source = '10 OPEN "I",1,"D.CSV":LINE INPUT#1,A$:B$=INPUT$(3,1):INPUT#1,C$'
    found = run(source, "é\né\nz\n".encode()).variables
    assert [found[it] for it in ("A$", "B$", "C$")] == ["é", "├⌐\n", "z"]
    assert run(SUM, b"1,10\n2,20\n3,30\n", as_original=True).variables["T"] == 6192


def test_what_basic_wrote_stays(run):
    run('10 OPEN "O",1,"D.CSV":PRINT#1,"a";CHR$(10);CHR$(195);CHR$(169):CLOSE')
    assert run(LAST).variables["A$"] == "a\n├⌐"
    assert not run(SUM, b"a,b\r\n\x1a").messages


@pytest.mark.parametrize("codec", CODECS[:3])
def test_a_file_that_was_appended_to(run, codec):
    add = '5 OPEN "A",1,"D.CSV":WRITE#1,4,40:CLOSE\n'
    assert run(add + SUM, "1,10\n2,20\n3,30\n".encode(codec)).variables["T"] == 300
    assert run(SUM).variables["T"] == 300


@pytest.mark.parametrize("row", ["a", "2;20", "2\t20", '"2"', "1.234.567"])
def test_one_message_names_doubtful_text(run, row):
    (message,) = run(SUM, f"1,10\n{row},1\n{row},1\n".encode()).messages
    assert f"D.CSV, row 2: {row!r}" in message


def test_rows_that_do_not_fit_are_named(run):
    assert "row 1: '1,5,10' does not fit" in run(SUM, b"1,5,10\n2,5,20\n").messages[0]
    assert "row 2: an empty row" in run(SUM, b"1,10\n\n2,20\n").messages[0]
    assert not run(SUM, b"1\n10\n2,20,3,30\n").messages


def test_an_answer_without_a_line_end():
    assert "no line end" in run_source("10 INPUT A", "21").messages[0]
    assert not run_source("10 INPUT A,B", "").messages
    assert not run_source("10 A$=INPUT$(1):INPUT A", "y").messages
    with Session() as session:
        session.execute("INPUT A", "2")
        assert "no line end" in session.messages[0]
        session.type("\n")
        assert not session.messages


def test_the_loaders_messages_reach_every_run():
    for _ in range(2):
        assert "curly quotes" in run_source("10 PRINT “A”").messages[0]


def test_an_update_shows_messages(tmp_path):
    (tmp_path / "a.bas").write_text("10 INPUT A,B:INPUT C")
    (tmp_path / "a.keys").write_text("1,2\r3", "utf-16")
    assert "no line end" in try_case(Case(tmp_path / "a.bas"), Rules(update=True)).notes[-1]


def test_utf_8_rows_with_cr_lf_keep_their_letters_after_an_append(run):
    read = '10 OPEN "I",1,"D.CSV"\n20 WHILE NOT EOF(1):INPUT#1,A$,N:T$=T$+A$:WEND'
    run('10 OPEN "A",1,"D.CSV":WRITE#1,"Zoé",3:CLOSE', "Café,1\r\nMüller,2\r\n".encode())
    assert run(read).variables["T$"] == "CaféMüllerZoé"
    assert run(read, "─┐,1\r\n╔╗,2\r\n\x1a".encode("cp437")).variables["T$"] == "─┐╔╗"
