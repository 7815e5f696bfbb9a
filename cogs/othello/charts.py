"""The chart of a reviewed game."""

from bot.screens.drawing import GOLD, INK, MUTED, PAPER
from bot.screens.plotting import chart_png, new_chart, whole_ticks
from engines.othello.review import Review

_BLACK_AHEAD = "#000000"
_BOARD = "#2a6b4b"


def lead_chart(review: Review) -> bytes:
    """Who was ahead after each move, with the worst moves ranked."""
    axes = new_chart()
    leads = review.leads
    moves = range(review.unjudged, review.unjudged + len(leads))
    reach = 1.4 * max(8, *map(abs, leads))
    axes.set(xlim=(0, max(moves[-1], 1) * 1.04), ylim=(-reach, reach), facecolor=_BOARD)
    axes.grid(color=PAPER, alpha=0.15)
    whole_ticks(axes, "x", 7)
    whole_ticks(axes, "y", 8, symmetric=True)
    axes.yaxis.set_major_formatter(lambda lead, _: f"{abs(lead):.0f}" if abs(lead) <= 64 else "")

    for sign, fill in ((1, _BLACK_AHEAD), (-1, PAPER)):
        ahead = [sign * lead >= 0 for lead in leads]
        axes.fill_between(moves, leads, where=ahead, interpolate=True, color=fill, linewidth=0)
        # A disc in each half says whose lead that half shows.
        corner = (0.05, 0.5 + sign * 0.42)
        axes.plot(*corner, "o", transform=axes.transAxes, markersize=16, color=fill, mec=MUTED)
    axes.plot(moves, leads, color=MUTED, linewidth=1)

    # The worst is drawn last, to lie on top where two are close.
    for rank, mistake in reversed(list(enumerate(review.worst, start=1))):
        axes.text(
            mistake.number,
            leads[mistake.number - review.unjudged],
            str(rank),
            color=INK,
            fontsize=11,
            fontweight="bold",
            ha="center",
            va="center",
            bbox={"boxstyle": "circle,pad=0.15", "facecolor": GOLD, "edgecolor": INK},
        )
    return chart_png(axes)
