"""Puts RPCs on grpc.aio."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

import grpc

from gostop_service.api import status
from gostop_service.api.rpc import Rpc
from gostop_service.api.service import Call
from gostop_service.errors import RefusedError

_Context = grpc.aio.ServicerContext[bytes, bytes]


def handlers(rpcs: Iterable[Rpc]) -> list[grpc.GenericRpcHandler]:
    services: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for rpc in rpcs:
        services[rpc.method.containing_service.full_name][rpc.method.name] = _handler(rpc)
    return [grpc.method_handlers_generic_handler(*service) for service in services.items()]


def _handler(rpc: Rpc) -> "grpc.RpcMethodHandler[Any, Any]":
    async def serve(request: Any, context: _Context) -> bytes:
        stream = None if rpc.kind == "unary" else _Stream(context)
        try:
            call = Call.of(context.invocation_metadata() or (), lambda: _peer(context))
            return await rpc.serve(call, request, stream)
        except RefusedError as refusal:
            code, details = status.CODES[refusal.reason_name], status.status_of(refusal)
        trailers = (("grpc-status-details-bin", details.SerializeToString()),)
        return await context.abort(code, details.message, trailers)

    # With no serializers, handlers deal in bytes: we name a bad request, not gRPC.
    if rpc.kind == "unary":
        return grpc.unary_unary_rpc_method_handler(serve)
    if rpc.kind == "server_stream":
        return grpc.unary_stream_rpc_method_handler(serve)
    return grpc.stream_stream_rpc_method_handler(serve)


def _peer(context: _Context) -> str:
    return unquote(context.peer()).partition(":")[2]


class _Stream:
    """An operation on a dead call can fail before gRPC gets round to cancelling its handler."""

    __slots__ = ("_context",)

    def __init__(self, context: _Context) -> None:
        self._context = context

    async def accept(self) -> None:
        try:
            await self._context.send_initial_metadata(())
        except grpc.aio.BaseError:
            raise asyncio.CancelledError from None

    async def read(self) -> bytes | None:
        try:
            data = await self._context.read()
        except grpc.aio.BaseError:
            raise asyncio.CancelledError from None
        return data if isinstance(data, bytes) else None

    async def write(self, response: bytes) -> None:
        try:
            await self._context.write(response)
        except grpc.aio.BaseError:
            raise asyncio.CancelledError from None
