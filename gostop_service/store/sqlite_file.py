"""Opening a SQLite file: its lock, its pragmas and its version, with a clear line if one fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from gostop_service.errors import StartupError
from gostop_service.store import migrations

_OLDEST_SQLITE = (3, 35)  # for RETURNING
_BUSY_TIMEOUT_SECONDS = 2
_CACHE_KIB = 16_384
# SQLite's own checkpoints start at this many pages of log, if ours fall behind.
_BACKSTOP_PAGES = 50_000
# What the log is cut back to, after a long read has made it grow.
_LOG_BYTES_KEPT = 128 * 2**20


def database_path(database: str) -> Path:
    if "://" in database or database == ":memory:":
        # A URL may hold a password, so it isn't repeated.
        raise StartupError(
            "--database must be a SQLite file or, to serve or audit, a postgresql:// URL"
        )
    return Path(database).expanduser().resolve()


def lock(path: Path) -> BaseFileLock:
    """Keep a second server away. The system lets go when the process ends, however it ends."""
    held = FileLock(f"{path}.lock", thread_local=False)
    with _explained(path):
        if path.is_dir():
            raise StartupError(f"{path} is a folder; --database names a file")
        try:
            held.acquire(blocking=False)
        except Timeout:
            raise StartupError(f"{path} is locked: another gostop server is using it") from None
    return held


def open_for_writing(path: Path) -> sqlite3.Connection:
    """Open the database, making it or migrating it if need be."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StartupError(f"SQLite 3.35 is needed, and this Python has {sqlite3.sqlite_version}")
    with _explained(path):
        if not path.exists():
            path.touch(mode=0o600)  # it holds the seeds of rounds in play
        with _closed_on_error(_connect(path, "rw")) as db:
            found = _version(db, path)
            # Damaged text must fail only the table that it belongs to, and not the whole query.
            db.text_factory = lambda text: text.decode(errors="replace")
            db.execute("PRAGMA journal_mode = WAL")
            _make_durable(db)
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("BEGIN IMMEDIATE")
            migrations.migrate(db, found)
            db.execute("COMMIT")
            db.execute(f"PRAGMA wal_autocheckpoint = {_BACKSTOP_PAGES}")
            db.execute(f"PRAGMA journal_size_limit = {_LOG_BYTES_KEPT}")
            db.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
            db.execute("PRAGMA temp_store = MEMORY")  # or a round's savepoint spills into a file
            return db


def open_for_checkpoints(path: Path) -> sqlite3.Connection:
    with _explained(path), _closed_on_error(_connect(path, "rw")) as db:
        _make_durable(db)
        return db


def open_for_reading(path: Path, *, newest_only: bool = False) -> sqlite3.Connection:
    """Open a database without changing it. This is safe beside a live server."""
    if not path.is_file():
        raise StartupError(f"there is no database at {path}")
    with _explained(path), _closed_on_error(_connect(path, "ro")) as db:
        if (found := _version(db, path)) == 0:
            raise StartupError(f"{path} is empty: no gostop server has used it")
        if newest_only:
            migrations.require_newest(found, str(path))
        return db


def _make_durable(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # macOS's plain fsync doesn't reach the disk


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.as_uri()}?mode={mode}",
        uri=True,
        timeout=_BUSY_TIMEOUT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=256,
    )


def _version(db: sqlite3.Connection, path: Path) -> int:
    names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    if not names:
        return 0
    ours = {"meta", "ledger"} <= names
    row = ours and db.execute("SELECT value FROM meta WHERE key = 'schema_version'").fetchone()
    if not row:
        raise StartupError(f"{path} is some other program's database")
    migrations.check_version(row[0], str(path))
    return int(row[0])


@contextmanager
def _closed_on_error(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield db
    except BaseException:
        db.close()
        raise


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise StartupError(f"can't use {path}: {error}") from error
    except sqlite3.DatabaseError as error:
        raise StartupError(f"{path} is corrupt ({error}); restore a backup") from error
    except OSError as error:
        raise StartupError(f"can't use {path}: {error.strerror}") from error
