"""A typed async client for a Go-Stop server. It retries, reconnects and resumes by itself."""

from gostop_service.client._admin import AdminClient
from gostop_service.client._client import Client
from gostop_service.client._connection import Connection
from gostop_service.client._errors import ClientError, RefusedError, UnreachableError
from gostop_service.client._notices import Notice
from gostop_service.client._sitting import Sitting
from gostop_service.client._updates import Updates

__all__ = [
    "AdminClient",
    "Client",
    "ClientError",
    "Connection",
    "Notice",
    "RefusedError",
    "Sitting",
    "UnreachableError",
    "Updates",
]
