"""A folder of cases survives git, and may be large."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")
COPIES = (
    '10 OPEN "I",1,"IN":OPEN "I",2,"A:IN":OPEN "O",3,"OUT":INPUT N\r\n'
    "20 PRINT LOF(1);LOF(2):PRINT #3,N:LPRINT N:BEEP\r\n"
    '30 CLOSE:OPEN "I",1,"CASE.BAS":PRINT LOF(1)\r\n'
)


def git(autocrlf, *words):
    settings = [f"core.autocrlf={autocrlf}", "user.name=A", "user.email=a@example.com"]
    environment = {name: it for name, it in os.environ.items() if not name.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    options = [word for setting in settings for word in ("-c", setting)]
    subprocess.run(["git", *options, *words], check=True, capture_output=True, env=environment)


def commit(autocrlf):
    git(autocrlf, "-C", "repo", "add", "-A")
    git(autocrlf, "-C", "repo", "commit", "-m", "cases")


@needs_git
@pytest.mark.parametrize(("here", "there"), [("true", "false"), ("false", "true")])
@pytest.mark.parametrize("own", [b"", b"# mine\r\n* text=auto"])
def test_cases_survive_autocrlf(command, lay_out, here, there, own):
    data = "1\r\n" if here == "true" else "1\n"
    lay_out({"repo/t/a.BAS": COPIES, "repo/t/b.program": "../b [1].lst", "repo/b [1].lst": COPIES})
    lay_out({"repo/my data/IN": data} | ({"repo/t/.gitattributes": own} if own else {}))
    for name in ("repo/t/a", "repo/t/b"):
        lay_out({f"{name}.files/IN": data, f"{name}.keys": data})
        lay_out({f"{name}.switches": '--mount "A=../my data"\r\n'})
    git(here, "init", "repo")
    commit(here)
    assert command("test", "-j1", "--update", "--transcript", "--sound", "repo/t")[0] == 0
    written = Path("repo/t/.gitattributes").read_bytes()
    assert written.splitlines()[: len(own.splitlines())] == own.splitlines()
    assert command("test", "-j1", "--update", "repo/t")[0] == 0
    assert Path("repo/t/.gitattributes").read_bytes() == written
    commit(here)
    git(there, "clone", "repo", "clone")
    assert "2 passed" in command("test", "-j1", "clone/t")[1]


def test_attributes_that_git_cannot_read_are_left_alone(command, lay_out):
    lay_out({"a.bas": "10 END", ".gitattributes": "* text".encode("utf-16")})
    assert "not UTF-8" in command("test", "-j1", "--update")[2]
    assert Path(".gitattributes").read_text("utf-16") == "* text"


def calls_made(action):
    count = 0

    def note(frame, event, argument):
        nonlocal count
        count += "pathlib" in frame.f_code.co_filename

    sys.setprofile(note)
    try:
        action()
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize(
    "words",
    [
        "--update {}/class",
        "--update {}/far",
        "--update {}/bare --program {}/class/p0.bas",
        "{}/one --program {}/class",
    ],
)
@pytest.mark.parametrize("source", ['OPEN "O",1,"F":CLOSE:KILL "F"', 'OPEN "I",1,"NONE"'])
def test_work_grows_as_the_folder_does(command, lay_out, words, source):
    def work(size):
        for n in range(size):
            lay_out({f"{size}/class/p{n}.bas": f"10 {source}", f"{size}/class/p{n}.keys": ""})
            lay_out({f"{size}/far/p{n}.program": f"../class/p{n}.bas", f"{size}/bare/{n}.keys": ""})
        lay_out({f"{size}/one/a.keys": "", f"{size}/one/a.transcript": ""})
        return calls_made(lambda: command("test", "-j1", *words.replace("{}", str(size)).split()))

    work(1)  # modules are imported
    assert work(12) < 4.1 * work(3)
