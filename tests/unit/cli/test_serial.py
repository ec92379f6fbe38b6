"""Serial ports with something attached: loop:// or a pseudo-terminal."""

import os
import re
import threading
from contextlib import suppress
from pathlib import Path

import pytest
import serial

from basic import Session

OPEN = '10 OPEN "COM1:9600,N,8,1" AS 1\n'
DOC = (Path(__file__).parents[3] / "docs" / "hardware.md").read_text(encoding="utf-8")
METER = re.search(r"```basic\n(.*?)```", DOC, re.DOTALL)[1]


@pytest.fixture
def run(command, lay_out):
    def run(source, *options, port="loop://"):
        lay_out({"p.bas": source})
        attached = ("--com1", port) if port else ()
        return command("p.bas", "--headless", "--timeout", 20, *attached, *options)

    return run


@pytest.fixture
def instrument():
    """A pseudo-terminal's name. Its far end answers each line, after a while, or hangs up."""
    far, near = os.openpty()
    threads = []

    def attach(*replies):
        def serve():
            with suppress(OSError), open(far, "r+b", buffering=0) as line:
                for reply in (*replies, None):
                    while line.read(1) != b"\r":
                        pass
                    threading.Event().wait(0.1)
                    if reply:
                        line.write(reply)

        threads.append(threading.Thread(target=serve))
        threads[0].start()
        return os.ttyname(near)

    yield attach
    os.close(near)
    threads[0].join()


@pytest.mark.parametrize(
    ("settings", "statements", "sent"),
    [
        ("N,8,1", 'PRINT#1,"a":WRITE#1,1,"b"', b'a\r1,"b"\r'),
        ("N,8,1,LF", 'PRINT#1,"a"', b"a\r\n"),
        ("E,7", "PRINT#1,CHR$(200);", b"H"),
        ("N,8", 'WIDTH#1,2:PRINT#1,"abc";', b"ab\r\nc"),
        ("N,8", 'FIELD 1,3 AS F$:LSET F$="xyz":PUT 1,2', b"xy"),
        ("N,8", "OUT &H3F8,7", b"\7"),
    ],
)
def test_what_is_sent(run, settings, statements, sent):
    source = f'10 OPEN "COM1:9600,{settings}" AS 1:{statements}\n'
    _, out, _ = run(source + "20 WHILE NOT EOF(1):PRINT ASC(INPUT$(1,1)):WEND")
    assert bytes(map(int, out.split())) == sent


def test_what_does_not_fit_the_buffer_is_kept(run):
    source = """20 FOR I=0 TO 4999:PRINT#1,CHR$(I MOD 256);:NEXT:PRINT LOC(1);LOF(1)
30 FOR I=0 TO 4999:N=N-(ASC(INPUT$(1,1))=I MOD 256):NEXT:PRINT N;EOF(1);LOF(1)"""
    assert run(OPEN + source, "/C:16")[1].split() == ["16", "0", "5000", "-1", "16"]


def test_on_com_hears_of_every_byte(run):
    source = """20 ON COM(1) GOSUB 50:COM(1) ON:PRINT#1,"abc";
30 WHILE LEN(A$)<3:WEND:PRINT A$:END
50 A$=A$+INPUT$(1,1):RETURN"""
    assert run(OPEN + source)[:2] == (0, "abc\n")


def test_int_14h_sends_and_receives(run):
    code = "B8 41 01 31 D2 CD 14 B8 00 02 CD 14 A3 00 F0 CB".replace(" ", ",&H")
    source = f"10 FOR I=0 TO 15:READ B:POKE 50000!+I,B:NEXT:R=50000!:CALL R\n20 DATA &H{code}\n"
    assert run(source + "30 PRINT PEEK(&HF000);PEEK(&HF001)")[1].split() == ["65", "0"]


@pytest.mark.parametrize(
    ("port", "settings", "options", "error", "cause"),
    [
        (None, "", (), "Device Timeout", "--com1 PORT"),
        ("no-such-port", "", (), "Device Unavailable", "no-such-port cannot be opened"),
        ("nonsense://", "", (), "Device Unavailable", "nonsense"),
        ("loop://", "", ("/C:0",), "Device Unavailable", "/C:0"),
        ("loop://", ",,,,RS,CS9", (), "Device Timeout", "no CTS"),
    ],
)
def test_failures_name_their_cause(run, port, settings, options, error, cause):
    status, out, err = run(f'10 OPEN "COM1:{settings}" AS 1:PRINT#1,1', *options, port=port)
    assert status == 1 and error in out and cause in err


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        ("PermissionError(13, 'Access is denied.', None, 5)", "another program is using it"),
        ("FileNotFoundError(2, 'File not found.', None, 2)", "File not found"),
    ],
)
def test_a_refusal_on_windows_is_put_in_words(run, monkeypatch, error, cause):
    def refuse(name, **_):
        raise serial.SerialException(f"could not open port {name!r}: {error}")

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    assert run(OPEN, port="COM3")[2].endswith(f"COM3 cannot be opened: {cause}\n")


def test_a_trapped_failure_names_its_cause_once(run):
    source = "5 ON ERROR GOTO 20\n" + OPEN + "20 N=N+1:IF N<3 THEN RESUME ELSE PRINT ERR:END"
    _, out, err = run(source, port="no-such-port")
    assert out == " 68 \n" and err.count("no-such-port") == 1


def test_the_timeout_ends_a_wait(run):
    assert run(OPEN + "20 A$=INPUT$(1,1)", "--timeout", 0.2)[0] == 4


def test_a_headless_run_does_not_wait_for_a_byte_that_cannot_come(run):
    status, out, err = run(METER, port=None)
    assert (status, out) == (1, "Device Timeout in 30\n") and err.count("--com1 PORT") == 1
    run(METER, "--record", "p.keys")
    out = run(METER + "50 INPUT#1,R$", "--keys", "p.keys", port=None)[1]
    assert out == "Reading: MEAS?\nDevice Timeout in 50\n"


def test_a_script_can_still_break_into_such_a_wait(run, lay_out):
    lay_out({"p.keys": "{after 50}{Ctrl+Break}"})
    assert "Break in 30" in run(METER, "--keys", "p.keys", port=None)[1]


def test_a_case_cannot_attach_a_port(command, lay_out):
    lay_out({"p.bas": OPEN, "p.txt": "", "p.switches": "--com1 loop://"})
    status, out, err = command("test", "p.bas")
    assert status and "--com1 is not one of" in out + err


@pytest.mark.posix
@pytest.mark.parametrize(
    "wait",
    ["", "WHILE EOF(1):K$=INKEY$:WEND", "T=TIMER:WHILE EOF(1) AND TIMER<T+9:WEND:PRINT EOF(1)"],
)
def test_a_conversation_replays_without_the_instrument(run, command, instrument, wait):
    source = f"{METER}25 {wait}\n"
    status, out, _ = run(source, "--record", "p.keys", port=instrument(b"1.25 V\r\n"))
    assert status == 0 and out.endswith("Reading: 1.25 V\n")
    assert run(source, "--keys", "p.keys", port=None)[1] == out
    command("test", "p.bas", "--update")
    assert "Reading: 1.25 V" in Path("p.txt").read_text() and command("test", "p.bas")[0] == 0


@pytest.mark.posix
def test_unplugging(run, instrument):
    source = '10 OPEN "COM1:" AS 1\n20 PRINT#1,"?":LINE INPUT#1,A$:PRINT A$:GOTO 20'
    status, out, err = run(source, port=instrument(b"one\r"))
    assert (status, out) == (1, "one\nDevice I/O Error in 20\n") and "unplugged" in err


@pytest.mark.posix
def test_a_busy_port(run, instrument):
    port = instrument()
    _, out, err = run(OPEN + '20 OPEN "COM2:" AS 2', "--com2", port, port=port)
    assert "Device Unavailable in 20" in out and "another program" in err


def test_going_back_stops_at_a_send_and_loses_nothing_received(command, lay_out):
    lay_out({"p.bas": OPEN + '20 PRINT#1,"hi"\n30 X=1\n40 INPUT#1,A$\n50 PRINT "got ";A$'})
    commands = "b 40\nc\np LOC(1)\nc\nreverse\nreverse\nc\nc\n"
    _, out, _ = command("debug", "p.bas", "--headless", "--com1", "loop://", stdin=commands)
    assert "cannot be undone\n-> 30" in out and out.count("got hi") == 2


def test_a_fork_has_the_open_port():
    with Session() as session:
        session.execute('OPEN "COM1:,N,8,,CS,DS" AS 1:OUT &H3FC,27:PRINT#1,"abc";')
        with session.fork() as fork:
            assert fork.evaluate("INPUT$(2,1)") == "ab"
        assert session.evaluate("LOC(1)") == 3
