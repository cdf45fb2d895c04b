"""Clearing out the store in the background, gently enough that no table notices."""

import logging
from collections.abc import AsyncIterator, Callable

from gostop_service.clock import DAY_MS, sleep
from gostop_service.context import Context
from gostop_service.errors import RefusedError, revoked
from gostop_service.store import retention
from gostop_service.store.base import StoreUnavailableError, T, Transaction

log = logging.getLogger(__name__)

SWEEP_INTERVAL_SECONDS = 60

# A batch shares its commit with players' moves, so it is small, and leaves gaps.
_BATCH_SIZE = 25
_BATCH_PAUSE_SECONDS = 0.02
_MIN_STANDINGS_DAYS = 7  # so that last week's leaderboard is always there

ShutOut = Callable[[str, list[bytes], RefusedError], None]
"""Ends a player's open calls that were made with these tokens."""


async def run(context: Context, shut_out: ShutOut) -> None:
    """Sweep from time to time, until cancelled. The first wait leaves start-up to the tables."""
    while True:
        await sleep(context.clock, SWEEP_INTERVAL_SECONDS)
        try:
            await sweep(context, shut_out)
        except StoreUnavailableError:
            continue  # the store has logged it
        except Exception:
            log.exception("housekeeping failed, and will try again")


async def sweep(context: Context, shut_out: ShutOut) -> None:
    """Delete all that is due."""
    now_ms, days = context.clock.wall_ms(), context.settings.retention_days
    deleted = {
        "tokens": await _expire_tokens(context, now_ms, shut_out),
        "guest_requests": await _drain(context, retention.expire_guest_requests, now_ms),
    }
    if days:
        deleted["rounds"] = await _drain(context, retention.prune_rounds, now_ms - days * DAY_MS)
        before_ms = now_ms - max(days, _MIN_STANDINGS_DAYS) * DAY_MS
        deleted["standings"] = await _drain(context, retention.prune_standings, before_ms)
    if any(deleted.values()):
        log.debug("deleted old rows", extra=deleted)


async def _expire_tokens(context: Context, now_ms: int, shut_out: ShutOut) -> int:
    """A stream must not outlive its token's row, by which a ban or a sign-out would find it."""
    total = 0
    async for expired in _batches(context, retention.expire_tokens, now_ms):
        for player_id, token_hash in expired:
            shut_out(player_id, [token_hash], revoked())
        total += len(expired)
    return total


async def _drain(
    context: Context, job: Callable[[Transaction, int, int], int], before_ms: int
) -> int:
    return sum([count async for count in _batches(context, job, before_ms)])


async def _batches(
    context: Context, job: Callable[[Transaction, int, int], T], before_ms: int
) -> AsyncIterator[T]:
    while deleted := await context.store.write(job, before_ms, _BATCH_SIZE):
        yield deleted
        await sleep(context.clock, _BATCH_PAUSE_SECONDS)
