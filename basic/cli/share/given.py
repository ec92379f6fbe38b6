"""What both the page's player and its editor go by."""

import json
from pathlib import Path

from basic.base.codepages import Codepage
from basic.dos.mounting import IMAGES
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


def names_archive(name: str) -> bool:
    """One that is opened in the page becomes a folder of the same name."""
    return Path(name).suffix.lower() in (".zip", *IMAGES)
