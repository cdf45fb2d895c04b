# mypy: allow-untyped-calls
"""A run from its start to its exit status, in a lone Locust, a master or a worker."""

import itertools
import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import gevent
from gevent.lock import RLock
from locust.env import Environment
from locust.rpc import Message
from locust.runners import STATE_MISSING, MasterRunner, WorkerRunner

from loadtest.swarm import flags, verdict
from loadtest.swarm.child import EXIT_SECONDS, Child
from loadtest.swarm.knee import Steps

log = logging.getLogger(__name__)


class Run:
    def __init__(self, environment: Environment) -> None:
        assert environment.runner is not None
        self._environment = environment
        self._runner = runner = environment.runner
        self._child: Child | None = None
        self._ids = itertools.count()
        self._finishing = RLock()
        self._unfinished_workers: set[str] = set()
        self._faults: list[str] = []  # of the load test itself, which no threshold excuses
        try:
            _, self._options = flags.read(environment)
        except ValueError as error:
            sys.exit(f"Error: {error}")
        environment.events.test_start.add_listener(self._start)
        environment.events.test_stopping.add_listener(self._finish)
        environment.events.quitting.add_listener(self._quit)
        if isinstance(runner, WorkerRunner):
            runner.register_message("finish", self._finish, concurrent=True)
        else:
            runner.register_message("fault", self._abort)
            runner.register_message("finished", self._worker_finished)
            if self._options.knee_step:
                environment.shape_class = Steps(runner, self._options)

    @contextmanager
    def player(self) -> Iterator[None]:
        child, number = self._child, next(self._ids)
        if child:
            child.send(f"+{number}")
        try:
            yield
        finally:
            if child:
                child.send(f"-{number}")

    def _start(self, **_: Any) -> None:
        self._faults.clear()
        try:
            address, self._options = flags.read(self._environment)  # the web UI may change them
        except ValueError as error:
            self._report_fault(str(error))
            return
        if isinstance(self._runner, MasterRunner):
            workers = self._runner.clients.all
            self._unfinished_workers = {w.id for w in workers if w.state != STATE_MISSING}
        else:
            self._child = Child(self._environment, address, self._options, self._report_fault)

    def _finish(self, *_: Any, **__: Any) -> None:  # older Locusts pass a message by position
        with self._finishing:
            if isinstance(self._runner, MasterRunner):
                self._collect_workers(self._runner)
            elif child := self._child:
                self._child = None
                child.finish()
                if isinstance(self._runner, WorkerRunner):
                    self._runner._send_stats()
                    self._runner.send_message("finished")

    def _collect_workers(self, master: MasterRunner) -> None:
        """Wait for every worker's last results. Locust itself would allow them half a second."""
        unfinished, give_up = self._unfinished_workers, time.monotonic() + EXIT_SECONDS + 5
        if unfinished:
            master.send_message("finish")
        while time.monotonic() < give_up and any(
            worker.id in unfinished and worker.state != STATE_MISSING
            for worker in master.clients.all
        ):
            gevent.sleep(0.05)
        self._faults += [f"worker {name} was lost, with its last results" for name in unfinished]
        unfinished.clear()

    def _worker_finished(self, msg: Message, **_: Any) -> None:
        self._unfinished_workers.discard(msg.node_id)

    def _report_fault(self, fault: str) -> None:
        if isinstance(self._runner, WorkerRunner):
            self._runner.send_message("fault", {"text": fault})
        else:
            self._abort(Message("fault", {"text": fault}, "local"))

    def _abort(self, msg: Message, **_: Any) -> None:
        self._faults.append(fault := msg.data["text"])
        self._runner.log_exception(msg.node_id, fault, fault)
        gevent.spawn(self._runner.stop if self._environment.web_ui else self._runner.quit)

    def _quit(self, **_: Any) -> None:
        self._finish()
        if isinstance(self._runner, WorkerRunner):
            return
        raised = [exception["msg"] for exception in self._runner.exceptions.values()]
        judged = verdict.problems(self._environment.stats.total, self._options)
        problems = dict.fromkeys([*self._faults, *raised, *judged])
        for problem in problems:
            log.error(f"Failed: {problem}")
        self._environment.process_exit_code = 1 if problems else 0
