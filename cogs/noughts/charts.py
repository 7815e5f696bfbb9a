"""A learner's learning curve."""

from typing import TYPE_CHECKING

from bot.screens.drawing import GROUND, MUTED, PANEL, PAPER, SERIES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Point = tuple[int, int, int]
"""Games so far, games lost so far, and positions known."""


def learning_curve(points: tuple[Point, ...]) -> bytes:
    """Games lost (▼) above positions known (▦). A grown-up learner shows two flat lines."""
    from bot.screens.plotting import chart_png, new_chart

    # Training can teach positions before the first game, so a given starting point is respected.
    start = () if points and min(points)[0] == 0 else ((0, 0, 0),)
    games, lost, known = zip(*sorted(start + points), strict=True)

    upper = new_chart("", "", "", height=3.8)
    lower = _add_panel_below(upper)
    _plot(upper, f"▼ {lost[-1]}", games, lost, SERIES[1])
    _plot(lower, f"▦ {known[-1]}", games, known, SERIES[0])
    upper.tick_params(labelbottom=False)
    return chart_png(upper)


def _add_panel_below(upper: "Axes") -> "Axes":
    upper.figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.08)  # type: ignore[union-attr]
    grid = upper.figure.add_gridspec(2, 1)
    upper.set_subplotspec(grid[0])
    lower = upper.figure.add_subplot(grid[1], facecolor=GROUND)
    lower.tick_params(colors=MUTED, labelsize=11, length=0)
    lower.grid(color=PANEL)
    lower.set_axisbelow(True)
    lower.spines[:].set_visible(False)
    return lower


def _plot(
    axes: "Axes", title: str, games: tuple[int, ...], counts: tuple[int, ...], colour: str
) -> None:
    from matplotlib.ticker import EngFormatter, MaxNLocator

    axes.set_title(title, color=PAPER, fontsize=13, fontweight="bold", loc="left")
    axes.fill_between(games, counts, color=colour, alpha=0.15, linewidth=0)
    axes.plot(games, counts, color=colour, linewidth=2.5, marker="o", markevery=[-1], clip_on=False)
    axes.set_xlim(0, max(games[-1], 5) * 1.02)
    axes.set_ylim(0, max(*counts, 3) * 1.1)
    for axis, ticks in ((axes.xaxis, 5), (axes.yaxis, 4)):
        axis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(EngFormatter(sep=""))
