"""`python -m tests.simulation`: run seed after seed, each a short story of its own."""

import gc
import time
import traceback
from collections import Counter
from itertools import count

import click

from tests.simulation.world import ROUNDS_A_SEED, SimulationError, simulate


@click.command()
@click.option("--rounds", type=click.IntRange(1), default=5_000, show_default=True)
@click.option("--seed", "first_seed", default=0, show_default=True, help="The first seed.")
@click.option("--max-failures", default=1, show_default=True, help="Stop after this many.")
def main(rounds, first_seed, max_failures):
    """Simulate until this many rounds have been played to their end and audited."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)  # rare collections, for speed
    totals, failed = Counter(), []
    for seed in count(first_seed):
        try:
            counts, digest = simulate(seed, min(rounds, ROUNDS_A_SEED))
        except SimulationError:
            traceback.print_exc()
            failed.append(seed)
        else:
            totals.update(counts, seeds=1)
            progress = f"{totals['rounds']:,} rounds in {time.process_time():,.0f} s of CPU"
            click.echo(f"seed {seed} passed ({digest[:12]}); {progress}")
        if totals["rounds"] >= rounds or len(failed) >= max_failures:
            break
    for what, times in sorted(totals.items()):
        click.echo(f"{times:>12,}  {what}")
    click.echo(f"FAILED: seeds {failed}" if failed else "All seeds passed.")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
