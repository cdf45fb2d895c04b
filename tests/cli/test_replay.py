import asyncio
import re

import pytest

from gostop_service.terminal.guests import GuestFile
from tests.support.clients import first_turn, gostop, play_round, seat_together


@pytest.fixture
async def replay(server, connect, tmp_path):
    """Runs `gostop replay` as a player who has played one round, whose `updates` it keeps."""
    clients = [await connect(server, "Mina"), await connect(server, "Jun")]
    GuestFile(tmp_path / "guests", server.address).remember(clients[0].token)

    def run(*arguments):
        where = ("--server", server.address, "--guest-file", tmp_path / "guests")
        return asyncio.to_thread(gostop, "replay", *where, *arguments)

    assert "haven't finished a round" in (await run("last")).stderr
    sittings = await seat_together(clients, stake=100)
    run.updates, _ = await asyncio.gather(*map(play_round, sittings))
    return run


async def test_it_lists_rounds(replay):
    table = replay.updates[-1].table

    _, row = (await replay()).stdout.splitlines()

    own = table.outcomes[0]
    assert row.split()[0] == table.round_id
    assert row.split()[-2:] == [f"{own.points:+}", f"{own.chips:+,}"]


async def test_it_shows_every_step(replay):
    moves = sum(e.HasField("action_taken") for update in replay.updates for e in update.events)

    out = (await replay(replay.updates[-1].table.round_id.upper())).stdout
    other = (await replay("--seat", 2)).stdout

    assert re.findall(r"^Step (\d+)", out, re.MULTILINE) == [str(n + 1) for n in range(moves + 1)]
    assert re.search(r"^You (won|lost|drew)", out, re.MULTILINE)
    assert "Jun played" in out
    assert re.search("Hand .*", out)[0] != re.search("Hand .*", other)[0]


async def test_a_saved_record_verifies(replay, tmp_path):
    await replay("--save", tmp_path / "round.json")

    commitment = replay.updates[-1].table.commitment.hex()
    assert gostop("verify", tmp_path / "round.json", "--commitment", commitment).exit_code == 0


async def test_a_void_round_has_no_record_to_save(server, connect, tmp_path):
    clients = [await connect(server), await connect(server)]
    GuestFile(tmp_path / "guests", server.address).remember(clients[0].token)
    sitting, _ = await first_turn(await seat_together(clients))
    await server.admin.CloseTable(table_id=sitting.table.id, reason="a test")
    where = ("--server", server.address, "--guest-file", tmp_path / "guests")

    result = await asyncio.to_thread(gostop, "replay", *where, "--save", tmp_path / "round.json")

    assert (result.exit_code, "is void" in result.stderr) == (1, True)
    assert not (tmp_path / "round.json").exists()


async def test_a_review_names_the_costliest_decisions(replay):
    out = (await replay("--review")).stdout

    costs = list(map(float, re.findall(r"Step \d+: .* cost ([\d.]+); best was", out)))
    assert costs == sorted(costs, reverse=True) != []
    assert "as you saw it" in out


async def test_failures_are_one_line(replay, tmp_path):
    unknown = await replay("aaaaaaaaaaaaaa-1")
    stranger = await replay("--guest-file", tmp_path / "empty")

    assert (unknown.exit_code, stranger.exit_code) == (1, 1)
    assert unknown.stderr.endswith("(ROUND_NOT_FOUND)\n")
    assert stranger.stderr.endswith("play a round first\n")
