"""Rounds that are over, and what they add to players' records."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from gostop_service.store import standings
from gostop_service.store.base import Transaction


class SeatResult(NamedTuple):
    seat: int
    player_id: str | None
    bot: str | None
    start_stack: int
    outcome: str
    points: int
    chips: int
    xp: int
    name: str = ""  # not stored here: read from the player, so that deleting them erases it


class FinishedRound(NamedTuple):
    table_id: str
    number: int
    rules: str
    stake: int
    private: bool
    seats: Sequence[int]
    dealer: int | None
    carry: int
    commitment: bytes
    seed: bytes
    cuts: Mapping[int, bytes]
    stacked_deal: bytes | None
    moves: bytes
    void: bool
    ended_at_ms: int
    results: Sequence[SeatResult]


def round_id(table_id: str, number: int) -> str:
    """Name a round for the API."""
    return f"{table_id}-{number}"


def add(tx: Transaction, finished: FinishedRound) -> None:
    rule_set = int.from_bytes(hashlib.sha256(finished.rules.encode()).digest()[:8], signed=True)
    tx.execute(
        "INSERT INTO rule_sets (id, rules) VALUES (?, ?) ON CONFLICT DO NOTHING",
        (rule_set, finished.rules),
    )
    cuts = b"".join(bytes([seat, len(cut)]) + cut for seat, cut in finished.cuts.items())
    [(row_id,)] = tx.execute(
        """INSERT INTO rounds (table_id, number, rule_set, stake, private, seats, dealer, carry,
                               commitment, seed, cuts, stacked_deal, moves, void, ended_at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        (
            *(finished.table_id, finished.number, rule_set, finished.stake, finished.private),
            *(bytes(finished.seats), finished.dealer, finished.carry, finished.commitment),
            *(finished.seed, cuts, finished.stacked_deal, finished.moves, finished.void),
            finished.ended_at_ms,
        ),
    ).fetchall()
    ranked = not finished.void and not any(result.bot for result in finished.results)
    for result in finished.results:
        tx.execute(
            """INSERT INTO round_seats (round_id, seat, player_id, bot, start_stack, outcome,
                                        points, chips, xp) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            (row_id, *result[:-1]),
        )
        if result.player_id and result.xp:
            _add_to_record(tx, result, round_id(finished.table_id, finished.number))
        if result.player_id and ranked:
            chips = 0 if finished.private else result.chips
            standings.add(tx, result.player_id, result.xp, chips, finished.ended_at_ms)


def _add_to_record(tx: Transaction, result: SeatResult, name: str) -> None:
    tally = {"win": "wins", "loss": "losses", "draw": "draws"}[result.outcome]
    tx.execute(
        f"""UPDATE players SET xp = xp + ?, {tally} = {tally} + 1,
                best_round = CASE WHEN ? > best_points THEN ? ELSE best_round END,
                best_points = CASE WHEN ? > best_points THEN ? ELSE best_points END
            WHERE id = ?""",
        (result.xp, result.points, name, result.points, result.points, result.player_id),
    )


_SELECT = """
    SELECT r.id, table_id, number, rules, stake, private, seats, dealer, carry, commitment, seed,
           cuts, stacked_deal, moves, void, ended_at
    FROM rounds r JOIN rule_sets ON rule_sets.id = rule_set"""


def get(tx: Transaction, table_id: str, number: int) -> FinishedRound | None:
    query = f"{_SELECT} WHERE table_id = ? AND number = ?"
    row = tx.execute(query, (table_id, number)).fetchone()
    return None if row is None else _read(tx, row)


def of_player(
    tx: Transaction, player_id: str, before_id: int, limit: int
) -> list[tuple[int, FinishedRound]]:
    """List a player's rounds, newest first, each after the id to page by."""
    rows = tx.execute(
        f"""{_SELECT} JOIN round_seats ON round_id = r.id
            WHERE player_id = ? AND round_id < ? ORDER BY round_id DESC LIMIT ?""",
        (player_id, before_id, limit),
    )
    return [(row[0], _read(tx, row)) for row in rows.fetchall()]


def _read(tx: Transaction, row: Sequence[Any]) -> FinishedRound:
    results = tx.execute(
        """SELECT seat, player_id, bot, start_stack, outcome, points, chips, s.xp,
                  coalesce(name, '')
           FROM round_seats s LEFT JOIN players ON players.id = player_id
           WHERE round_id = ? ORDER BY seat""",
        (row[0],),
    )
    stored = FinishedRound._make([*row[1:], [SeatResult(*result) for result in results]])
    return stored._replace(seats=list(stored.seats), cuts=dict(_unpack_cuts(row[11])))


def _unpack_cuts(packed: bytes) -> Iterator[tuple[int, bytes]]:
    while packed:
        end = 2 + packed[1]
        yield packed[0], packed[2:end]
        packed = packed[end:]
