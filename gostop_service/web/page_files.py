"""Serves the page: its files, how long they may be kept, and what they are allowed to do."""

import mimetypes
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import PlainTextResponse
from starlette.staticfiles import StaticFiles
from starlette.types import Message, Receive, Scope, Send

FOLDER = Path(__file__).parent / "page"

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",  # no string can be turned into markup
    "trusted-types 'none'",
)
_HEADERS = {
    "content-security-policy": "; ".join(_POLICY),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
}


class PageFiles:
    def __init__(self) -> None:
        # The system's own table may be wrong, and a browser won't run a mistyped module.
        mimetypes.add_type("text/javascript", ".js")
        mimetypes.add_type("image/svg+xml", ".svg")
        self._files = GZipMiddleware(StaticFiles(directory=FOLDER, html=True), compresslevel=4)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Code is checked by ETag on every load, so that two versions are never mixed.
                picture = scope["path"].endswith(".svg") and message["status"] < 400
                caching = "max-age=86400" if picture else "no-cache"
                MutableHeaders(scope=message).update({**_HEADERS, "cache-control": caching})
            await send(message)

        try:
            await self._files(scope, receive, with_headers)
        except HTTPException as error:
            refusal = PlainTextResponse(f"{error.detail}\n", error.status_code, error.headers)
            await refusal(scope, receive, with_headers)
