"""What goes into a page. The runtime is a stand-in here; tests/page has the real one."""

import json
import random
import zipfile

import pytest

from basic.cli.share import runtime
from basic.cli.subcommands import share as subcommand
from tests.unit.cli.page_parts import parts_in


@pytest.fixture
def share(command, tmp_path, monkeypatch):
    """Gives the page's payload, with what the command printed and the page's text."""
    monkeypatch.setattr(subcommand, "runtime", lambda: runtime.Runtime("", "", "", " " * 9999, ""))

    def run(*arguments):
        status, out, err = command("share", *arguments, "-o", "out.html")
        assert status == 0, err
        html = (tmp_path / "out.html").read_text("utf-8")
        data = parts_in(html)["payload"]
        assert tmp_path.name.encode() not in data + html.encode()
        facts = json.loads(data.partition(b"\n")[0])
        return facts | {"files": set(dict(facts["files"])), "out": out, "err": err, "html": html}

    return run


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ('PRINT "a.dat":REM b.dat', ""),
        ('OPEN "A.DAT" FOR INPUT AS 1', "a.dat"),
        ('OPEN "a.dat" FOR APPEND AS 1:OPEN "R",2,"a:b.dat"', "a.dat b.dat"),
        ('OPEN "a.dat" FOR OUTPUT AS 1:OPEN "o",2,"b.dat":SAVE "next":FILES "*.*"', ""),
        ('F$="a":G$="b.dat":OPEN "I",1,F$+".dat"', "a.dat"),
        ('READ F$(1):OPEN "I",1,F$(1):DATA 1, "a.dat", b.dat', "a.dat b.dat"),
        ('OPEN "I",1,"level"+CHR$(N)+".map"', "level1.map level2.map"),
        ('INPUT F$:F$=F$+".dat":OPEN "I",1,F$', ""),
        ('CHAIN "next"', "next.bas sub/c.dat"),
        ('CHDIR "sub":BLOAD "c.dat"', "sub/c.dat"),
        ('OPEN "I",1,".env":OPEN "I",2,"..\\outside.dat":OPEN "I",3,".git\\config"', ""),
    ],
)
def test_only_what_is_named_goes_in(share, lay_out, source, named):
    others = "a.dat b.dat level1.map level2.map sub/c.dat .env .git/config ../outside.dat"
    lay_out({f"game/{name}": "x" for name in others.split()})
    lay_out({"game/next.bas": '10 OPEN "I",1,"sub\\c.dat":RUN "p"', "game/p.bas": f"10 {source}"})
    page = share("game/p.bas")
    assert page["files"] == {"p.bas", *named.split()}
    assert {row.split()[-1] for row in page["out"].splitlines()[1:]} == page["files"]
    assert ("--with" in page["err"]) == source.startswith("INPUT")


def test_with_adds_files_but_nothing_hidden_or_outside(share, lay_out, symlink, tmp_path):
    lay_out({"g/p.bas": '10 OPEN "I",1,"out.dat"', "g/a.dat": "", "g/.env": "", "secret": "x"})
    symlink(tmp_path / "g/out.dat", "../secret")
    symlink(tmp_path / "g/env.dat", ".env")
    symlink(tmp_path / "g/up", "..")
    assert share(tmp_path / "g/p.bas", "--with", "*")["files"] == {"p.bas", "a.dat"}


@pytest.mark.parametrize("place", ["set", "set.zip"])
def test_a_gallery_has_titles_and_pictures_and_changes_nothing(share, lay_out, tmp_path, place):
    files = {
        "a.bas": '10 REM Star Trek\n20 KILL "a.dat":OPEN "O",1,"new":LPRINT 1:FILES',
        "more/b.bas": "10 SCREEN 1:CIRCLE (99,99),50:INPUT A",
        "a.dat": "x",
        "diary.txt": "Dear diary",
    }
    lay_out({f"set/{name}": text for name, text in files.items()})
    with zipfile.ZipFile(tmp_path / "set.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    before = set(tmp_path.rglob("*"))
    page = share(place)
    assert {it.name for it in before ^ set(tmp_path.rglob("*"))} == {"out.html", ".stdin"}
    assert (page["kind"], page["files"]) == ("gallery", {"a.bas", "more/b.bas", "a.dat"})
    assert [it["title"] for it in page["programs"]] == ["Star Trek", "b"]
    assert len({it["picture"] for it in page["programs"]}) == 2
    assert share(place, "b")["start"] == "more/b.bas"


def test_the_playground_has_the_examples(share):
    assert {"rainbow.bas", "rose.bas", "tictactoe.bas"} < share()["files"]


def test_only_given_options_go_in(share, lay_out):
    lay_out({"p.bas": "10 END"})
    assert share("p.bas")["options"] == {}
    options = share("p.bas", "--codepage", "866", "--speed", "xt", "/F:5")["options"]
    assert options == {"codepage": 866, "speed": "xt", "switches": ["/F:5"]}


def test_a_title_stays_text(share, lay_out):
    lay_out({"p.bas": "10 REM Tom </title><b>and {body} Jerry"})
    assert "<title>Tom &lt;/title&gt;&lt;b&gt;and {body} Jerry</title>" in share("p.bas")["html"]


def test_only_a_page_of_ours_is_replaced(share, command, lay_out, tmp_path):
    lay_out({"p.bas": "10 END", "index.html": "<!doctype html>\n<p>Mine"})
    assert share("p.bas")["html"] == share("p.bas")["html"]
    for name in ("index.html", "p.bas"):
        status, _, err = command("share", "p.bas", "-o", name)
        assert status == 2 and "will not be overwritten" in err
    assert command("share", "p.bas")[0] == 0 and (tmp_path / "p.html").exists()


@pytest.mark.parametrize(("size", "limit"), [(8_000_001, "8 MB"), (7_999_000, "10 MB")])
def test_too_much_is_refused(share, command, lay_out, tmp_path, size, limit):
    lay_out({"p.bas": '10 BLOAD "big.dat"', "big.dat": random.Random(1).randbytes(size)})
    status, _, err = command("share", "p.bas")
    assert status == 2 and limit in err and not (tmp_path / "p.html").exists()


def test_without_node_one_line_says_where_to_get_it(command, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(runtime, "user_cache", lambda: tmp_path)
    status, _, err = command("share")
    assert status == 2 and err.count("\n") == 1 and "nodejs.org" in err


def test_the_lock_file_names_no_registry():
    packages = json.loads((runtime.WEB / "package-lock.json").read_bytes())["packages"]
    assert all("integrity" in it and "resolved" not in it for name, it in packages.items() if name)
