"""A careless editor, which talks to `pybasic lsp` or `pybasic dap` on its stdin."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from subprocess import PIPE, Popen
from threading import Timer
from typing import Any

from dev.fuzz.statements import PREAMBLES, random_expression, random_statement

Json = dict[str, Any]
_PATIENCE = 60  # seconds, for a whole conversation
_MISFITS: list[object] = [
    None,
    True,
    -1,
    2**31 - 1,
    2**70,
    0.5,
    "",
    "x",
    "\0",
    "\ud800",
    [],
    [[]],
    {},
]
_NO_MESSAGES = [b"", b"{", b"[]", b"null", b"{}", b"\xff", b'{"id": []}', b"[" * 9999]
_QUESTIONS = [
    "hover", "definition", "references", "documentSymbol", "completion", "semanticTokens/full",
    "onTypeFormatting", "prepareRename", "rename", "codeAction",
]  # fmt: skip
_REQUESTS = [
    "initialize", "configurationDone", "threads", "setBreakpoints", "dataBreakpointInfo",
    "setDataBreakpoints", "continue", "next", "stepIn", "stepIn", "stepOut", "stepBack",
    "reverseContinue", "pause", "stackTrace", "source", "scopes", "variables", "variables",
    "evaluate", "evaluate", "exceptionInfo", "restart",
]  # fmt: skip


class ServerFault(Exception):
    """A traceback or a hang in the other process."""


def language_server(source: Random, folder: Path) -> None:
    def messages() -> Iterator[Json]:
        start = {"method": "initialize", "params": {"capabilities": {}}}
        for number in range(200):
            if number in (3, 150):  # neither first nor only once
                yield {"id": number, **start}
            if number % 12 == 0:
                uri, text = (folder / source.choice(["P.BAS", "F.BAS"])).as_uri(), _typed(source)
                item = {"uri": uri, "languageId": "basic", "version": number, "text": text}
                yield {"method": "textDocument/didOpen", "params": {"textDocument": item}}
            message = _lsp_message(source, number, uri, text)
            yield message | {"params": _spoilt(source, message["params"])}

    _converse("lsp", source, folder, ({"jsonrpc": "2.0", **it} for it in messages()))


def debug_adapter(source: Random, folder: Path) -> None:
    def messages() -> Iterator[Json]:
        commands = source.choices(_REQUESTS, k=150)
        commands[3:3] = ["launch", "launch", "setBreakpoints", "configurationDone", "launch"]
        for number, command in enumerate(commands):
            arguments = _spoilt(source, _dap_arguments(source, command))
            if command == "launch" and isinstance(arguments, dict):
                arguments |= {"headless": True, "timeout": 0.2}
            yield {"seq": number, "type": "request", "command": command, "arguments": arguments}

    trap = "1 ON ERROR GOTO 999\n999 RESUME NEXT\n998 RUN\n" * (source.random() < 0.8)
    (folder / "P.BAS").write_text(trap + _typed(source, slips=0), "utf-8")
    _converse("dap", source, folder, messages())


def _typed(source: Random, slips: float = 0.3) -> str:
    """A listing that is being worked on."""
    lines = [source.choice(PREAMBLES), *(random_statement(source) for _ in range(8))]
    rows = [f"{10 * number} {line}" for number, line in enumerate(lines, 1)]
    for at, row in enumerate(rows):
        if source.random() < slips:
            cut, stray = source.randrange(len(row)), source.choice('"(:\t\r\n\f\x1a\0é😀9')
            rows[at] = source.choice([row[:cut], row[cut:], row[:cut] + stray + row[cut:], row * 9])
    return source.choice(["\n", "\r\n"]).join(rows)


def _lsp_message(source: Random, number: int, uri: str, text: str) -> Json:
    def position() -> Json:
        return {"line": source.randrange(11), "character": source.randrange(30)}

    document, chance = {"uri": uri, "version": number}, source.random()
    if chance < 0.1:
        change = {"text": text[: source.randrange(len(text) + 1)]}
        news = source.choice(["didChange", "didChange", "didChange", "didSave", "didClose"])
        params: Json = {"textDocument": document, "contentChanges": [change]}
        return {"method": f"textDocument/{news}", "params": params}
    if chance < 0.2:
        rows = source.sample(range(11), source.choice([0, 2]))
        params = {"command": "pybasic.renumber", "arguments": [uri, *rows]}
        return {"id": number, "method": "workspace/executeCommand", "params": params}
    question = source.choice(_QUESTIONS)
    more: dict[str, Json] = {
        "references": {"context": {"includeDeclaration": True}},
        "onTypeFormatting": {"ch": "\n", "options": {"tabSize": 4, "insertSpaces": True}},
        "rename": {"newName": source.choice(["Z", "B", "Z$", "FNZ", "TO", "9", "Z" * 300])},
        "codeAction": {
            "range": {"start": position(), "end": position()},
            "context": {"diagnostics": []},
        },
    }
    params = {"textDocument": document, "position": position(), **more.get(question, {})}
    return {"id": number, "method": f"textDocument/{question}", "params": params}


def _dap_arguments(source: Random, command: str) -> Json:
    text = source.choice([random_expression(source), "A", "A$", "A()", "A(1)"])
    small, mark = source.randrange(6), {"line": source.randrange(14)}
    arguments: dict[str, Json] = {
        "launch": {"program": "P.BAS", "stopOnEntry": True, "cwd": ".", "args": []},
        "setBreakpoints": {
            "source": source.choice([{"path": "P.BAS"}, {"sourceReference": small}]),
            "breakpoints": [mark, {"line": small, "condition": text}],
        },
        "dataBreakpointInfo": {"name": text},
        "setDataBreakpoints": {"breakpoints": [{"dataId": text}]},
        "stackTrace": {"startFrame": 0, "levels": small},
        "source": {"sourceReference": small},
        "variables": {"variablesReference": small, "start": 0, "count": small},
        "evaluate": {"expression": text, "context": source.choice(["repl", "hover", "watch"])},
    }
    return arguments.get(command, {})


def _spoilt(source: Random, value: object) -> object:
    if source.random() < 0.02:
        return source.choice(_MISFITS)
    if isinstance(value, dict):
        return {key: _spoilt(source, it) for key, it in value.items() if source.random() > 0.01}
    return [_spoilt(source, it) for it in value] if isinstance(value, list) else value


def _converse(server: str, source: Random, folder: Path, messages: Iterable[Json]) -> None:
    """Waits for the answer to each request."""
    command, env = [sys.executable, "-m", "basic", server], os.environ | {"PYBASIC_DEBUG": "1"}
    with (
        (folder / "sent").open("wb") as sent,
        (folder / "stderr").open("wb") as stderr,
        Popen(command, stdin=PIPE, stdout=PIPE, stderr=stderr, cwd=folder, env=env) as process,
    ):
        (watchdog := Timer(_PATIENCE, process.kill)).start()
        assert process.stdin
        try:
            for message in messages:
                bodies = [source.choice(_NO_MESSAGES)] * (source.random() < 0.03)
                for body in [*bodies, json.dumps(message).encode()]:
                    for stream in sent, process.stdin:
                        stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
                        stream.flush()
                if (number := message.get("id", message.get("seq"))) is not None:
                    _await_answer(process, number, folder)
        finally:
            with suppress(OSError):
                process.communicate()
            watchdog.cancel()
    if process.returncode:
        raise ServerFault(f"status {process.returncode}: {(folder / 'stderr').read_text()}")


def _await_answer(process: "Popen[bytes]", number: int, folder: Path) -> None:
    assert process.stdout
    while header := process.stdout.readline():
        while process.stdout.readline().strip():
            pass
        message = json.loads(process.stdout.read(int(header.split()[1])))
        if message.get("error", {}).get("code") == -32603:  # an internal error
            raise ServerFault(f"request {number}: {message['error']}")
        if re.search(r"Error in server: (\w+Error|.* has no attribute)", str(message)):
            raise ServerFault(f"before request {number}: {message}")
        if message.get("id", message.get("request_seq")) == number:
            return
    raise ServerFault(f"no answer to request {number}: {(folder / 'stderr').read_text()}")


EDITOR_TARGETS: list[Callable[[Random, Path], None]] = [language_server, debug_adapter]
