"""Calling other nodes."""

import asyncio
from collections.abc import Awaitable, Collection
from contextlib import suppress
from typing import Any, TypeVar

import grpc

from gostop_service.api import status, tls
from gostop_service.api.service import Stream
from gostop_service.cluster import wire
from gostop_service.cluster.roster import Peer
from gostop_service.errors import RefusedError, draining, table_moving
from gostop_service.metrics import ClusterMetrics
from gostop_service.settings import Settings

T = TypeVar("T")

_OPTIONS = [
    ("grpc.enable_http_proxy", 0),
    ("grpc.enable_retries", 0),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.http2.bdp_probe", 0),  # keeps windows small, so that a slow reader is felt by its table
]


class Peers:
    def __init__(self, settings: Settings, metrics: ClusterMetrics, secret: str) -> None:
        self._metrics = metrics
        self._proof = ((wire.SECRET_KEY, secret),)
        self._options: list[tuple[str, Any]] = list(_OPTIONS)
        self._tls = settings.cluster_tls_ca and tls.trusting(settings.cluster_tls_ca)
        if settings.cluster_tls_name:
            self._options.append(("grpc.ssl_target_name_override", settings.cluster_tls_name))
        self._channels: dict[int, grpc.aio.Channel] = {}
        self._calls: dict[Any, int] = {}  # those in progress, with their nodes
        self._closed = False
        metrics.forwarding.set_function(lambda: len(self._calls))

    async def call(
        self,
        peer: Peer,
        path: str,
        request: bytes | None,
        metadata: wire.Metadata = (),
        stream: Stream | None = None,
    ) -> bytes:
        """Make a call, relaying `stream` if there is one; both ways if there is no `request`."""
        channel: Any = self._channel(peer)
        metadata = (*self._proof, *metadata)
        if stream is None:
            call = channel.unary_unary(path)(request, metadata=metadata)
        elif request is None:
            call = channel.stream_stream(path)(metadata=metadata)
        else:
            call = channel.unary_stream(path)(request, metadata=metadata)
        self._calls[call] = peer.epoch
        self._metrics.forwarded.inc()
        upward = (
            asyncio.create_task(_relay_up(stream, call)) if stream and request is None else None
        )
        try:
            if stream is None:
                return bytes(await self._answer(call))
            await self._answer(call.initial_metadata())
            await stream.accept()
            while (response := await self._answer(call.read())) is not grpc.aio.EOF:
                await stream.write(response)
            return b""
        finally:
            del self._calls[call]
            call.cancel()
            if upward:
                upward.cancel()

    async def keep_only(self, epochs: Collection[int]) -> None:
        """Hang up on nodes that are gone. A frozen one would never end its calls."""
        if not self._channels.keys() - epochs:
            return  # as on nearly every tick, with no walk through thousands of calls
        for call, epoch in list(self._calls.items()):
            if epoch not in epochs:
                call.cancel()
        for epoch in self._channels.keys() - epochs:
            await self._channels.pop(epoch).close()

    async def close(self) -> None:
        self._closed = True
        await self.keep_only(())

    def _channel(self, peer: Peer) -> grpc.aio.Channel:
        if self._closed:
            raise draining()
        if peer.epoch not in self._channels:
            self._channels[peer.epoch] = (
                grpc.aio.secure_channel(peer.address, self._tls, self._options)
                if self._tls
                else grpc.aio.insecure_channel(peer.address, self._options)
            )
        return self._channels[peer.epoch]

    async def _answer(self, waiting: Awaitable[T]) -> T:
        """Wait on the other node, and turn its refusal or its silence into a refusal of ours."""
        try:
            return await waiting
        except grpc.aio.AioRpcError as error:
            if refusal := status.refusal_of(error):
                raise refusal from None
            raise self._unreachable() from error
        except asyncio.CancelledError:
            task = asyncio.current_task()
            if task is None or task.cancelling():
                raise
            raise self._unreachable() from None  # gRPC's way to say that `keep_only` hung up

    def _unreachable(self) -> RefusedError:
        if self._closed:
            return draining()
        self._metrics.forward_failures.inc()
        return table_moving()


async def _relay_up(stream: Stream, call: Any) -> None:
    with suppress(grpc.aio.BaseError, grpc.RpcError, asyncio.InvalidStateError):  # read will say
        while (request := await stream.read()) is not None:
            await call.write(request)
        await call.done_writing()
