from contextlib import AsyncExitStack

import pytest

from gostop_service.settings import Settings
from gostop_service.web import gateway
from tests.web.http_client import http_client


@pytest.fixture
async def serve_web(serve):
    """Starts a server and its gateway. The server gains `web_address`, and `http`, a client."""
    async with AsyncExitStack() as stack:

        async def start(**settings):
            server = await serve(**settings)
            with_web = Settings(**{**server.settings, "web_listen": "127.0.0.1:0"})
            serving = gateway.serving(with_web, server.node.rpcs)
            server.web_address = await stack.enter_async_context(serving)
            client = http_client(f"http://{server.web_address}")
            server.http = await stack.enter_async_context(client)
            return server

        yield start


@pytest.fixture
async def web(serve_web):
    return await serve_web()
