"""Timings and failures, on their way to Locust."""

import json
import os
import sys
from collections import defaultdict
from contextlib import suppress
from time import perf_counter


class Results:
    def __init__(self) -> None:
        self._timings: defaultdict[tuple[str, str], list[float | None]] = defaultdict(list)
        self._failures: list[tuple[str, str]] = []
        self._warnings: list[str] = []

    def time(self, kind: str, name: str, since: float) -> None:
        self._timings[kind, name].append(round((perf_counter() - since) * 1000, 2))

    def count(self, name: str) -> None:
        self._timings["count", name].append(None)

    def fail(self, name: str, message: str) -> None:
        """Locust groups failures by their message, so it must not name a table or a player."""
        self._failures.append((name, message))

    def warn(self, message: str) -> None:
        self._warnings.append(message)

    def send(self) -> None:
        timings = [(*row, values) for row, values in self._timings.items()]
        batch = {"timings": timings, "failures": self._failures, "warnings": self._warnings}
        data = f"{json.dumps(batch)}\n".encode()
        with suppress(BrokenPipeError):  # Locust has died, and our input is about to end too
            while data:
                data = data[os.write(sys.stdout.fileno(), data) :]
        for sent in (self._timings, self._failures, self._warnings):
            sent.clear()
