"""The ledger. No balance changes except through `transfer`."""

from typing import Literal, NamedTuple

from gostop_service.errors import RefusedError
from gostop_service.store.base import Transaction
from gostop_service.v1.errors_pb2 import ERROR_REASON_NOT_ENOUGH_CHIPS

TransferReason = Literal[
    "starting_chips", "refill", "buy_in", "top_up", "cash_out", "payment", "adjustment", "forfeit"
]


class UnbalancedError(Exception):
    """A write would make or lose chips. That is the server's fault, and never a player's."""


class Account(NamedTuple):
    kind: Literal["bank", "wallet", "stack"]
    player_id: str | None


BANK = Account("bank", None)
"""Issues every chip, so it alone is below zero."""


def wallet(player_id: str) -> Account:
    return Account("wallet", player_id)


def stack(player_id: str) -> Account:
    return Account("stack", player_id)


class Transfer(NamedTuple):
    key: str  # names the cause, so that it can't be paid for twice
    reason: TransferReason
    source: Account
    target: Account
    chips: int
    table_id: str | None = None
    round_number: int | None = None


class Entry(NamedTuple):
    """A transfer as one player sees it."""

    id: int
    reason: str
    wallet_change: int
    stack_change: int
    wallet_after: int | None
    table_id: str | None
    round_number: int | None
    at_ms: int


_ADD = {
    "wallet": "UPDATE players SET wallet = wallet + ? WHERE id = ? AND wallet + ? >= 0"
    " RETURNING wallet",
    "stack": "UPDATE seats SET stack = stack + ? WHERE player_id = ? AND stack + ? >= 0"
    " RETURNING stack",
}


def transfer(tx: Transaction, move: Transfer, at_ms: int) -> None:
    wallet_after = None
    for account, chips in ((move.source, -move.chips), (move.target, move.chips)):
        if account.player_id is None:
            continue
        rows = tx.execute(_ADD[account.kind], (chips, account.player_id, chips)).fetchall()
        if rows and account.kind == "wallet":
            wallet_after = rows[0][0]
        elif not rows and account.kind == "wallet" and chips < 0:
            raise RefusedError(
                ERROR_REASON_NOT_ENOUGH_CHIPS,
                f"the wallet holds less than {move.chips:,} chips",
                player_id=account.player_id,
            )
        elif not rows:
            raise UnbalancedError(f"{account} can't take its part in {move.key}")
    tx.execute(
        """INSERT INTO ledger (key, reason, from_account, from_player, to_account, to_player,
                               chips, wallet_after, table_id, round_number, at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            *(move.key, move.reason, *move.source, *move.target, move.chips, wallet_after),
            *(move.table_id, move.round_number, at_ms),
        ),
    )


def matches(tx: Transaction, move: Transfer) -> bool | None:
    """Say whether the transfer made under this one's key is the same; None if there is none."""
    row = tx.execute(
        "SELECT from_account, from_player, to_account, to_player, chips FROM ledger WHERE key = ?",
        (move.key,),
    ).fetchone()
    return None if row is None else tuple(row) == (*move.source, *move.target, move.chips)


def statement(tx: Transaction, player_id: str, before_id: int, limit: int) -> list[Entry]:
    # One walk down each index; a single query with OR would sort the player's whole past.
    rows = {
        row[0]: row
        for side in ("from_player", "to_player")
        for row in tx.execute(
            f"""SELECT id, reason, from_account, from_player, to_account, to_player, chips,
                       wallet_after, table_id, round_number, at
                FROM ledger WHERE {side} = ? AND id < ? ORDER BY id DESC LIMIT ?""",
            (player_id, before_id, limit),
        )
    }
    entries = []
    for row in sorted(rows.values(), reverse=True)[:limit]:
        changes = {row[2:4]: -row[6], row[4:6]: row[6]}
        own = (changes.get(wallet(player_id), 0), changes.get(stack(player_id), 0))
        entries.append(Entry(row[0], row[1], *own, *row[7:]))
    return entries
