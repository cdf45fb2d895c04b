"""What the windows add up to, and how it is printed."""

from collections.abc import Iterable, Sequence
from statistics import linear_regression
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from loadtest.bench.session import Window

TARGET_P99_MS = 25
_RATIOS = ("cpu_us_per_move", "kib_per_table", "p50_ms", "p99_ms")
_LABELS = {
    "cpu_us_per_move": "CPU a move, µs",
    "kib_per_table": "Memory a table, KiB",
    "p50_ms": "Due to opponent, p50, ms",
    "p99_ms": "Due to opponent, p99, ms",
    "max_ms": "Due to opponent, max, ms",
    "timer_p99_ms": "Timer lateness, p99, at most, ms",
    "timer_max_ms": "Timer lateness, max, at most, ms",
    "moves": "Moves delivered",
    "undelivered": "Moves undelivered",
    "rounds": "Rounds ended",
    "bot_moves": "Moves by bots",
    "warm_share": "Share of tables warmed up",
    "moves_per_commit": "Moves a commit",
    "update_bytes": "Bytes an update",
    "stored_bytes_per_round": "Stored bytes a round",
    "node_cpu_us_per_move": "CPU a move by node, µs",
    "database_cpu_us_per_move": "Database CPU a move, µs",
    "driver_cpu_us_per_move": "Driver CPU a move, µs",
    "other_cpu_cores": "Rest of the machine, cores",
}
_SERIES = {
    "subject": "Subject",
    "tables": "Tables",
    "tables_held": "Held",
    "connections": "Connections",
    "rate": "Moves/s",
    "elapsed_seconds": "At, s",
    "p50_ms": "p50, ms",
    "p99_ms": "p99, ms",
    "cpu_us_per_move": "CPU, µs",
    "driver_cpu_us_per_move": "Driver, µs",
    "resident_mib": "MiB",
    "undelivered": "Undelivered",
}


def summarize(mode: str, windows: Sequence[Window]) -> list[dict[str, Any]]:
    if mode == "compare":
        return [
            {"tables": server.tables, "connections": server.connections, **_ratios(relay, server)}
            for relay, server in _pairs(windows)
            if relay and server
        ]
    if mode == "bots":
        return [{"tables": beside.tables, **_ratios(base, beside)} for base, beside in [windows]]
    if mode == "soak":
        return [_growth(windows)]
    return [
        {"subject": subject, "connections": connections, "rate_within_target": _capacity(line)}
        for (subject, connections), line in lines(windows).items()
    ]


def show(mode: str, windows: Sequence[Window]) -> None:
    console = Console(width=130, highlight=False, markup=False)
    if mode == "compare":
        for relay, server in _pairs(windows):
            console.print(_side_by_side({"relay": relay, "server": server}))
    elif mode == "bots":
        without, beside = windows
        console.print(_side_by_side({"no bots": without, f"{beside.bot_tables} bots": beside}))
    else:
        table = Table(*_SERIES.values(), box=box.SIMPLE_HEAD)
        for window in windows:
            table.add_row(*(_text(getattr(window, key)) for key in _SERIES))
        console.print(table)
        for summary in summarize(mode, windows):
            console.print(", ".join(f"{key} {_text(value)}" for key, value in summary.items()))
    for window in windows:
        for fault, count in window.faults.items():
            console.print(f"{window.subject}, {window.tables:,} tables: {count} × {fault}")


def lines(windows: Iterable[Window]) -> dict[tuple[str, str], list[Window]]:
    """Group a sweep's windows by subject and kind of connection."""
    grouped: dict[tuple[str, str], list[Window]] = {}
    for window in windows:
        grouped.setdefault((window.subject, window.connections), []).append(window)
    return grouped


def _pairs(windows: Iterable[Window]) -> list[tuple[Window | None, Window | None]]:
    cases: dict[tuple[int, str], dict[str, Window]] = {}
    for window in windows:
        cases.setdefault((window.tables, window.connections), {})[window.subject] = window
    return [(case.get("relay"), case.get("server")) for case in cases.values()]


def _ratios(base: Window, other: Window) -> dict[str, float]:
    values = ((key, getattr(base, key), getattr(other, key)) for key in _RATIOS)
    return {f"{key}_ratio": over / under for key, under, over in values if under and over}


def _capacity(line: Iterable[Window]) -> float:
    """The highest rate up to which every window met the target."""
    rate = 0.0
    for window in line:
        if window.undelivered or (window.p99_ms or 0) > TARGET_P99_MS:
            break
        rate = window.rate
    return rate


def _growth(windows: Sequence[Window]) -> dict[str, float | None]:
    late = windows[len(windows) // 2 :]  # caches fill in the first half
    minutes, mib = [w.elapsed_seconds / 60 for w in late], [w.resident_mib for w in late]
    slope = linear_regression(minutes, mib).slope if len(late) > 1 else None
    return {
        "first_mib": windows[0].resident_mib,
        "last_mib": mib[-1],
        "fewest_tables": min(window.tables_held or 0 for window in windows),
        "second_half_mib_per_minute": slope,
    }


def _side_by_side(columns: dict[str, Window | None]) -> Table:
    shown = {name: window for name, window in columns.items() if window}
    first, *rest = shown.values()
    ratios = _ratios(first, rest[0]) if rest else {}
    title = f"{first.tables:,} tables, {first.connections} connections, {first.rate:,.0f} moves/s"
    table = Table("", title=title, box=box.SIMPLE_HEAD)
    for name in (*shown, "ratio"):
        table.add_column(name, justify="right")
    for key, label in _LABELS.items():
        cells = [_text(getattr(window, key)) for window in shown.values()]
        if any(cells):
            table.add_row(label, *cells, _text(ratios.get(f"{key}_ratio")))
    return table


def _text(value: object) -> str:
    if isinstance(value, list):
        return " + ".join(map(_text, value)) if len(value) > 1 else ""
    if isinstance(value, int | float):
        return f"{value:,.0f}" if isinstance(value, int) or abs(value) >= 100 else f"{value:.2f}"
    return "" if value is None else str(value)
