"""A sweep as a picture: latency against load."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from loadtest.bench.report import TARGET_P99_MS, lines
from loadtest.bench.session import Window

_COLORS = {"relay": "#7a7a7a", "server": "#c0392b"}
_NAMES = {"relay": "Bare relay", "server": "Server"}
_TITLES = {"shared": "16 shared connections", "own": "A connection a player"}


def draw(windows: Sequence[Window], path: Path) -> None:
    kinds = list(dict.fromkeys(window.connections for window in windows))
    figure = Figure(figsize=(2 + 4 * len(kinds), 4.2), layout="constrained")
    row = figure.subplots(1, len(kinds), sharex=True, sharey=True, squeeze=False)[0]
    for (subject, connections), line in lines(windows).items():
        for quantile, style in (("p99", "o-"), ("p50", ".--")):
            row[kinds.index(connections)].plot(
                [window.rate for window in line],
                [getattr(window, f"{quantile}_ms") for window in line],
                style,
                color=_COLORS[subject],
                label=f"{_NAMES[subject]}, {quantile}",
                markersize=4,
            )
    for axes, connections in zip(row, kinds, strict=True):
        axes.axhline(TARGET_P99_MS, color="#2471a3", linestyle=":", label="Target for p99")
        axes.set(title=_TITLES[connections], xlabel="Moves a second", yscale="log")
        axes.set_xlim(left=0)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.yaxis.set_major_formatter("{x:,g}")
        axes.minorticks_off()
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    row[0].set_ylabel("Move to opponent's update, ms")
    figure.legend(*row[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.suptitle(f"Latency against load at {windows[0].tables:,} tables")
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path)
