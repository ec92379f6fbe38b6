"""Nothing ends in a traceback or a hang. HYPOTHESIS_PROFILE=long makes these a fuzzer."""

import random
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basic import Exit, LoadError, Session, run_source
from basic.analysis.checker import find_faults
from basic.base.codepages import CP437
from basic.language.listings.loading import Loader
from basic.language.listings.reading import Reading
from dev.fuzz.editors import EDITOR_TARGETS
from dev.fuzz.statements import PREAMBLES, random_statement
from dev.fuzz.targets import TARGETS

MORE = settings(max_examples=max(400, settings().max_examples))
values = st.sampled_from(["0", "-1", ".005", "99.95", "1E38", "-1E-38", "1D15", "-32768", '"ab"'])


def survives(source):
    with suppress(LoadError):
        result = run_source(source, "1\n1\n", timeout=0.3)
        assert (result.exit is Exit.ERROR) == (result.error is not None)


@MORE
@given(st.sampled_from([b"", b"\xff", b"\xfe", b"10 ", b"\xff\1\1\n\0"]), st.binary(max_size=80))
def test_any_bytes_load_or_are_refused(start, rest):
    try:
        program = Loader(Reading(CP437), "x").from_bytes(start + rest + b"\0\0\0")
    except LoadError as error:
        assert str(error).startswith("x:") and "\n" not in str(error)
    else:
        assert all(fault.line in program.lines for fault in find_faults(program))


@MORE
@given(st.sampled_from(PREAMBLES), st.randoms(use_true_random=False))
def test_any_statement_of_the_grammar_runs_or_raises_a_basic_error(preamble, source):
    survives(f"10 {preamble}\n20 {random_statement(source)}\n")


@given(st.text("#.,+-*$^!&\\_ a", max_size=14), values, values)
def test_print_using_takes_any_template(template, first, second):
    survives(f'10 PRINT USING "{template}";{first};{second}')


@given(st.sampled_from(["DRAW", "PLAY"]), st.text("ABCDEGLMNOPSTUX<>#.,;=+-$ 0149", max_size=16))
def test_the_macro_languages_take_any_text(keyword, text):
    survives(f'10 SCREEN 1:A$="XA$;":{keyword} "{text}"')


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("10 GOSUB 10", 7),
        ("10 DEF FNA(X)=FNA(X)+FNA(X):PRINT FNA(1)", 7),
        ("10 DIM A#(30000,30000,30000)", 7),
        ('10 A$=A$+"x":GOTO 10', 15),
        ("10 DIM A$(999):FOR I=0 TO 999:A$(I)=SPACE$(255):NEXT", 14),
        ('10 A$="XA$;":PLAY A$', 7),
    ],
)
def test_runaway_programs_get_the_originals_error(source, code):
    assert run_source(source).error.code == code


def test_the_deepest_brackets_that_fit_a_line():
    with Session() as session:
        assert session.evaluate("-(" * 80 + "1" + ")" * 80) == 1


def test_an_endless_error_trap_can_be_timed_out():
    assert run_source("10 ON ERROR GOTO 20:ERROR 1\n20 RESUME", timeout=0.1).exit is Exit.TIMEOUT


@pytest.mark.parametrize("target", TARGETS)
def test_each_of_the_fuzzers_targets_ends_without_a_traceback(tmp_path, monkeypatch, target):
    monkeypatch.setenv("PYBASIC_DEBUG", "1")
    monkeypatch.setattr(sys, "stdin", sys.stdin)  # which they replace
    for seed in range(8):
        (folder := tmp_path / str(seed)).mkdir()
        target(random.Random(seed), folder)
        assert any(folder.iterdir())


@pytest.mark.parametrize("target", EDITOR_TARGETS)
def test_an_editors_server_outlasts_the_fuzzers_messages(tmp_path, target):
    target(random.Random(0), tmp_path)
    assert (tmp_path / "sent").stat().st_size
