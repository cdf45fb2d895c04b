"""`gostop`, whose server shuffles from `$TEST_DEAL_SEED`, so that a test meets the same deals.

A player's cut still changes the cards. Ids stay random, since nodes and restarts share a database.
"""

import os
import random
import secrets
from functools import partial

from gostop_service.cli import main as entry_point
from gostop_service.cli import serve
from gostop_service.tables.dealing import SEED_BYTES


def main(arguments=None):
    deals = random.Random(os.environ["TEST_DEAL_SEED"])

    def entropy(count):
        return deals.randbytes(count) if count == SEED_BYTES else secrets.token_bytes(count)

    serve.node.running = partial(serve.node.running, entropy=entropy)
    entry_point.main(arguments, prog_name="gostop")


if __name__ == "__main__":
    main()
