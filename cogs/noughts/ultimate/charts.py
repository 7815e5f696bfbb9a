"""The strength of Ultimate's learner as it grows."""

from bot.screens.drawing import MUTED, PAPER, SERIES


def strength_curve(points: tuple[tuple[int, int], ...], newcomer: int) -> bytes:
    """Its rating by the games that it has learned from, over a dotted line at a newcomer's."""
    from matplotlib.ticker import EngFormatter, MaxNLocator, NullLocator

    from bot.screens.plotting import chart_png, new_chart

    games, ratings = zip(*points, strict=True)
    axes = new_chart("", "", "")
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
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    return chart_png(axes)
