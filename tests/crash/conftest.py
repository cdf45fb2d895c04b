import pytest

from tests.crash.node import Node, audit


@pytest.fixture
async def start_node(tmp_path):
    """Starts a server process. Afterwards it is killed, and `gostop audit` must pass."""
    nodes = []

    async def start(*flags, **options):
        nodes.append(Node(tmp_path / f"node-{len(nodes)}", *flags, **options))
        return await nodes[-1].start()

    yield start
    for node in nodes:
        await node.kill()
    for node in nodes:
        audit(node.database)
