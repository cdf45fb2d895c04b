"""What a table does next if nobody does anything. It has one timer, for that one chore."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from gostop_service._core import Round
from gostop_service.settings import Settings
from gostop_service.tables import dealing, play, seating
from gostop_service.tables.draft import Draft
from gostop_service.tables.state import State
from gostop_service.v1 import table_pb2


class Countdown(NamedTuple):
    """The clock that players see."""

    kind: table_pb2.ClockKind.ValueType
    due: float
    total_seconds: float


class Chore(NamedTuple):
    due: float
    step: Callable[[Draft], None] | None  # None is `seating.clear_up`, which needs wallets read


def wait_of(state: State, round: Round | None) -> object:
    """Name what the table is waiting for. Its clock starts again when this changes."""
    return play.open_decision(state, round) or (state.round_number, state.stage, len(state.seats))


def plan(
    state: State, round: Round | None, since: float, settings: Settings
) -> tuple[Chore, Countdown | None]:
    """Return the next chore and the clock to show, for a wait that began at `since`."""
    if round is not None and state.in_round:
        seconds = _decision_seconds(state, round, settings)
        countdown = Countdown(table_pb2.CLOCK_KIND_DECISION, since + seconds, seconds)
        chores = [Chore(countdown.due, play.play_for_seat)]
        if state.deal and len(state.seats) > len(state.deal.entrants):
            chores += _absences(state, settings)
    elif seating.going(state) or seating.short_stacks(state):
        return Chore(since, None), None
    elif state.stage == "between_rounds":
        seconds = state.config.pause_seconds if state.round_number else 0
        countdown = Countdown(table_pb2.CLOCK_KIND_NEXT_ROUND, since + seconds, seconds)
        chores = list(_absences(state, settings))
        if all(seat.absent_since is None for seat in state.willing()):
            chores.append(Chore(countdown.due, dealing.deal))
    else:
        private = state.config.private
        seconds = (
            settings.private_table_wait_seconds if private else settings.public_table_wait_seconds
        )
        countdown = Countdown(table_pb2.CLOCK_KIND_CLOSING, since + seconds, seconds)
        chores = [Chore(countdown.due, partial(seating.close, reason="too_few_players"))]
        # A host who is off sending invitations has no stream, and must find the table still there.
        if not private:
            chores += _absences(state, settings)
            if not state.config.stake and not any(seat.no_bots for seat in state.seats):
                chores.append(Chore(since + settings.bot_wait_seconds, seating.fill_with_bots))
    return (chores[0] if len(chores) == 1 else min(chores, key=lambda c: c.due)), countdown


def _decision_seconds(state: State, round: Round, settings: Settings) -> float:
    turn, config = round.turn, state.config
    assert turn is not None
    seat = state.seat_at(turn)
    if seat.bot:
        return settings.bot_pause_seconds
    seconds = config.go_stop_seconds if round.phase == "go_stop" else config.move_seconds
    return min(seconds, settings.away_pause_seconds) if seat.away else seconds


def _absences(state: State, settings: Settings) -> Iterator[Chore]:
    for seat in state.seats:
        if seat.absent_since is not None and not state.is_held(seat):
            step = partial(seating.vacate, seat=seat, reason="disconnected")
            yield Chore(seat.absent_since + settings.absence_timeout_seconds, step)
