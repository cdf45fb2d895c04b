"""Setting up tables on a real server, and playing them to a chosen point."""

import time

from gostop_service.v1 import round_pb2, table_pb2
from tests.support.players import catch_up, move, random_actions, until_playing
from tests.support.server import preset

STAKE = 10  # so low that nobody goes broke while a test looks for a position


async def seated(node, rules="matgo", count=2, **fields):
    """Return guests who are ready and connected at a private table that has yet to start."""
    host, *others = players = [await node.guest() for _ in range(count)]
    created = await host.CreateTable(rules={"preset": preset(rules)}, stake=STAKE, **fields)
    table = host.seated(created)
    for player in others:
        player.seated(await player.JoinTable(invite_code=table.invite_code))
        await player.SetReady(table_id=table.id, ready=True)
    await connect(players)
    return players


async def playing(node, *args, **fields):
    """Return guests in the middle of a round."""
    players = await seated(node, *args, **fields)
    await players[0].StartTable(table_id=players[0].table_id)
    await until_playing(players)
    return players


async def connect(players, *, resume=False):
    """Open everyone's stream, and return the update that shows them all connected."""
    for player in players:
        await player.connect(player.feed.last.sequence if resume else None)
    for player in players:
        await player.feed.until(lambda update: all(seat.connected for seat in update.table.seats))
    return await catch_up(players)


async def play_until(players, wanted):
    """Play round after round, with nobody folding, until an update is as wanted."""
    at_random = random_actions(0)

    def choose(update):
        if update.round.phase == round_pb2.PHASE_FOLD:
            return round_pb2.Action(kind=round_pb2.ACTION_KIND_STAY)
        return at_random(update)

    update = await catch_up(players)
    while not wanted(update):
        update = await (move(players, choose) if update.decision else until_playing(players))
    return update


def in_phase(phase):
    return lambda update: update.round.phase == phase


def now_ms():
    return time.time_ns() // 1_000_000


def clock_began_ms(update):
    clock = update.clock
    assert clock.kind != table_pb2.CLOCK_KIND_UNSPECIFIED
    elapsed_ms = clock.total.ToMilliseconds() - clock.remaining.ToMilliseconds()
    return update.server_time.ToMilliseconds() - elapsed_ms
