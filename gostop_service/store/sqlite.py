"""The store on SQLite: one writer thread that groups commits, and a few reader threads."""

import asyncio
import logging
import queue
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gostop_service.clock import Clock, Timer
from gostop_service.metrics import Metrics
from gostop_service.store import sqlite_file
from gostop_service.store.base import Args, MergedJob, StoreUnavailableError, T, Transaction

log = logging.getLogger(__name__)

_READERS = 2
_PROBE_SECONDS = 0.5
# What SQLite raises for a fault of the disk or the file, and not of one job.
_OUTAGES = (sqlite3.OperationalError, sqlite3.DatabaseError)

_Waiter = asyncio.Future[Any]


@dataclass(slots=True)
class _Batch:
    jobs: list[tuple[Callable[..., Any], tuple[Any, ...], _Waiter]] = field(default_factory=list)
    merged: dict[MergedJob[Any], list[tuple[Any, _Waiter]]] = field(default_factory=dict)
    waiters: list[_Waiter] = field(default_factory=list)


class SqliteStore:
    def __init__(
        self,
        path: Path,
        *,
        clock: Clock,
        metrics: Metrics,
        commit_interval_seconds: float,
        executor: Executor | None = None,
    ) -> None:
        """Open the file. A simulation passes an `executor` that runs jobs in a fixed order."""
        with ExitStack() as stack:
            stack.callback(sqlite_file.lock(path).release)
            self._db = sqlite_file.open_for_writing(path)
            stack.callback(self._db.close)
            self._idle_readers: queue.SimpleQueue[sqlite3.Connection] = queue.SimpleQueue()
            for _ in range(_READERS):
                reader = sqlite_file.open_for_reading(path)
                stack.callback(reader.close)
                self._idle_readers.put(reader)
            self._writer = executor or stack.enter_context(ThreadPoolExecutor(1, "store-write"))
            self._readers = executor or stack.enter_context(
                ThreadPoolExecutor(_READERS, "store-read")
            )
            self._resources = stack.pop_all()
        self._loop = asyncio.get_running_loop()
        self._clock = clock
        self._metrics = metrics
        self._interval = commit_interval_seconds
        self._next_commit_at = 0.0
        self._batch = _Batch()
        self._flusher: asyncio.Task[None] | None = None
        self._probe: Timer | None = None
        self._listeners: list[Callable[[bool], None]] = []
        self._closed = False
        self.healthy = True
        metrics.store_up.set_function(lambda: self.healthy)

    def on_health_change(self, listener: Callable[[bool], None]) -> None:
        self._listeners.append(listener)

    async def read(self, job: Callable[[Transaction, *Args], T], *args: *Args) -> T:
        if self._closed:
            raise StoreUnavailableError
        return await self._loop.run_in_executor(self._readers, self._run_read, job, args)

    def write(self, job: Callable[[Transaction, *Args], T], *args: *Args) -> asyncio.Future[T]:
        waiter = self._join_batch()
        self._batch.jobs.append((job, args, waiter))
        return waiter

    def write_merged(self, job: MergedJob[T], item: T) -> asyncio.Future[None]:
        waiter = self._join_batch()
        self._batch.merged.setdefault(job, []).append((item, waiter))
        return waiter

    async def close(self) -> None:
        self._closed = True
        if self._flusher:
            await self._flusher
        if self._probe:
            self._probe.cancel()
        self._resources.close()

    def _join_batch(self) -> _Waiter:
        if self._closed:
            raise StoreUnavailableError
        if self._flusher is None:
            self._flusher = self._loop.create_task(self._flush())
        waiter = self._loop.create_future()
        self._batch.waiters.append(waiter)
        return waiter

    async def _flush(self) -> None:
        while self._batch.waiters:
            # An idle store commits at once. This paces the disk, so it is on real time.
            if (wait := self._next_commit_at - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            batch, self._batch = self._batch, _Batch()
            started = time.monotonic()
            self._next_commit_at = started + self._interval
            try:
                results = await self._loop.run_in_executor(self._writer, self._commit, batch)
            except Exception as error:
                results = [(waiter, StoreUnavailableError()) for waiter in batch.waiters]
                self._note_failure(error)
            else:
                self._metrics.commit_seconds.observe(time.monotonic() - started)
                self._metrics.writes.inc(len(results))
                if not self.healthy:
                    log.info("the database can be written again")
                    self._set_health(True)
            for waiter, result in results:
                if waiter.cancelled():
                    continue
                if isinstance(result, Exception):
                    waiter.set_exception(result)
                else:
                    waiter.set_result(result)
        self._flusher = None

    def _note_failure(self, error: Exception) -> None:
        self._metrics.commit_failures.inc()
        if self.healthy:
            log.error("the database can't be written; play is paused", extra={"cause": str(error)})
            self._set_health(False)
        if self._probe is None:
            self._probe = self._clock.call_at(self._clock.now() + _PROBE_SECONDS, self._try_again)

    def _try_again(self) -> None:
        """Write something, since paused tables might never find out that the fault has cleared."""
        self._probe = None
        if not self.healthy and not self._closed:
            self.write(_count_probe).cancel()

    def _set_health(self, healthy: bool) -> None:
        self.healthy = healthy
        for listener in self._listeners:
            listener(healthy)

    # The rest runs on the store's threads.

    def _commit(self, batch: _Batch) -> list[tuple[_Waiter, Any]]:
        db = self._db
        results: list[tuple[_Waiter, Any]] = []
        try:
            db.execute("BEGIN IMMEDIATE")
            for merged_job, pairs in batch.merged.items():
                errors = merged_job(db, [item for item, _ in pairs])
                results += zip((waiter for _, waiter in pairs), errors, strict=True)
            for job, args, waiter in batch.jobs:
                results.append((waiter, self._run_write(job, args)))
            db.execute("COMMIT")
        except BaseException:
            with suppress(sqlite3.Error):
                db.rollback()
            raise
        return results

    def _run_write(self, job: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        """Return the job's result, or its error, having undone it without harm to the batch."""
        self._db.execute("SAVEPOINT job")
        try:
            result = job(self._db, *args)
        except Exception as error:
            if _is_outage(error):
                raise
            self._db.execute("ROLLBACK TO job")
            result = error
        self._db.execute("RELEASE job")
        return result

    def _run_read(self, job: Callable[..., T], args: tuple[Any, ...]) -> T:
        db = self._idle_readers.get()
        try:
            db.execute("BEGIN")
            return job(db, *args)
        except sqlite3.Error as error:
            if not _is_outage(error):
                raise
            log.error("the database can't be read", extra={"cause": str(error)})
            raise StoreUnavailableError from error
        finally:
            with suppress(sqlite3.Error):
                db.rollback()
            self._idle_readers.put(db)


def _is_outage(error: Exception) -> bool:
    # SQLITE_ERROR is a mistake in one statement, which must not pause every table.
    code = getattr(error, "sqlite_errorcode", None)
    return type(error) in _OUTAGES and code != sqlite3.SQLITE_ERROR


def _count_probe(tx: Transaction) -> None:
    tx.execute("UPDATE meta SET value = value + 1 WHERE key = 'probes'")
