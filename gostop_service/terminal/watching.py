"""A spectator at a table."""

import asyncio

from gostop_service.client import Client, Updates
from gostop_service.terminal import keyboard
from gostop_service.terminal.stage import Stage

_LONGEST_CODE = 10  # an invite code is shorter than this, and a table's id longer


async def watch(client: Client, stage: Stage, table: str, *, rounds: int | None) -> None:
    """Watch the table with this id or invite code, until it closes or the viewer stops."""
    if sum(map(str.isalnum, table)) <= _LONGEST_CODE:
        updates = client.spectate(invite_code=table)
    else:
        updates = client.spectate(table_id=table.strip())
    interrupted = asyncio.Event()

    async def heed_interrupt() -> None:
        await interrupted.wait()

    async with updates:
        first = await anext(updates)
        with stage.open(None, interrupted.set):
            stage.say("You are watching. Type `quit` to stop.")
            stage.show(first)
            listeners = [_listen(stage)] if keyboard.is_typed() else []
            await stage.race(_follow(updates, stage, rounds), heed_interrupt(), *listeners)
    stage.say("You stopped watching.")


async def _follow(updates: Updates, stage: Stage, rounds: int | None) -> None:
    ended = 0
    async for update in updates:
        stage.show(update)
        ended += any(event.HasField("round_over") for event in update.events)
        if ended == rounds:
            return


async def _listen(stage: Stage) -> None:
    while (line := await stage.keys.line()) is not None and line.lower() not in keyboard.QUIT:
        stage.say("A spectator can only watch, or `quit`.")
