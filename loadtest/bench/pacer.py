"""Open-loop load: moves fall due at a fixed rate, whether or not the server keeps up."""

import asyncio
import random
from collections import deque
from time import perf_counter
from typing import Protocol

_RUSH_MOVES_IN_FLIGHT = 200  # enough to keep a server busy, too few to show in its memory
_STRAGGLER_SECONDS = 5


class Mover(Protocol):
    @property
    def is_warm(self) -> bool: ...

    def move(self, due: float) -> bool:
        """Send the move that was offered, or return False if it is no longer open."""


class Pacer:
    """Gives each move that falls due to the seat that has waited longest for its turn.

    If no seat has a turn, the move waits for one, and the wait counts in its latency.
    """

    def __init__(self) -> None:
        self._ready: deque[Mover] = deque()
        self._overdue: deque[float] = deque()
        self._started = 0.0
        self._delays: list[float] = []

    def offer(self, seat: Mover) -> None:
        self._ready.append(seat)
        if self._overdue:
            self._send_overdue()

    def delivered(self, due: float) -> None:
        if due >= self._started:  # else it is a straggler from the run before
            self._delays.append(perf_counter() - due)

    async def run(self, rate: float, seconds: float) -> tuple[list[float], int]:
        """Return the delay of each move that was delivered, and how many were not."""
        start, total = self._begin(), round(rate * seconds)
        for number in range(total):
            due = start + number / rate
            while (early := due - perf_counter()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(max(early, 0.001))  # uvloop would spin on a shorter one
            self._overdue.append(due)
            self._send_overdue()
        give_up = perf_counter() + _STRAGGLER_SECONDS
        while len(self._delays) < total and perf_counter() < give_up:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        self._overdue.clear()
        return list(self._delays), total - len(self._delays)

    async def rush(self, tables: int, limit_seconds: float) -> None:
        """Play as fast as the server can, until every table is warm or the time is up."""
        start, sent = self._begin(), 0
        warm: list[Mover] = []
        while len(warm) < tables and perf_counter() < start + limit_seconds:
            while self._ready and sent - len(self._delays) < _RUSH_MOVES_IN_FLIGHT:
                seat = self._ready.popleft()
                if seat.is_warm:
                    warm.append(seat)
                else:
                    sent += seat.move(perf_counter())
            await asyncio.sleep(0.002)
        random.shuffle(warm)
        self._ready.extend(warm)

    def _begin(self) -> float:
        self._started, self._delays = perf_counter(), []
        return self._started

    def _send_overdue(self) -> None:
        while self._overdue and self._ready:
            if self._ready.popleft().move(self._overdue[0]):
                self._overdue.popleft()
