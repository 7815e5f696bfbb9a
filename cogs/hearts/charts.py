"""The scoreboard of Complex Hearts."""

from typing import Final

from cogs.common.drawing import GOLD, INK, MUTED, PAPER, SERIES
from engines.hearts.cards import SEAT_MARKS, SEATS
from engines.hearts.scoring import Scores, format_score

LINE_STYLES: Final = ("-", "--", "-.", ":")
MARKER_WIDTH: Final = 0.16
"""As a share of the distance from the centre to the edge."""


def argand(totals: tuple[Scores, ...], radius: int | None) -> bytes:
    """Each seat's path from zero, given the totals after each hand.

    `radius` is the circle that ends the game, or None in a game of fixed length.
    """
    from matplotlib.patches import Circle

    from cogs.common.plotting import chart_png, new_chart

    paths = [[0j, *(complex(after[seat]) for after in totals)] for seat in SEATS]
    reach = 1.14 * max(radius or 20, *(abs(point) for path in paths for point in path))
    axes = new_chart("Nearest to 0 wins", "Real", "Imaginary", height=5.1)
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    axes.locator_params(nbins=5)
    axes.axhline(0, color=MUTED, linewidth=0.7)
    axes.axvline(0, color=MUTED, linewidth=0.7)
    if radius:
        axes.add_patch(Circle((0, 0), radius, fill=False, color=GOLD, linewidth=2))

    ends = [path[-1] for path in paths]
    for seat, label in enumerate(_spread_out(ends, MARKER_WIDTH * reach)):
        end, colour = ends[seat], SERIES[seat]
        axes.plot(
            [point.real for point in paths[seat]],
            [point.imag for point in paths[seat]],
            LINE_STYLES[seat],
            color=colour,
            marker="o",
            markersize=4,
            linewidth=2,
            label=f"{SEAT_MARKS[seat]} {format_score(end)} ({abs(end):.1f})",
        )
        axes.annotate(
            SEAT_MARKS[seat],
            (end.real, end.imag),
            (label.real, label.imag),
            color=INK,
            fontsize=11,
            fontweight="bold",
            horizontalalignment="center",
            verticalalignment="center",
            bbox={"boxstyle": "circle,pad=0.2", "facecolor": colour, "edgecolor": INK},
            arrowprops={"arrowstyle": "-", "color": colour, "linewidth": 0.8},
        )
    axes.figure.legend(
        loc="outside lower center",
        ncols=2,
        frameon=False,
        labelcolor=PAPER,
        fontsize=11,
        columnspacing=1,
        handletextpad=0.4,
    )
    return chart_png(axes)


def _spread_out(points: list[complex], gap: float) -> list[complex]:
    """Places for the seats' markers: on their points, or as near as leaves none hidden."""
    placed: list[complex] = []
    for point in points:
        nearby = (point + gap * steps * 1j**turn for steps in (0, 1.1, 2.2) for turn in range(4))
        free = (spot for spot in nearby if all(abs(spot - other) >= gap for other in placed))
        placed.append(next(free, point))
    return placed
