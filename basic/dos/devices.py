"""Where output goes that is sent to one of DOS's devices."""

from collections.abc import Callable

from basic.base.errors import BasicError, Error
from basic.dos.con_device import Con
from basic.dos.printer import Spool


def writer(device: str, con: Con, spool: Spool) -> Callable[[bytes], None]:
    if device == "CON":
        return con.write
    if device in ("PRN", "LPT1"):
        return spool.write
    if device == "NUL":
        return lambda data: None
    raise BasicError(Error.DEVICE_UNAVAILABLE, hint=f"nothing is connected to {device}")
