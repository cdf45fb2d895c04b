import pytest

from tests.support.load import QUICK_SERVER, Locust


@pytest.fixture
def quick_server(serve_process):
    return serve_process(*QUICK_SERVER)


@pytest.fixture
def locust(tmp_path):
    runs = []

    def start(address, *flags, **options):
        runs.append(Locust(tmp_path / f"locust-{len(runs)}.log", address, *flags, **options))
        return runs[-1]

    yield start
    for run in runs:
        run.kill()
