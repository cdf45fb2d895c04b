import asyncio
import signal

import grpc
import pytest

from gostop_service.v1 import round_pb2, table_pb2
from tests.crash.kills import kill_test
from tests.crash.node import audit
from tests.crash.tables import (
    STAKE,
    clock_began_ms,
    connect,
    in_phase,
    now_ms,
    play_until,
    playing,
    seated,
)
from tests.support.players import events, first_action, move, mover, play_round, until_playing

LONG_PAUSE = {"round_pause": {"seconds": 60}}
STOP = round_pb2.Action(kind=round_pb2.ACTION_KIND_STOP)


def what_each_sees(players):
    return [(p.feed.last.table, p.feed.last.round, p.feed.last.decision) for p in players]


def paid_mid_round(update):
    return update.decision and events(update, "chips_paid")


async def test_tables_in_every_phase_come_back_as_they_were(start_node):
    node = await start_node()
    tables = {"waiting": await seated(node)}
    for phase, rules, count, wanted in (
        ("folding", "gostop", 5, in_phase(round_pb2.PHASE_FOLD)),
        ("choosing", "matgo", 2, in_phase(round_pb2.PHASE_CHOOSE)),
        ("go or stop", "matgo", 2, in_phase(round_pb2.PHASE_GO_STOP)),
        ("paying", "gostop", 5, paid_mid_round),
    ):
        tables[phase] = await playing(node, rules, count)
        await play_until(tables[phase], wanted)
    resting = tables["between rounds"] = await seated(node, clocks=LONG_PAUSE)
    await resting[0].StartTable(table_id=resting[0].table_id)
    await resting[0].feed.until(lambda update: update.table.round_number)
    await play_round(resting)
    before = {phase: what_each_sees(players) for phase, players in tables.items()}

    await node.kill()
    assert audit(node.database)["live_tables"] == len(tables)
    await node.start(*(player for players in tables.values() for player in players))

    for phase, players in tables.items():
        await connect(players, resume=True)
        assert what_each_sees(players) == before[phase], phase
        assert not any(update.snapshot for player in players for update in player.feed.updates)
    assert tables.pop("between rounds")[0].feed.last.clock.kind == table_pb2.CLOCK_KIND_NEXT_ROUND
    host = tables["waiting"][0]
    await host.StartTable(table_id=host.table_id)
    for players in tables.values():
        await until_playing(players)
        assert (await play_round(players)).table.outcomes
    assert node.errors() == []


@pytest.mark.parametrize("moment", ["before", "after"])
@pytest.mark.parametrize("pays", [False, True], ids=["a plain move", "the move that pays"])
async def test_a_move_that_dies_at_its_commit_counts_once_when_resent(start_node, moment, pays):
    node = await start_node(faulty=True)
    players = await playing(node)
    await move(players)  # acknowledged, so it must be kept either way
    phase = round_pb2.PHASE_GO_STOP if pays else round_pb2.PHASE_PLAY
    await play_until(players, in_phase(phase))
    player = mover(players)
    seen = player.feed.last
    action = STOP if pays else first_action(seen)
    request = {"table_id": player.table_id, "decision": seen.decision, "action": action}

    node.order(f"die {moment} commit")
    with pytest.raises(grpc.aio.AioRpcError):
        await player.Act(**request)
    for each in players:
        with pytest.raises(grpc.aio.AioRpcError):
            await each.feed.next()  # nobody heard of it
    assert await node.exited() == -signal.SIGKILL
    audit(node.database)
    node.order()
    await node.start(*players)

    found = (await player.GetTable()).update
    assert (found.round == seen.round) == (moment == "before")
    assert (await player.Act(**request)).repeat == (moment == "after")
    assert (await player.Act(**request)).repeat
    if pays:  # with nobody connected, the next round isn't dealt
        table = (await player.GetTable()).update.table
        won = next(outcome for outcome in table.outcomes if outcome.seat == player.seat)
        stacks = [
            next(seat.stack_chips for seat in shown.seats if seat.seat == player.seat)
            for shown in (seen.table, table)
        ]
        cap = min(seat.stack_chips for seat in seen.table.seats)
        assert stacks[1] - stacks[0] == won.chips == min(won.points * STAKE, cap) > 0


@pytest.mark.parametrize("moment", ["before", "after"])
async def test_dying_while_taking_the_tables_up_again_loses_nothing(start_node, moment):
    node = await start_node(faulty=True)
    players = await playing(node)
    before = what_each_sees(players)
    await node.kill()
    node.order(f"die {moment} commit")
    with pytest.raises(AssertionError, match="didn't start"):
        await node.start()
    assert await node.exited() == -signal.SIGKILL

    node.order()
    await node.start(*players)
    await connect(players, resume=True)
    assert what_each_sees(players) == before


async def test_nobody_is_timed_out_for_the_time_that_the_server_was_down(start_node):
    node = await start_node()
    clock = {"seconds": 3}
    players = await playing(node, clocks={"move": clock, "go_stop": clock})
    await node.kill()
    await asyncio.sleep(3.1)  # the real clock is what is being tested
    restarted_ms = now_ms()
    await node.start(*players)

    feed = await players[0].connect()
    first = await feed.next()
    # On a very slow machine, a whole new clock may have run out already.
    moved_on = first.decision != players[1].feed.last.decision
    assert clock_began_ms(first) >= restarted_ms + 3_000 * moved_on
    timed_out = await feed.until(lambda update: update.decision != first.decision)
    assert [taken.automatic for taken in events(timed_out, "action_taken")] == [True]
    assert timed_out.server_time.ToMilliseconds() >= restarted_ms + 3_000


async def test_random_kills_under_load_lose_nothing_that_was_seen(tmp_path):
    counts = await kill_test(tmp_path, kills=5)
    assert counts["cut off"] >= 5
    assert counts["updates"] > counts["moves"] > 20
