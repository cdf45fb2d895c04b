"""Live tables and their seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from gostop_service.store import ledger, players, rounds
from gostop_service.store.base import SharedTransaction, Transaction, placeholders

_MAX_ROWS_A_STATEMENT = 100


class OutOfStepError(Exception):
    """The stored table isn't at the sequence that the writer believed."""


class InviteCodeTakenError(Exception):
    """Another live table has this invite code."""


class Progress(NamedTuple):
    table_id: str
    sequence: int  # one more than is stored; 1 makes the table
    moves: bytes


@dataclass(frozen=True, slots=True)
class Change:
    """One step of a table that does more than add a move. It is one transaction."""

    progress: Progress
    state: str | None  # None closes the table
    invite_code: str | None
    seats_taken: Sequence[tuple[str, int]]  # player and seat
    transfers: Sequence[ledger.Transfer]
    finished: rounds.FinishedRound | None
    seats_left: Sequence[tuple[str, str]]  # player and reason
    at_ms: int


class StoredTable(NamedTuple):
    id: str
    sequence: int
    moves: bytes
    state: str
    stacks: Mapping[str, int]  # by player


def advance(tx: Transaction, steps: list[Progress]) -> list[Exception | None]:
    """Store many tables' moves in one statement: each statement costs a hand-over of the GIL."""
    errors: list[Exception | None] = []
    for start in range(0, len(steps), _MAX_ROWS_A_STATEMENT):
        chunk = steps[start : start + _MAX_ROWS_A_STATEMENT]
        written = tx.execute(
            f"""UPDATE table_progress SET sequence = new.column2, moves = new.column3
                FROM (VALUES {", ".join(["(?, ?, ?)"] * len(chunk))}) AS new
                WHERE table_id = new.column1 AND sequence = new.column2 - 1""",
            list(chain.from_iterable(chunk)),
        ).rowcount
        errors += [
            None if written == len(chunk) or _is_stored(tx, step) else OutOfStepError(step)
            for step in chunk
        ]
    return errors


def _is_stored(tx: Transaction, step: Progress) -> bool:
    query = "SELECT 1 FROM table_progress WHERE table_id = ? AND sequence = ? AND moves = ?"
    return tx.execute(query, step).fetchone() is not None


def apply(tx: Transaction, change: Change) -> None:
    table_id = change.progress.table_id
    if change.progress.sequence == 1:
        _create(tx, change)
    else:
        _update(tx, change)
    arriving = [player_id for player_id, _ in change.seats_taken]
    rows = players.get_locked(tx, arriving) if arriving else {}
    for player_id, seat in change.seats_taken:
        players.require_standing(players.require_active(rows[player_id]))
        tx.execute(
            "INSERT INTO seats (player_id, table_id, seat) VALUES (?, ?, ?)",
            (player_id, table_id, seat),
        )
    for move in change.transfers:
        ledger.transfer(tx, move, change.at_ms)
    if change.finished:
        rounds.add(tx, change.finished)
    for player_id, reason in change.seats_left:
        _vacate(tx, player_id, reason)
    if change.state is None:
        tx.execute("DELETE FROM tables WHERE id = ?", (table_id,))


def _create(tx: Transaction, change: Change) -> None:
    made = tx.execute(
        """INSERT INTO tables (id, owner, invite_code, state) VALUES (?, ?, ?, ?)
           ON CONFLICT (invite_code) DO NOTHING""",
        (change.progress.table_id, _own_epoch(tx), change.invite_code, change.state),
    )
    if not made.rowcount:
        raise InviteCodeTakenError
    tx.execute(
        "INSERT INTO table_progress (table_id, sequence, moves) VALUES (?, ?, ?)", change.progress
    )


def _own_epoch(tx: Transaction) -> int | None:
    return tx.epoch if isinstance(tx, SharedTransaction) else None


def _update(tx: Transaction, change: Change) -> None:
    table_id, sequence, moves = change.progress
    if not tx.execute(
        "UPDATE table_progress SET sequence = ?, moves = ? WHERE table_id = ? AND sequence = ?",
        (sequence, moves, table_id, sequence - 1),
    ).rowcount:
        raise OutOfStepError(change.progress)
    if change.state is not None:
        tx.execute("UPDATE tables SET state = ? WHERE id = ?", (change.state, table_id))


def _vacate(tx: Transaction, player_id: str, reason: str) -> None:
    if not tx.execute("DELETE FROM seats WHERE player_id = ? AND stack = 0", (player_id,)).rowcount:
        raise ledger.UnbalancedError(f"{player_id} would leave chips behind")
    tx.execute("UPDATE players SET last_leave_reason = ? WHERE id = ?", (reason, player_id))


def salvage(tx: Transaction, table_id: str, at_ms: int) -> None:
    """Send a table's stacks home and set it aside, trusting nothing but its seats' rows."""
    row = tx.execute("SELECT owner FROM tables WHERE id = ?", (table_id,)).fetchone()
    if row is None or row[0] != _own_epoch(tx):  # closed already, or not this node's to close
        return
    seats = tx.execute("SELECT player_id, stack FROM seats WHERE table_id = ?", (table_id,))
    for player_id, chips in seats.fetchall():
        if chips:
            home = (ledger.stack(player_id), ledger.wallet(player_id))
            key = f"{table_id}:salvage:{player_id}"
            ledger.transfer(tx, ledger.Transfer(key, "cash_out", *home, chips, table_id), at_ms)
        _vacate(tx, player_id, "server_error")
    tx.execute(
        """INSERT INTO failed_tables (id, state, moves, failed_at)
           SELECT id, state, moves, ? FROM tables JOIN table_progress ON table_id = id
           WHERE id = ?""",
        (at_ms, table_id),
    )
    tx.execute("DELETE FROM tables WHERE id = ?", (table_id,))


def take_up(tx: Transaction, ids: Sequence[str] | None) -> list[StoredTable]:
    """Read these live tables, or all, each one sequence on: resetting its clocks is an update."""
    where, ids = ("TRUE", ()) if ids is None else (f"table_id IN ({placeholders(len(ids))})", ids)
    tx.execute(f"UPDATE table_progress SET sequence = sequence + 1 WHERE {where}", ids)
    stacks: dict[str, dict[str, int]] = {}
    seats = tx.execute(f"SELECT table_id, player_id, stack FROM seats WHERE {where}", ids)
    for table_id, player_id, chips in seats:
        stacks.setdefault(table_id, {})[player_id] = chips
    rows = tx.execute(
        f"""SELECT id, sequence, moves, state FROM tables JOIN table_progress ON table_id = id
            WHERE {where}""",
        ids,
    )
    return [StoredTable._make([*row, stacks.get(row[0], {})]) for row in rows]
