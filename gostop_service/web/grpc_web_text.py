"""gRPC-Web's base64 form, the only one in which the `grpc-web` npm package can stream."""

import base64
import binascii

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

CONTENT_TYPE = "application/grpc-web-text"
_BINARY_TYPE = "application/grpc-web"


class GrpcWebText:
    """Translates to and from the binary form, which is the one that connectrpc knows."""

    def __init__(self, app: ASGIApp, max_message_bytes: int) -> None:
        self._app = app
        self._max_text_bytes = max_message_bytes * 2

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            body = await self._read(Request(scope, receive))
        except ClientDisconnect:
            return
        except binascii.Error:
            await PlainTextResponse("The request is not valid base64.\n", 400)(scope, receive, send)
            return
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def decoded() -> Message:
            return unread.pop() if unread else await receive()

        async def encoded(message: Message) -> None:
            if message["type"] == "http.response.start":
                _retype(message, _BINARY_TYPE, CONTENT_TYPE)
            else:
                message["body"] = base64.b64encode(message.get("body", b""))
            await send(message)

        _retype(scope, CONTENT_TYPE, _BINARY_TYPE)
        await self._app(scope, decoded, encoded)

    async def _read(self, request: Request) -> bytes:
        """Stop early in an oversized request: its start is enough for it to be refused."""
        text = b""
        async for chunk in request.stream():
            text += chunk
            if len(text) > self._max_text_bytes:
                text = text[: self._max_text_bytes // 4 * 4]
                break
        # Each piece that the client flushed has its own padding.
        pieces = text.strip().split(b"=")
        return b"".join(base64.b64decode(p + b"=" * (-len(p) % 4), validate=True) for p in pieces)


def _retype(holder: Scope | Message, old: str, new: str) -> None:
    headers = MutableHeaders(scope=holder)
    if "content-type" in headers:
        headers["content-type"] = headers["content-type"].replace(old, new)
