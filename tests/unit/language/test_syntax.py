import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import basic.interpreter.statements  # noqa: F401 - it fills the registry
from basic.interpreter.runtime.binding.meanings import EXPRESSIONS, STATEMENTS
from basic.language.syntax import grammar
from basic.language.syntax.cruncher import crunch
from basic.language.syntax.lister import detokenise
from basic.language.syntax.loose import separate_keywords
from basic.language.syntax.nodes import Node
from basic.language.syntax.parser import parse
from basic.language.syntax.statements import split
from basic.language.syntax.tokens import OPTIONAL, TOKENS

ROOT = Path(__file__).parents[3]
GRAMMAR = grammar.SOURCE.read_text("utf-8")
WORDS = [word for word in TOKENS if word not in ("REM", "'", "DATA", "ELSE", "WHILE", "FN", "USR")]
pieces = st.sampled_from([*WORDS, "A", "B$", "X1%", '"Text: 1"', "(", ")", ",", ";", ":"])


def alternatives(rule):
    body = re.search(rf"^[?!]*{rule}:(.*(?:\n +\|.*)*)", GRAMMAR, re.MULTILINE)[1]
    return {word.strip(' "\n') for word in body.split("|")}


def test_every_statement_rule_has_one_function():
    assert alternatives("statement") == set(STATEMENTS)


def test_every_kind_of_expression_has_one_function():
    groups = ("no_argument", "one_argument", "two_arguments", "two_or_three_arguments")
    keywords = {"RND", "POINT", "INPUT$", "IOCTL$"}.union(*map(alternatives, groups))
    aliases = set(re.findall(r"-> (\w+)", GRAMMAR[GRAMMAR.index("// ---- Expressions") :]))
    assert keywords | aliases == set(EXPRESSIONS)


def test_the_reference_has_a_line_for_every_keyword():
    page = (ROOT / "docs/keywords.md").read_text("utf-8")
    forms = " ".join(re.findall(r"^\| `(.+?)` \|", page, re.M))
    assert [word for word in TOKENS if word[0].isalpha() and word not in forms] == []


@given(st.lists(pieces, min_size=1, max_size=20))
def test_a_line_lists_as_it_was_typed(words):
    text = " ".join(words).encode()
    assert detokenise(crunch(b"10 " + text, reserved=OPTIONAL)[1]) == text


@given(st.floats(1e-30, 1e30), st.sampled_from(["%.4G", "%.6G", "%.3f#", "%d"]))
def test_a_listed_constant_lists_the_same_again(number, form):
    listed = detokenise(crunch(b"A=" + (form % (number % 1e9)).encode())[1])
    assert detokenise(crunch(listed)[1]) == listed


@given(st.binary(max_size=60))
def test_any_tokens_can_be_listed_and_parsed(tokens):
    assert isinstance(detokenise(tokens), bytes)
    for span in split(tokens):
        tree, fault = parse(span)
        assert isinstance(tree, Node) or fault


@pytest.mark.parametrize(
    ("tight", "loose"),
    [
        (b"FORI=1TO9STEP2", b"FOR I=1 TO 9 STEP 2"),
        (b'IFA$="FORK"THENPRINTX:GOTO10', b'IF A$="FORK"THEN PRINT X:GOTO 10'),
        (b"DATAFORD,TOM:REMFORGET", b"DATA FORD,TOM:REM FORGET"),
        (b"COLOR 7:DEFFNA(X)=X", b"COLOR 7:DEF FNA(X)=X"),
    ],
)
def test_keywords_are_pulled_apart(tight, loose):
    assert separate_keywords(tight) == loose


def test_a_damaged_grammar_cache_is_rebuilt(tmp_path, monkeypatch):
    cached = tmp_path / grammar.tables_name()
    cached.write_bytes(b"junk")
    monkeypatch.setattr(grammar, "_loaded", [])
    assert "PRINT" in grammar.grammar(cached).terminals
    monkeypatch.setattr(grammar, "_loaded", [])
    monkeypatch.delattr(grammar, "_build")  # so they can come only from the file
    assert "PRINT" in grammar.grammar(cached).terminals
    assert cached.read_bytes() != b"junk"
