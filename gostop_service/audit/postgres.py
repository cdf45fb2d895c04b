"""Auditing a PostgreSQL database, which looks after its own files and foreign keys."""

from gostop_service.audit.books import audit
from gostop_service.audit.report import Report
from gostop_service.errors import StartupError
from gostop_service.store.migrations import require_newest
from gostop_service.store.postgres_connection import (
    StreamingTransaction,
    schema_version,
    transaction,
)


def audit_url(url: str) -> Report:
    """Audit one snapshot of a database, which nodes may be writing meanwhile."""
    with transaction(url, read_only=True) as connection:
        if (found := schema_version(connection)) == 0:
            raise StartupError("the PostgreSQL database is empty: no gostop server has used it")
        require_newest(found, "the PostgreSQL database")
        return audit(StreamingTransaction(connection))
