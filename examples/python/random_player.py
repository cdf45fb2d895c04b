"""Play three rounds at random against a bot: python random_player.py [HOST:PORT]"""

import asyncio
import random
import sys

from gostop_service.client import Client
from gostop_service.v1.table_pb2 import BOT_LEVEL_GREEDY

ROUNDS = 3


async def main(address: str = "127.0.0.1:50051") -> None:
    async with Client(address) as client:
        await client.sign_in_as_guest("Dice")
        sitting = await client.create_practice_table("matgo", level=BOT_LEVEL_GREEDY)
        async for update in sitting:
            for event in update.events:
                if event.HasField("round_started") and update.table.round_number == ROUNDS:
                    await sitting.leave(after_round=True)
                elif event.HasField("round_over"):
                    mine = next(o for o in update.table.outcomes if o.seat == sitting.seat)
                    print(f"Round {update.table.round_number}: {mine.points:+} points")
            if sitting.must_act:
                await sitting.act(update, random.choice(update.round.legal_actions).action)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
