import logging

import pytest

from tests.support.process import ServerProcess
from tests.support.server import Server, query


def check_books(database):
    [(issued, held)] = query(
        database,
        """SELECT (SELECT coalesce(sum(iif(from_account = 'bank', chips, -chips)), 0) FROM ledger
                   WHERE 'bank' IN (from_account, to_account)),
                  (SELECT total(wallet) FROM players) + (SELECT total(stack) FROM seats)""",
    )
    assert held == issued


@pytest.fixture
async def serve(tmp_path, caplog):
    """Starts servers in this process. Afterwards their books must be right and no error logged.

    A test that expects errors in the log checks them, and then calls `caplog.clear()`.
    """
    servers = []

    async def start(**settings):
        servers.append(Server(tmp_path / f"server-{len(servers)}.db", **settings))
        return await servers[-1].start()

    yield start
    for server in servers:
        await server.close()
        if server.database.exists():
            check_books(server.database)
    records = caplog.get_records("call") + caplog.get_records("teardown")
    assert [record.getMessage() for record in records if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
def serve_process(tmp_path):
    """Starts `gostop serve` with these flags. Afterwards its books must be right."""
    processes = []

    def start(*flags, **options):
        folder = tmp_path / f"process-{len(processes)}"
        folder.mkdir()
        processes.append(ServerProcess(folder, *flags, **options))
        return processes[-1].start()

    yield start
    for process in processes:
        process.kill()
    for process in processes:
        check_books(process.database)
