"""A player's temper, and what they remember from one life of the server to the next."""

from dataclasses import dataclass
from typing import NamedTuple


class Temper(NamedTuple):
    """How long a player thinks, and their chance of each whim at each of their turns."""

    think_seconds: tuple[float, ...] = ()
    sleep: float = 0.002
    quit: float = 0.002
    hang_up: float = 0.005
    fumble: float = 0.005
    fidget: float = 0.005
    stakes: tuple[int, ...] = (0, 100, 100, 100, 1_000)
    patience_seconds: tuple[float, ...] = (20,)


TEMPERS = (
    *[Temper()] * 8,
    Temper(think_seconds=(0,)),
    Temper(think_seconds=(1, 2, 4, 6 - 1 / 64, 6, 6 + 1 / 64)),  # cuts it fine
    Temper(sleep=0.25),
    Temper(quit=0.06),
    Temper(hang_up=0.15),
    Temper(fumble=0.4),
    Temper(fidget=0.3),
    Temper(patience_seconds=(0, 1 / 64, 1 / 32, 1, 3, 20)),
    *[Temper(stakes=(1_000, 10_000, 10_000))] * 2,
)


class Move(NamedTuple):
    table_id: str
    decision: int
    action: int


@dataclass(slots=True)
class Person:
    temper: Temper
    id: str | None = None
    table_id: str | None = None
    sequence: int = 0  # of the last update from that table
    acknowledged: Move | None = None
    unanswered: Move | None = None
