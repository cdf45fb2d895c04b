"""Finding live tables: by id, by player, by invite code, and by what the lobby asks."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from gostop_service.tables.draft import not_seated
from gostop_service.tables.state import State
from gostop_service.tables.table import Table, table_not_found


class Game(NamedTuple):
    """What quick match is asked for."""

    preset: str
    stake: int


@dataclass(slots=True)
class Room:
    """The public tables of one game."""

    tables: dict[str, Table] = field(default_factory=dict)
    short: dict[str, Table] = field(default_factory=dict)  # waiting for players
    roomy: dict[str, Table] = field(default_factory=dict)  # playing, with a seat free
    player_count: int = 0


class Directory:
    def __init__(self) -> None:
        self.tables: dict[str, Table] = {}
        self.by_player: dict[str, Table] = {}
        self.by_code: dict[str, Table] = {}
        self.rooms: defaultdict[Game, Room] = defaultdict(Room)
        self.chips = 0
        self.on_vacancy: Callable[[Game], None] = lambda _: None

    def get(self, table_id: str) -> Table:
        if table := self.tables.get(table_id):
            return table
        raise table_not_found()

    def of_player(self, player_id: str, table_id: str = "") -> Table:
        """Return a player's table, which must be `table_id` if that is given."""
        table = self.by_player.get(player_id)
        if table is None or table_id not in ("", table.state.config.id):
            raise not_seated()
        return table

    def update(self, table: Table, before: State | None) -> None:
        """File a table under its present state. `before` is how it was last filed."""
        state = table.state
        config = state.config
        people = [seat.player_id for seat in state.people()]
        people_before = [seat.player_id for seat in before.people()] if before else []
        for player_id in people_before:
            if player_id not in people and self.by_player.get(player_id) is table:
                del self.by_player[player_id]
        for player_id in people:
            if player_id not in people_before:
                self.by_player[player_id] = table
        self.chips += _chips(state) - (_chips(before) if before else 0)
        _file(self.tables, config.id, table, not state.closed)
        if config.invite_code:
            _file(self.by_code, config.invite_code, table, not state.closed)
            return
        game = Game(config.rules.preset, config.stake)
        room = self.rooms[game]
        room.player_count += len(people) - len(people_before)
        welcoming = _is_welcoming(state)
        short = welcoming and state.stage == "waiting"
        _file(room.tables, config.id, table, not state.closed)
        _file(room.short, config.id, table, short)
        _file(room.roomy, config.id, table, welcoming and not short)
        if welcoming:
            self.on_vacancy(game)


def _is_welcoming(state: State) -> bool:
    """Say whether a newcomer would find a free seat, no bots, and someone really there."""
    return (
        len(state.seats) < state.config.seat_count
        and not any(seat.bot for seat in state.seats)
        and bool(state.present())
    )


def _chips(state: State) -> int:
    return sum(seat.stack for seat in state.seats)


def _file(index: dict[str, Table], key: str, table: Table, belongs: bool) -> None:
    if belongs:
        index[key] = table
    elif index.get(key) is table:
        del index[key]
