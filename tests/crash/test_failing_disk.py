import sys

import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from gostop_service.v1.errors_pb2 import ERROR_REASON_STORE_UNAVAILABLE
from tests.crash.node import audit
from tests.crash.tables import clock_began_ms, connect, now_ms, playing
from tests.support.players import catch_up, first_action, mover, play_round, refused

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")

Health = health_pb2.HealthCheckResponse
# Room for the log, but less than the write-ahead log already holds.
FULL_AT_BYTES = 32_768


def limit_files(node, size_bytes):
    """Make the kernel refuse the server's writes past this size; None lifts the limit."""
    import resource

    hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    resource.prlimit(node.server.process.pid, resource.RLIMIT_FSIZE, (size_bytes or hard, hard))


def next_move(players):
    player = mover(players)
    seen = player.feed.last
    return player, {
        "table_id": seen.table.id,
        "decision": seen.decision,
        "action": first_action(seen),
    }


async def test_play_pauses_while_the_disk_is_full_and_then_goes_on(start_node):
    node = await start_node()
    players = await playing(node)
    player, request = next_move(players)
    seen = player.feed.last
    health = health_pb2_grpc.HealthStub(node.channel).Watch(health_pb2.HealthCheckRequest())
    assert (await health.read()).status == Health.SERVING

    limit_files(node, FULL_AT_BYTES)
    with refused("STORE_UNAVAILABLE"):
        await player.Act(**request)
    await player.feed.act(request["decision"], request["action"])
    assert (await player.feed.answer()).refusal.reason == ERROR_REASON_STORE_UNAVAILABLE
    with refused("STORE_UNAVAILABLE"):
        await node.guest()
    with refused("STORE_UNAVAILABLE"):
        await player.LeaveTable()
    assert (await health.read()).status == Health.NOT_SERVING
    for each in players:
        assert (await each.GetTable()).update.sequence == each.feed.last.sequence == seen.sequence
    assert audit(node.database)["players"] == 2

    cleared_ms = now_ms()
    limit_files(node, None)
    assert (await health.read()).status == Health.SERVING
    resumed = await player.feed.next()
    assert (resumed.table, resumed.round) == (seen.table, seen.round)
    assert clock_began_ms(resumed) >= cleared_ms - 2  # each of its three times is rounded
    await catch_up(players)
    assert (await play_round(players)).table.outcomes
    assert node.errors() == ["the database can't be written; play is paused"]


async def test_a_move_refused_for_a_full_disk_is_not_there_after_a_crash(start_node):
    node = await start_node()
    players = await playing(node)
    player, request = next_move(players)
    seen = player.feed.last
    limit_files(node, FULL_AT_BYTES)
    with refused("STORE_UNAVAILABLE"):
        await player.Act(**request)

    await node.kill()
    await node.start(*players)
    await connect(players, resume=True)
    assert player.feed.last.round == seen.round
    assert not (await player.Act(**request)).repeat
