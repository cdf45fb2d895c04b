"""Checking the JWTs with which a studio signs its own users in."""

from typing import Any

import jwt

from gostop_service.clock import Clock
from gostop_service.errors import RefusedError, StartupError
from gostop_service.players.studio_keys import PublicKey, StudioKeys
from gostop_service.settings import Settings
from gostop_service.store.credentials import StudioAccount
from gostop_service.v1 import errors_pb2 as reasons

_LEEWAY_SECONDS = 30
_MAX_SUBJECT_LENGTH = 255


class Studio:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings = settings
        # Only public-key algorithms: with a shared secret, this server could mint sign-ins too.
        known = {name.lower(): name for name in jwt.algorithms.requires_cryptography}
        for name in settings.jwt_algorithms:
            if name.lower() not in known:
                choices = ", ".join(sorted(known.values()))
                raise StartupError(f"--jwt-algorithms: {name} is not one of {choices}")
        self._algorithms = [known[name.lower()] for name in settings.jwt_algorithms]
        self._keys = StudioKeys(settings.jwt_key, settings.jwt_jwks_url, clock)

    async def verify(self, token: str) -> StudioAccount:
        issuer = self._settings.jwt_issuer
        if not issuer:
            raise RefusedError(
                reasons.ERROR_REASON_FEATURE_DISABLED, "this server takes no studio sign-ins"
            )
        token = token.strip()
        try:
            keys = await self._keys.matching(jwt.get_unverified_header(token).get("kid"))
            subject = self._decode(token, keys)["sub"]
        except (jwt.PyJWTError, RecursionError) as error:
            raise _invalid(str(error)) from error
        if not (0 < len(subject) <= _MAX_SUBJECT_LENGTH and subject.isprintable()):
            raise _invalid(f"sub must be 1 to {_MAX_SUBJECT_LENGTH} printable characters")
        return StudioAccount(issuer, subject)

    def _decode(self, token: str, keys: list[PublicKey]) -> dict[str, Any]:
        for key in keys:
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


def _invalid(problem: str) -> RefusedError:
    return RefusedError(reasons.ERROR_REASON_JWT_INVALID, f"the JWT is refused: {problem[:200]}")
