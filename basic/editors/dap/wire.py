"""The Debug Adapter Protocol's messages, each a header and some JSON."""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from io import TextIOBase
from itertools import count, groupby
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from basic.base.errors import UsageError

Json = dict[str, Any]
T = TypeVar("T")
_LONGEST_MESSAGE, _LONGEST_HEADER = 1 << 24, 1024
_LENGTH = re.compile(rb"(?i)content-length:\s*(\d{1,20})\s*$")
_KINDS = {str: "a string", int: "an integer", bool: "true or false", list: "a list"}


class Request(NamedTuple):
    seq: int
    command: str
    arguments: Json


HUNG_UP = Request(0, "disconnect", {})


def field(parent: object, name: str, kind: type[T], default: T | None = None) -> T:
    """Without a `default` it is required. Raises UsageError."""
    value = parent.get(name) if isinstance(parent, dict) else None
    value = default if value is None else value
    if type(value) is not kind:
        raise UsageError(f'"{name}" must be {_KINDS.get(kind, "an object")}')
    return value


class Wire:
    """Takes stdin and stdout for itself, so that nothing else in the process can touch them.

    `overhear` is called on the reading thread, for a request that cannot wait its turn.
    """

    def __init__(self) -> None:
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.dup(1)
        with open(os.devnull, "r+b") as nowhere:
            os.dup2(nowhere.fileno(), 0)
            os.dup2(nowhere.fileno(), 1)
        self.overhear: Callable[[Request], None] = lambda request: None
        self._inbox, self._numbers = SimpleQueue[Request | str](), count(1)
        self._printed: list[tuple[str, str]] = []
        Thread(target=self._listen, daemon=True).start()

    @property
    def has_mail(self) -> bool:
        return not self._inbox.empty()

    def receive(self, patience: float | None) -> Request | None:
        self.flush()
        with suppress(Empty):
            if isinstance(mail := self._inbox.get(timeout=patience), Request):
                return mail
            self.print(f"pybasic: {mail}\n", "stderr")
        return None

    def answer(self, request: Request, body: Json | None = None, refusal: str = "") -> None:
        if request is not HUNG_UP:
            self.flush()
            head = {"request_seq": request.seq, "command": request.command, "success": not refusal}
            self._send("response", head | ({"message": refusal} if refusal else {}), body or {})

    def event(self, name: str, **body: object) -> None:
        self.flush()
        self._send("event", {"event": name}, body)

    def print(self, text: str, category: str) -> None:
        """It is held until the next message, or `flush`."""
        self._printed.append((category, text))

    def flush(self) -> None:
        printed, self._printed = self._printed, []
        for category, pieces in groupby(printed, key=lambda piece: piece[0]):
            body = {"category": category, "output": "".join(text for _, text in pieces)}
            self._send("event", {"event": "output"}, body)

    def _send(self, kind: str, head: Json, body: Json) -> None:
        data = json.dumps({"seq": next(self._numbers), "type": kind, **head, "body": body}).encode()
        data = b"Content-Length: %d\r\n\r\n%s" % (len(data), data)
        try:
            while data:
                data = data[os.write(self._output, data) :]
        except OSError:
            self._deliver(HUNG_UP)

    def _listen(self) -> None:
        length = None
        with suppress(OSError):
            while header := self._input.readline(_LONGEST_HEADER):
                if match := _LENGTH.search(header):
                    length = int(match[1])
                elif header.strip():
                    continue
                elif length is None:
                    self._deliver("ignored a message with no Content-Length")
                elif length > _LONGEST_MESSAGE:
                    self._deliver("a message must be under 16 MiB")
                    break
                else:
                    self._deliver(_parsed(self._input.read(length)))
                    length = None
        self._deliver(HUNG_UP)

    def _deliver(self, mail: Request | str) -> None:
        if isinstance(mail, Request):
            self.overhear(mail)
        self._inbox.put(mail)


def _parsed(data: bytes) -> Request | str:
    try:
        message = json.loads(data)
        seq, command = field(message, "seq", int), field(message, "command", str)
    except (ValueError, RecursionError, UsageError):
        return "ignored a message that is not a request in JSON"
    arguments = message.get("arguments")
    return Request(seq, command, arguments if isinstance(arguments, dict) else {})


class EditorStderr(TextIOBase):
    """Stands in for stderr, so that pybasic's own messages show in the editor."""

    def __init__(self, wire: Wire) -> None:
        self._wire = wire

    def write(self, text: str) -> int:
        self._wire.print(text, "stderr")
        return len(text)
