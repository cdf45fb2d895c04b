"""The public tables, as quick match and the lobby see them. A cluster adds other nodes' tables."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gostop_service.context import Context
from gostop_service.entropy import new_id
from gostop_service.errors import RefusedError
from gostop_service.store import players
from gostop_service.tables import seating
from gostop_service.tables.directory import Game
from gostop_service.tables.draft import Draft
from gostop_service.tables.hall import Hall
from gostop_service.tables.state import Config, parse_rules
from gostop_service.tables.unclaimed import UnclaimedSeats
from gostop_service.v1 import table_pb2
from gostop_service.v1.errors_pb2 import ERROR_REASON_TABLE_FULL


class Seeker(NamedTuple):
    player_id: str
    no_bots: bool


class Vacancy(NamedTuple):
    table_id: str
    seats: int


class Headcount(NamedTuple):
    tables: int = 0
    players: int = 0
    waiting: int = 0


class Listing(NamedTuple):
    """Which public tables to list, in the order of their ids."""

    preset: str | None
    stake: int | None
    after_id: str
    limit: int


class Venue:
    def __init__(self, context: Context, hall: Hall) -> None:
        self.hall = hall
        self.unclaimed = UnclaimedSeats()
        self._context = context
        self._directory = hall.directory
        self.waiting: Callable[[Game], int] = lambda _: 0  # set by the matchmaker

    def headcount(self, game: Game) -> Headcount:
        room = self._directory.rooms[game]
        return Headcount(len(room.tables), room.player_count, self.waiting(game))

    async def list_tables(self, listing: Listing) -> list[table_pb2.Table]:
        ids = (
            table_id
            for game, room in self._directory.rooms.items()
            if listing.preset in (None, game.preset) and listing.stake in (None, game.stake)
            for table_id in room.tables
            if table_id > listing.after_id
        )
        return [self._directory.tables[i].message() for i in heapq.nsmallest(listing.limit, ids)]

    def short(self, game: Game) -> Iterator[Vacancy]:
        """Find tables that are waiting for players, and how many each lacks."""
        for table_id, table in self._directory.rooms[game].short.items():
            yield Vacancy(table_id, table.state.config.rules.min_seats - len(table.state.seats))

    def roomy(self, game: Game) -> Iterator[Vacancy]:
        """Find tables that are playing, and how many more each could seat."""
        for table_id, table in self._directory.rooms[game].roomy.items():
            yield Vacancy(table_id, len(table.state.free_seats()))

    def require_room(self) -> None:
        self.hall.require_room()

    def already_at(self, player_id: str, game: Game) -> table_pb2.Table | None:
        """Return the table that an earlier search for this game found."""
        table = self._directory.by_player.get(player_id)
        if table is None or table.state.config.id not in self._directory.rooms[game].tables:
            return None
        seat = table.state.seat_of(player_id)
        staying = seat and not seat.leaving and self.unclaimed.claim(player_id)
        return table.message() if staying else None

    async def seat(self, game: Game, seekers: Sequence[Seeker], table_id: str) -> table_pb2.Table:
        """Seat all of these players or none, at the table named, or else at a new one."""
        context = self._context
        rows = await context.store.read(players.get_many, [s.player_id for s in seekers])

        def populate(draft: Draft) -> None:
            if any(seat.bot for seat in draft.state.seats):  # since its vacancy was seen
                raise RefusedError(ERROR_REASON_TABLE_FULL, "bots have filled the table")
            for seeker in seekers:
                if not rows[seeker.player_id].table_id:
                    self.unclaimed.note_seated(seeker.player_id)
                seating.sit(draft, rows[seeker.player_id], no_bots=seeker.no_bots)
            if not table_id:
                seating.fill_with_bots(draft)

        if table_id:
            table = self._directory.get(table_id)
            await table.submit(populate)
            return table.message()
        rules, settings = parse_rules(game.preset), context.settings
        config = Config(
            id=new_id(context.entropy),
            rules=rules,
            stake=game.stake,
            seat_count=rules.table_seats,
            move_seconds=settings.move_timeout_seconds,
            go_stop_seconds=settings.go_stop_timeout_seconds,
            pause_seconds=settings.round_pause_seconds,
        )
        return (await self.hall.open(config, populate)).message()

    def unseat(self, table_id: str, player_id: str) -> None:
        """Give up a seat whose player never heard of it."""
        if table := self._directory.tables.get(table_id):
            self.unclaimed.give_up(table, player_id)
