"""The floor: a grpc.aio server that passes each move to both players, and does nothing else.

It prints its address, and runs until its standard input closes.
"""

import asyncio
import os
import struct
import sys

import grpc

from loadtest import runtime

METHOD = "/Relay/Play"
MOVE = struct.Struct("<IQ")  # the sender, whose opponent is `sender ^ 1`, and the move's number
UPDATE_BYTES = 120

_outboxes: dict[int, asyncio.Queue[bytes]] = {}


async def _play(_: object, context: "grpc.aio.ServicerContext[bytes, bytes]") -> None:
    hello = await context.read()
    player = MOVE.unpack(hello)[0]
    outbox = _outboxes[player] = asyncio.Queue()
    outbox.put_nowait(hello)
    writer = asyncio.create_task(_write(outbox, context))
    try:
        while isinstance(move := await context.read(), bytes):
            update = move.ljust(UPDATE_BYTES, b"\0")
            outbox.put_nowait(update)
            _outboxes[player ^ 1].put_nowait(update)
    finally:
        writer.cancel()


async def _write(
    outbox: asyncio.Queue[bytes], context: "grpc.aio.ServicerContext[bytes, bytes]"
) -> None:
    while True:
        await context.write(await outbox.get())


async def _serve() -> None:
    _, service, method = METHOD.split("/")
    handler = grpc.method_handlers_generic_handler(
        service, {method: grpc.stream_stream_rpc_method_handler(_play)}
    )
    server = grpc.aio.server(handlers=[handler])
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    print(f"127.0.0.1:{port}", flush=True)
    await asyncio.to_thread(sys.stdin.read)
    os._exit(0)  # there is nothing to save, and ending 10,000 streams politely takes a while


if __name__ == "__main__":
    runtime.run(_serve())
