"""The schema, as the steps that build it. A released step never changes: add another."""

from importlib.resources import files

from gostop_service.errors import StartupError
from gostop_service.store.base import Transaction

_STEPS = sorted(files(__package__).joinpath("schema").iterdir(), key=lambda step: step.name)
VERSION = len(_STEPS)


def check_version(found: int, database: str) -> None:
    if found > VERSION:
        raise StartupError(
            f"{database} has schema version {found}, and this gostop knows only up to {VERSION};"
            " upgrade gostop"
        )


def migrate(tx: Transaction, found: int) -> None:
    """Bring a database from version `found`, 0 if it is empty, to the newest."""
    for version, step in enumerate(_STEPS[found:], found + 1):
        for statement in step.read_text("utf-8").split(";\n"):
            if statement.strip():
                tx.execute(statement)
        tx.execute("UPDATE meta SET value = ? WHERE key = 'schema_version'", (version,))
