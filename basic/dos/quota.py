"""A limit on what a run may write, so that a runaway program cannot fill the host's disk."""

from basic.base.errors import BasicError, Error

NEW_ENTRY = 4096  # what a new file or folder counts as, even an empty one


class Quota:
    def __init__(self, limit: int) -> None:
        self._limit = self._left = limit
        self.writes = 0  # changes to files and paper, which going back in time cannot undo

    @property
    def is_untouched(self) -> bool:
        return self._left == self._limit

    def spend(self, size: int) -> None:
        """Call it before any change, even one of no size. A write that is refused costs nothing."""
        if size > self._left:
            megabytes = f"{self._limit / 1_000_000:g}"
            hint = f"a run may write {megabytes} MB in all; --quota MB allows more"
            raise BasicError(Error.DISK_FULL, hint=hint)
        self._left -= size
        self.writes += 1
