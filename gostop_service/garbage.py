"""Garbage collection with short pauses.

A full collection walks every table and stream, which with thousands stops play for a good part of
a second. Python's own rule would run one every minute or so, since updates outlive the young
generations. Nearly all are then freed by their reference counts, so here one runs only when memory
has really grown.
"""

import asyncio
import gc
import sys

_CHECK_SECONDS = 30
_GROWTH = 1.5
_NEVER = 2**30


async def collect_sparingly() -> None:
    """Take the oldest generation in hand, until cancelled."""
    gc.freeze()
    gc.set_threshold(2_000, 10, _NEVER)
    blocks = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        now = sys.getallocatedblocks()
        if now > blocks * _GROWTH:
            gc.collect()
            blocks = sys.getallocatedblocks()
        else:
            blocks = min(blocks, now)
