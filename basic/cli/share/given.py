"""What both the page's player and its editor go by."""

import json

from basic.base.codepages import Codepage
from basic.language.listings.reading import AUTO, Reading


def reading_from(options: str) -> Reading:
    """`options` is the payload's, as JSON."""
    given = json.loads(options)
    return Reading(
        Codepage(int(given["codepage"]) if given.get("codepage") else None),
        given.get("machine", AUTO),
        given.get("looseKeywords", False),
        given.get("asOriginal", False),
    )
