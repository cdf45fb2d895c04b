"""Where other nodes call this one. It has a port of its own, which players need never reach."""

import hmac
import logging
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

import grpc

from gostop_service.address import Address
from gostop_service.api import grpc_binding, listening, tls
from gostop_service.api.grpc_binding import Endpoint, Headers
from gostop_service.api.rpc import Rpc
from gostop_service.api.service import Stream
from gostop_service.cluster import wire
from gostop_service.cluster.router import Router
from gostop_service.errors import FAULTS, RefusedError, server_error
from gostop_service.settings import Settings
from gostop_service.tables.venue import Venue
from gostop_service.v1.errors_pb2 import ERROR_REASON_TOKEN_INVALID
from gostop_service.v1.lobby_service_pb2 import ListTablesResponse

log = logging.getLogger(__name__)

_Work = Callable[[dict[str, str | bytes], bytes, Stream | None], Awaitable[bytes]]


class PeerServer:
    def __init__(
        self, settings: Settings, secret: str, rpcs: Iterable[Rpc], router: Router, own: Venue
    ) -> None:
        """Take the port. `own` has only this node's tables."""
        self._secret = secret.encode()
        self._router = router
        self._own = own
        endpoints = [
            Endpoint(rpc.path, rpc.kind, self._guarded(partial(self._passed_on, rpc)))
            for rpc in rpcs
        ]
        endpoints += [
            Endpoint(f"/{wire.SERVICE}/{name}", "unary", self._guarded(work))
            for name, work in (("Seat", self._seat), ("Unseat", self._unseat), ("List", self._list))
        ]
        self._server = grpc.aio.server(
            handlers=grpc_binding.handlers(endpoints), options=listening.options(settings)
        )
        secure = settings.cluster_tls_ca and settings.tls_cert and settings.tls_key
        if not secure and not settings.cluster_listen.is_loopback:
            log.warning("nodes talk beyond loopback without TLS; set --cluster-tls-ca")
        credentials = tls.credentials_of(settings) if secure else None
        bound = listening.bind(
            self._server, "--cluster-listen", settings.cluster_listen, credentials
        )
        self.address = Address(settings.cluster_advertise or bound.host, bound.port)

    async def start(self) -> None:
        await self._server.start()

    async def stop(self, grace_seconds: float) -> None:
        await self._server.stop(grace_seconds)

    def _guarded(self, work: _Work) -> grpc_binding.Serve:
        async def serve(
            headers: Headers, peer: Callable[[], str], request: bytes, stream: Stream | None
        ) -> bytes:
            metadata = dict(headers)
            given = str(metadata.get(wire.SECRET_KEY)).encode()  # as text it would have to be ASCII
            if not hmac.compare_digest(given, self._secret):
                raise RefusedError(ERROR_REASON_TOKEN_INVALID, "this port is only for other nodes")
            try:
                return await work(metadata, request, stream)
            except RefusedError:
                raise
            except FAULTS:
                log.exception("a call from another node failed")
                raise server_error() from None

        return serve

    async def _passed_on(
        self, rpc: Rpc, metadata: dict[str, str | bytes], request: bytes, stream: Stream | None
    ) -> bytes:
        return await self._router.serve_passed_on(rpc, wire.call_of(metadata), request, stream)

    async def _seat(self, _: object, request: bytes, stream: Stream | None) -> bytes:
        asked = wire.SEAT.validate_json(request)
        table = await self._own.seat(asked.game, asked.seekers, asked.table_id)
        return table.SerializeToString()

    async def _unseat(self, _: object, request: bytes, stream: Stream | None) -> bytes:
        asked = wire.UNSEAT.validate_json(request)
        self._own.unseat(asked.table_id, asked.player_id)
        return b""

    async def _list(self, _: object, request: bytes, stream: Stream | None) -> bytes:
        tables = await self._own.list_tables(wire.LIST_TABLES.validate_json(request))
        return ListTablesResponse(tables=tables).SerializeToString()
