"""A fork is an independent session in the same state, and neither needs a thread."""

import io
import random
import re
import shutil
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import pytest
from PIL import Image

from basic import BasicError, Exit, Session
from basic.base.errors import Halt

RECORDINGS = Path(__file__).parents[2] / "conformance"
CLOCK = datetime(1987, 6, 15, 12, 0, 7)
CASES = sorted(
    path
    for path in RECORDINGS.glob("*/*.bas")
    if path.with_suffix(".png").exists()
    and path.parent.name not in ("bits", "edges")
    and path.stem not in ("huge_single_record", "cga_after_switch")
)


def started(source, keys="", **options):
    session = Session(**options)
    session.load_source(source)
    session.run(keys)
    return session


def quietly(call, *arguments):
    try:
        return call(*arguments)
    except BasicError:
        return Exit.ERROR


@pytest.mark.parametrize("case", random.Random(23).sample(CASES, 150), ids=lambda it: it.stem)
def test_both_copies_of_a_recorded_case_reach_the_recording(case, tmp_path):
    def part(suffix):
        path = case.with_suffix(suffix)
        return path.read_text("utf-8") if path.exists() else ""

    chance, keys, words = random.Random(case.stem), part(".keys"), part(".switches").split()
    if case.with_suffix(".files").exists():
        shutil.copytree(case.with_suffix(".files"), tmp_path, dirs_exist_ok=True)
    shutil.copy(case, tmp_path / "CASE.BAS")
    session = Session(
        drive=tmp_path,
        clock=CLOCK,
        machine="tandy" if "tandy" in words else "auto",
        as_original="--as-original" in words,
        switches=" ".join(word for word in words if word.startswith("/")),
    )
    session.load_file(tmp_path / "CASE.BAS")
    # Keys that come late change what a program that polls sees, so only the others get a cut.
    can_cut = not re.search(rb"INKEY|KEY ?\(|CALL|PEEK", case.read_bytes()) and "{" not in keys
    cut = chance.randint(0, len(keys)) if can_cut else len(keys)
    reason = quietly(session.step, keys[:cut])
    for _ in range(chance.randrange(60)):
        reason = quietly(session.step) if session.paused else reason
    if cut < len(keys) and session.paused and chance.random() < 0.7:
        reason = quietly(session.resume)
    for twin in (session.fork(), session):
        bench, ending = twin._run.bench, reason
        if twin.paused or twin.waiting:
            ending = quietly(twin.resume, keys[cut:])
        else:
            bench.host.type(keys[cut:])
        if (
            ending in (Exit.ENDED, Exit.ERROR, Exit.INTERRUPTED)
            and b"SYSTEM" not in case.read_bytes()
        ):
            go_on_at_ok(twin)

        if part(".txt"):
            assert twin.screen.splitlines() == part(".txt").splitlines()
        assert same_picture(twin.picture, case.with_suffix(".png"))


def go_on_at_ok(session):
    session._run.bench.stepper.run_freely()
    with suppress(Halt):
        session._run.bench.interpreter.prompt()


def same_picture(picture, path):
    ours = Image.open(io.BytesIO(picture._repr_png_())).convert("RGB")
    with Image.open(path) as recorded:
        return ours.tobytes() == recorded.convert("RGB").tobytes()


def test_a_fork_in_the_middle_of_an_answer():
    threads = threading.active_count()
    session = started('10 N=RND:PRINT "x";:A$="<"+INPUT$(2)+">":INPUT B$:PRINT A$;B$', "a")
    session["N"] = 5
    fork = session.fork()
    assert fork.waiting and fork.line == 10 and threading.active_count() == threads
    assert (fork.type("bfo"), session.type("cone\n")) == (Exit.WANTED_KEY, Exit.ENDED)
    assert fork.fork().type("ur\n") is fork.type("rk\n") is Exit.ENDED
    assert (session.output, fork.output) == ("x? one\n<ac>one\n", "x? fork\n<ab>fork\n")
    assert session["N"] == fork["N"] == 5


def test_a_forks_writes_stay_in_memory_and_it_sees_none_of_its_parents(tmp_path):
    (tmp_path / "OLD").write_text("old")
    (tmp_path / "SUB").mkdir()
    (tmp_path / "SUB/DEEP").write_text("deep")
    session = started(
        '10 OPEN "O",1,"LOG":PRINT#1,"a";INPUT$(1):CLOSE\n'
        '20 OPEN "I",1,"LOG":INPUT#1,L$:OPEN "I",2,"OLD":INPUT#2,O$:CLOSE\n'
        '30 OPEN "I",1,"SUB\\DEEP":INPUT#1,D$:CLOSE:KILL "OLD":KILL "SUB\\DEEP":RMDIR "SUB"\n'
        '40 MKDIR "NEW":NAME "LOG" AS "NEW\\"+L$:FILES "NEW\\"',
        drive=tmp_path,
    )
    fork = session.fork()
    session.type("p")
    session.close()
    assert fork.type("f") is Exit.ENDED
    assert (fork["L$"], fork["O$"], fork["D$"]) == ("af", "old", "deep")
    assert "AF" in fork.screen and "AP" not in fork.screen
    assert [it.name for it in tmp_path.rglob("*")] == ["NEW", "AP"]
    assert (tmp_path / "NEW/AP").read_bytes() == b"ap\r\n\x1a"


def test_going_on_repeats_no_write_and_no_reading_of_the_time(tmp_path, monkeypatch):
    source = '10 OPEN "A",1,"LOG":T$=TIME$+STR$(TIMER):PRINT#1,"x":CLOSE:LPRINT "p":INPUT A'
    with started(source, drive=tmp_path) as session:
        before = session["T$"]
        later = time.monotonic() + 100
        monkeypatch.setattr(time, "monotonic", lambda: later)
        for key in "12\n":
            session.type(key)
        assert (session["T$"], session.printer) == (before, b"p\r\n")
    assert (tmp_path / "LOG").read_bytes() == b"x\r\n\x1a"


def test_a_tune_a_random_file_and_machine_code_are_copied():
    session = started(
        '10 OPEN "R",1,"R",2:FIELD 1,2 AS F$:LSET F$="ab":PUT 1,1:PLAY "MBL4CDEFG"\n'
        "20 DIM M%(3):M%(0)=&HB4:M%(1)=&H16CD:M%(2)=&HCB:R=0:R=VARPTR(M%(0)):CALL R\n"
        '30 LSET F$="":GET 1,1:PRINT F$;PLAY(0)'
    )
    fork = session.fork()
    assert session.waiting and fork.type("k") is session.type("k") is Exit.ENDED
    assert fork.output == session.output and re.fullmatch(r"ab [1-9] \n", fork.output)


def test_a_paused_fork_has_breakpoints_of_its_own():
    session = Session()
    session.load_source("10 FOR I=1 TO 5\n20 T=T+I\n30 NEXT")
    session.set_breakpoint(20, "I>2")
    session.run()
    fork = session.fork()
    session.clear_breakpoint(20)
    assert (session.resume(), session["T"]) == (Exit.ENDED, 15)
    assert (fork["T"], fork.resume(), fork["T"]) == (3, Exit.PAUSED, 6)


def test_loading_from_a_subfolder_keeps_the_drives_of_forks_apart(tmp_path):
    (tmp_path / "SUB").mkdir()
    (program := tmp_path / "SUB" / "A.BAS").write_text('10 OPEN "A",1,"\\D":PRINT#1,"p":CLOSE\n')
    (tmp_path / "D").write_bytes(b"old\r\n")
    with Session(drive=tmp_path) as parent, parent.fork() as fork:
        parent.load_file(program)
        parent.run()
        fork.execute('SHELL "ECHO mine>E"')
        fork.load_file(program)
        fork.execute('SHELL "TYPE \\D":SHELL "TYPE \\E"')
        assert fork.output == "old\nmine\n"


def test_forks_in_threads_each_read_all_the_keys_that_were_left():
    with Session() as session:
        session.load_source("10 A$=INPUT$(1)\n20 N=N+LEN(INPUT$(200)):GOTO 20")
        session.set_breakpoint(20, "N=0")
        assert session.run("x" + "a{left}" * 1500) is Exit.PAUSED
        forks, interval = [session.fork() for _ in range(4)], sys.getswitchinterval()
        sys.setswitchinterval(1e-6)
        try:
            with ThreadPoolExecutor(4) as pool:
                list(pool.map(Session.resume, forks))
        finally:
            sys.setswitchinterval(interval)
        session.resume()
        assert [fork["N"] for fork in forks] == [session["N"]] * 4 != [0] * 4
