# mypy: allow-untyped-calls
"""The process that runs a worker's players.

gRPC streams stall under gevent, so the players get an asyncio process of their own. It reads
lines: the address, the options, and then `+ID` to start a player and `-ID` to stop one. It writes
batches of results as lines of JSON. When its input ends, its players leave and it exits.
"""

import json
import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
from gevent import subprocess
from gevent.queue import Queue
from locust.env import Environment

from loadtest import ROOT
from loadtest.options import Options

log = logging.getLogger(__name__)

EXIT_SECONDS = 20


class Child:
    def __init__(
        self,
        environment: Environment,
        address: str,
        options: Options,
        on_death: Callable[[str], None],
    ) -> None:
        self._environment = environment
        self._on_death = on_death
        self._finishing = False
        self._process = subprocess.Popen(
            [sys.executable, "-m", "loadtest.players"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=ROOT,
            start_new_session=True,  # Ctrl-C is for Locust, which then ends this in good order
        )
        self._lines: Queue[str | None] = Queue()
        self.send(address)
        self.send(options.model_dump_json())
        gevent.spawn(self._write)
        self._reader = gevent.spawn(self._read)

    def send(self, line: str) -> None:
        self._lines.put(line)

    def finish(self) -> None:
        """Return once the last results are counted and the process is gone."""
        self._finishing = True
        self._lines.put(None)
        self._reader.join(EXIT_SECONDS)
        if not self._reader.dead:
            self._process.kill()
            self._reader.join()

    def _write(self) -> None:
        assert self._process.stdin is not None
        with suppress(OSError), self._process.stdin as pipe:  # the reader reports a death
            while (line := self._lines.get()) is not None:
                pipe.write(f"{line}\n".encode())
                pipe.flush()

    def _read(self) -> None:
        try:
            for line in self._process.stdout or ():
                if line.endswith(b"\n"):
                    self._count(**json.loads(line))
        except Exception:
            log.exception("The players' results can't be read")
            self._process.kill()
        status = self._process.wait()
        if status or not self._finishing:
            self._on_death(f"the players' process died, with status {status}")

    def _count(
        self,
        timings: list[tuple[str, str, list[Any]]],
        failures: list[tuple[str, str]],
        warnings: list[str],
    ) -> None:
        request, stats = self._environment.events.request, self._environment.stats
        for kind, name, values in timings:
            for ms in values:
                if kind == "action":
                    request.fire(request_type=kind, name=name, response_time=ms, response_length=0)
                else:  # kept out of the total, so that the charts and thresholds are of actions
                    stats.entries[name, kind].log(ms, 0)
        for name, message in failures:
            request.fire(
                request_type="failure",
                name=name,
                response_time=None,
                response_length=0,
                exception=message,
            )
        for warning in warnings:
            log.warning(warning)
