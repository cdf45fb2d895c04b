"""One server process: its parts put together, started and stopped in order."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Any

from prometheus_client import start_http_server

from gostop_service import housekeeping
from gostop_service.address import Address
from gostop_service.api import server
from gostop_service.api.catalog import all_rpcs
from gostop_service.api.parts import Parts
from gostop_service.api.rpc import Rpc
from gostop_service.clock import Clock, SystemClock, sleep
from gostop_service.context import Context
from gostop_service.entropy import Entropy
from gostop_service.errors import RefusedError, StartupError
from gostop_service.metrics import Metrics
from gostop_service.settings import Settings
from gostop_service.store.sqlite import SqliteStore
from gostop_service.store.sqlite_file import database_path
from gostop_service.web import gateway

log = logging.getLogger(__name__)

_STOP_GRACE_SECONDS = 2
_LAG_PROBE_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Node:
    address: Address
    metrics_address: Address | None
    web_address: Address | None
    parts: Parts
    rpcs: list[Rpc]


@asynccontextmanager
async def running(
    settings: Settings,
    *,
    drain_requested: asyncio.Event,
    clock: Clock | None = None,
    entropy: Entropy = secrets.token_bytes,
) -> AsyncIterator[Node]:
    """Serve for as long as the block lasts, then drain. The admin API sets `drain_requested`."""
    clock, metrics = clock or SystemClock(), Metrics()
    async with AsyncExitStack() as stack:
        path = database_path(settings.database)
        store = SqliteStore(
            path,
            clock=clock,
            metrics=metrics,
            commit_interval_seconds=settings.commit_interval_seconds,
        )
        stack.push_async_callback(store.close)
        metrics.watch_file(path)
        parts = Parts(Context(settings, store, clock, entropy, metrics))
        metrics_address = _serve_metrics(settings.metrics_listen, metrics, stack)
        rpcs = all_rpcs(parts, drain_requested.set)
        grpc_server = server.GrpcServer(settings, rpcs)
        try:
            await parts.hall.recover()
        except RefusedError as error:
            raise StartupError(
                f"{path} can't be written; is it corrupt, or the disk full?"
            ) from error

        tasks: set[asyncio.Task[None]] = set()

        def spawn(work: Coroutine[Any, Any, None]) -> None:
            tasks.add(task := asyncio.create_task(work))
            task.add_done_callback(tasks.discard)

        store.on_health_change(lambda healthy: spawn(grpc_server.set_serving(healthy)))
        web_address = None
        if settings.web_listen:
            web_address = await stack.enter_async_context(gateway.serving(settings, rpcs))
        spawn(_watch_loop_lag(metrics))
        spawn(housekeeping.run(parts.context))
        await grpc_server.start()
        try:
            yield Node(grpc_server.address, metrics_address, web_address, parts, rpcs)
        finally:
            await _drain(parts, grpc_server)
            for task in tasks:
                task.cancel()


async def _drain(parts: Parts, grpc_server: server.GrpcServer) -> None:
    """Stop without ending any round: tables stay in the store, and go on after the next start."""
    context = parts.context
    log.info("draining", extra={"tables": len(parts.hall.directory.tables)})
    context.metrics.draining.set(1)
    await grpc_server.stop_serving_for_good()
    parts.hall.admitting = False
    await parts.matchmaker.stop()
    if context.settings.drain_delay_seconds:
        await sleep(context.clock, context.settings.drain_delay_seconds)
    parts.gate.closed = True
    await parts.hall.stop()
    await grpc_server.stop(_STOP_GRACE_SECONDS)


def _serve_metrics(
    address: Address | None, metrics: Metrics, stack: AsyncExitStack
) -> Address | None:
    if address is None:
        return None
    try:
        http, _ = start_http_server(address.port, address.host, metrics.registry)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", "unknown host")
        raise StartupError(f"--metrics-listen: can't listen on {address}: {cause}") from error
    stack.callback(http.server_close)
    stack.push_async_callback(asyncio.to_thread, http.shutdown)
    return Address(address.host, http.server_port)


async def _watch_loop_lag(metrics: Metrics) -> None:
    while True:
        due = time.monotonic() + _LAG_PROBE_SECONDS
        await asyncio.sleep(_LAG_PROBE_SECONDS)
        metrics.loop_lag_seconds.observe(max(time.monotonic() - due, 0))
