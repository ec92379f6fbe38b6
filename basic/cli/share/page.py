"""Puts a payload and the runtime together as one HTML file."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from html import escape
from typing import Literal, NamedTuple

from basic.base.errors import UsageError
from basic.cli.share.parts import bundle, part
from basic.cli.share.runtime import Runtime

PAGE_LIMIT = 10_000_000  # bytes
# No source here is on a network. Pyodide's loader is unpacked into a blob.
_POLICY = (
    "default-src 'none'; script-src 'sha256-{}' 'wasm-unsafe-eval' blob:;"
    " style-src 'unsafe-inline'; img-src data: blob:; base-uri 'none'; form-action 'none'"
)
_PAGE = """\
<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="generator" content="pybasic share">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head><body>
{body}
<template id="part-licences">{licences}</template>
{payload}{parts}<script type="module">{script}</script>
</body></html>
"""


class Payload(NamedTuple):
    """As in the script's payload.ts."""

    title: str
    kind: Literal["game", "playground", "gallery"]
    start: str | None
    files: Mapping[str, bytes]
    programs: Sequence[Mapping[str, str]]
    options: Mapping[str, object] = {}


def page(payload: Payload, runtime: Runtime) -> bytes:
    """Raises UsageError if it is too large."""
    script_hash = base64.b64encode(hashlib.sha256(runtime.script.encode()).digest()).decode()
    html = _PAGE.format(
        **runtime._replace(licences=escape(runtime.licences, quote=False))._asdict(),
        policy=_POLICY.format(script_hash),
        title=escape(payload.title),
        payload=part("payload", bundle(payload._asdict(), payload.files)),
    ).encode()
    if len(html) > PAGE_LIMIT:
        raise UsageError(
            f"the page would be {len(html) / 1e6:.2f} MB, and the limit is"
            f" {PAGE_LIMIT / 1e6:g} MB; share fewer or smaller files"
        )
    return html
