# mypy: allow-untyped-calls
"""The load test; see docs/load-testing.md.

locust -f loadtest/locustfile.py --headless -u 2000 -r 100 -t 2m -H 127.0.0.1:50051
"""

from typing import Any

from gevent.event import Event
from locust import User, events, task
from locust.env import Environment

from loadtest.swarm import flags
from loadtest.swarm.run import Run

_runs: dict[Environment, Run] = {}


def _set_up(environment: Environment, **_: Any) -> None:
    _runs[environment] = Run(environment)


events.init_command_line_parser.add_listener(flags.add)
events.init.add_listener(_set_up)


class Player(User):
    """Stands for a player in the child process, who plays for as long as this user lives."""

    host = flags.DEFAULT_HOST

    @task
    def play(self) -> None:
        with _runs[self.environment].player():
            Event().wait()
