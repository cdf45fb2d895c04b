"""Every RPC that the server has."""

from collections.abc import Callable

from gostop_service.api.account import AccountService
from gostop_service.api.admin import AdminService
from gostop_service.api.coach import CoachService
from gostop_service.api.dev import DevService
from gostop_service.api.history import HistoryService
from gostop_service.api.leaderboard import LeaderboardService
from gostop_service.api.lobby import LobbyService
from gostop_service.api.parts import Parts
from gostop_service.api.rpc import Dispatch, Rpc
from gostop_service.api.scorekeeper import ScorekeeperService
from gostop_service.api.table import TableService


def all_rpcs(parts: Parts, drain: Callable[[], None], dispatch: Dispatch = Rpc.run) -> list[Rpc]:
    services = (
        AccountService(parts),
        LobbyService(parts),
        TableService(parts),
        HistoryService(parts),
        LeaderboardService(parts),
        CoachService(parts),
        ScorekeeperService(),
        DevService(parts),
        AdminService(parts, drain),
    )
    return [Rpc(s, method, parts, dispatch) for s in services for method in s.descriptor.methods]
