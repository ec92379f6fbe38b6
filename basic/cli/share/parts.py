"""How bytes are kept in a page. The script's parts.ts reads them."""

import base64
import gzip
import json
from collections.abc import Mapping


def bundle(facts: Mapping[str, object], files: Mapping[str, bytes]) -> bytes:
    """A line of JSON, with the files' names and sizes among its facts, and then the files."""
    sizes = [(path, len(data)) for path, data in files.items()]
    return b"".join([json.dumps({**facts, "files": sizes}).encode(), b"\n", *files.values()])


def part(name: str, data: bytes) -> str:
    text = base64.b64encode(gzip.compress(data, mtime=0)).decode()
    return f'<script type="application/gzip" id="part-{name}">{text}</script>\n'
