"""A person's ratings, game by game."""

from bot.screens.drawing import SERIES

MARKS = "●■▲◆▼★"
"""Each line's marker, for the key. The key is text beside the chart, so it can be translated."""
_MARKERS = "os^Dv*"


def rating_chart(histories: tuple[tuple[int, ...], ...]) -> bytes:
    """One line for each game's ratings."""
    from matplotlib.ticker import MaxNLocator

    from bot.screens.plotting import chart_png, new_chart

    axes = new_chart("", "", "")
    for index, ratings in enumerate(histories):
        axes.plot(
            ratings,
            color=SERIES[index % len(SERIES)],
            marker=_MARKERS[index % len(_MARKERS)],
            markevery=max(1, len(ratings) // 12),
            markersize=8,
            linewidth=2,
        )
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    return chart_png(axes)
