"""The ways back to a player: tokens, sign-in requests and studio accounts."""

from typing import NamedTuple

from gostop_service.errors import RefusedError
from gostop_service.store.base import SharedTransaction, Transaction, lock
from gostop_service.v1.errors_pb2 import ERROR_REASON_ALREADY_LINKED

MAX_TOKENS_PER_PLAYER = 20


class TokenRow(NamedTuple):
    hash: bytes
    player_id: str
    expires_at_ms: int


class StudioAccount(NamedTuple):
    issuer: str
    subject: str


def add_token(tx: Transaction, token: TokenRow) -> list[bytes]:
    """Keep a token. If the player has all that they may, drop the stalest and return its hash."""
    dropped = tx.execute(
        """DELETE FROM tokens WHERE player_id = ? AND hash NOT IN (
               SELECT hash FROM tokens WHERE player_id = ? ORDER BY expires_at DESC LIMIT ?)
           RETURNING hash""",
        (token.player_id, token.player_id, MAX_TOKENS_PER_PLAYER - 1),
    ).fetchall()
    tx.execute("INSERT INTO tokens (hash, player_id, expires_at) VALUES (?, ?, ?)", token)
    return tell_other_nodes(tx, token.player_id, [token_hash for (token_hash,) in dropped])


def find_token(tx: Transaction, token_hash: bytes) -> tuple[TokenRow, bool] | None:
    """Return a token's row, and whether its player is banned."""
    row = tx.execute(
        """SELECT hash, player_id, expires_at, status = 'banned'
           FROM tokens JOIN players ON players.id = player_id WHERE hash = ?""",
        (token_hash,),
    ).fetchone()
    return None if row is None else (TokenRow(*row[:3]), bool(row[3]))


def token_hashes(tx: Transaction, player_id: str) -> list[bytes]:
    rows = tx.execute("SELECT hash FROM tokens WHERE player_id = ?", (player_id,))
    return [token_hash for (token_hash,) in rows]


def renew_token(tx: Transaction, token_hash: bytes, expires_at_ms: int) -> None:
    tx.execute("UPDATE tokens SET expires_at = ? WHERE hash = ?", (expires_at_ms, token_hash))


def revoke(tx: Transaction, player_id: str, token_hash: bytes | None) -> list[bytes]:
    """Revoke one of a player's tokens, or all of them, and return their hashes."""
    tx.execute("DELETE FROM guest_requests WHERE player_id = ?", (player_id,))
    rows = tx.execute(
        "DELETE FROM tokens WHERE player_id = ? AND hash = coalesce(?, hash) RETURNING hash",
        (player_id, token_hash),
    )
    return tell_other_nodes(tx, player_id, [revoked for (revoked,) in rows])


def tell_other_nodes(
    tx: Transaction, player_id: str, hashes: list[bytes], *, banned: bool = False
) -> list[bytes]:
    """Have every node stop honouring these tokens, and return them."""
    for token_hash in hashes if isinstance(tx, SharedTransaction) else ():
        tx.execute(
            "INSERT INTO revocations (player_id, token_hash, banned) VALUES (?, ?, ?)",
            (player_id, token_hash, banned),
        )
    return hashes


def player_of_request(tx: Transaction, request_hash: bytes, now_ms: int) -> str | None:
    lock(tx, f"sign-in {request_hash.hex()}")
    row = tx.execute(
        "SELECT player_id FROM guest_requests WHERE hash = ? AND expires_at > ?",
        (request_hash, now_ms),
    ).fetchone()
    return None if row is None else str(row[0])


def remember_request(tx: Transaction, request_hash: bytes, player_id: str, until_ms: int) -> None:
    tx.execute(
        """INSERT INTO guest_requests (hash, player_id, expires_at) VALUES (?, ?, ?)
           ON CONFLICT (hash) DO UPDATE
           SET player_id = excluded.player_id, expires_at = excluded.expires_at""",
        (request_hash, player_id, until_ms),
    )


def lock_account(tx: Transaction, account: StudioAccount) -> None:
    lock(tx, f"studio account {account.issuer} {account.subject}")


def player_of_account(tx: Transaction, account: StudioAccount) -> str | None:
    lock_account(tx, account)
    row = tx.execute(
        "SELECT player_id FROM studio_accounts WHERE issuer = ? AND subject = ?", account
    ).fetchone()
    return None if row is None else str(row[0])


def link(tx: Transaction, account: StudioAccount, player_id: str) -> None:
    tx.execute(
        """INSERT INTO studio_accounts (issuer, subject, player_id) VALUES (?, ?, ?)
           ON CONFLICT DO NOTHING""",
        (*account, player_id),
    )
    owner = player_of_account(tx, account)
    if owner != player_id:
        problem = "that studio account has a player" if owner else "you have a studio account"
        raise RefusedError(ERROR_REASON_ALREADY_LINKED, f"{problem} already")
