"""How bytes are kept in a page. The script's parts.ts reads them."""

import base64
import gzip
import json
from collections.abc import Mapping

_B85 = bytes(base64.b85encode(bytes([0, 0, 0, digit]))[-1] for digit in range(85))
_DIGITS = bytes(range(ord("("), ord("~"))).replace(b"<", b"")  # none means anything in a <script>


def bundle(facts: Mapping[str, object], files: Mapping[str, bytes]) -> bytes:
    """A line of JSON, with the files' names and sizes among its facts, and then the files."""
    sizes = [(path, len(data)) for path, data in files.items()]
    return b"".join([json.dumps({**facts, "files": sizes}).encode(), b"\n", *files.values()])


def part(name: str, data: bytes) -> str:
    """Gzip in base 85, which leaves a page half a megabyte more room than base 64 would.

    The first character says how many bytes of padding are at the end.
    """
    zipped = gzip.compress(data, mtime=0)
    text = base64.b85encode(zipped, pad=True).translate(bytes.maketrans(_B85, _DIGITS)).decode()
    return f'<script type="application/gzip" id="part-{name}">{-len(zipped) % 4}{text}</script>\n'
