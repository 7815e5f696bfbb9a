"""A person's ratings, game by game."""

from cogs.common.drawing import GROUND, PAPER, SERIES

_MARKERS = "os^D"


def rating_chart(histories: tuple[tuple[str, tuple[int, ...]], ...]) -> bytes:
    """One line for each game's title and ratings."""
    from matplotlib.ticker import MaxNLocator

    from cogs.common.plotting import chart_png, new_chart

    axes = new_chart("Rating", "Latest rated games", "")
    for index, (title, ratings) in enumerate(histories):
        axes.plot(
            ratings,
            label=title,
            color=SERIES[index % len(SERIES)],
            marker=_MARKERS[index % len(_MARKERS)],
            markevery=max(1, len(ratings) // 12),
            linewidth=2,
        )
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.legend(facecolor=GROUND, edgecolor="none", labelcolor=PAPER, fontsize=11)
    return chart_png(axes)
