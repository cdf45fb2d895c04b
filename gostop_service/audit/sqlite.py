"""Auditing a SQLite file: its own integrity, and then its books."""

import sqlite3
from contextlib import closing
from pathlib import Path

from gostop_service.audit.books import audit
from gostop_service.audit.report import Report
from gostop_service.store.sqlite_file import open_for_reading


def audit_file(path: Path) -> Report:
    """Audit one snapshot of a database, which a server may be writing meanwhile."""
    report = Report()
    with closing(open_for_reading(path, newest_only=True)) as db:
        # The usual error for bad UTF-8 would end the audit, and quote a table's secret seeds.
        db.text_factory = lambda text: text.decode(errors="replace")
        try:
            db.execute("BEGIN")
            for (finding,) in db.execute("PRAGMA integrity_check"):
                if finding != "ok":
                    report.add("file", path.name, finding)
            if not report.ok:  # rows read from a damaged file would prove nothing
                return report
            for table, _, parent, _ in db.execute("PRAGMA foreign_key_check"):
                report.add("file", path.name, f"a row of {table} names one that {parent} lacks")
            audit(db, report)
        except sqlite3.Error as error:
            report.add("file", path.name, f"can't be read: {error}")
    return report
