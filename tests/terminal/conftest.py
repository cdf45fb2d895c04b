from tests.support.clients import connect  # noqa: F401 - a fixture
