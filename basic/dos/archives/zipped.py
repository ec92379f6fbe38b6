"""Unpacks a zip file."""

import io
import re
import struct
import zlib
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from basic.base.codepages import Codepage
from basic.dos.archives import pkzip1
from basic.dos.archives.contents import ArchiveEntry, Naming, Refusal, Unreadable, check_limits

_ENCRYPTED, _UTF8_NAME = 0x001, 0x800
_UNICODE_PATH = 0x7075  # an extra field
_OLD_METHODS = dict.fromkeys(range(2, 6), "Reduce")
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


def unpack(
    data: bytes, codepage: Codepage, earlier: Naming | None = None
) -> tuple[str, list[ArchiveEntry]]:
    """The name of the single top folder that was skipped, if any, and the entries."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            check_limits(len(members), sum(member.file_size for member in members))
            entries = [_entry(archive, member, codepage) for member in members]
    except _DAMAGE as error:
        raise Refusal(f"this zip is damaged ({error or 'it is cut short'})") from None
    entries = [entry for entry in entries if entry.names and not entry.is_hidden]
    tops = {it.long_names[0] if it.names[1:] or it.data is None else "" for it in entries}
    if earlier and earlier.top and earlier.top in tops:  # though a README may now lie beside it
        top = earlier.top
    elif len(tops) == 1 and not (earlier and tops <= earlier.aliases.keys()):
        top = tops.pop()
    else:
        top = ""
    entries.sort(key=lambda entry: entry.long_names[0] != top)  # of two with one name, its wins
    return top, [_without(top, entry) for entry in entries]


def _without(top: str, entry: ArchiveEntry) -> ArchiveEntry:
    if entry.long_names[0] != top or not (entry.names[1:] or entry.data is None):
        return entry
    return entry._replace(names=entry.names[1:], long_names=entry.long_names[1:])


def _entry(archive: ZipFile, member: ZipInfo, codepage: Codepage) -> ArchiveEntry:
    name = _name(member, codepage)
    steps, long_steps = _steps(name), _steps(_unicode_path(member) or name)
    if len(steps) != len(long_steps):  # a byte of a double-byte character looked like a slash
        steps = long_steps
    entry = ArchiveEntry(steps, None, _modified(member), long_steps)
    if name.endswith(("/", "\\")):
        return entry
    try:
        return entry._replace(data=_read(archive, member, name))
    except Refusal as refusal:
        reason = str(refusal)
    except _DAMAGE as error:
        reason = f"this zip is damaged ({str(error) or f'{name} is cut short'})"
    return entry._replace(data=b"", fault=Unreadable(reason, member.file_size))


def _read(archive: ZipFile, member: ZipInfo, name: str) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise Refusal(f"{name} is encrypted; unpack the zip with its password, and open the folder")
    if member.compress_type in (pkzip1.SHRINK, pkzip1.IMPLODE):
        return pkzip1.read(archive, member)
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others' size has no bound
        method = _OLD_METHODS.get(member.compress_type, f"method {member.compress_type}")
        raise Refusal(f"{name} is packed by {method}; unpack the zip, and open the folder")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _steps(name: str) -> tuple[str, ...]:
    path = name.replace("\\", "/")
    steps = tuple(step for step in path.split("/") if step not in ("", "."))
    if ".." in steps or re.match(r"/.|[A-Za-z]:", path):
        raise Refusal(f"the entry {name} leads outside the archive")
    return steps


def _name(member: ZipInfo, codepage: Codepage) -> str:
    """DOS wrote names in its code page. Later systems write UTF-8, and may not say so."""
    name = member.orig_filename.partition("\0")[0]  # `filename` depends on Python's version
    if member.flag_bits & _UTF8_NAME:
        return name
    raw = name.encode("cp437")
    try:
        return raw.decode() if member.create_system else codepage.decode(raw)
    except UnicodeDecodeError:
        return codepage.decode(raw)


def _unicode_path(member: ZipInfo) -> str:
    """The second name that WinRAR and 7-Zip add. It is void if the first has since changed."""
    first = member.orig_filename.encode("utf-8" if member.flag_bits & _UTF8_NAME else "cp437")
    start, at = struct.pack("<BI", 1, zlib.crc32(first)), 0
    while at + 4 <= len(member.extra):
        kind, size = struct.unpack_from("<HH", member.extra, at)
        field, at = member.extra[at + 4 : at + 4 + size], at + 4 + size
        if kind == _UNICODE_PATH and field.startswith(start):
            return field.removeprefix(start).decode(errors="replace").partition("\0")[0]
    return ""


def _modified(member: ZipInfo) -> float:
    try:
        return datetime(*member.date_time).timestamp()
    except ValueError:
        return 0
