"""Key scripts: the text form of what was typed, and when.

docs/testing.md has the forms that people write. This is a stored format, and --record adds:

    {wait 30}x            INKEY$ is refused the key 30 times
    {after 5}{F1}         the key is pressed after 5 turns, asked for or not
    {after 5 shift 4}x    likewise, with the BIOS's shift bits
    {after 5}{stop}       the run ends there
    {time 4320700 +5*3}   readings that the program is to get: a value or a difference, * a count

A turn is an INKEY$, a look at the mouse, a wait for sound, an empty FOR loop, or a stride of
statements (256 unless recorded). `pc/tape.py` lists the channels that have readings.
"""

import re
from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, repeat
from typing import NamedTuple

from basic.base.codepages import Codepage
from basic.base.patterns import lazy_pattern
from basic.pc.input.keys import ENTER, NAMED, character_key
from basic.pc.tape import CHANNELS, LONG_PAST


class Key(NamedTuple):
    """A key, given to the program when it asks; INKEY$ is first refused it `refusals` times."""

    code: int
    refusals: int = 1


class Press(NamedTuple):
    """A key pressed after `turns` of the run, asked for or not, so that ON KEY can trap it."""

    code: int
    turns: int
    shift: int = 0


class End(NamedTuple):
    """The end of the run, after `turns` more."""

    turns: int


class TapeReading(NamedTuple):
    """A value that the program is to find on one of the tape's channels, `times` in a row."""

    channel: str
    value: int
    times: int


Event = Key | Press | End | TapeReading


class Script(NamedTuple):
    """What a script has in store. It is read as it is wanted, so only its text takes up memory."""

    keys: Iterable[Key | Press | End]
    readings: dict[str, Iterator[tuple[int, int]]]  # by channel: a value, and how many times


_TEXT = r"[^{\r\n]{1,999}\n*|\n+|\r\n?|\{\{?"  # within one line, so that a fault can be placed
_PLAIN_ITEM, _ITEM = lazy_pattern(_TEXT), lazy_pattern(r"(\{[^{}][^}]*\})|" + _TEXT)
_WORD = lazy_pattern(r"\S+")
_TIMING = lazy_pattern(r"|wait (\d{1,12})|after (\d{1,12})(?: shift (\d{1,3}))?")
_LONGEST_STRIDE = 1_000_000  # the run loop makes a list that long
_QUOTED = 40  # characters in a message; no name is as long
_RUN = r"([+-]?)(\d{1,12})(?:\*([1-9]\d{0,11}))?"
_PLACE = r"(\d{1,3}),(\d{1,3})(?:,([0-7]))?(\*.*)?"  # x, y and perhaps the buttons


class ScriptError(ValueError):
    """A key script that cannot be understood."""


def parse(script: str, codepage: Codepage) -> Script:
    """Checks all of it first, so that a fault is found before anything is typed."""
    places: dict[str, array[int]] = defaultdict(partial(array, "Q"))  # where readings begin

    def check_readings(channel: str, start: int) -> None:
        deque(_readings(channel, script, start), maxlen=0)
        places[channel].append(start)

    codepage.admit(script)
    deque(_keys(script, codepage.number, check_readings), maxlen=0)
    readings: dict[str, Iterator[tuple[int, int]]] = {
        channel: chain.from_iterable(map(partial(_readings, channel, script), starts))
        for channel, starts in places.items()
    }
    return Script(_keys(script, codepage.number, lambda channel, start: None), readings)


def typed(text: str, codepage: Codepage) -> list[Key]:
    """The keys that type plain text, in which braces mean nothing special."""
    text = text.replace("\r\n", "\n")
    return [Key(_text_key(character, codepage) or character_key(ord("?"))) for character in text]


def write(events: Iterable[Event], codepage: Codepage) -> str:
    """The script that `parse` turns back into these events."""
    keys: list[str] = []
    readings: dict[str, list[TapeReading]] = {}
    for event in events:
        if isinstance(event, TapeReading):
            readings.setdefault(event.channel, []).append(event)
        else:
            keys.append(_event_text(event, codepage))
    return "".join(keys) + "".join(map(_readings_text, readings.values()))


def _items(script: str) -> Iterator[re.Match[str]]:
    """Past the last closing brace, no opening one need search for its partner."""
    end = script.rfind("}") + 1
    return chain(_ITEM.finditer(script, 0, end), _PLAIN_ITEM.finditer(script, end))


def _keys(
    script: str, page: int, on_readings: Callable[[str, int], None]
) -> Iterator[Key | Press | End]:
    timing = ""
    for item in _items(script):
        text = item[0]
        try:
            if not item.lastindex:
                text = text[0] if text in ("{{", "\r\n") else text
                if timing:
                    yield _timed(_plain_key(text[0], page).code, timing)
                    text, timing = text[1:], ""
                yield from map(_plain_key, text, repeat(page))
                continue
            words = [word[:_QUOTED].lower() for word in text[1:-1].split(maxsplit=4)] or [""]
            if words[0] in ("wait", "after"):
                timing = " ".join(words)
            elif words[0] in CHANNELS:
                on_readings(words[0], item.start())
            else:
                yield _timed(None if words == ["stop"] else _named_key(text), timing)
                timing = ""
        except ScriptError as error:
            line = script.count("\n", 0, item.start()) + 1
            raise ScriptError(f"line {line}: {error}") from None
    if timing:
        raise ScriptError(f"no key follows {{{timing}}}")


def _text_key(character: str, codepage: Codepage) -> int | None:
    if character in "\r\n":
        return ENTER
    if character < " ":
        return ord(character) or None
    try:
        (byte,) = codepage.encode(character)
    except ValueError:
        return None
    return None if byte == ord("?") and character != "?" else character_key(byte)


@lru_cache(maxsize=1024)
def _plain_key(character: str, page: int) -> Key:
    if code := _text_key(character, Codepage(page)):
        return Key(code)
    raise ScriptError(f"code page {page} has no {character!r}")


def _named_key(item: str) -> int:
    name = item[:_QUOTED][1:-1].lower()
    if name in NAMED:
        return NAMED[name]
    if re.fullmatch("key [0-9a-f]{4}", name):
        return int(name[4:], 16)
    raise ScriptError(f"no key is called {item[:_QUOTED]!r} (write {{{{ for a brace)")


@lru_cache(maxsize=1024)
def _timed(code: int | None, timing: str) -> Key | Press | End:
    if not (match := _TIMING.fullmatch(timing)):
        raise ScriptError(f"{{{timing}}} needs one whole number")
    refusals, turns, shift = match.groups()
    if code is None:
        return End(int(turns or refusals or 0))
    if turns:
        return Press(code, int(turns), int(shift or 0) & 0xFF)
    return Key(code, int(refusals or 1))


def _readings(channel: str, script: str, start: int) -> Iterator[tuple[int, int]]:
    """Those in the braces that open at `start`."""
    words = _WORD.finditer(script, start + 1, script.index("}", start))
    next(words)  # the channel's name
    value = 0
    for word in words:
        is_difference, number, times = _run(channel, word[0][:_QUOTED])
        value = value + number if is_difference else number
        if channel == "stride" and value > _LONGEST_STRIDE:
            raise ScriptError(f"a stride is at most {_LONGEST_STRIDE:,} statements")
        is_one_look = channel == "mouse" and value >= 0 and value // 1_000_000 & LONG_PAST
        yield value, 1 if is_one_look else times  # within a look, a repeat changes nothing


@lru_cache(maxsize=1024)
def _run(channel: str, word: str) -> tuple[bool, int, int]:
    if not (match := re.fullmatch(_RUN, _as_digits(word) if channel == "mouse" else word)):
        raise ScriptError(f"{word!r} is not a reading of {channel}")
    sign, digits, times = match.groups()
    return bool(sign), int(sign + digits), int(times or 1)


def _as_digits(run: str) -> str:
    """80,32,1*5 is 1080032*5."""
    if not (place := re.fullmatch(_PLACE, run)):
        return run
    x, y, buttons, times = place.groups("")
    return f"{buttons}{x:0>3}{y:0>3}{times}"


def _event_text(event: Key | Press | End, codepage: Codepage) -> str:
    if isinstance(event, End):
        return f"{{after {event.turns}}}{{stop}}"
    if isinstance(event, Press):
        timing = f"{{after {event.turns}{f' shift {event.shift}' if event.shift else ''}}}"
    else:
        timing = "" if event.refusals == 1 else f"{{wait {event.refusals}}}"
    return timing + _key_text(event.code, codepage)


def _key_text(code: int, codepage: Codepage) -> str:
    if code == ENTER:
        return "\n"
    for name, named in NAMED.items():
        if named == code:
            return f"{{{name}}}"
    character = codepage.decode(bytes([code & 0xFF]))
    if character.isprintable() and _text_key(character, codepage) == code:
        return "{{" if character == "{" else character
    return f"{{key {code:04X}}}"


def _readings_text(readings: list[TapeReading]) -> str:
    runs = []
    for before, reading in zip([None, *readings], readings, strict=False):
        value = f"{reading.value - before.value:+}" if before else str(reading.value)
        runs.append(value if reading.times == 1 else f"{value}*{reading.times}")
    lines = (" ".join(runs[i : i + 12]) for i in range(0, len(runs), 12))
    return "{" + readings[0].channel + " " + "\n".join(lines) + "}"
