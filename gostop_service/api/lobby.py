"""LobbyService."""

from dataclasses import replace
from typing import Any, ClassVar

from gostop_service import _core
from gostop_service.api import fields
from gostop_service.api.paging import Page
from gostop_service.api.parts import Parts
from gostop_service.api.service import Access, Call, Service
from gostop_service.entropy import new_id
from gostop_service.tables import private, stakes
from gostop_service.tables.directory import Game
from gostop_service.tables.draft import not_seated
from gostop_service.tables.frames import rules_message
from gostop_service.tables.state import Config, parse_rules
from gostop_service.tables.venue import Listing
from gostop_service.v1 import cards_pb2, table_pb2
from gostop_service.v1 import lobby_service_pb2 as pb

_DECISION_SECONDS = (1, 300)
_PAUSE_SECONDS = (0, 60)


class LobbyService(Service):
    descriptor = pb.DESCRIPTOR.services_by_name["LobbyService"]
    access_by_rpc: ClassVar[dict[str, Access]] = {"GetLobby": "anyone"}

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._deck = [cards_pb2.CardInfo.FromString(card) for card in _core.deck()]

    async def get_lobby(self, call: Call, request: pb.GetLobbyRequest) -> pb.GetLobbyResponse:
        presets = [
            pb.PresetInfo(
                rules=rules_message(rules),
                min_seat_count=rules.min_seats,
                max_seat_count=rules.table_seats,
                stakes=[self._stake_info(Game(rules.preset, s)) for s in stakes.PUBLIC_STAKES],
            )
            for rules in map(parse_rules, _core.PRESETS)
        ]
        return pb.GetLobbyResponse(presets=presets, deck=self._deck)

    async def list_tables(self, call: Call, request: pb.ListTablesRequest) -> pb.ListTablesResponse:
        preset = fields.preset(request.preset) if request.preset else None
        stake = fields.public_stake(request.stake) if request.HasField("stake") else None
        page: Page[tuple[str]] = Page(request, f"tables {preset} {stake}", ("",))
        found = await self._parts.venue.list_tables(Listing(preset, stake, *page.after, page.limit))
        shown, token = page.split(found, lambda last: (last.id,))
        return pb.ListTablesResponse(tables=shown, next_page_token=token)

    async def quick_match(self, call: Call, request: pb.QuickMatchRequest) -> pb.QuickMatchResponse:
        table = await self._parts.matchmaker.find_seat(
            call.player_id,
            fields.game(request),
            no_bots=request.no_bots,
            token_hash=call.token.hash,
        )
        return pb.QuickMatchResponse(**_seating(table, call))

    async def create_table(
        self, call: Call, request: pb.CreateTableRequest
    ) -> pb.CreateTableResponse:
        rules = fields.rules(request.rules)
        stake = fields.within("stake", request.stake, 0, stakes.MAX_STAKE)
        config = self._config(request, rules, stake, request.seat_count or rules.table_seats)
        table = await private.create(
            self._parts.context,
            self._parts.hall,
            config,
            call.player_id,
            spectators_allowed=not request.no_spectators,
        )
        return pb.CreateTableResponse(**_seating(table.message(), call))

    async def create_practice_table(
        self, call: Call, request: pb.CreatePracticeTableRequest
    ) -> pb.CreatePracticeTableResponse:
        rules = fields.rules(request.rules)
        config = self._config(request, rules, 0, request.seat_count or rules.min_seats)
        config = replace(config, practice=fields.bot_level(request.level))
        table = await private.create(self._parts.context, self._parts.hall, config, call.player_id)
        return pb.CreatePracticeTableResponse(**_seating(table.message(), call))

    async def join_table(self, call: Call, request: pb.JoinTableRequest) -> pb.JoinTableResponse:
        table = self._parts.table_by_code(call, request.invite_code)
        await private.join(self._parts.context, self._parts.hall, table, call.player_id)
        return pb.JoinTableResponse(**_seating(table.message(), call))

    def _config(
        self,
        request: pb.CreateTableRequest | pb.CreatePracticeTableRequest,
        rules: _core.Rules,
        stake: int,
        seat_count: int,
    ) -> Config:
        settings = self._parts.context.settings

        def clock(name: Any, default: float, limits: tuple[float, float]) -> float:
            if not request.clocks.HasField(name):
                return default
            return fields.seconds(f"clocks.{name}", getattr(request.clocks, name), *limits)

        return Config(
            id=new_id(self._parts.context.entropy),
            rules=rules,
            stake=stake,
            seat_count=fields.within("seat_count", seat_count, rules.min_seats, rules.table_seats),
            move_seconds=clock("move", settings.move_timeout_seconds, _DECISION_SECONDS),
            go_stop_seconds=clock("go_stop", settings.go_stop_timeout_seconds, _DECISION_SECONDS),
            pause_seconds=clock("round_pause", settings.round_pause_seconds, _PAUSE_SECONDS),
            request_id=fields.request_id(request.request_id),
        )

    def _stake_info(self, game: Game) -> pb.StakeInfo:
        headcount = self._parts.venue.headcount(game)
        return pb.StakeInfo(
            stake=game.stake,
            buy_in_chips=stakes.full_stack(game.stake),
            min_chips=stakes.min_stack(game.stake),
            table_count=headcount.tables,
            player_count=headcount.players,
            waiting_count=headcount.waiting,
        )


def _seating(table: table_pb2.Table, call: Call) -> dict[str, Any]:
    for seat in table.seats:
        if seat.player.id == call.player_id:
            return {"table": table, "seat": seat.seat}
    raise not_seated()  # unseated in the same breath, by a ban or by the table's closing
