"""CoachService."""

from gostop_service._core import AUTOMATIC, action_proto
from gostop_service.api import fields
from gostop_service.api.history import own_round
from gostop_service.api.parts import Parts
from gostop_service.api.service import Call, Service
from gostop_service.errors import RefusedError
from gostop_service.tables import history, play
from gostop_service.v1 import coach_service_pb2 as pb
from gostop_service.v1.errors_pb2 import ERROR_REASON_NOT_A_PRACTICE_TABLE
from gostop_service.v1.round_pb2 import Action


class CoachService(Service):
    descriptor = pb.DESCRIPTOR.services_by_name["CoachService"]

    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    async def get_hint(self, call: Call, request: pb.GetHintRequest) -> pb.GetHintResponse:
        table_id = fields.an_id("table_id", request.table_id)
        table = self._parts.hall.directory.of_player(call.player_id, table_id)
        if not table.state.config.practice:
            raise RefusedError(ERROR_REASON_NOT_A_PRACTICE_TABLE, "hints are for practice tables")
        round = await table.submit(play.awaiting, call.player_id, request.decision)
        self._parts.gate.hints.spend(call.player_id)
        ranked = await self._parts.hall.bots.rank(round)
        return pb.GetHintResponse(actions=_messages(ranked))

    async def review_round(
        self, call: Call, request: pb.ReviewRoundRequest
    ) -> pb.ReviewRoundResponse:
        stored = await own_round(self._parts.context.store, call, request.round_id)
        self._parts.gate.reviews.spend(call.player_id)
        seat, whole = history.seat_in(stored, call.player_id), history.replay(stored)
        decisions = []
        for step, move in enumerate(whole.moves):
            round, played = whole.at(step), move & ~AUTOMATIC
            if round.turn == seat and len(round.legal_actions()) > 1:
                ranked = await self._parts.hall.bots.rank(round)
                decision = pb.ReviewedDecision(
                    step=step,
                    played=_action(played),
                    automatic=move != played,
                    actions=_messages(ranked),
                    cost_points=ranked[0][1] - dict(ranked)[played],
                )
                decisions.append(decision)
        return pb.ReviewRoundResponse(decisions=sorted(decisions, key=lambda d: -d.cost_points))


def _messages(ranked: list[tuple[int, float]]) -> list[pb.RankedAction]:
    return [pb.RankedAction(action=_action(code), expected_points=mean) for code, mean in ranked]


def _action(code: int) -> Action:
    return Action.FromString(action_proto(code))
