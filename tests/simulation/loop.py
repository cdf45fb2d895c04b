"""An event loop that never waits: with nothing to do, it jumps to its next timer."""

import asyncio
import selectors


class _Jumper(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "everything is waiting, and no timer is set"
        self.now += timeout
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    """It is also the server's `Clock`."""

    def __init__(self, start_ms):
        self._jumper = _Jumper()
        self._start_ms = start_ms
        super().__init__(self._jumper)

    def time(self):
        return self._jumper.now

    now = time

    def wall_ms(self):
        return self._start_ms + int(self._jumper.now * 1000)

    # There is only one thread, so there is nothing to wake.
    call_soon_threadsafe = asyncio.SelectorEventLoop.call_soon
