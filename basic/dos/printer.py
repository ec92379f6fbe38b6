"""The printer, as DOS and BASIC see it."""


class Spool:
    """Something to write to. This one loses it all; hosts/paper/ has one that does not."""

    def write(self, data: bytes) -> None:
        """Raises BasicError."""

    def close(self) -> None:
        """Put everything on the paper. Printing can go on afterwards."""
