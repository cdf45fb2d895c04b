"""What a player owns, and the daily refill."""

from gostop_service import enums
from gostop_service.clock import DAY_MS
from gostop_service.errors import RefusedError
from gostop_service.players import levels
from gostop_service.store import players
from gostop_service.store.base import Transaction
from gostop_service.store.players import PlayerRow
from gostop_service.v1 import player_pb2
from gostop_service.v1.errors_pb2 import ERROR_REASON_REFILL_UNAVAILABLE

BROKE_BELOW_CHIPS = 1_000  # too few to sit at the cheapest public table
REFILL_CHIPS = 10_000  # a full buy-in there


def profile_message(player: PlayerRow, now_ms: int) -> player_pb2.Profile:
    level = levels.level_at(player.xp)
    profile = player_pb2.Profile(
        player=levels.player_message(player.id, player.name, player.xp),
        wallet_chips=player.wallet,
        stack_chips=player.stack,
        xp=player.xp,
        level_xp=levels.xp_at(level),
        next_level_xp=levels.xp_at(level + 1) if level < levels.MAX_LEVEL else 0,
        wins=player.wins,
        losses=player.losses,
        draws=player.draws,
        best_round_points=player.best_points,
        best_round_id=player.best_round,
        table_id=player.table_id or "",
        last_leave_reason=enums.leave_reason(player.last_leave_reason),
        can_claim_refill=_why_no_refill(player, now_ms) is None,
        guest=not player.linked,
    )
    profile.create_time.FromMilliseconds(player.created_at_ms)
    return profile


def claim_refill(tx: Transaction, player_id: str, request_id: str, now_ms: int) -> PlayerRow:
    """A store job, so that no chip can move between the check and the grant."""
    player = players.get(tx, player_id, locked=True)
    if request_id and request_id == player.refill_request:
        return player
    if refusal := _why_no_refill(player, now_ms):
        raise RefusedError(ERROR_REASON_REFILL_UNAVAILABLE, refusal)
    players.refill(tx, player_id, REFILL_CHIPS, now_ms // DAY_MS, request_id, now_ms)
    return players.get(tx, player_id)


def _why_no_refill(player: PlayerRow, now_ms: int) -> str | None:
    if player.wallet + player.stack >= BROKE_BELOW_CHIPS:
        return f"the refill is for players with under {BROKE_BELOW_CHIPS:,} chips"
    if player.refill_day >= now_ms // DAY_MS:
        return "you have had today's refill; the next is at 00:00 UTC"
    return None
