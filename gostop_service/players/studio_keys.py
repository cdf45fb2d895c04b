"""A studio's public keys, from a file or a URL.

PyJWKClient isn't used: while the studio is down it forgets its keys, and fetches for every call.
"""

import asyncio
import json
import logging
import urllib.request
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import jwt
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, rsa
from cryptography.hazmat.primitives.serialization import load_pem_public_key
from cryptography.x509 import load_pem_x509_certificate

from gostop_service.address import Address
from gostop_service.clock import Clock
from gostop_service.errors import RefusedError, StartupError
from gostop_service.text_files import read_text
from gostop_service.v1.errors_pb2 import ERROR_REASON_KEYS_UNAVAILABLE

log = logging.getLogger(__name__)

_MAX_JWKS_BYTES = 1 << 20
_FETCH_TIMEOUT_SECONDS = 5.0
_LIFETIME_SECONDS = 300
_MIN_SECONDS_BETWEEN_FETCHES = 10  # since anyone can send an unknown `kid`

PublicKey = (
    rsa.RSAPublicKey | ec.EllipticCurvePublicKey | ed25519.Ed25519PublicKey | ed448.Ed448PublicKey
)


class _Key(NamedTuple):
    id: str | None
    key: PublicKey


class StudioKeys:
    def __init__(self, path: Path | None, url: str | None, clock: Clock) -> None:
        if url:
            _check_url(url)
        self._url = url
        self._clock = clock
        self._keys = _read_file(path) if path else []
        self._fetched_at = self._tried_at = -float("inf")
        self._fetching: asyncio.Task[None] | None = None

    async def matching(self, key_id: str | None) -> list[PublicKey]:
        """Return the keys that may have signed a JWT with this `kid`."""
        known = key_id is None or any(own.id == key_id for own in self._keys)
        fresh = self._clock.now() < self._fetched_at + _LIFETIME_SECONDS
        if self._url and not (self._keys and known and fresh):
            await self._refresh(self._url)
        return [own.key for own in self._keys if key_id is None or own.id in (None, key_id)]

    async def _refresh(self, url: str) -> None:
        if self._clock.now() >= self._tried_at + _MIN_SECONDS_BETWEEN_FETCHES:
            self._tried_at = self._clock.now()
            self._fetching = asyncio.create_task(self._fetch(url))
        if self._fetching:
            await asyncio.shield(self._fetching)  # a caller who hangs up must not waste the turn
        if not self._keys:
            raise RefusedError(
                ERROR_REASON_KEYS_UNAVAILABLE,
                "the studio's keys can't be fetched just now",
                retry_seconds=_MIN_SECONDS_BETWEEN_FETCHES,
            )

    async def _fetch(self, url: str) -> None:
        """If the studio is down, the old keys still serve."""
        try:
            async with asyncio.timeout(_FETCH_TIMEOUT_SECONDS):  # urllib's is for each read
                self._keys = await asyncio.to_thread(_download, url)
            self._fetched_at = self._tried_at
        except (OSError, HTTPException, ValueError, RecursionError) as error:
            log.warning("can't fetch the studio's keys", extra={"cause": str(error) or "too slow"})


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        local = parts.scheme == "http" and Address(parts.hostname or "", 0).is_loopback
        sound = bool(parts.hostname) and (parts.scheme == "https" or local)
    except ValueError:
        sound = False
    if not sound:
        raise StartupError("--jwt-jwks-url must be an https URL, or an http one on loopback")


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any, **__: Any) -> None:
        """urllib would follow one from https to plain http."""


def _download(url: str) -> list[_Key]:
    request = urllib.request.Request(url, headers={"User-Agent": "gostop-service"})
    opener = urllib.request.build_opener(_NoRedirects)
    with opener.open(request, timeout=_FETCH_TIMEOUT_SECONDS) as response:
        return _parse_jwks(response.read(_MAX_JWKS_BYTES))


def _parse_jwks(text: str | bytes) -> list[_Key]:
    """Return the public signing keys. There may be none: a studio can withdraw its last."""
    match json.loads(text):
        case {"keys": [*entries]}:
            pass
        case {"kty": _} as single:
            entries = [single]
        case _:
            raise ValueError("it is neither a JWKS nor a JWK")
    keys = []
    for entry in entries:
        with suppress(Exception):  # PyJWT lets several built-in kinds through
            jwk = jwt.PyJWK(entry)
            if isinstance(jwk.key, PublicKey) and jwk.public_key_use in (None, "sig"):
                keys.append(_Key(jwk.key_id, jwk.key))
    return keys


def _parse_pem(text: str) -> list[_Key]:
    if "BEGIN CERTIFICATE" in text:
        key: object = load_pem_x509_certificate(text.encode()).public_key()
    else:
        key = load_pem_public_key(text.encode())
    return [_Key(None, key)] if isinstance(key, PublicKey) else []


def _read_file(path: Path) -> list[_Key]:
    text = read_text(path, "--jwt-key")
    with suppress(ValueError, UnsupportedAlgorithm):
        if keys := _parse_jwks(text) if text.startswith("{") else _parse_pem(text):
            return keys
    raise StartupError(f"--jwt-key: {path} is not a PEM public key, a certificate or a public JWKS")
