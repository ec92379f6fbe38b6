"""A snapshot of a machine that runs on a LiveHost. The host and its device are no part of it."""

from collections.abc import Mapping
from typing import Any

from basic.hosts.live.host import LiveHost
from basic.instruments.snapshots.copying import Root, Snapshot


class LiveSnapshot(Snapshot[Root]):
    def __init__(self, host: LiveHost, root: Root, outside: Mapping[str, object]) -> None:
        self._host, self._seconds = host, host.clock.moment()
        with host.typist.record_set_aside() as self._record:
            whole: Any = root, host.attached()
            super().__init__(whole, {**outside, "host": host})

    def restore(self, outside: Mapping[str, object]) -> Root:
        """Attaches the copy to the host. Its clock and its recording go on from where they were."""
        host = self._host
        whole: Any = super().restore({**outside, "host": host})
        root: Root = whole[0]
        host.take_up(whole[1], self._seconds)
        host.typist.take_up_record(self._record)
        return root
