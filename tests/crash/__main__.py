"""`python -m tests.crash`: the kill test, at any length."""

import asyncio
import json
import shutil
import tempfile
from pathlib import Path

import click

from tests.crash.kills import kill_test


@click.command(context_settings={"show_default": True})
@click.option("--kills", type=click.IntRange(1), default=100)
@click.option("--nodes", "node_count", type=click.IntRange(1), default=1)
@click.option("--database", help="An empty one for the nodes to share.  [default: a new file]")
@click.option("--groups", type=click.IntRange(1), default=5, help="Of eight players each.")
@click.option("--seed", default=0, help="For the players' choices and the moments of the kills.")
def main(**options):
    """Kill servers under load, and check that no player was shown anything that is then lost."""
    folder = Path(tempfile.mkdtemp(prefix="gostop-kills-"))
    click.echo(f"Logs are in {folder}, which is kept if the test fails.")
    click.echo(json.dumps(asyncio.run(kill_test(folder, say=click.echo, **options))))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
