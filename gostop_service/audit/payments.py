"""What a round should have paid, worked out from its replay."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gostop_service._core import Round
from gostop_service.audit.report import Report


class Party(NamedTuple):
    """Someone who was dealt in, as they are stored."""

    player_id: str | None  # None for a bot
    start_stack: int
    chips: int


class Payment(NamedTuple):
    payer: str | None
    payee: str | None
    chips: int

    def __repr__(self) -> str:
        return f"{self.chips} from {self.payer} to {self.payee}"


def check(
    report: Report,
    subject: str,
    round: Round,
    stake: int,
    parties: Mapping[int, Party],
    paid: Sequence[Payment],
) -> None:
    """Compare a round's ledger rows, in order, and its seats' winnings with what was due."""
    stacks = {seat: party.start_stack for seat, party in parties.items()}
    due = []
    for step in range(round.step + 1) if stake else ():
        for payer, payee, points, _ in round.at(step).payments():
            if chips := min(points * stake, stacks[payer], parties[payee].start_stack):
                stacks[payer] -= chips
                stacks[payee] += chips
                due.append(Payment(parties[payer].player_id, parties[payee].player_id, chips))
    report.expect("payment", subject, "what was paid", list(paid), due)
    for seat, party in parties.items():
        won = stacks[seat] - party.start_stack
        report.expect("payment", subject, f"seat {seat}'s gain in chips", party.chips, won)
        if stake and party.player_id is None:
            report.add("payment", subject, f"a bot sat in seat {seat}, at a table with a stake")
