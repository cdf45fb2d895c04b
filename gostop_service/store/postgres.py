"""The store on PostgreSQL, shared by many nodes. Every commit is fenced by this node's lease."""

import os
import socket
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import Any
from weakref import WeakSet

import psycopg
from psycopg_pool import ConnectionPool, PoolTimeout

from gostop_service.clock import Clock
from gostop_service.errors import StartupError
from gostop_service.metrics import ClusterMetrics, Metrics
from gostop_service.settings import Settings
from gostop_service.store import nodes, postgres_connection
from gostop_service.store.base import StoreUnavailableError, T
from gostop_service.store.grouped import Batch, GroupedStore, Results
from gostop_service.store.postgres_connection import Connection, PostgresTransaction

_POOL_WAIT_SECONDS = 1
_START_WAIT_SECONDS = 10.0
_LEAST_CONNECTIONS = 2
_OUTAGES = (
    psycopg.OperationalError,  # deadlocks, a full disk and the pool's timeout are among these
    psycopg.errors.IdleInTransactionSessionTimeout,
    psycopg.errors.ReadOnlySqlTransaction,  # a primary that has become a standby
)


class LeaseLostError(Exception):
    def __init__(self) -> None:
        super().__init__("this node's lease has lapsed")


class PostgresStore(GroupedStore):
    """It can read from the start, and write from `take_lease` until the lease lapses."""

    def __init__(
        self, settings: Settings, *, clock: Clock, metrics: Metrics, cluster: ClusterMetrics
    ) -> None:
        with postgres_connection.transaction(settings.database) as connection:
            postgres_connection.migrate(connection)
        self.epoch: int | None = None
        self._lease_seconds = settings.lease_seconds
        self._lease_ends_at = 0.0
        self._commits = 0
        self._connections: WeakSet[Connection] = WeakSet()
        self._connections_lock = threading.Lock()  # the pool adds to them from its own threads
        self._size = settings.database_connections
        stack = ExitStack()
        self._pool = stack.enter_context(
            ConnectionPool[Connection](
                kwargs=postgres_connection.connection_options(settings.database),
                configure=self._remember,
                min_size=_LEAST_CONNECTIONS,
                max_size=self._size,
                timeout=_POOL_WAIT_SECONDS,
                reconnect_timeout=1,  # its back-off grows for as long as this, delaying recovery
                open=False,
            )
        )
        try:
            self._pool.wait(_START_WAIT_SECONDS)
        except PoolTimeout:
            raise StartupError(
                f"can't open {_LEAST_CONNECTIONS} connections to PostgreSQL; is it at its limit?"
            ) from None
        super().__init__(
            writer=stack.enter_context(ThreadPoolExecutor(1, "store-write")),
            readers=stack.enter_context(ThreadPoolExecutor(self._size - 1, "store-read")),
            resources=stack,
            clock=clock,
            metrics=metrics,
            commit_interval_seconds=settings.commit_interval_seconds,
        )
        cluster.watch_pool(self._pool.get_stats)
        cluster.lease_seconds.set_function(lambda: max(self.lease_left_seconds(), 0))

    def lease_left_seconds(self) -> float:
        """Timed from before the renewal was sent, so it runs out here before it does there."""
        return 0 if self.epoch is None else self._lease_ends_at - time.monotonic()

    async def take_lease(self, node: nodes.Identity, last_epoch: int | None) -> int:
        """Enter the cluster under a new epoch, giving up the tables of the last one."""

        def register(connection: Connection) -> int:
            connection.execute(nodes.begin(self._lease_seconds))
            tx = PostgresTransaction(connection)
            epoch = nodes.register(tx, node, self._lease_seconds, last_epoch)
            connection.execute("COMMIT")
            return epoch

        started = time.monotonic()
        try:
            epoch = await self._loop.run_in_executor(self._writer, self._connected, register)
        except _OUTAGES as error:
            raise StoreUnavailableError from error
        self.epoch, self._lease_ends_at = epoch, started + self._lease_seconds
        return epoch

    def drop_lease(self) -> None:
        """Fail every write from now on."""
        self.epoch = None
        self._note_failure(str(LeaseLostError()))
        self.hang_up()

    def hang_up(self) -> None:
        """Free any thread that is waiting on a connection that has died silently."""
        with self._connections_lock:
            connections = list(self._connections)
        for connection in connections:
            with suppress(psycopg.Error, OSError):
                end = socket.socket(fileno=os.dup(connection.fileno()))
                with end:
                    end.shutdown(socket.SHUT_RDWR)

    # The rest runs on the store's threads.

    def _remember(self, connection: Connection) -> None:
        with self._connections_lock:
            self._connections.add(connection)

    def _read(self, job: Callable[..., T], args: tuple[Any, ...]) -> T:
        def read(connection: Connection) -> T:
            connection.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            return job(PostgresTransaction(connection), *args)

        return self._connected(read)

    def _commit(self, batch: Batch) -> Results:
        epoch = self._leased_epoch()

        def commit(connection: Connection) -> Results:
            self._leased_epoch()
            started = time.monotonic()
            self._commits += 1
            cursor = connection.execute(nodes.fence(epoch, self._commits, self._lease_seconds))
            while cursor.nextset():
                pass
            if cursor.rowcount != 1:
                raise LeaseLostError
            results = self._run_batch(PostgresTransaction(connection, epoch), batch)
            try:
                connection.execute("COMMIT")
            except psycopg.Error:
                if not self._did_commit(epoch):
                    raise
            self._lease_ends_at = started + self._lease_seconds
            return results

        try:
            return self._connected(commit)
        except LeaseLostError:
            self._lease_ends_at = 0
            raise

    def _leased_epoch(self) -> int:
        epoch = self.epoch
        if epoch is None or self.lease_left_seconds() <= 0:
            raise LeaseLostError
        return epoch

    def _did_commit(self, epoch: int) -> bool:
        """Find out what became of a commit whose reply was lost.

        If that takes the rest of the lease it no longer matters: the node then forgets its
        tables, and whoever takes them up reads what the database has.
        """
        while self.lease_left_seconds() > 0:
            try:
                last = self._connected(lambda c: nodes.last_commit(PostgresTransaction(c), epoch))
            except psycopg.Error:
                time.sleep(0.1)
                continue
            if last is not None:
                return last == self._commits
            break
        raise LeaseLostError

    def _connected(self, work: Callable[[Connection], T]) -> T:
        """Do some work, and do it again if it met a deadlock or a connection that had died."""
        tries_left = self._size  # after a restart, every connection in the pool is dead
        while True:
            connection = self._pool.getconn()
            try:
                return work(connection)
            except _OUTAGES as error:
                if isinstance(error, psycopg.errors.ReadOnlySqlTransaction):
                    connection.close()  # the next one may reach the new primary
                again = connection.closed or isinstance(error, psycopg.errors.DeadlockDetected)
                if not again or not tries_left:
                    raise
            finally:
                with suppress(psycopg.Error):
                    connection.rollback()  # nothing, unless a transaction is still open
                self._pool.putconn(connection)
            tries_left -= 1

    def _is_outage(self, error: Exception) -> bool:
        # psycopg counts a value too long for its index as operational, but it is one job's fault.
        too_long = isinstance(error, psycopg.errors.ProgramLimitExceeded)
        return isinstance(error, _OUTAGES) and not too_long
