"""The files that a machine has open. No snapshot can hold them, so their places are noted."""

from contextlib import suppress
from itertools import count
from typing import IO, Any, NamedTuple

from basic.base.errors import BasicError
from basic.dos.volume import DosPath, OpenMode, Volume


class Opening(NamedTuple):
    name: str  # by which a snapshot knows it
    volume: Volume
    path: DosPath
    mode: OpenMode  # in which it can be opened again, with no harm
    buffered: bool


Places = dict[Opening, int]


class OpenFiles:
    def __init__(self) -> None:
        self._streams: dict[Opening, IO[bytes]] = {}
        self._numbers = count()

    def watching(self, volumes: dict[str, Volume]) -> dict[str, Any]:
        """Two letters may have one volume."""
        watched = {volume: _WatchedVolume(volume, self) for volume in volumes.values()}
        return {letter: watched[volume] for letter, volume in volumes.items()}

    def open(self, volume: Volume, path: DosPath, mode: OpenMode, buffered: bool) -> IO[bytes]:
        self._forget_closed()
        name = f"file {next(self._numbers)}"
        opening = Opening(name, volume, path, "rb" if mode == "rb" else "r+b", buffered)
        self._streams[opening] = stream = volume.open(path, mode, buffered)
        return stream

    def by_name(self) -> dict[str, object]:
        return {opening.name: stream for opening, stream in self._streams.items()}

    def places(self) -> Places:
        self._forget_closed()
        return {opening: stream.tell() for opening, stream in self._streams.items()}

    def reopen(self, places: Places) -> bool:
        """Those that have been closed since. False if one has gone."""
        self._forget_closed()
        try:
            for it in places.keys() - self._streams.keys():
                self._streams[it] = it.volume.open(it.path, it.mode, it.buffered)
        except BasicError:
            return False
        return True

    def return_to(self, places: Places) -> None:
        for opening, stream in self._streams.items():
            with suppress(OSError):  # a full disk shows when the program next writes
                stream.seek(places[opening]) if opening in places else stream.close()

    def _forget_closed(self) -> None:
        self._streams = {it: stream for it, stream in self._streams.items() if not stream.closed}


class _WatchedVolume:
    def __init__(self, volume: Volume, files: OpenFiles) -> None:
        self._volume, self._files = volume, files

    def __getattr__(self, name: str) -> Any:
        return getattr(self._volume, name)

    def open(self, path: DosPath, mode: OpenMode, buffered: bool = True) -> IO[bytes]:
        return self._files.open(self._volume, path, mode, buffered)
