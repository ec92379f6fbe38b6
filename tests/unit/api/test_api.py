import gc
import io
import pickle
import threading
from datetime import datetime

import pytest

import basic
from basic import BasicError, Exit, LoadError, Session, run_file, run_source


@pytest.fixture
def session():
    with Session() as session:
        yield session


def test_the_public_names():
    names = "BasicError Exit LoadError Picture Result Session"
    names += " cvd cvi cvs mkd mki mks run_file run_source"
    assert [getattr(basic, name).__name__ for name in basic.__all__] == names.split()


def test_a_run_gives_output_screen_picture_and_reason():
    result = run_source(
        "10 SCREEN 1:INPUT A:PSET(9,99),A:PRINT TIME$", "2\n", clock=datetime(1990, 1, 1)
    )
    assert (result.output, result.exit, result.error) == ("? 2\n00:00:00\n", Exit.ENDED, None)
    assert result.screen.splitlines()[1] == "00:00:00"
    assert result.picture.rgb(9, 99) == (255, 85, 255)


@pytest.mark.parametrize("source", ["10 INPUT A", '10 IF INKEY$="" THEN 10', "10 A$=INPUT$(1)"])
def test_it_never_waits_for_a_key(source):
    assert run_source(source).exit is Exit.WANTED_KEY


def test_a_missing_file_is_a_load_error(tmp_path):
    with pytest.raises(LoadError):
        run_file(tmp_path / "no/such.bas")


def test_a_session_pauses_inside_an_expression(session):
    session.load_source('10 A=1:PRINT "<";INPUT$(2);">";A')
    assert session.run("x") is Exit.WANTED_KEY and session.waiting
    session["A"] = session["A"] + 1
    assert session.type("y") is Exit.ENDED and not session.waiting
    assert session.output == "<xy> 2 \n"


def test_errors_carry_code_and_line(session):
    session.load_source("10 REM\n20 A=SQR(-1)")
    with pytest.raises(BasicError) as caught:
        session.run()
    assert (caught.value.code, caught.value.line) == (5, 20)
    assert str(caught.value) == "Illegal function call in 20"


@pytest.mark.parametrize(
    ("expression", "value"),
    [("1+2", 3), ("1/4", 0.25), ("1#/8", 0.125), ("CHR$(130)", "é"), ("1<2", -1), ("7\\2", 3)],
)
def test_evaluate(session, expression, value):
    result = session.evaluate(expression)
    assert (result, type(result)) == (value, type(value))


@pytest.mark.parametrize("text", ["", "1+", "1):END:A=(1", "INPUT$(1)", '1+"a"'])
def test_a_bad_expression_is_a_basic_error(session, text):
    with pytest.raises(BasicError):
        session.evaluate(text)


def test_arrays_are_nested_lists(session):
    session["M%()"] = [[1, 2, 3], [4, 5, 6]]
    session.execute("M%(1,0)=M%(0,2)*10")
    assert session["m%()"] == [[1, 2, 3], [30, 5, 6]]
    assert session["M%(1,2)"] == 6


@pytest.mark.parametrize(
    ("name", "value", "code"), [("A%", 40000, 6), ("A", "x", 13), ("A$", 1, 13), ("A#", 1e99, 6)]
)
def test_a_value_has_to_fit(session, name, value, code):
    with pytest.raises(BasicError) as caught:
        session[name] = value
    assert caught.value.code == code


def test_two_sessions_share_nothing(session):
    session.execute('A=1:DEFSTR B:X=RND:SCREEN 1:KEY 1,"x":OPEN "O",1,"F":POKE 60000,7')
    with Session() as other:
        assert [other.evaluate(e) for e in ("A", "B", "PEEK(60000)")] == [0, 0, 0]
        assert other.evaluate("RND") == session["X"]
        with pytest.raises(BasicError, match="File not found"):
            other.execute('OPEN "I",1,"F"')


def test_a_forgotten_session_closes_its_files(tmp_path):
    forgotten = Session(drive=tmp_path)
    forgotten.execute('OPEN "O",1,"LOG":PRINT#1,"kept":INPUT A')
    del forgotten
    gc.collect()
    assert (tmp_path / "LOG").read_bytes() == b"kept\r\n\x1a"


@pytest.mark.parametrize(
    ("statement", "keys", "reason"),
    [
        ("END", "", Exit.ENDED),
        ("STOP", "", Exit.ENDED),
        ("SYSTEM", "", Exit.ENDED),
        ("ERROR 5", "", Exit.ERROR),
        ("INPUT A", "", Exit.WANTED_KEY),
        ("GOTO 20", "", Exit.TIMEOUT),
        ("INPUT A", "{Ctrl+Break}", Exit.INTERRUPTED),
    ],
)
def test_the_line_at_which_a_run_stopped(statement, keys, reason):
    result = run_source(f"10 N=7:LPRINT N\n20 {statement}\n30 END", keys, timeout=0.5)
    assert (result.exit, result.line) == (reason, 20)
    assert (result.printer, result.variables["N"]) == (b" 7 \r\n", 7)


def test_variables_are_a_mapping_that_can_be_pickled():
    result = run_source('10 DEFINT I:I=1:N=.5:N$="é":N#=2:DIM B(1,1):B(1,0)=3:DEF FNA=1')
    variables = pickle.loads(pickle.dumps(result)).variables
    assert variables == {"I": 1, "N": 0.5, "N$": "é", "N#": 2, "B()": [[0, 0], [3, 0]]}
    assert variables["i%"] == 1 and variables["n!"] == 0.5 and "I!" not in variables


def test_the_commands_options(tmp_path):
    source = '10 OPEN"R",1,"A:F",256:FORI=1TO1:PRINTCHR$(155):NEXT'
    (tmp_path / "p.bas").write_text(source)
    options = {"mounts": {"a": tmp_path}, "switches": "/S:256", "codepage": 850}
    options |= {"loose_keywords": True, "machine": "tandy"}
    with Session(**options) as session:
        session.load_source(source)
        session.run()
        outputs = [session.output, run_source(source, **options).output]
    assert [*outputs, run_file(tmp_path / "p.bas", **options).output] == ["ø\n"] * 3


@pytest.mark.parametrize(
    "options", [{"switches": "banana"}, {"mounts": {"AB": "."}}, {"codepage": 1}]
)
def test_a_wrong_option_is_a_value_error(options):
    with pytest.raises(ValueError):
        run_source("10 END", **options)


def test_a_picture_shows_itself_and_saves_to_a_file_object(tmp_path):
    picture, file = run_source("10 PRINT 1").picture, io.BytesIO()
    picture.save(file), picture.save(tmp_path / "p.png")
    assert file.getvalue() == picture._repr_png_() == (tmp_path / "p.png").read_bytes()


@pytest.mark.parametrize(
    ("letter", "number"), [("I", -12345), ("S", -1234.5), ("D", 2**40 + 0.25), ("S", 0)]
)
def test_numbers_as_data_files_hold_them(letter, number):
    packed = f"MK{letter}$({number}{'#' * (letter == 'D')})"
    data = run_source(f'10 OPEN "O",1,"PRN":PRINT#1,{packed};').printer
    pack, unpack = (getattr(basic, kind + letter.lower()) for kind in ("mk", "cv"))
    assert (pack(number), unpack(data)) == (data, number)
    with pytest.raises(ValueError):
        unpack(data + b" ")
    with pytest.raises(BasicError, match="Overflow"):
        pack(1e39)


def test_repeated_runs_share_nothing_and_need_no_thread(tmp_path, monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", None)
    path = tmp_path / "p.bas"
    path.write_text(
        '10 A$="ab":PRINT A$;N;RND:N=1:V=VARPTR(A$):POKE PEEK(V+1)+256*PEEK(V+2),33:DELETE 10'
    )
    assert run_file(path).output == run_file(path).output == "ab 0  .1213501 \n"
    path.write_text("10 PRINT 2")
    assert run_file(path).output == " 2 \n"
