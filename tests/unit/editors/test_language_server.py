"""`pybasic lsp`, as an editor meets it. In a text, ¦ is the cursor."""

import itertools
import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from basic.editors.lsp.keywords import entries_for
from basic.language.listings.loading import Loader
from basic.language.listings.reading import Reading
from basic.language.program.formats import tokenised_file
from basic.language.syntax.tokens import TOKENS

ROOT = Path(__file__).parents[3]
URI = "untitled:Untitled-1"


class Refused(Exception):
    pass


class Editor:
    def __init__(self, process):
        self.process, self.ids, self.heard, self.texts = process, itertools.count(1), [], {}
        offers = {"general": {"positionEncodings": ["utf-8", "utf-16"]}}
        self.capabilities = self.request("initialize", capabilities=offers)["capabilities"]

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def until(self, is_wanted):
        while True:
            size = int(self.process.stdout.readline().split()[1])
            while self.process.stdout.readline().strip():
                pass
            self.heard.append(message := json.loads(self.process.stdout.read(size)))
            if message.get("method") == "workspace/applyEdit":
                self.apply(message["params"]["edit"]["changes"])
                self.send(id=message["id"], result={"applied": True})
            if is_wanted(message):
                return message

    def request(self, method, **params):
        self.send(id=(number := next(self.ids)), method=method, params=params)
        answer = self.until(lambda it: it.get("id") == number)
        if "error" in answer:
            assert answer["error"]["code"] == -32803, answer
            raise Refused(answer["error"]["message"])
        return answer["result"]

    def findings(self, version):
        heard = self.until(lambda it: it.get("params", {}).get("version") == version)
        return heard["params"]["diagnostics"]

    def open(self, text, path=None, uri=URI):
        self.uri = path.as_uri() if path else uri
        above = text.partition("¦")[0].split("\n")
        self.cursor = {"line": len(above) - 1, "character": len(above[-1].encode("utf-16-le")) // 2}
        self.texts[self.uri] = text = text.replace("¦", "")
        item = {"uri": self.uri, "languageId": "basic", "version": next(self.ids), "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": item})
        return self.findings(item["version"])

    def ask(self, what, text=None, path=None, **more):
        if text is not None:
            self.open(text, path)
        place = {"textDocument": {"uri": self.uri}, "position": self.cursor}
        return self.request(f"textDocument/{what}", **place, **more)

    def hover(self, text, path=None):
        answer = self.ask("hover", text, path)
        return answer and answer["contents"]["value"]

    def apply(self, changes):
        for uri, edits in changes.items():
            units = self.texts[uri].encode("utf-16-le")
            rows = (len(it.encode("utf-16-le")) + 2 for it in self.texts[uri].split("\n"))
            homes = [0, *itertools.accumulate(rows)]
            for edit in sorted(edits, key=lambda it: corners(it["range"])[:2])[::-1]:
                ends = edit["range"]["start"], edit["range"]["end"]
                start, end = (homes[it["line"]] + 2 * it["character"] for it in ends)
                units = units[:start] + edit["newText"].encode("utf-16-le") + units[end:]
            self.texts[uri] = units.decode("utf-16-le")
        return self.texts[self.uri]

    def rename(self, text, name, path=None):
        return self.apply(self.ask("rename", text, path, newName=name)["changes"])

    def actions(self, first, last):
        ends = {"start": {"line": first, "character": 0}, "end": {"line": last, "character": 1}}
        found = self.ask("codeAction", range=ends, context={"diagnostics": []})
        return {it["title"]: it for it in found}

    def renumber(self, text, first=0, last=0, path=None):
        self.open(text, path)
        title = "Renumber the selected lines" if last else "Renumber the file"
        self.request("workspace/executeCommand", **self.actions(first, last)[title]["command"])
        return self.texts[self.uri]


def corners(place):
    return place["start"]["line"], place["start"]["character"], place["end"]["character"]


def places(locations):
    return [(it["uri"].rpartition("/")[2], *corners(it["range"])[:2]) for it in locations]


def tokenised(text):
    return tokenised_file(Loader(Reading()).from_text(text))


@pytest.fixture(scope="module")
def editor():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "basic", "lsp"], cwd=ROOT, **pipes) as process:
        yield (editor := Editor(process))
        editor.request("shutdown")
        editor.send(method="exit")
        assert (process.communicate(timeout=30)[1], process.returncode) == (b"", 0)


def test_findings_have_a_code_and_a_range_in_utf_16(editor):
    assert editor.capabilities["positionEncoding"] == "utf-16"
    found = editor.open('10 REM\r\nPRINT 1\r\n20 PRINT "😀":GOTO 99\r\n')
    assert [corners(it["range"]) for it in found][-1] == (2, 19, 21)
    assert corners(found[0]["range"]) == (1, 0, 7)
    assert all(it["code"] and it["severity"] == 1 for it in found)


@pytest.mark.parametrize("uri", [URI, "file:///c%3A/Mes%20jeux%20%C3%A9/100%2525.bas"])
def test_findings_follow_an_edit_and_go_on_closing(editor, uri):
    assert editor.open("10 GOTO 20\n", uri=uri)
    document = {"uri": editor.uri, "version": next(editor.ids)}
    change = {"textDocument": document, "contentChanges": [{"text": "10 GOTO 10\n"}]}
    editor.send(method="textDocument/didChange", params=change)
    assert editor.findings(document["version"]) == []
    editor.send(method="textDocument/didClose", params={"textDocument": document})
    assert editor.until(bool)["params"] == {"uri": editor.uri, "diagnostics": []}


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_a_tokenised_file_gets_one_finding_and_no_edits(editor, tmp_path, encoding):
    (path := tmp_path / "T.BAS").write_bytes(data := tokenised("10 PRINT 1\n20 GOTO 10"))
    [finding] = editor.open(data.decode(encoding, "replace"), path)
    assert "tokenised" in finding["message"]
    assert editor.actions(0, 0) == {}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("10 loc¦ate 1,1", "`LOCATE row,column,shown,start,stop`"),
        ("10 A$=CHR¦$(1)", "n 0 to 255"),
        ("10 LI¦NE INPUT A$", "`LINE INPUT["),
        ("10 A$=INP¦UT$(1)", "`INPUT$(count"),
        ("10 DEF S¦EG", "`DEF SEG"),
        ("10 ¦? 1", "`PRINT ["),
        ("10 DEFINT A\n20 A=1\n30 PRINT ¦A:A=2", "`A%`: integer variable\n\nSet in 20, 30."),
        ("10 DIM A$(3)\n20 PRINT ¦A$(1)", "string array\n\nDimensioned in 10.\n\nNot set"),
        ("10 DEF FNA(X)=X\n20 PRINT ¦FNA(1)", "10 DEF FNA(X)=X"),
        ('10 PRINT "😀😀😀😀":GOSUB 2¦0\r\n20 RETURN \'```\r\n', "````basic\n20 RETURN '```\n````"),
        ("10 GOSUB 20\n¦20 RETURN", "Called from 10."),
        ("10 DEF SEG=0:PO¦KE 1047,0", "In segment &H0, &H417 is the shift keys"),
        ("10 DEF SEG=&H40\n20 PRINT PEEK(&H1¦7)", "the shift keys"),
        ("10 S=&HB800:GOSUB 30\n20 POKE ¦2,1:END\n30 DEF SEG=S:RETURN", "the colour screen"),
        ("10 IF X THEN DEF SEG=0\n20 POKE ¦1047,0", "If it is in segment &H0"),
        ("10 DEF SEG=0:DEF SEG:PRINT PEEK(¦48)", "BASIC's own segment, &H30 is where the program"),
        ("10 OUT &H3D¦9,1", "Port &H3D9 is the CGA's colour register"),
        ("10 PRINT I¦NP(96)", "scan code"),
    ],
)
def test_hover(editor, text, said):
    assert said in editor.hover(text)


@pytest.mark.parametrize(
    "text", ["10 POKE ¦1047,0", "10 INPUT S:DEF SEG=S:POKE ¦1047,0", '10 ?"PRI¦NT"', "¦", "10 ?\n¦"]
)
def test_nothing_to_say(editor, text):
    assert editor.hover(text) is None


def test_every_keyword_has_an_entry_even_in_a_wheel():
    assert [it for it in TOKENS if it[0].isalpha() and not entries_for(it.rstrip("("))] == []
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    included = wheel["targets"]["wheel"]["force-include"]
    assert included["docs/keywords.md"] == "basic/editors/lsp/keywords.md"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("10 ON X GOTO 10,2¦0\n20 END", (1, 0)),
        ("10 A(1)=1:PRINT ¦A(1)\n20 DIM A(2)", (1, 7)),
        ("10 X=1:DEF FNA(X)=¦X", (0, 15)),
        ("10 DEF FNA(X)=X\n20 A=1:PRINT FN¦A(1)", (0, 9)),
    ],
)
def test_definition(editor, text, found):
    assert [it[1:] for it in places(editor.ask("definition", text))] == [found]


MENU = '10 COMMON SCORE\n20 SCORE=1:T=2\n30 CHAIN "GAME",200\n'
GAME = "100 T=0\n200 PRINT SCORE;T\n"


@pytest.fixture
def suite(editor, tmp_path):
    (folder := tmp_path / "Mes jeux é #1").mkdir()
    for name, text in {"menu.bas": MENU, "GAME.BAS": GAME, "other.bas": "10 SCORE=5\n"}.items():
        (folder / name).write_bytes(text.encode())
        editor.texts[(folder / name).as_uri()] = text
    return folder / "menu.bas", folder / "GAME.BAS"


def test_navigation_across_chain(editor, suite):
    (menu, game), context = suite, {"includeDeclaration": False}
    found = editor.ask("definition", GAME.replace("SCORE", "¦SCORE"), game)
    assert places(found) == [("menu.bas", 1, 3)]
    found = editor.ask("references", GAME.replace("200", "¦200"), game, context=context)
    assert places(found) == [("menu.bas", 2, 16)]
    found = editor.ask("references", GAME.replace("T=", "¦T="), game, context=context)
    assert places(found) == [("GAME.BAS", 1, 16)]
    found = editor.ask("definition", MENU.replace("200", "¦200"), menu)
    assert places(found) == [("GAME.BAS", 1, 0)]


def test_rename_and_renumbering_across_chain(editor, suite):
    menu, game = suite
    editor.rename(GAME.replace("SCORE", "¦SCORE"), "PTS", game)
    assert editor.texts[menu.as_uri()] == MENU.replace("SCORE", "PTS")
    assert editor.texts[menu.with_name("other.bas").as_uri()] == "10 SCORE=5\n"
    editor.renumber(GAME, path=game)
    assert editor.texts[menu.as_uri()].endswith('"GAME",20\n')
    with pytest.raises(Refused, match="already used in line 10 of menu"):
        editor.rename("100 ¦T=0\n", "SCORE", game)


def test_rename_is_refused_if_a_chained_program_cannot_follow(editor, suite):
    menu, game = suite
    game.write_bytes(tokenised(GAME))
    with pytest.raises(Refused, match=r"GAME\.BAS would have to change, but is tokenised"):
        editor.rename(MENU.replace("SCORE=", "¦SCORE="), "PTS", menu)
    with pytest.raises(Refused, match="cannot be found"):
        editor.rename('10 ¦A=1:CHAIN "GONE",,ALL', "B", menu)


def test_rename_follows_a_name_in_a_variable_only_if_it_is_known(editor, suite):
    menu, game = suite
    editor.rename('10 ¦SCORE=1:P$="GAME":CHAIN P$,,ALL', "PTS", menu)
    assert editor.texts[game.as_uri()] == GAME.replace("SCORE", "PTS")
    with pytest.raises(Refused, match="cannot be found"):
        editor.rename("10 ¦SCORE=1:INPUT P$:CHAIN P$,,ALL", "PTS", menu)


def test_outline(editor):
    text = "10 DEF FNA(X)=X:GOSUB 30:END\n20 REM ** Draw **\n30 CLS\n40 RETURN\n50 DATA 1"
    found = editor.ask("documentSymbol", text)
    assert [(it["name"], it["range"]["end"]["line"]) for it in found] == [
        ("FNA", 0),
        ("30 Draw", 3),
    ]


@pytest.mark.parametrize(
    ("text", "some", "none"),
    [
        ('10 NAME1$="":DIM B(2)\n20 PRINT NA¦', {"NAME1$", "B(", "LEFT$"}, {"NA", "10"}),
        ("10 CLS\n20 ON X GOSUB 10,¦", {"10", "20"}, {"CLS"}),
        ('10 PRINT "PR¦', set(), {"PRINT"}),
        ("10 REM PR¦", set(), {"PRINT"}),
        ("10 CLS\n¦", {"20 "}, {"CLS"}),
    ],
)
def test_completion(editor, text, some, none):
    labels = {it["label"] for it in editor.ask("completion", text)}
    assert some <= labels and not none & labels


def test_highlighting(editor):
    text = '10 DEF FNA(X)=X+Y\r\n20 IF LEN("😀") THEN 10 ELSE DEF SEG=0 \'so\r\n'
    data = editor.ask("semanticTokens/full", text)["data"]
    legend = editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
    assert " ".join(
        f"{legend[kind]}{size}" for size, kind in zip(data[2::5], data[3::5], strict=True)
    ) == (
        "label2 keyword3 function2 function1 parameter1 operator1 parameter1 operator1 variable1 "
        "label2 keyword2 function3 string4 keyword4 label2 keyword4 keyword3 keyword3 operator1 "
        "number1 comment1 comment2"
    )


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("10 CLS\r\n¦", "10 CLS\r\n20 "),
        ("10 CLS\n ¦END\n20 END", "10 CLS\n15 END\n20 END"),
        ("10 CLS\n¦\n11 END", "10 CLS\n\n11 END"),
        ("10 CLS\n¦20 END", "10 CLS\n20 END"),
        ("65529 END\n¦", "65529 END\n"),
    ],
)
def test_enter(editor, text, result):
    options = {"tabSize": 4, "insertSpaces": True}
    edits = editor.ask("onTypeFormatting", text, ch="\n", options=options)
    assert editor.apply({editor.uri: edits}) == result


@pytest.mark.parametrize(
    ("text", "name", "result"),
    [
        ('10 ¦A=1:a!=2:A$="A":A(1)=A \'A', "Bb", '10 Bb=1:Bb!=2:A$="A":A(1)=Bb \'A'),
        ("10 DEFINT I\n20 FOR ¦I=1 TO 2:NEXT I", "N", "10 DEFINT I\n20 FOR N%=1 TO 2:NEXT N%"),
        ('10 ?"😀":¦A$="":B=1\r\n', "B", '10 ?"😀":B$="":B=1\r\n'),
        ("10 DIM ¦A(1):A=1:ERASE A", "C", "10 DIM C(1):A=1:ERASE C"),
        ("10 ¦X=1:DEF FNA(X)=X", "Y", "10 Y=1:DEF FNA(X)=X"),
        ("10 X=1:DEF FNA(¦X)=X", "Y", "10 X=1:DEF FNA(Y)=Y"),
        ("10 DEF FN¦A(X)=A:?FNA(1)", "FNB", "10 DEF FNB(X)=A:?FNB(1)"),
        ("10 ¦B=1:LINE(0,0)-(B,B),,B", "C", "10 C=1:LINE(0,0)-(C,C),,B"),
        ('10 ¦S=1:SCREEN 1:DRAW "U=S;"', "Z", '10 Z=1:SCREEN 1:DRAW "U=Z;"'),
        ('10 ¦T$="A":PLAY "XT$;"', "U", '10 U$="A":PLAY "XU$;"'),
        ("10 ¦A=1\n20 PRINT 1+*A", "B", "10 B=1\n20 PRINT 1+*B"),
        ("10 CLS:\n\r¦A=1\r\n20 ?A", "B", "10 CLS:\n\rB=1\r\n20 ?B"),
    ],
)
def test_rename(editor, text, name, result):
    assert editor.rename(text, name) == result


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("10 ¦A=1", "print", "reserved"),
        ('10 ¦A$=""', "LEFT", "reserved"),
        ("10 ¦A=1", "FNORD", "reserved"),
        ("10 ¦A=1", "MY_A", "a name is"),
        ("10 ¦A=1", "B$", "change its type"),
        ("10 DEFINT B\n20 ¦A%=1:B=2", "B", "already used in line 20"),
        ("10 ¦Y=1:DEF FNA(X)=X+Y", "X", "change the meaning"),
        ("10 A=1.5:DEFINT A:¦A=2", "B", "depends on which DEFtype"),
        ("10 ¦A=1" + ":A=1" * 50, "LONG", "too long"),
        ("10 ¦A=1\nPRINT A", "B", "row 2"),
        ('10 ¦S=1:M$="U=S;":DRAW M$', "B", "DRAW or PLAY"),
        ("10 GOTO ¦10", "B", "only a variable"),
    ],
)
def test_rename_is_refused(editor, text, name, reason):
    with pytest.raises(Refused, match=reason):
        editor.rename(text, name)


@pytest.mark.parametrize(
    ("method", "params", "code"),
    [
        ("textDocument/hover", {"position": "here"}, -32602),
        ("initialize", {"capabilities": {}}, -32600),
        ("workspace/executeCommand", {"command": "pybasic.renumber"}, -32803),
        (
            "workspace/executeCommand",
            {"command": "pybasic.renumber", "arguments": [URI, ""]},
            -32803,
        ),
    ],
)
def test_a_faulty_request_is_refused_and_nothing_is_forgotten(editor, method, params, code):
    editor.open("10 ¦BEEP")
    editor.send(id="faulty", method=method, params=params)
    assert editor.until(lambda it: it.get("id") == "faulty")["error"]["code"] == code
    assert "BEEP" in editor.hover(None)


def test_a_change_to_what_is_not_open_is_ignored(editor):
    editor.open("10 ¦BEEP")
    editor.heard.clear()
    change = {
        "textDocument": {"uri": "untitled:no", "version": 1},
        "contentChanges": [{"text": ""}],
    }
    editor.send(method="textDocument/didChange", params=change)
    assert "BEEP" in editor.hover(None) and "Error" not in str(editor.heard)


def test_a_quick_fix(editor):
    editor.open('10 CLS\r\n20 PRINT "😀"\r\n30 GOTO 1O\r\n')
    fix = editor.actions(2, 2)["Change 1O to 10"]
    assert fix["diagnostics"][0]["code"]
    assert editor.apply(fix["edit"]["changes"]).endswith("30 GOTO 10\r\n")


def test_renumbering(editor):
    text = '1 goto 3 \'é\r\n2 ?"2"\r\n3 GOTO 2\r\n'
    assert editor.renumber(text) == '10 goto 30 \'é\r\n20 ?"2"\r\n30 GOTO 20\r\n'
    text = "10 GOTO 12\n11 CLS\n12 CLS\n13 CLS\n30 GOTO 13"
    assert editor.renumber(text, 1, 3) == "10 GOTO 20\n15 CLS\n20 CLS\n25 CLS\n30 GOTO 25"
    assert editor.renumber("CLS\nEND\n") == "10 CLS\n20 END\n"
    editor.renumber("1 GOTO 10")
    assert any("10, which is missing" in str(it) for it in editor.heard[-3:])
    with pytest.raises(Refused, match="no line number"):
        editor.renumber("1 CLS\nCLS\n3 END\n")


def test_the_manual_starts_the_server_for_helix():
    [block] = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/fixing.md").read_text("utf-8"), re.S)
    assert tomllib.loads(block)["language-server"]["pybasic"]["args"] == ["lsp"]
