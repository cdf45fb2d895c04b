"""The port that ops watch: /metrics, and /healthz for load balancers that can't ask by gRPC."""

import asyncio
import socket
import threading
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from socketserver import TCPServer
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, make_server

from prometheus_client import make_wsgi_app
from prometheus_client.exposition import ThreadingWSGIServer

from gostop_service.address import Address
from gostop_service.errors import StartupError
from gostop_service.metrics import Metrics

_LAG_PROBE_SECONDS = 0.1
_STALLED_SECONDS = 5


class Monitor:
    """It answers from threads, so that it can still tell of an event loop that is stuck."""

    def __init__(self, metrics: Metrics) -> None:
        self.serving = False
        self._metrics = metrics
        self._scrape = make_wsgi_app(metrics.registry)
        self._probed_at = time.monotonic()

    async def watch_loop(self) -> None:
        while True:
            self._probed_at = time.monotonic()
            await asyncio.sleep(_LAG_PROBE_SECONDS)
            lag = time.monotonic() - self._probed_at - _LAG_PROBE_SECONDS
            self._metrics.loop_lag_seconds.observe(max(lag, 0))

    @asynccontextmanager
    async def listening(self, address: Address) -> AsyncIterator[Address]:
        kind = _Server6 if ":" in address.host else _Server
        try:
            server = make_server(*address, self._answer, kind, _QuietHandler)
        except (OSError, UnicodeError, TypeError) as error:
            cause = getattr(error, "strerror", "unknown host")
            raise StartupError(f"--metrics-listen: can't listen on {address}: {cause}") from error
        with server:
            threading.Thread(target=server.serve_forever, args=(0.2,), daemon=True).start()
            try:
                yield Address(address.host, server.server_port)
            finally:
                await asyncio.to_thread(server.shutdown)

    def _answer(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if environ["PATH_INFO"] != "/healthz":
            return self._scrape(environ, start_response)  # type: ignore[no-any-return]
        well = self.serving and time.monotonic() - self._probed_at < _STALLED_SECONDS
        start_response(
            "200 OK" if well else "503 Service Unavailable", [("Content-Type", "text/plain")]
        )
        return [b"SERVING\n" if well else b"NOT_SERVING\n"]


class _Server(ThreadingWSGIServer):
    request_queue_size = 128  # past the default of 5, a health check would wait for a second

    def server_bind(self) -> None:
        """Leave out the standard look-up of the host's name, which stalls if DNS does."""
        TCPServer.server_bind(self)
        self.server_name, self.server_port = self.socket.getsockname()[:2]
        self.setup_environ()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A health checker that resets its connection is no news, and the log must stay JSON."""


class _Server6(_Server):
    address_family = socket.AF_INET6


class _QuietHandler(WSGIRequestHandler):
    timeout = 30

    def log_message(self, format: str, *args: Any) -> None:
        pass
