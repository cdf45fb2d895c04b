"""The cluster behind the HAProxy config that we ship, and in front of PgBouncer."""

import asyncio
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import grpc
import yaml

from gostop_service.address import Address
from gostop_service.cli.setting_flags import variable_of
from gostop_service.settings import Settings
from loadtest import ROOT
from tests.crash.crowd import Crowd
from tests.crash.node import snapshot
from tests.support.clients import finish, read_until
from tests.support.players import Caller
from tests.support.postgres import unprivileged_folder, wait_for
from tests.support.process import free_port
from tests.support.programs import require
from tests.support.server import ADMIN_KEY, eventually

OPS = ROOT / "ops"


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def is_listening(address):
    with socket.socket() as probe:
        return probe.connect_ex(Address.parse(address)) == 0


async def test_a_game_behind_haproxy_outlasts_a_restart_of_every_node(start_nodes, launch):
    haproxy, front = require("haproxy"), f"127.0.0.1:{free_port()}"
    flags = ("--trusted-proxies=127.0.0.1", "--drain-delay=1.5", "--round-pause=2")
    nodes = await start_nodes(3, *flags, "--admin-key", ADMIN_KEY)
    variables = {"GOSTOP_FRONT": front}
    for number, node in enumerate(nodes, 1):
        variables[f"GOSTOP_NODE_{number}"] = node.server.address
        variables[f"GOSTOP_METRICS_PORT_{number}"] = node.server.metrics_address.split(":")[1]
    with running(haproxy, "-f", OPS / "haproxy/haproxy.cfg", env=os.environ | variables):
        await eventually(lambda: is_listening(front))
        async with grpc.aio.insecure_channel(front) as channel:
            log = await Caller(channel, ADMIN_KEY).ListAdminLog()
            assert log.entries[0].address == "127.0.0.1"
        auto = ("play", "--auto", "--stake", 100, "--rounds", 6, "--server", front)
        players = [launch(*auto) for _ in range(2)]
        for node in nodes:
            await asyncio.to_thread(read_until, players[0], "Round")
            assert await asyncio.to_thread(node.server.stop) == 0
            await asyncio.to_thread(node.server.start)
        for player in players:
            await asyncio.to_thread(finish, player)
    assert [error for node in nodes for error in node.errors()] == []


async def test_nodes_work_through_pgbouncer_in_transaction_mode(start_nodes, postgres, database):
    pgbouncer, port = require("pgbouncer"), free_port()
    folder, as_someone = unprivileged_folder()
    (folder / "users").write_text('"gostop" ""\n')
    (folder / "ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = trust\nauth_file = users\npool_mode = transaction\ndefault_pool_size = 3\n"
    )
    url = database.replace(postgres.address, f"127.0.0.1:{port}")
    with running(*as_someone, pgbouncer, "ini", cwd=folder) as process:
        wait_for(url, process)
        nodes = await start_nodes(2, "--max-tables=20", "--lease=60", url=url)
        async with Crowd(nodes, groups=1, seed=0) as crowd:
            await eventually(lambda: crowd.counts["moves"] > 200)
        with snapshot(url) as tx:
            crowd.witness.cross_examine(tx)
        assert [error for node in nodes for error in node.errors()] == []
    shutil.rmtree(folder)


def test_the_kubernetes_manifest_sets_only_settings_that_exist_and_fit_together():
    deployment, *_ = yaml.safe_load_all((OPS / "kubernetes/gostop.yaml").read_text())
    [container] = deployment["spec"]["template"]["spec"]["containers"]
    names = {variable_of(setting): setting for setting in Settings.model_fields}
    given = {names[e["name"]]: e.get("value", "postgresql://db") for e in container["env"][1:]}
    settings = Settings(**given)
    ports = {port["name"]: port["containerPort"] for port in container["ports"]}
    assert ports == {
        "grpc": settings.listen.port,
        "web": settings.web_listen.port,
        "metrics": settings.metrics_listen.port,
        "cluster": settings.cluster_listen.port,
    }
