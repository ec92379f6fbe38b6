"""Speaks the Debug Adapter Protocol to the real process."""

import json
import os
import subprocess
import sys
import threading

import pytest

MAIN = """10 DIM A(2,3): N$="Zoë"

20 FOR I=1 TO 3
30 GOSUB 100
40 NEXT
50 PRINT N$;T: END
100 T=T+I: A(1,I)=T
110 RETURN
"""


class Editor:
    def __init__(self, folder, **environment):
        displays = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
        env = {key: value for key, value in os.environ.items() if key not in displays}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "basic", "dap"]
        self.process = subprocess.Popen(command, env=env | environment, **pipes)
        self.watchdog = threading.Timer(60, self.process.kill)
        self.watchdog.start()
        self.folder, self.seq, self.events, self.output = folder, 0, [], ""
        self.capabilities = self.ask("initialize", adapterID="pybasic")
        self.wait("initialized")

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, data):
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(data), data))

    def read(self):
        name, length = self.process.stdout.readline().split()
        assert (name, self.process.stdout.readline()) == (b"Content-Length:", b"\r\n")
        message = json.loads(self.process.stdout.read(int(length)))
        if message.get("event") == "output":
            self.output += message["body"]["output"]
        elif message["type"] == "event":
            self.events.append(message)
        return message

    def ask(self, command, **arguments):
        """The body, or else the refusal."""
        self.seq += 1
        request = {"seq": self.seq, "type": "request", "command": command, "arguments": arguments}
        self.send(json.dumps(request).encode())
        while (answer := self.read()).get("request_seq") != self.seq:
            pass
        return answer["body"] if answer["success"] else answer["message"]

    def wait(self, name):
        while not self.events:
            self.read()
        event = self.events.pop(0)
        assert event["event"] == name, self.output
        return event["body"]

    def wait_for_output(self, text):
        while text not in self.output:
            self.read()

    def file(self, name, text):
        (self.folder / name).write_text(text, "utf-8")
        return str(self.folder / name)

    def launch(self, text, **more):
        program = self.file("main.bas", text)
        assert self.ask("launch", program=program, **{"headless": True} | more) == {}

    def mark(self, name, *breakpoints):
        source = {"path": str(self.folder / name)}
        return self.ask("setBreakpoints", source=source, breakpoints=breakpoints)["breakpoints"]

    def frames(self):
        return self.ask("stackTrace", threadId=1)["stackFrames"]

    def move(self, command):
        """Why it stopped, and in which file and row."""
        assert isinstance(self.ask(command, threadId=1), dict)
        reason, top = self.wait("stopped")["reason"], self.frames()[0]
        return reason, top["source"]["name"], top["line"]

    def value(self, expression):
        answer = self.ask("evaluate", expression=expression, context="watch")
        return answer if isinstance(answer, str) else answer["result"]

    def children(self, parent, **page):
        body = self.ask("variables", variablesReference=parent["variablesReference"], **page)
        return {it["name"]: it for it in body["variables"]}

    def finish(self, command="continue"):
        self.ask(command)
        status = self.wait("exited")["exitCode"]
        self.wait("terminated")
        return status

    def close(self):
        """An editor that just goes leaves no process behind."""
        _, complaints = self.process.communicate()
        self.watchdog.cancel()
        assert (self.process.returncode, b"Traceback" in complaints) == (0, False)
        assert "internal fault" not in self.output


@pytest.fixture
def editor(tmp_path):
    editor = Editor(tmp_path, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    yield editor
    editor.close()


def test_breakpoints_steps_stack_and_variables(editor):
    assert editor.capabilities["supportsStepBack"]
    editor.launch(MAIN)
    wanted = (
        {"line": 2},
        {"line": 8, "condition": "I=2"},
        {"line": 9},
        {"line": 4, "condition": "+*"},
    )
    marks = editor.mark("main.bas", *wanted)
    assert [it.get("line") for it in marks if it["verified"]] == [3, 8]
    assert marks[3]["message"] == "Syntax error"
    assert editor.move("configurationDone") == ("breakpoint", "main.bas", 3)
    assert editor.move("continue") == ("breakpoint", "main.bas", 8)
    assert [(it["name"], it["line"]) for it in editor.frames()] == [
        ("110 RETURN", 8), ("30 GOSUB 100", 4), ("20 FOR I, now 2, TO 3", 3),
    ]  # fmt: skip
    scalars, arrays = map(editor.children, editor.ask("scopes", frameId=1)["scopes"])
    assert {name: it["value"] for name, it in scalars.items()} == {
        "I": "2",
        "N$": '"Zoë"',
        "T": "3",
    }
    row = editor.children(arrays["A()"])["A(1,*)"]
    assert row["value"] == "0, 1, 3, 0"
    assert editor.children(row, start=2, count=1)["A(1,2)"]["value"] == "3"
    assert [editor.value(it) for it in ("? t*2", "a()", "1+")] == [
        "6",
        "DIM A(2,3)",
        "Syntax error",
    ]
    assert editor.move("stepBack") == ("step", "main.bas", 7)
    assert (editor.frames()[0]["column"], editor.value("A(1,2)")) == (12, "0")
    editor.mark("main.bas", {"line": 3})
    assert editor.move("stepOut") == ("step", "main.bas", 5)
    assert [editor.move(it)[2] for it in ("next", "stepIn")] == [4, 7]
    assert editor.move("reverseContinue") == ("breakpoint", "main.bas", 3)
    assert editor.finish() == 0
    assert editor.output == "Zoë 6 \n"


def test_watches_work_both_ways(editor):
    editor.launch(MAIN, stopOnEntry=True)
    assert editor.move("configurationDone") == ("entry", "main.bas", 1)
    assert editor.ask("dataBreakpointInfo", name="A(1,*)")["dataId"] is None
    watch = editor.ask("dataBreakpointInfo", name="t")
    assert editor.ask("setDataBreakpoints", breakpoints=[watch])["breakpoints"][0]["verified"]
    for command, value in ("continue", "1"), ("continue", "3"), ("reverseContinue", "1"):
        assert (editor.move(command)[0], editor.value("T")) == ("data breakpoint", value)
    assert "T changed from 1 to 3 in line 100" in editor.output
    editor.ask("setDataBreakpoints", breakpoints=[])
    assert editor.finish() == 0


def test_breakpoints_belong_to_their_files_across_chain(editor):
    editor.file("Two.bas", '\n10 PRINT "A"\n20 CHAIN MERGE "PART",30\n40 PRINT "B"\n')
    editor.file("part.bas", "30 X=1\n")
    editor.mark("Two.bas", {"line": 2}, {"line": 4})  # before the launch
    editor.mark("part.bas", {"line": 1})
    editor.launch('10 PRINT "A"\n15 CHAIN "TWO"\n20 END\n')
    editor.mark("main.bas", {"line": 3})
    assert editor.move("configurationDone") == ("breakpoint", "Two.bas", 2)
    assert editor.move("continue") == ("breakpoint", "part.bas", 1)
    assert editor.move("continue") == ("breakpoint", "Two.bas", 4)
    assert editor.move("reverseContinue") == ("breakpoint", "part.bas", 1)
    assert editor.move("reverseContinue") == ("breakpoint", "Two.bas", 2)
    assert editor.move("stepBack") == ("step", "main.bas", 2)


def test_an_error_stops_in_a_tokenised_program_and_is_explained(editor):
    (editor.folder / "T.BAS").write_bytes(b"\xff\x01\x01\x0a\x00X\xe7A(\x0f\x0b)\x00\x00\x00\x1a")
    editor.launch('10 RUN "T"\n')
    assert editor.move("configurationDone") == ("exception", "T.BAS", 1)
    assert editor.ask("source", **editor.frames()[0]["source"])["content"] == "10 X=A(11)\n"
    info = editor.ask("exceptionInfo", threadId=1)
    assert "Subscript out of range" in info["exceptionId"] and "DIM" in info["description"]
    assert editor.finish() == 1 and "T.BAS:10:" in editor.output


@pytest.mark.parametrize("headless", [True, False])
@pytest.mark.parametrize("wait", ["GOTO 20", "INPUT A"])
def test_pause_and_terminate(editor, headless, wait):
    editor.launch(f'10 X=5: PRINT "GO"\n20 {wait}\n', headless=headless, speed="max")
    editor.ask("configurationDone")
    editor.wait_for_output("GO\n? " if "INPUT" in wait else "GO")
    assert editor.value("X") == "the program is running; pause it first"
    assert (editor.move("pause")[0], editor.value("X")) == ("pause", "5")
    editor.ask("continue")
    assert editor.finish("terminate") == 0


def test_without_a_window_the_console_is_the_keyboard(editor):
    editor.launch("10 INPUT A\n20 STOP\n30 PRINT A*2\n")
    editor.ask("configurationDone")
    editor.wait_for_output("type the program's input here")
    editor.ask("evaluate", expression="21", context="repl")
    assert editor.wait("stopped")["reason"] == "pause"
    assert editor.finish() == 0 and " 42" in editor.output


def test_no_debug_takes_the_options_of_a_run(editor):
    editor.file("keys", "4\n")
    options = {"cwd": str(editor.folder), "keys": "keys", "screenText": "s.txt", "args": ["/D"]}
    editor.launch("10 INPUT A: PRINT SQR(A#+2)\n20 INPUT B\n", noDebug=True, **options)
    editor.mark("main.bas", {"line": 2})
    assert editor.finish("configurationDone") == 3
    assert "1.41421356237" in (editor.folder / "s.txt").read_text()
    assert "ran out of keys in line 20" in editor.output


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_runs_headless(tmp_path):
    editor = Editor(tmp_path)
    editor.launch("10 INPUT A: PRINT A*2\n", headless=False, keys=editor.file("keys", "4\n"))
    assert (editor.finish("configurationDone"), editor.output) == (0, "? 4\n 8 \n")
    editor.close()


def test_a_window_that_stays_waits_at_the_end(editor):
    editor.launch("10 PRINT 1\n", headless=False, stay=True)
    editor.ask("configurationDone")
    editor.wait_for_output("A key closes its window")
    assert editor.finish("terminate") == 0


def test_malformed_messages_are_refused_and_the_session_goes_on(editor):
    for body in b"{", b"[]", b"\xff", b"[" * 100_000, b'{"seq": "1"}', b"":
        editor.send(body)
    editor.write(b"Content-Length: x\r\n\r\nnoise")
    assert editor.ask("stackTrace") == "no program is running"
    assert editor.ask("launch") == '"program" must be a string'
    assert "gone.bas" in editor.ask("launch", program=str(editor.folder / "gone.bas"))
    assert "--speed" in editor.ask("launch", program="x", speed="warp")
    assert "args" in editor.ask("launch", program="x", args=["--help"])
    for odd in {"cwd": "a\0"}, {"program": "\ud800"}, {"keys": "\0"}, {"args": ["\0"]}:
        assert "cannot have" in editor.ask("launch", **{"program": "x", **odd})
    assert "bad.bas:2" in editor.ask("launch", program=editor.file("bad.bas", "10 END\nPRINT 1\n"))
    editor.launch(MAIN, stopOnEntry=True)
    editor.move("configurationDone")
    commands = (
        "launch attach setBreakpoints dataBreakpointInfo setDataBreakpoints stackTrace source"
        " variables evaluate exceptionInfo"
    )
    names = "source breakpoints name expression variablesReference sourceReference levels"
    for command in commands.split():
        for value in None, -1, 10**30, "\0\ud800", "(" * 999, [[]], {"path": "\ud800"}:
            editor.ask(command, **dict.fromkeys(names.split(), value))
    assert editor.finish() == 0
    editor.write(b"Content-Length: 99999999999\r\n\r\n")
    editor.wait_for_output("16 MiB")
