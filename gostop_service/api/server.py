"""The gRPC server: its options, its port, health and reflection."""

import errno
import logging
import socket

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from gostop_service.address import Address
from gostop_service.api import grpc_binding, tls
from gostop_service.api.rpc import Rpc
from gostop_service.errors import StartupError
from gostop_service.settings import Settings

log = logging.getLogger(__name__)


class GrpcServer:
    def __init__(self, settings: Settings, rpcs: list[Rpc]) -> None:
        """Take the port. Nothing is answered until `start`."""
        handlers = grpc_binding.handlers(rpcs)
        self._server = grpc.aio.server(handlers=handlers, options=_options(settings))
        self._names = sorted({rpc.method.containing_service.full_name for rpc in rpcs})
        self._health = health.aio.HealthServicer()
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        reflection.enable_server_reflection(
            [*self._names, health.SERVICE_NAME, reflection.SERVICE_NAME], self._server
        )
        self.address = self._bind(settings)

    async def start(self) -> None:
        await self.set_serving(True)
        await self._server.start()

    async def set_serving(self, serving: bool) -> None:
        statuses = health_pb2.HealthCheckResponse
        for name in ("", *self._names):
            await self._health.set(name, statuses.SERVING if serving else statuses.NOT_SERVING)

    async def stop_serving_for_good(self) -> None:
        await self._health.enter_graceful_shutdown()

    async def stop(self, grace_seconds: float) -> None:
        await self._server.stop(grace_seconds)

    def _bind(self, settings: Settings) -> Address:
        address = settings.listen
        _check_free(address)
        if not settings.tls_cert and not address.is_loopback:
            log.warning(
                "listening beyond loopback without TLS: tokens can be read on the way;"
                " set --tls-cert and --tls-key, or put a TLS proxy in front"
            )
        try:
            if settings.tls_cert and settings.tls_key:
                credentials = tls.credentials(settings.tls_cert, settings.tls_key)
                port = self._server.add_secure_port(str(address), credentials)
            else:
                port = self._server.add_insecure_port(str(address))
        except RuntimeError as error:
            raise StartupError(f"--listen: can't listen on {address}") from error
        return Address(address.host, port)


def _options(settings: Settings) -> list[tuple[str, int]]:
    keepalive_ms = int(settings.keepalive_seconds * 1000)
    return [
        # On by default, and would let a second server take half of this one's connections.
        ("grpc.so_reuseport", 0),
        ("grpc.max_receive_message_length", settings.max_message_bytes),
        # Pings find a phone that has lost its signal. A stream may be quiet for minutes.
        ("grpc.keepalive_time_ms", keepalive_ms),
        ("grpc.keepalive_timeout_ms", keepalive_ms),
        ("grpc.http2.ping_timeout_ms", keepalive_ms),
        ("grpc.keepalive_permit_without_calls", 1),
        ("grpc.http2.max_pings_without_data", 0),
        ("grpc.http2.min_ping_interval_without_data_ms", 5_000),  # clients may ping too
        # Requests are tiny, so measuring bandwidth would only add a ping to each move.
        ("grpc.http2.bdp_probe", 0),
        # After a restart everyone comes back at once; the default drops a backlog over 1,000.
        ("grpc.server.max_pending_requests", 30_000),
        ("grpc.server.max_pending_requests_hard_limit", 60_000),
    ]


def _check_free(address: Address) -> None:
    """Try the port first: gRPC hides the cause, and is content with one of a name's addresses."""
    try:
        found = socket.getaddrinfo(*address, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    except (OSError, UnicodeError) as error:
        raise StartupError(f"--listen: unknown host {address.host!r}") from error
    for family, _, _, _, target in found:
        try:
            with socket.socket(family) as probe:
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind(target)
        except OSError as error:
            if len(found) == 1 or error.errno == errno.EADDRINUSE:
                raise StartupError(
                    f"--listen: can't listen on {address}: {error.strerror}"
                ) from error
