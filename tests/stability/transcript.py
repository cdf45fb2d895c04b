"""The calls that a release answered on its stored database, which later ones must answer alike.

A transcript is JSON lines. The first has the time and the players' tokens, and each of the others
is a step: a call with the part of its response that is promised, or the dealing of the next rounds.
"""

from google.protobuf.json_format import MessageToDict, ParseDict
from google.protobuf.message_factory import GetMessageClass

from tests.support.clock import FakeClock
from tests.support.players import METHODS, Player
from tests.support.server import Server

# Bots and away seats move at once, so that no step depends on how long they pause.
_SETTINGS = {"bot_pause_seconds": 0, "away_pause_seconds": 0}


class Stage:
    """A server on a stored database, and the players who come back to it."""

    def __init__(self, database, header):
        clock = FakeClock()
        clock.jump_to((header["wall_ms"] - clock.wall_ms()) / 1000)
        self.server = Server(database, clock=clock, seed=1, lease_seconds=120, **_SETTINGS)
        self.tokens = header["tokens"]

    async def __aenter__(self):
        await self.server.start()
        self.players = {i: Player(self.server.channel, t, i) for i, t in self.tokens.items()}
        return self

    async def __aexit__(self, *_):
        await self.server.close()

    async def run(self, step):
        """Take a step, and return its response as JSON has it."""
        await self.server.settle()
        if "call" not in step:
            return await self._deal(step["deal_after_seconds"])
        caller = self.players[step["as"]] if step["as"] != "admin" else self.server.admin
        request = ParseDict(step["request"], GetMessageClass(METHODS[step["call"]].input_type)())
        response = await caller.send(step["call"], request)
        return MessageToDict(response, always_print_fields_with_no_presence=True)

    async def seated(self):
        """The ids of the players at each table."""
        await self.server.settle()
        tables = {}
        for player_id, player in self.players.items():
            if table_id := (await player.profile()).table_id:
                tables.setdefault(table_id, []).append(player_id)
        return tables

    async def _deal(self, seconds):
        for player_ids in (await self.seated()).values():
            for player_id in player_ids:
                await self.players[player_id].connect()
        await self.server.advance(seconds)
        return {}


def as_far_as(found, promised):
    """Cut a response down to the fields that were promised: a later release may add others."""
    if isinstance(found, dict) and isinstance(promised, dict):
        return {key: as_far_as(found[key], promised[key]) for key in promised if key in found}
    if isinstance(found, list) and isinstance(promised, list) and len(found) == len(promised):
        return list(map(as_far_as, found, promised))
    return found
