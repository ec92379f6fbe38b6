"""The loop of edit, save and run, with a user who acts whenever the machine waits."""

import time
from pathlib import Path

import pytest

from basic.base.errors import Exit
from basic.cli import launch, main
from basic.hosts.base import Controls
from basic.hosts.headless import HeadlessHost
from basic.hosts.live import LiveHost
from basic.hosts.streams import StandardInput
from basic.launch import reloading

OLD, NEW = '10 PRINT "o";"ld"\n', '\n10 PRINT "n";"ew"\n'
RELOADED = "p.bas has changed on disk, and is reloaded"


class User:
    """A move is text to type, a call, or a list with text to wait for."""

    controls, speaker = Controls(), None

    def __init__(self, capfd):
        self.capfd, self.moves, self.out, self.err, self.mark = capfd, [], "", "", 0
        self.seen, self.screen = "", ""

    def listen(self):
        out, err = self.capfd.readouterr()
        self.out, self.err, self.seen = self.out + out, self.err + err, self.seen + out + err

    def act(self, host):
        self.listen()
        while self.moves:
            move = self.moves[0]
            if isinstance(move, list) and move[0] not in self.seen + self.screen:
                return ""
            del self.moves[0]
            if isinstance(move, str):
                return move
            if callable(move):
                self.seen = ""
                move()
        host.stop(Exit.ENDED)
        return ""

    def gather(self, view, seconds):
        self.screen = view.screen.text()
        return [text] if (text := self.act(self.host)) else []

    def show(self, view):
        pass


@pytest.fixture
def use(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(reloading, "INTERVAL", 0.001)
    user, attend_until, poll = User(capfd), HeadlessHost.attend_until, HeadlessHost.poll

    def type_into(_, host, patience):
        host.typist or host.type(user.act(host).replace("{", "{{"))
        return True

    def window(options, script, title, *_):
        if not options.headless:
            user.host = LiveHost(user, launch.live_setup(options, script, title))
            return user.host

    def use(program, options, *moves):
        Path("p.bas").write_text(program)
        user.moves = list(moves)
        user.status = main(["p.bas", "--timeout", "3", "--speed", "max", *options.split()])
        user.listen()
        assert not user.moves, user.err
        return user

    monkeypatch.setattr(StandardInput, "type_into", type_into)
    monkeypatch.setattr(launch, "_live_host", window)
    monkeypatch.setattr(launch, "_type_piped_input", lambda *_: None)
    monkeypatch.setattr(
        HeadlessHost,
        "attend_until",
        lambda host, is_over: attend_until(host, lambda: user.act(host) or is_over()),
    )
    monkeypatch.setattr(HeadlessHost, "poll", lambda host: (user.act(host), poll(host)))
    return use


def save(text, name="p.bas"):
    def write():
        time.sleep(0.02)  # a file's time is coarse
        Path(name).write_text(text)

    return write


STAY = "--headless --stay"
at_ok = pytest.mark.parametrize("host", [STAY, ""])
watching = pytest.mark.parametrize("host", ["--headless --watch", "--watch"])


@at_ok
def test_run_straight_after_a_save_runs_the_new_text(use, host):
    user = use(OLD, host, ["Ok"], save(NEW), "RUN\n", ["new"])
    assert user.err.count(RELOADED) == 1


@at_ok
def test_the_old_faulty_line_is_no_longer_offered(use, host):
    use("10 PRIMT 1\n", host, ["Ok"], save(NEW), [RELOADED], "\nRUN\n", ["new"])
    assert not list(Path().glob("*recovered*"))


@at_ok
def test_unsaved_edits_and_the_file_are_both_kept(use, host):
    user = use(
        OLD, host, ["Ok"], "20 END\n?6*7\n", ["42"], save(NEW), ["differs"],
        'SAVE "P":?7*8\n', ["56"],
    )  # fmt: skip
    assert user.err.count("differs") == 1 and RELOADED not in user.err
    assert Path("p.bas").read_text().lstrip() == OLD + "20 END\n"
    assert [it.read_text() for it in Path().glob("[pP].[bB][aA][kK]")] == [NEW]


@pytest.mark.parametrize(("spoil", "message"), [
    (save("10 CLS\nPRINT\n20 END\n"), "p.bas:2: this line has no line number"),
    (save(""), "p.bas: the file is empty"),
    (lambda: Path("p.bas").unlink(), "p.bas: "),
    (save("".join(f"{n} REM {'x' * 200}\n" for n in range(400))), "p.bas: Out of memory"),
])  # fmt: skip
def test_what_cannot_be_loaded_leaves_the_old_program(use, spoil, message):
    user = use(OLD, STAY, ["Ok"], spoil, [message], "RUN\n", ["old"], save(NEW), "RUN\n", ["new"])
    assert user.err.count("stays as it was") == 1


@pytest.mark.parametrize("command", ['LOAD "Q"', 'SAVE "Q",A'])
def test_the_file_last_loaded_or_saved_is_followed(use, command):
    Path("Q.BAS").write_text(OLD)
    user = use(
        OLD, STAY, ["Ok"], f"{command}\n?6*7\n", ["42"], save("10 END\n"),
        save(NEW, "Q.BAS"), "RUN\n", ["new"],
    )  # fmt: skip
    assert user.err == "pybasic: Q.BAS has changed on disk, and is reloaded\n"


OWN_WRITES = [
    '10 SAVE "P"\n',
    '10 OPEN "O",1,"P.BAS":PRINT#1,"10 ?1"\n',
    '10 KILL "P.BAS":OPEN "O",1,"T":PRINT#1,"10 ?1":CLOSE:NAME "T" AS "p.bas"\n',
]


@pytest.mark.parametrize("program", OWN_WRITES)
def test_own_writes_are_no_change(use, program):
    assert use(program, STAY, ["Ok"], "?6*7\n", ["42"]).err == ""


@watching
@pytest.mark.parametrize("program", OWN_WRITES[:2])
def test_own_writes_start_no_run(use, host, program):
    idle = [lambda: time.sleep(0.01), ""]
    assert "again" not in use(program + "20 ?6*7\n", host, ["42"], *idle * 3).err


@pytest.mark.parametrize(("options", "first"), [("--as-original", ""), ("", "NEW\n")])
def test_no_reloading(use, options, first):
    moves = ["Ok"], f"{first}?6*7\n", ["42"], save(NEW), "RUN\n?7*8\n", ["56"]
    user = use(OLD, f"{STAY} {options}", *moves)
    assert "new" not in user.out and not user.err


@watching
@pytest.mark.parametrize("ending", ["", "20 GOTO 20\n", "20 SYSTEM\n", "20 INPUT B\n"])
def test_watch_runs_again_with_the_same_keys(use, host, ending):
    Path("k").write_text("6\n")
    first, second = f"10 INPUT A:PRINT A*7\n{ending}", "10 INPUT A:PRINT A*9\n"
    shown = "42" if host == "--watch" or "GOTO" not in ending else ""
    use(first, f"{host} --keys k", [shown], save(second), ["54"])


@watching
def test_watch_outlasts_load_errors(use, host):
    bad = "10 CLS\nPRINT\n20 END\n"
    use(bad, host, ["p.bas:2:"], save(OLD), ["old"], save(bad), ["p.bas:2:"], save(NEW), ["new"])


@watching
def test_watch_follows_a_chained_file(use, host):
    Path("q.bas").write_text('10 CHAIN "R"\n')
    Path("r.bas").write_text(OLD)
    use('10 CHAIN "Q"\n', host, ["old"], save(NEW, "q.bas"), ["new"])


def test_typing_system_ends_the_watch(use):
    user = use(OLD, "--watch", ["Ok"], "SYSTEM\n")
    assert user.status == 0 and "waiting" not in user.err


@pytest.mark.parametrize("words", ["--watch", "p.bas --watch --record k"])
def test_watch_refuses(words, capsys):
    assert main(words.split()) == 2 and "--watch" in capsys.readouterr().err


FAULTY = "10 cls\n\n20 x = 1 :  ? a(11)\n"


@pytest.mark.parametrize(("program", "moves", "heading"), [
    (FAULTY, [], "p.bas:3:15: "),
    ('10 CHAIN "Q"\n', [], "q.bas:3:15: "),
    ('10 CHAIN MERGE "Q"\n', [], "q.bas:3:15: "),
    (OLD, [save("\n" + FAULTY), "RUN\n"], "p.bas:4:15: "),
    (OLD, ["5 CLS\n20 ? A(11)\nRUN\n"], ""),
    (OLD, ['5 CLS\n20 ? A(11)\nSAVE "P"\nRUN\n'], "p.bas:3:10: "),
    (OLD, ['20 ? A(11)\nSAVE "T"\nRUN\n'], "T.BAS:20:10: "),
])  # fmt: skip
def test_an_error_has_its_place(use, program, moves, heading):
    Path("q.bas").write_text(FAULTY)
    user = use(program, STAY, ["Ok"], *moves, ["Subscript"])
    assert f"pybasic: {heading}Subscript out of range in 20\n" in user.err
