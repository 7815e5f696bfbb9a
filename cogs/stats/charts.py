"""A person's ratings, game by game."""

from bot.screens.drawing import SERIES
from bot.screens.plotting import chart_png, new_chart, whole_ticks

MARKS = "●■▲◆▼★"
"""Each line's marker, for the key. The key is text beside the chart, so it can be translated."""
_MARKERS = "os^Dv*"


def rating_chart(histories: tuple[tuple[int, ...], ...]) -> bytes:
    """One line for each game's ratings."""
    axes = new_chart()
    for index, ratings in enumerate(histories):
        axes.plot(
            ratings,
            color=SERIES[index % len(SERIES)],
            marker=_MARKERS[index % len(_MARKERS)],
            markevery=max(1, len(ratings) // 12),
            markersize=8,
            linewidth=2,
        )
    whole_ticks(axes, "x", 6)
    return chart_png(axes)
