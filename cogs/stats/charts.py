"""A person's ratings, and what they gave away, game by game."""

from statistics import fmean

from bot.screens.drawing import MUTED, SERIES
from bot.screens.plotting import chart_png, new_chart, whole_ticks

MARKS = "●■▲◆▼★"
"""Each line's marker, for the key. The key is text beside the chart, so it can be translated."""
_MARKERS = "os^Dv*"
LATELY = 5
"""How many games make an average."""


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


def loss_chart(losses: tuple[float, ...]) -> bytes:
    """A dot for each game, and a line for the average of the last few."""
    axes, games = new_chart(height=1.4), range(1, len(losses) + 1)
    axes.plot(games, losses, "o", color=MUTED, markersize=4, clip_on=False)
    averages = [fmean(losses[:end][-LATELY:]) for end in games]
    axes.plot(games, averages, color=SERIES[0], linewidth=2.5)
    axes.set_ylim(0, 1.1 * max(*losses, 1))
    axes.set_xticks([])
    whole_ticks(axes, "y", 3)
    return chart_png(axes)
