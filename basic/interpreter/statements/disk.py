"""Files and folders by name."""

from basic.base.errors import BasicError, Error
from basic.dos.directory import Directory, listing, named
from basic.interpreter.runtime.binding.registry import Judged, command
from basic.interpreter.runtime.files.devices import is_own_device, on_disk, refuse_unknown
from basic.interpreter.runtime.machine import Machine
from basic.language.values.types import STRING

_ENTRY_WIDTH = 18


@command("files", STRING, files=(0,))
def list_files(machine: Machine, mask: bytes | None) -> None:
    """Lists the files that fit a mask, and the room left on their drive."""
    console, drives, directory = machine.console, machine.files.drives, _directory(machine)
    mask = b"*.*" if mask is None else named(mask)
    if is_own_device(mask):
        raise BasicError(Error.DEVICE_UNAVAILABLE)
    try:
        refuse_unknown(mask)
        drive = drives.drive_of(mask)
    except BasicError as error:
        raise BasicError(Error.FILE_NOT_FOUND, hint=error.hint) from None
    console.write(drives.current_folder(drive) + b"\r")
    for entry in listing(directory, mask):
        machine.glance()
        if console.column > 1:
            console.write(b"\r" if console.column + _ENTRY_WIDTH > console.width else b" ")
        console.write(entry)
    console.write(b"\r %d Bytes free\r" % directory.free_bytes(drive))
    if machine.settings.profile.spaces_listings:
        console.end_line()


@command("kill", STRING, files=(0,))
def kill(machine: Machine, mask: bytes) -> None:
    """Deletes the files that fit a mask."""
    _directory(machine).delete(on_disk(mask))


def _source(machine: Machine, path: bytes) -> bytes:
    _directory(machine).find_source(on_disk(path))
    return path


@command("name", Judged(STRING, _source), STRING, files=(0, 1))
def rename(machine: Machine, old: bytes, new: bytes) -> None:
    """Renames a file or folder, or moves it within its drive."""
    _directory(machine).rename(old, on_disk(new))


@command("chdir", STRING, files=(0,))
def change_folder(machine: Machine, path: bytes) -> None:
    """Changes a drive's current folder."""
    machine.files.drives.change_folder(named(path))


@command("mkdir", STRING, files=(0,))
def make_folder(machine: Machine, path: bytes) -> None:
    """Makes a folder."""
    _directory(machine).make_folder(path)


@command("rmdir", STRING, files=(0,))
def remove_folder(machine: Machine, path: bytes) -> None:
    """Removes an empty folder."""
    _directory(machine).remove_folder(path)


def _directory(machine: Machine) -> Directory:
    return Directory(machine.files.drives, machine.files.refuse_open, machine.glance)
