# mypy: allow-untyped-calls
"""A load shape that adds users in steps until the server can't keep up."""

import logging
from collections import Counter

from locust import LoadTestShape
from locust.runners import Runner
from locust.stats import calculate_response_time_percentile

from loadtest.options import Options

log = logging.getLogger(__name__)

_START_SECONDS = 30  # for the first players to be seated


class Steps(LoadTestShape):
    """Each step is judged on its own actions, from when its last user has started."""

    use_common_options = True
    runner: Runner

    def __init__(self, runner: Runner, options: Options) -> None:
        self.runner = runner
        self._options = options
        self.reset_time()

    def reset_time(self) -> None:
        super().reset_time()
        self._held_users = 0
        self._failures = 0
        self._since: float | None = None
        self._before: Counter[int] = Counter()

    def tick(self) -> tuple[int, float] | None:
        given, options = self.runner.environment.parsed_options, self._options
        assert given is not None
        now, ceiling = self.get_run_time(), given.num_users or float("inf")
        users = int(min(self._held_users + options.knee_step, ceiling))
        if given.run_time and now >= given.run_time:
            log.info(f"No knee before the time limit: {self._held_users:,} users held")
            return None
        if self._since is None:
            total = self.runner.stats.total
            if self.runner.user_count >= users and (total.num_requests or now > _START_SECONDS):
                self._since, self._before = now, Counter(total.response_times)
        elif now - self._since >= options.knee_step_seconds:
            if not self._passes(users, now - self._since):
                log.info(f"Knee: {self._held_users:,} users held, and {users:,} did not")
                return None
            self._held_users, self._since = users, None
            if users >= ceiling:
                log.info(f"No knee: {users:,} users held")
                return None
        return users, given.spawn_rate or options.knee_step

    def _passes(self, users: int, seconds: float) -> bool:
        total = self.runner.stats.total
        times = Counter(total.response_times) - self._before
        actions = times.total()
        p50, p99 = (calculate_response_time_percentile(times, actions, q) for q in (0.5, 0.99))
        failures, self._failures = total.num_failures - self._failures, total.num_failures
        log.info(
            f"Step: {users:,} users, {actions / seconds:,.0f} actions a second,"
            f" p50 {p50} ms, p99 {p99} ms, {failures:,} failures"
        )
        tolerated = self._options.max_failure_share * actions
        return actions > 0 and failures <= tolerated and p99 <= self._options.knee_p99_ms
