"""The charts of how the learners grow."""

from bot.screens.drawing import MUTED, PAPER, SERIES
from bot.screens.plotting import chart_png, new_chart, new_panels, whole_ticks

Point = tuple[int, int, int]
"""Games so far, games lost so far, and positions known."""


def learning_curve(points: tuple[Point, ...]) -> bytes:
    """Games lost (▼) above positions known (▦). Both lines go flat once it is unbeatable."""
    from matplotlib.ticker import EngFormatter

    # Training can teach positions before the first game, so a given starting point is respected.
    start = () if points and min(points)[0] == 0 else ((0, 0, 0),)
    games, lost, known = zip(*sorted(start + points), strict=True)
    upper, lower = new_panels(f"▼ {lost[-1]}", f"▦ {known[-1]}", height=3.8)
    upper.figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.08)  # type: ignore[union-attr]
    upper.tick_params(labelbottom=False)
    for axes, counts, colour in ((upper, lost, SERIES[1]), (lower, known, SERIES[0])):
        axes.fill_between(games, counts, color=colour, alpha=0.15, linewidth=0)
        axes.plot(games, counts, "-o", color=colour, linewidth=2.5, markevery=[-1], clip_on=False)
        axes.set(xlim=(0, max(games[-1], 5) * 1.02), ylim=(0, max(*counts, 3) * 1.1))
        whole_ticks(axes, "x", 5)
        whole_ticks(axes, "y", 4)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(EngFormatter(sep=""))
    return chart_png(upper)


def strength_curve(points: tuple[tuple[int, int], ...], newcomer: int) -> bytes:
    """The rating of Ultimate's learner by its age. A dotted line marks a newcomer's rating."""
    from matplotlib.ticker import EngFormatter, NullLocator

    games, ratings = zip(*points, strict=True)
    axes = new_chart()
    axes.plot(games, ratings, color=SERIES[0], linewidth=2.5, marker="o", clip_on=False)
    axes.axhline(newcomer, color=MUTED, linestyle=":", linewidth=1.5)
    axes.annotate(
        str(ratings[-1]),
        points[-1],
        (0, 9),
        textcoords="offset points",
        color=PAPER,
        fontsize=13,
        fontweight="bold",
        ha="center",
    )
    # Each tenfold step gets the same room, and the step from no games to one gets some too.
    axes.set_xscale("symlog", linthresh=1, linscale=0.35)
    axes.set_xlim(0, max(games[-1], 10) * 1.6)
    axes.margins(y=0.18)
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.xaxis.set_minor_locator(NullLocator())
    whole_ticks(axes, "y", 5)
    return chart_png(axes)
