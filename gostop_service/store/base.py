"""The interface to a database.

A *job* is a plain function that takes a transaction and runs SQL in it, so the SQL is written once,
whatever the database. The store runs jobs off the event loop, and may run one again if its first
transaction failed, so a job does nothing else.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any, Protocol, TypeVar, TypeVarTuple

from gostop_service.errors import RefusedError
from gostop_service.v1.errors_pb2 import ERROR_REASON_STORE_UNAVAILABLE

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Rows(Protocol):
    @property
    def rowcount(self) -> int: ...
    def fetchone(self) -> Any: ...
    def fetchall(self) -> list[Any]: ...
    def __iter__(self) -> Iterator[Any]: ...


class Transaction(Protocol):
    def execute(self, sql: str, parameters: Sequence[Any] = ..., /) -> Rows: ...


class SharedTransaction:
    """Marks a transaction beside which other nodes' transactions run. SQLite's run one by one."""

    epoch: int | None = None  # of the lease that fences it, if it is a node's write


MergedJob = Callable[[Transaction, list[T]], Sequence[Exception | None]]
"""Writes many callers' items at once, and says for each what went wrong, if anything."""


class StoreUnavailableError(RefusedError):
    """The database failed, and the job had no effect."""

    def __init__(self) -> None:
        super().__init__(
            ERROR_REASON_STORE_UNAVAILABLE,
            "the database can't be used just now; try again",
            retry_seconds=0.5,
        )


class Store(Protocol):
    @property
    def healthy(self) -> bool:
        """False from a failed commit until one succeeds."""

    def on_health_change(self, listener: Callable[[bool], None]) -> None: ...

    def read(self, job: Callable[[Transaction, *Args], T], *args: *Args) -> Awaitable[T]:
        """Run a job on one consistent view of what has been committed."""

    def write(self, job: Callable[[Transaction, *Args], T], *args: *Args) -> Awaitable[T]:
        """Run a job whole or not at all, and finish when it is durable.

        Jobs that wait together share one commit. Cancelling the wait doesn't stop the job.
        """

    def write_merged(self, job: MergedJob[T], item: T) -> Awaitable[None]:
        """Like `write`, but the job runs once a commit, on all the items that were waiting."""

    async def close(self) -> None:
        """Finish the writes that are waiting, then let go of the database."""


def placeholders(count: int) -> str:
    return ", ".join("?" * count)


def lock(tx: Transaction, name: str) -> None:
    """Wait for any other transaction that has locked this name, and hold it until the commit."""
    if isinstance(tx, SharedTransaction):
        tx.execute("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", (f"gostop {name}",))
