"""Whether a run's figures pass."""

from collections.abc import Iterator

from locust.stats import StatsEntry

from loadtest.options import Options


def problems(total: StatsEntry, options: Options) -> Iterator[str]:
    """Judge Locust's total, which holds the actions and the failures, and nothing else."""
    failures = total.num_failures
    actions = total.num_requests - failures
    if failures > options.max_failure_share * actions:
        yield f"{failures:,} failures in {actions:,} actions"
    if not actions:
        yield "no action was played"
    elif 0 < options.max_p99_ms < (p99 := total.get_response_time_percentile(0.99)):
        yield f"the p99 of actions is {p99} ms, above --max-p99-ms {options.max_p99_ms:g}"
