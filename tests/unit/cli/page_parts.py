"""Reads back the parts of a page, as its script does."""

import base64
import gzip
import re

from basic.cli.share.parts import _B85, _DIGITS


def parts_in(html):
    table = bytes.maketrans(_DIGITS, _B85)
    found = re.findall(r'type="application/gzip" id="part-(\w+)">\d([^<]*)', html)
    return {
        name: gzip.decompress(base64.b85decode(it.encode().translate(table))) for name, it in found
    }
