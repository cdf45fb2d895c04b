"""Quick match. A player who is looking holds a ticket, and no chips move until they are seated."""

import asyncio
import logging
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import islice

from gostop_service.clock import Timer
from gostop_service.context import Context
from gostop_service.entropy import new_id
from gostop_service.errors import RefusedError, draining, server_error
from gostop_service.store import players
from gostop_service.tables import seating, stakes
from gostop_service.tables.directory import Game
from gostop_service.tables.draft import Draft
from gostop_service.tables.hall import Hall
from gostop_service.tables.state import Config, parse_rules
from gostop_service.tables.table import Table
from gostop_service.v1 import errors_pb2 as reasons

log = logging.getLogger(__name__)

_TABLE_GONE = (reasons.ERROR_REASON_TABLE_FULL, reasons.ERROR_REASON_TABLE_NOT_FOUND)


@dataclass(slots=True, eq=False)
class _Ticket:
    player_id: str
    game: Game
    no_bots: bool
    since: float
    found: asyncio.Future[Table]


class Matchmaker:
    def __init__(self, context: Context, hall: Hall) -> None:
        self._context = context
        self._hall = hall
        self._tickets: dict[str, _Ticket] = {}  # by player, waiting or being seated
        self._queues: defaultdict[Game, list[_Ticket]] = defaultdict(list)  # waiting, oldest first
        self._timers: dict[Game, Timer] = {}
        self._promised: Counter[Table] = Counter()  # seats that tickets are on their way to
        self._tasks: set[asyncio.Task[None]] = set()
        hall.directory.on_vacancy = self._match
        context.metrics.waiting.set_function(lambda: len(self._tickets))

    def waiting(self, game: Game) -> int:
        return len(self._queues[game])

    async def find_seat(self, player_id: str, game: Game, *, no_bots: bool) -> Table:
        """Wait for a seat. Cancelling withdraws the ticket, or gives up a seat just taken."""
        player = await self._context.store.read(players.get, player_id)
        old = self._tickets.get(player_id)
        if not (old and old.game == game):
            if table := self._already_at(player_id, game):
                return table
            players.require_standing(player)
            stakes.buy_in(game.stake, player)
            self._hall.require_admitting()
            if not self._hall.directory.rooms[game].short:
                self._hall.require_room()
        found: asyncio.Future[Table] = asyncio.get_running_loop().create_future()
        ticket = self._enter(_Ticket(player_id, game, no_bots, self._context.clock.now(), found))
        try:
            return await asyncio.shield(found)
        except asyncio.CancelledError:
            if ticket.found is found:  # else a retry has taken the ticket over
                self._withdraw(ticket)
            raise

    def refuse(self, player_id: str, refusal: RefusedError) -> None:
        """End a player's search, if they have one."""
        if ticket := self._tickets.get(player_id):
            self._answer(ticket, refusal)

    async def stop(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        await asyncio.gather(*self._tasks)
        for ticket in list(self._tickets.values()):
            self._answer(ticket, draining())

    def _already_at(self, player_id: str, game: Game) -> Table | None:
        table = self._hall.directory.by_player.get(player_id)
        if table is None or table.state.config.id not in self._hall.directory.rooms[game].tables:
            return None
        seat = table.state.seat_of(player_id)
        return table if seat and not seat.leaving else None

    def _enter(self, ticket: _Ticket) -> _Ticket:
        if old := self._tickets.get(ticket.player_id):
            replaced = RefusedError(reasons.ERROR_REASON_REPLACED, "you began a newer search")
            if old.game == ticket.game:  # a retry keeps its place, or the seat being taken for it
                _settle(old.found, replaced)
                old.found, old.no_bots = ticket.found, ticket.no_bots
                self._match(old.game)
                return old
            self._answer(old, replaced)
        self._tickets[ticket.player_id] = ticket
        self._queues[ticket.game].append(ticket)
        self._match(ticket.game)
        return ticket

    def _withdraw(self, ticket: _Ticket) -> None:
        if not ticket.found.done():
            self._answer(ticket, None)
        elif not ticket.found.exception():
            ticket.found.result().submit(seating.leave, ticket.player_id, "left").cancel()

    def _answer(self, ticket: _Ticket, answer: Table | RefusedError | None) -> None:
        if self._tickets.get(ticket.player_id) is ticket:
            del self._tickets[ticket.player_id]
        if ticket in self._queues[ticket.game]:
            self._queues[ticket.game].remove(ticket)
        _settle(ticket.found, answer)

    def _match(self, game: Game) -> None:
        """Seat whoever can be seated now, and set a timer for those whom waiting will help."""
        queue, room = self._queues[game], self._hall.directory.rooms[game]
        if not queue or not self._hall.admitting:
            return
        settings, now = self._context.settings, self._context.clock.now()
        rules = parse_rules(game.preset)
        needed = rules.min_seats
        for table in list(islice(room.short.values(), len(queue) + len(self._promised))):
            for _ in range(needed - len(table.state.seats) - self._promised[table]):
                if queue:
                    self._send(queue[:1], table)
        # Tables of three beat one of six at which half fold, so only a remainder makes it larger.
        while len(queue) >= (needed if rules.table_seats == needed else 2 * needed):
            self._send(queue[:needed], None)
        if len(queue) >= needed and now >= queue[needed - 1].since + settings.gather_wait_seconds:
            self._send(queue[:], None)
        while 0 < len(queue) < needed and now >= queue[0].since + settings.gather_wait_seconds:
            roomy = (
                t for t in room.roomy.values() if len(t.state.free_seats()) > self._promised[t]
            )
            if (running := next(roomy, None)) is None:
                break
            self._send(queue[:1], running)
        lonely = [t for t in queue if not t.no_bots and not game.stake and len(queue) < needed]
        if lonely and now >= lonely[0].since + settings.bot_wait_seconds:
            self._send(lonely, None)
        waits = (settings.gather_wait_seconds, settings.bot_wait_seconds)
        times = [t.since + wait for t in queue for wait in waits if t.since + wait > now]
        if timer := self._timers.pop(game, None):
            timer.cancel()
        if times:
            self._timers[game] = self._context.clock.call_at(min(times), partial(self._match, game))

    def _send(self, tickets: list[_Ticket], table: Table | None) -> None:
        """Take tickets out of their queue, and seat them at a table or else at a new one."""
        for ticket in tickets:
            self._queues[ticket.game].remove(ticket)
        if table:
            self._promised[table] += 1
        task = asyncio.create_task(self._seat(tickets, table))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _seat(self, tickets: list[_Ticket], promised: Table | None) -> None:
        game = tickets[0].game
        try:
            table = await self._take_seats(tickets, promised)
        except RefusedError as refusal:
            culprit = refusal.metadata.get("player_id")
            for ticket in tickets:
                if refusal.reason in _TABLE_GONE or culprit not in (None, ticket.player_id):
                    self._requeue(ticket)
                else:
                    self._answer(ticket, self._already_at(ticket.player_id, game) or refusal)
        except Exception:
            log.exception("quick match failed")
            for ticket in tickets:
                self._answer(ticket, server_error())
        else:
            now = self._context.clock.now()
            for ticket in tickets:
                retry = self._tickets.get(ticket.player_id)
                if retry and retry.game == game:
                    self._context.metrics.match_seconds.observe(now - retry.since)
                    self._answer(retry, table)
                else:  # the caller went away while their seat was being committed
                    table.submit(seating.leave, ticket.player_id, "left").cancel()
        if promised:
            self._promised -= Counter([promised])
        self._match(game)

    async def _take_seats(self, tickets: list[_Ticket], table: Table | None) -> Table:
        context, game = self._context, tickets[0].game
        rows = await context.store.read(players.get_many, [t.player_id for t in tickets])

        def populate(draft: Draft) -> None:
            for ticket in tickets:
                seating.sit(draft, rows[ticket.player_id], no_bots=ticket.no_bots)
            if table is None:
                seating.fill_with_bots(draft)

        if table is not None:
            await table.submit(populate)
            return table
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
        return await self._hall.open(config, populate)

    def _requeue(self, ticket: _Ticket) -> None:
        if not ticket.found.done():
            self._queues[ticket.game].append(ticket)
            self._queues[ticket.game].sort(key=lambda waiting: waiting.since)


def _settle(found: asyncio.Future[Table], answer: Table | RefusedError | None) -> None:
    if found.done():
        return
    if answer is None:
        found.cancel()
    elif isinstance(answer, RefusedError):
        found.set_exception(answer)
    else:
        found.set_result(answer)
