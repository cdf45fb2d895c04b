"""A cluster's own rows: nodes and their leases, who owns each table, and revoked tokens.

Only PostgreSQL has these. Leases are timed by its clock, so nodes' clocks needn't agree.
"""

from typing import Literal, NamedTuple

from gostop_service.store import tables
from gostop_service.store.base import Transaction

_REVOCATIONS_KEPT_LEASES = 3  # a node that is silent for one lease forgets every token anyway


class Identity(NamedTuple):
    address: str  # where other nodes reach it
    host: str


class NodeRow(NamedTuple):
    epoch: int
    address: str
    host: str
    summary: str


class Revocation(NamedTuple):
    id: int
    player_id: str
    token_hash: bytes
    banned: bool


class Owner(NamedTuple):
    epoch: int | None  # None while the table waits to be taken over


def begin(lease_seconds: float) -> bytes:
    """Return SQL that begins a write which can't hold its locks for much longer than a lease.

    The first timeout throws out a node that freezes. The second ends a wait for someone else's
    lock while the lease can still be saved; PostgreSQL would wait on even if the node hung up.
    """
    lease_ms = int(lease_seconds * 1000)
    return f"""
        BEGIN ISOLATION LEVEL READ COMMITTED;
        SET LOCAL idle_in_transaction_session_timeout = {lease_ms};
        SET LOCAL lock_timeout = {lease_ms // 2};""".encode()


def fence(epoch: int, commit: int, lease_seconds: float) -> bytes:
    """Return SQL that begins a write, renews the lease, and changes no row if it has lapsed.

    It keeps the node's row locked, so nobody can take its tables in the middle of a write.
    `commit` is for `last_commit` to find.
    """
    renewal = f"""
        UPDATE nodes SET last_commit = {commit:d},
                         lease_until = clock_timestamp() + make_interval(secs => {lease_seconds:f})
        WHERE epoch = {epoch:d} AND lease_until > clock_timestamp()"""
    return begin(lease_seconds) + renewal.encode()


def last_commit(tx: Transaction, epoch: int) -> int | None:
    """The lock waits for a transaction that is still on its way to committing."""
    query = "SELECT last_commit FROM nodes WHERE epoch = ? FOR UPDATE"
    row = tx.execute(query, (epoch,)).fetchone()
    return None if row is None else int(row[0])


def register(tx: Transaction, node: Identity, lease_seconds: float, last_epoch: int | None) -> int:
    if last_epoch is not None:
        leave(tx, last_epoch)
    [(epoch,)] = tx.execute(
        """INSERT INTO nodes (address, host, lease_until)
           VALUES (?, ?, clock_timestamp() + make_interval(secs => ?)) RETURNING epoch""",
        (*node, float(lease_seconds)),
    )
    return int(epoch)


def leave(tx: Transaction, epoch: int) -> None:
    """Remove a node. The foreign key leaves its tables without an owner."""
    tx.execute("DELETE FROM nodes WHERE epoch = ?", (epoch,))


def release_tables(tx: Transaction, epoch: int) -> None:
    tx.execute("UPDATE tables SET owner = NULL WHERE owner = ?", (epoch,))


def publish(tx: Transaction, epoch: int, summary: str) -> None:
    tx.execute("UPDATE nodes SET summary = ? WHERE epoch = ?", (summary, epoch))


def remove_lapsed(tx: Transaction) -> list[str]:
    rows = tx.execute(
        """DELETE FROM nodes WHERE epoch IN (
               SELECT epoch FROM nodes WHERE lease_until < clock_timestamp()
               FOR UPDATE SKIP LOCKED)
           RETURNING address"""
    )
    return [address for (address,) in rows]


def live(tx: Transaction) -> list[NodeRow]:
    rows = tx.execute(
        "SELECT epoch, address, host, summary FROM nodes WHERE lease_until > clock_timestamp()"
    )
    return [NodeRow(*row) for row in rows]


def count_orphans(tx: Transaction) -> int:
    return int(tx.execute("SELECT count(*) FROM tables WHERE owner IS NULL").fetchone()[0])


def claim(tx: Transaction, epoch: int, limit: int) -> list[tables.StoredTable]:
    rows = tx.execute(
        """WITH free AS MATERIALIZED (
               SELECT id FROM tables WHERE owner IS NULL LIMIT ? FOR UPDATE SKIP LOCKED)
           UPDATE tables SET owner = ? FROM free WHERE tables.id = free.id RETURNING tables.id""",
        (limit, epoch),
    )
    ids = [table_id for (table_id,) in rows]
    return tables.take_up(tx, ids) if ids else []


def owner(tx: Transaction, by: Literal["player", "id", "invite_code"], key: str) -> Owner | None:
    """Find who has a table; None if there is no such table."""
    seated = "id = (SELECT table_id FROM seats WHERE player_id = ?)"
    where = seated if by == "player" else f"{by} = ?"
    row = tx.execute(f"SELECT owner FROM tables WHERE {where}", (key,)).fetchone()
    return None if row is None else Owner(row[0])


def secret(tx: Transaction) -> str:
    """Return what nodes prove themselves to each other with."""
    return str(tx.execute("SELECT secret FROM cluster").fetchone()[0])


def revocations(tx: Transaction) -> list[Revocation]:
    """List all recent ones: ids are given out before commit, so "after the last seen" can skip."""
    rows = tx.execute("SELECT id, player_id, token_hash, banned FROM revocations")
    return [Revocation(*row) for row in rows]


def prune_revocations(tx: Transaction, lease_seconds: float) -> None:
    tx.execute(
        """DELETE FROM revocations WHERE id IN (
               SELECT id FROM revocations WHERE at < clock_timestamp() - make_interval(secs => ?)
               FOR UPDATE SKIP LOCKED)""",
        (float(max(60, _REVOCATIONS_KEPT_LEASES * lease_seconds)),),
    )
