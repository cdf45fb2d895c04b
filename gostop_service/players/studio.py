"""Checking the JWTs with which a studio signs its own users in."""

import asyncio
import json
import logging
import urllib.request
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import jwt
from cryptography.hazmat.primitives.serialization import load_pem_public_key
from cryptography.x509 import load_pem_x509_certificate

from gostop_service.address import Address
from gostop_service.clock import Clock
from gostop_service.errors import RefusedError, StartupError
from gostop_service.settings import Settings
from gostop_service.store.credentials import StudioAccount
from gostop_service.text_files import read_text
from gostop_service.v1 import errors_pb2 as reasons

log = logging.getLogger(__name__)

_LEEWAY_SECONDS = 30
_MAX_SUBJECT_LENGTH = 255
_MAX_JWKS_BYTES = 1 << 20
_FETCH_TIMEOUT_SECONDS = 5
_KEYS_LIFETIME_SECONDS = 300
# PyJWKClient isn't used because it fetches again for every unknown `kid`, which anyone can send.
_MIN_SECONDS_BETWEEN_FETCHES = 10

_Keys = list[tuple[str | None, Any]]  # each key after its id


class Studio:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        # Only public-key algorithms: with a shared secret, this server could mint sign-ins too.
        known = {name.lower(): name for name in jwt.algorithms.requires_cryptography}
        for name in settings.jwt_algorithms:
            if name.lower() not in known:
                choices = ", ".join(sorted(known.values()))
                raise StartupError(f"--jwt-algorithms: {name} is not one of {choices}")
        self._algorithms = [known[name.lower()] for name in settings.jwt_algorithms]
        self._keys = _read_key_file(settings.jwt_key) if settings.jwt_key else []
        self._fetched_at = self._tried_at = -float("inf")
        self._fetching = asyncio.Lock()
        if settings.jwt_jwks_url:
            _check_url(settings.jwt_jwks_url)

    async def verify(self, token: str) -> StudioAccount:
        issuer = self._settings.jwt_issuer
        if not issuer:
            raise RefusedError(
                reasons.ERROR_REASON_FEATURE_DISABLED, "this server takes no studio sign-ins"
            )
        token = token.strip()
        try:
            key_id = jwt.get_unverified_header(token).get("kid")
            await self._refresh_keys(key_id)
            subject = self._decode(token, key_id)["sub"]
        except (jwt.PyJWTError, RecursionError) as error:
            raise _invalid(str(error)) from error
        if not (0 < len(subject) <= _MAX_SUBJECT_LENGTH and subject.isprintable()):
            raise _invalid(f"sub must be 1 to {_MAX_SUBJECT_LENGTH} printable characters")
        return StudioAccount(issuer, subject)

    def _decode(self, token: str, key_id: str | None) -> dict[str, Any]:
        for own_id, key in self._keys:
            if own_id is None or key_id is None or own_id == key_id:
                try:
                    return jwt.decode(
                        token,
                        key,
                        algorithms=self._algorithms,
                        issuer=self._settings.jwt_issuer,
                        audience=self._settings.jwt_audience,
                        leeway=_LEEWAY_SECONDS,
                        options={"require": ["iss", "aud", "sub", "exp"]},
                    )
                except (jwt.InvalidSignatureError, jwt.InvalidKeyError, TypeError):
                    continue  # TypeError: the key is of another kind than the token's algorithm
        raise _invalid("no known key made its signature")

    async def _refresh_keys(self, key_id: str | None) -> None:
        """Fetch keys that are old or lack `key_id`. If the studio is down, old ones still serve."""
        url = self._settings.jwt_jwks_url
        known = key_id is None or any(own_id == key_id for own_id, _ in self._keys)
        if not url or (known and self._clock.now() < self._fetched_at + _KEYS_LIFETIME_SECONDS):
            return
        async with self._fetching:
            if self._clock.now() >= self._tried_at + _MIN_SECONDS_BETWEEN_FETCHES:
                self._tried_at = self._clock.now()
                try:
                    self._keys = await asyncio.to_thread(_fetch, url)
                    self._fetched_at = self._tried_at
                except (OSError, HTTPException, ValueError, jwt.PyJWTError) as error:
                    log.warning("can't fetch the studio's keys", extra={"cause": str(error)})
        if not self._keys:
            raise RefusedError(
                reasons.ERROR_REASON_KEYS_UNAVAILABLE,
                "the studio's keys can't be fetched just now",
                retry_seconds=_MIN_SECONDS_BETWEEN_FETCHES,
            )


def _invalid(problem: str) -> RefusedError:
    return RefusedError(reasons.ERROR_REASON_JWT_INVALID, f"the JWT is refused: {problem[:200]}")


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        local = parts.scheme == "http" and Address(parts.hostname or "", 0).is_loopback
        sound = bool(parts.hostname) and (parts.scheme == "https" or local)
    except ValueError:
        sound = False
    if not sound:
        raise StartupError("--jwt-jwks-url must be an https URL, or an http one on loopback")


def _fetch(url: str) -> _Keys:
    request = urllib.request.Request(url, headers={"User-Agent": "gostop-service"})
    with urllib.request.urlopen(request, timeout=_FETCH_TIMEOUT_SECONDS) as response:
        return _parse_jwks(response.read(_MAX_JWKS_BYTES))


def _parse_jwks(text: str | bytes) -> _Keys:
    document = json.loads(text)
    if not isinstance(document, dict):
        raise ValueError("a JWKS is a JSON object")
    keys = jwt.PyJWKSet.from_dict(document if "keys" in document else {"keys": [document]}).keys
    return [(key.key_id, key.key) for key in keys if key.public_key_use in (None, "sig")]


def _read_key_file(path: Path) -> _Keys:
    text = read_text(path, "--jwt-key")
    try:
        if text.startswith("{"):
            return _parse_jwks(text)
        if "BEGIN CERTIFICATE" in text:
            return [(None, load_pem_x509_certificate(text.encode()).public_key())]
        return [(None, load_pem_public_key(text.encode()))]
    except (ValueError, jwt.PyJWTError) as error:
        raise StartupError(
            f"--jwt-key: {path} is not a PEM public key, a certificate or a JWKS"
        ) from error
