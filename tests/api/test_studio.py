"""A studio signing its own users in."""

import base64
import hmac
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import jwt
import pytest

from tests.support.keys import new_key, public_pem
from tests.support.players import play_round, refused

KEY = new_key()
STUDIO = {"jwt_issuer": "https://studio.example", "jwt_audience": "gostop"}


def signed(key=KEY, *, kid=None, algorithm="ES256", **changes):
    claims = {"iss": STUDIO["jwt_issuer"], "aud": "gostop", "sub": "u1", "exp": time.time() + 600}
    claims = {name: value for name, value in (claims | changes).items() if value is not None}
    return jwt.encode(claims, key, algorithm, headers={"kid": kid} if kid else None)


def signed_with_the_public_key_as_a_secret():
    def encode(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=").decode()

    body = encode(b'{"alg":"HS256","typ":"JWT"}') + "." + signed().split(".")[1]
    return f"{body}.{encode(hmac.digest(public_pem(KEY), body.encode(), 'sha256'))}"


def jwks(**keys):
    to_jwk = jwt.algorithms.ECAlgorithm.to_jwk
    return {"keys": [to_jwk(k.public_key(), as_dict=True) | {"kid": i} for i, k in keys.items()]}


@pytest.fixture
async def studio(serve, tmp_path):
    (tmp_path / "studio.pem").write_bytes(public_pem(KEY))
    return await serve(jwt_key=tmp_path / "studio.pem", **STUDIO)


@pytest.fixture
def key_server():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.fetches += 1
            self.send_response(200 if self.server.document else 503)
            self.end_headers()
            self.wfile.write(json.dumps(self.server.document).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.fetches, server.document = 0, None
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


async def test_a_studio_user_is_one_player_on_every_device(studio):
    first = await studio.anyone.SignInWithJwt(jwt=signed(), display_name="Min")
    again = await studio.anyone.SignInWithJwt(jwt=signed() + "\n", display_name="Other")
    someone = await studio.anyone.SignInWithJwt(jwt=signed(sub="u2"))
    assert first.profile == again.profile
    assert (first.profile.guest, first.profile.wallet_chips) == (False, 100_000)
    assert someone.profile.player.id != first.profile.player.id


@pytest.mark.parametrize(
    "token",
    [
        lambda: signed(iss="https://other.example"),
        lambda: signed(aud="other"),
        lambda: signed(exp=time.time() - 60),
        lambda: signed(nbf=time.time() + 600),
        *(lambda claim=claim: signed(**{claim: None}) for claim in ("iss", "aud", "sub", "exp")),
        lambda: signed(sub=""),
        lambda: signed(sub="a\0"),
        lambda: signed(new_key()),
        lambda: signed(None, algorithm="none"),
        signed_with_the_public_key_as_a_secret,
        lambda: "eyJhbGciOiJSUzI1NiJ9." + signed().partition(".")[2],  # RS256, for an EC key
        lambda: "a.b.c",
        lambda: "",
    ],
)
async def test_a_bad_jwt_is_refused(studio, token):
    with refused("JWT_INVALID"):
        await studio.anyone.SignInWithJwt(jwt=token())
    assert studio.query("SELECT * FROM players") == []


async def test_a_guest_is_linked_with_their_chips_and_xp(studio):
    guest, other = players = await studio.game()
    await play_round(players)
    before = await guest.profile()
    for _ in range(2):
        await guest.LinkAccount(jwt=signed())
    before.guest = False
    assert (await studio.anyone.SignInWithJwt(jwt=signed())).profile == before
    with refused("ALREADY_LINKED", "has a player"):
        await other.LinkAccount(jwt=signed())
    with refused("ALREADY_LINKED", "you have"):
        await guest.LinkAccount(jwt=signed(sub="u2"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [public_pem(KEY).decode(), json.dumps(jwks(a=KEY), indent=2)])
async def test_guests_can_be_turned_off_and_a_key_file_saved_any_way(
    serve, tmp_path, text, encoding
):
    (tmp_path / "key").write_text(f"\n  {text}\n\n", encoding, newline="\r\n")
    server = await serve(jwt_key=tmp_path / "key", guests=False, **STUDIO)
    await server.anyone.SignInWithJwt(jwt=signed(kid="a"))
    with refused("FEATURE_DISABLED"):
        await server.guest()


async def test_without_a_key_there_is_no_studio_sign_in(server):
    with refused("FEATURE_DISABLED"):
        await server.anyone.SignInWithJwt(jwt=signed())


async def test_keys_from_a_url_rotate_and_outlast_an_outage(serve, key_server):
    server = await serve(jwt_jwks_url=f"http://127.0.0.1:{key_server.server_port}/", **STUDIO)
    sign_in, newer = server.anyone.SignInWithJwt, new_key()
    with refused("KEYS_UNAVAILABLE"):
        await sign_in(jwt=signed(kid="a"))
    key_server.document = jwks(a=KEY)
    await server.advance(10)
    await sign_in(jwt=signed(kid="a"))
    for made_up in range(20):
        with refused("JWT_INVALID"):
            await sign_in(jwt=signed(kid=str(made_up)))
    assert key_server.fetches == 2
    key_server.document = jwks(b=newer)
    await server.advance(10)
    await sign_in(jwt=signed(newer, kid="b"))
    with refused("JWT_INVALID"):
        await sign_in(jwt=signed(kid="a"))
    key_server.document = None
    await server.advance(3600)
    await sign_in(jwt=signed(newer, kid="b"))
