"""All the players and spectators of one process."""

import asyncio
import itertools
from collections import Counter
from collections.abc import Coroutine
from functools import partial
from time import perf_counter
from typing import Any

from gostop_service.client import Connection
from loadtest.options import Game, Options, parse_games
from loadtest.players.player import Player
from loadtest.players.results import Results
from loadtest.players.seating import Seating
from loadtest.players.spectator import Spectator
from loadtest.players.visitor import Venue, Visitor

_LEAVE_SECONDS = 12
_LEAVING_AT_ONCE = 200


class Troupe:
    def __init__(self, address: str, options: Options, results: Results) -> None:
        self._venue = Venue(options, results, Seating(results))
        self._games = parse_games(options.games)
        self._connect = partial(
            Connection, address, tls=options.server_tls, ca_file=options.server_ca_file or None
        )
        self._shared = itertools.cycle([self._connect() for _ in range(options.connections)])
        self._visitors: dict[str, tuple[Visitor, Connection, asyncio.Task[None]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._door = asyncio.Semaphore(_LEAVING_AT_ONCE)
        self._cast: Counter[str | Game] = Counter()

    def start(self, name: str) -> None:
        venue, options = self._venue, self._venue.options
        connection = next(self._shared, None) or self._connect()
        visitor: Visitor
        if self._one_in("spectators", options.spectator_share):
            visitor = Spectator(venue, connection, "play")
        else:
            game = min(self._games, key=lambda game: self._cast[game] / game.weight)
            self._cast[game] += 1
            watches = self._one_in(f"watchers of {game}", options.watch_share)
            visitor = Player(venue, connection, "watch" if watches else "play", game)
        self._visitors[name] = visitor, connection, self._spawn(visitor.run())

    def stop(self, name: str) -> None:
        visitor, connection, task = self._visitors.pop(name)
        task.cancel()
        self._spawn(self._see_out(visitor, connection))

    async def disband(self) -> None:
        for name in list(self._visitors):
            self.stop(name)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_LEAVE_SECONDS)

    def check_stalls(self) -> None:
        now = perf_counter()
        self._venue.seating.check_stall(now, self._venue.options.stall_seconds)
        for visitor, _, _ in self._visitors.values():
            visitor.check_stall(now)

    def _one_in(self, role: str, share: float) -> bool:
        """Say yes to this share of those who ask, evenly, so that a small run has its mix too."""
        self._cast[role] += 1
        return int(self._cast[role] * share) > int((self._cast[role] - 1) * share)

    async def _see_out(self, visitor: Visitor, connection: Connection) -> None:
        visitor.client.give_up_seconds = 0
        async with self._door:
            await visitor.leave()
        if not self._venue.options.connections:
            await connection.close()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            task.result()  # hands any exception to the loop
