"""Machine code that goes wrong, and what a routine can reach."""

import pytest

from basic import Exit, Session, run_source
from basic.base.codepages import CP437
from basic.hosts.headless import HeadlessHost
from basic.interpreter.prompt import Interpreter
from basic.interpreter.runtime.settings import Settings
from basic.language.listings.loading import Loader
from basic.language.listings.reading import Reading


def listing(code, rest="CALL R"):
    pokes = "".join(f"\n{n + 2} POKE R+{n},{byte}" for n, byte in enumerate(bytes.fromhex(code)))
    return f"1 DEF SEG=&H4000:R=16{pokes}\n900 {rest}"


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("90 0F", "unknown instruction 0F at 4000:0011"),
        ("90 F4", "a halt at 4000:0011"),
        ("90 CD 60", "INT 60h at 4000:0011"),
        ("B4 4C CD 21", "4Ch"),
        ("EA 00 00 FF FF", "a reboot at FFFF:0000"),
        ("CD 19", "a reboot"),
        ("31 C9 F7 F1", "a divide error"),
        ("00", "empty memory at 4000:0010"),
    ],
)
def test_a_routine_that_cannot_go_on_is_named(code, words):
    error = run_source(listing(code)).error
    assert (error.code, error.line) == (5, 900) and words in error.hint


@pytest.mark.parametrize("code", ["EB FE", "CD 11 EB FC"])
def test_an_endless_routine_can_be_stopped(code):
    assert run_source(listing(code), timeout=0.1).exit is Exit.TIMEOUT
    assert run_source(listing(code), "{after 3}{Ctrl+Break}").output == "Break in 900\n"


def test_a_routine_can_swap_two_descriptors():
    code = "89E5 8B7606 8B7E04 B90300 8A04 8605 8804 46 47 E2F6 CA0400"
    rest = 'A$(1)="he"+"ap":B$="literal":CALL R(B$,A$(1)):X=FRE(""):PRINT A$(1);B$'
    assert run_source(listing(code, rest)).output == "literalheap\n"


def test_a_vector_can_be_taken_over():
    rest = "DEF SEG=0:POKE 384,19:POKE 385,0:POKE 386,0:POKE 387,64\n"
    rest += "910 DEF SEG=&H4000:CALL R:PRINT PEEK(0)"
    assert run_source(listing("CD 60 CB 2E C6 06 00 00 07 CF", rest)).output == " 7 \n"


def test_the_processor_is_loaded_only_when_it_is_used():
    with Session() as session:
        session.execute("A=PEEK(0)")
        assert session._bench.machine.processor is None


def test_an_instrument_sees_every_statement_that_runs():
    interpreter, seen = Interpreter(HeadlessHost(), Settings()), []

    def count(statement, step):
        return lambda: seen.append(statement.line.number) or step()

    interpreter.machine.code.add_instrument(count)
    program = Loader(Reading(CP437)).from_text("10 FOR I=1 TO 2\n20 NEXT")
    interpreter.run(program, stay=False)
    assert seen == [10, 20, 20]


def test_a_trapped_routine_is_still_named_once(pybasic):
    done = pybasic("--headless", source="10 ON ERROR GOTO 30:CALL X:CALL X:END\n30 RESUME NEXT")
    assert (done.returncode, done.stderr.count("empty memory")) == (0, 1)
