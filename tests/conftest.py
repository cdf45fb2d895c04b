import logging

import pytest

from gostop_service.audit.sqlite import audit_file
from tests.support.process import ServerProcess
from tests.support.server import Server


def check_books(database):
    report = audit_file(database)
    assert report.ok, report.problems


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
