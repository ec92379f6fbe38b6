"""A listing as an editor holds it: places, bad rows, quick fixes, and speed's caches."""

import random
import re
from pathlib import Path

import pytest

from basic.analysis.document import Document
from basic.analysis.lines import known_line
from basic.language.listings.reading import Reading

ROOT = Path(__file__).parents[3]


def document(source, **reading):
    return Document(source.replace(" / ", "\n"), Reading(**reading))


def codes(source):
    return [(it.row, it.code) for it in document(source).findings]


@pytest.mark.parametrize(
    "pieces",
    [
        "10|\t|print|  |1.50|;|a$|:|go to| |010",
        "  |10| |if| |x|≥|≥|1e2| |then| |?|“a…b”|;|y| |else| |z|=|2|×|&h1f|'| it’s",
        "10|\xa0|while| |a|\u200b|−|1|:|wend",
        '10| |PRINT| |"cafe\u0301"|;|X',
        "10|FOR|I|=|1|TO|9|:|PRINT|I|:|NEXT|I",
        "10| |IF| |A|&lt;|B| |THEN| |PRINT| |&quot;x&quot;|;|C",
        '10| |DATA| 1,"a:b"|:|REM| x',
    ],
)
def test_each_lexeme_is_where_it_is_written(pieces):
    text = pieces.replace("≥|≥", "≥").replace("|", "")
    doc = document(text)
    words = doc.lexemes(0)
    assert [text[it.start : it.end] for it in words] == [
        it for it in pieces.split("|") if it.strip(" \t\xa0\u200b")
    ]
    for word in words[1:]:
        assert doc.range_of(10, word.offset, word.offset + 1).start == word.start


def test_a_line_that_is_carried_on_has_findings_on_its_later_rows():
    doc = Document("10 PRINT 1:\n  GOTO 99\r\n20 GOTO 98\r\n", Reading())
    assert [it[:3] for it in doc.findings] == [(1, 7, 9), (2, 8, 10)]
    assert doc.number_at(1) == 10


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("10 CLS / FOR I=1 TO 2 / 30 PRINT I:NEXT", "no-line-number"),
        ("10 CLS / GOSUB 40 / 30 END / 40 PRINT:RETURN", "no-line-number"),
        ("10 GOSUB 40 / END / 40 PRINT:RETURN", "no-line-number"),
        ("10 CLS / 20 FOR I= / 30 PRINT I:NEXT", "syntax"),
        ("10 CLS / 20 GOSUB / 30 END / 40 PRINT:RETURN", "syntax"),
        ("10 GOTO 20 / 20 A=" + "1+" * 200 + "1 / 30 PRINT A", "long-line"),
        ("10 GOTO 20 / 20 A=&HFFFFF / 30 PRINT A", "bad-constant"),
    ],
)
def test_a_bad_row_spoils_only_itself(source, code):
    assert codes(source) == [(1, code)]
    assert codes(source + ":PRINT Q") == [(1, code), (source.count(" / "), "never-set")]


def test_check_goes_on_past_a_bad_row(command, lay_out):
    lay_out({"p.bas": "10 CLS\nPRINT 1\n30 GOTO 99\n"})
    status, report, _ = command("check", "p.bas")
    assert status == 1
    assert re.findall(r"p.bas:(\d+:\d+).*\[(.*)\]", report) == [
        ("2:1", "no-line-number"),
        ("3:9", "no-such-line"),
    ]


@pytest.mark.parametrize(
    ("source", "cured"),
    [
        ("10 score=1:print scoer", "10 score=1:print SCORE"),
        ("10 PRINT SQRT(4)", "10 PRINT SQR(4)"),
        ("10 DEF FNAREA=1:PRINT FNAREAS", "10 DEF FNAREA=1:PRINT FNAREA"),
        ('10 cls:prnt "a"', '10 cls:PRINT "a"'),
        ('10 PRINT "1O":GOTO 1O', '10 PRINT "1O":GOTO 10'),
        ("10 FOR I=1 TO 2:NEXT 1", "10 FOR I=1 TO 2:NEXT I"),
        ("10 FOR I=1 TO 2:NEXT J", "10 FOR I=1 TO 2:NEXT I"),
        ("10 X=1:IF X==1 THEN END", "10 X=1:IF X=1 THEN END"),
        ("10 CLS / PRINT 1 / 20 END", "10 CLS / 15 PRINT 1 / 20 END"),
        ("10 CLS / PRINT 1", "10 CLS / 20 PRINT 1"),
        ("10 PRINT (1+(2 :END", "10 PRINT (1+(2)) :END"),
        ("10 A=(1+2))", "10 A=(1+2)"),
        ('10 INPUT A$:IF A$="Y THEN 10', '10 INPUT A$:IF A$="Y" THEN 10'),
        ("10 IF RND>.5 PRINT 1", "10 IF RND>.5 THEN PRINT 1"),
        ("10 A=1 PRINT A", "10 A=1: PRINT A"),
        ("10 FORI=1TO9:NEXTI", "10 FOR I=1 TO 9:NEXT I"),
        ("10 IF RND>.5 THEN / 10", "10 IF RND>.5 THEN 10 / "),
    ],
)
def test_a_quick_fix_cures_its_finding(source, cured):
    doc = document(source, as_original=True)
    fix, rows = next(fix for it in doc.findings for fix in it.fixes), doc.rows
    for (row, start, end), text in reversed(fix.edits):
        rows[row] = rows[row][:start] + text + rows[row][end:]
    assert " / ".join(rows[: source.count(" / ") + 1]) == cured
    assert not codes(cured)


def test_a_page_with_no_rows_of_its_own_is_checked_as_it_reads():
    (finding,) = document("10 CLS<br>20 PRINT (1<br>30 END").findings
    assert (finding.row, finding.code, finding.fixes) == (1, "syntax", ())


def test_a_neighbour_that_changes_is_read_again(tmp_path):
    def unset():
        return Document("10 PRINT A", Reading(), tmp_path / "b.bas").findings

    (tmp_path / "a.bas").write_text('10 A=1:CHAIN "B"\n')
    assert unset()
    (tmp_path / "a.bas").write_text('10 COMMON A:A=1:CHAIN "B"\n')
    assert not unset()


EXAMPLES = {
    "syntax": "10 PRINT (",
    "doubled-sign": "10 X=1:IF X==1 THEN END",
    "letter-for-digit": "10 GOTO 1O",
    "no-line-number": "10 CLS / PRINT 1",
    "long-line": "10 A=" + "1+" * 200 + "1",
    "bad-constant": "10 A=&HFFFFF",
    "second-block": "``` / 1 CLS / 2 CLS / 3 CLS / ``` / ``` / 4 CLS / 5 CLS / ```",
    "other-basic": "10 SCREEN 13",
    "needs-tandy": "10 SCREEN 5",
    "unsupported": "10 TERM",
    "no-such-line": "10 GOTO 5",
    "unclosed-loop": "10 FOR I=1 TO 2",
    "unopened-loop": "10 WEND",
    "out-of-range": "10 PRINT CHR$(300)",
    "bad-call": "10 DEF FNA(X)=X:PRINT FNA(1,2)",
    "subscripts": "10 DIM A(5,5):A(3)=1",
    "too-large": " / ".join(f"{number} REM {'x' * 240}" for number in range(270)),
    "never-set": "10 PRINT A",
    "type-mismatch": '10 A="x"',
    "repeated-line": "10 CLS / 10 BEEP",
    "wrapped-row": "100 IF RND>.5 THEN / 10 / 110 END",
    "unread-text": "10 GOTO 20 PRINT / 20 END",
    "stray-else": "10 IF RND THEN CLS / 20 ELSE BEEP",
    "unreachable": "10 END / 20 CLS",
    "falls-into-subroutine": "10 GOSUB 20 / 20 RETURN",
    "no-such-program": '10 CHAIN "GONE"',
}


def test_the_manual_lists_every_code():
    source = "".join(it.read_text("utf-8") for it in ROOT.glob("basic/analysis/checker/*.py"))
    used = set(re.findall(r'Finding\.\w+\(\s*"([a-z-]+)"', source))
    manual = (ROOT / "docs/fixing.md").read_text("utf-8").split("\n## check")[1].split("\n## ")[0]
    listed = re.findall(r"[|,] `([a-z-]+)`", manual)
    assert len(used) > 10
    assert used <= set(listed) == set(EXAMPLES)


@pytest.mark.parametrize("code", EXAMPLES)
def test_each_code_is_given_to_its_fault(command, lay_out, code):
    lay_out({"d/p.bas": EXAMPLES[code].replace(" / ", "\n")})
    machine = "pc" if code == "needs-tandy" else "auto"
    assert f"[{code}]" in command("check", "d", "--machine", machine)[1]


STATEMENTS = """FOR I=1 TO A$|FOR J=1 TO 3|NEXT|NEXT I|NEXT J,I|WHILE A|WEND|GOTO #|GOSUB #
|RETURN|END|RUN|IF A THEN # ELSE #|IF B THEN PRINT|ON A GOTO #,#|ON ERROR GOTO #|RESUME NEXT
|DEFSTR A|DEFINT A-B
|A=1|A="X"|B=40000|PRINT CHR$(300)|DIM C(2,2)|C(1)=B|DEF FNA(X)=X|B=FNA(1,2)|SCREEN 5|SCREEN 13
|NOISE 1,2,3|MERGE "X"|B=PEEK(0)|PRINT (|FORK=1TO2|REM|ELSE|GOTO|?“é…|&HFFFFF|&lt;|\0|```|\r|1O
|ERROR 5|CHAIN "X"|RESUME NEXT"""


@pytest.mark.parametrize("seed", range(8))
def test_findings_after_edits_are_those_of_a_fresh_analysis(seed):
    chance, choices = random.Random(seed), STATEMENTS.replace("\n", "").split("|")
    rows, results = {}, []
    for _ in range(60):
        number = chance.randrange(10, 130, 10)
        body = ":".join(chance.choices(choices, k=chance.choice([0, 1, 1, 1, 2, 3])))
        body = re.sub("#", lambda _: str(chance.randrange(10, 130, 10)), body)
        rows[number] = f"{number} {body}" if chance.random() < 0.93 else body
        text = "\n".join(rows[it] for it in sorted(rows))
        results.append((text, _everything(text)))
    for text, result in results:
        known_line.cache_clear()
        assert _everything(text) == result, text


def _everything(text):
    def place(statement):
        return statement.line.number, statement.index

    doc = Document(text, Reading())
    assert all(0 <= it.start <= it.end <= len(doc.rows[it.row]) for it in doc.findings)
    flow, uses = doc.analysis.flow, doc.analysis.uses
    known = set(doc.analysis.listing.statements)
    assert all(edge.to in known for edges in flow.edges.values() for edge in edges)
    return (
        doc.findings,
        {place(it): [(way, place(to)) for way, to in edges] for it, edges in flow.edges.items()},
        {name: [(it.kind, place(it.statement)) for it in each] for name, each in uses.items()},
    )
