"""The scoreboard of Complex Hearts, and the learner's curve."""

import cmath
from typing import TYPE_CHECKING, Final

from bot.screens.drawing import GOLD, GROUND, MUTED, PAPER, SERIES
from bot.screens.plotting import chart_png, new_chart, whole_ticks
from cogs.hearts.sprites import SEAT_COLOURS
from engines.hearts.scoring import Scores

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LINE_STYLES: Final = ("-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)))
SMALLEST_REACH: Final = 5.0
LABEL_GAP: Final = 0.19
"""From a dot to its label, as a share of the furthest score's distance from zero."""


def guessing_curve(points: tuple[tuple[float, ...], ...]) -> bytes:
    """By hands learned: the chance that it gave to people's cards, and the same untaught."""
    from matplotlib.ticker import PercentFormatter

    hands, taught, untaught = zip(*points, strict=True)
    axes = new_chart(height=2)
    axes.plot(hands, untaught, ":o", color=MUTED, linewidth=1.5, markevery=[-1])
    axes.plot(hands, taught, "-o", color=SERIES[0], linewidth=2.5, markevery=[-1])
    axes.set(xlim=(0, 1.05 * hands[-1]), ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    whole_ticks(axes, "x", 5)
    return chart_png(axes)


def argand(totals: tuple[Scores, ...], radius: int | None, marks: str) -> bytes:
    """Each seat's path from zero, given the totals after each of one or more hands.

    `radius` is the circle that ends the game, or None to leave that out.
    """
    return chart_png(draw_argand(totals, radius, marks))


def draw_argand(totals: tuple[Scores, ...], radius: int | None, marks: str) -> "Axes":
    from matplotlib.patches import Circle
    from matplotlib.patheffects import withStroke

    paths = [[0j, *map(complex, own)] for own in zip(*totals, strict=True)]
    ends = [path[-1] for path in paths]
    reach = max(SMALLEST_REACH, *(abs(point) for path in paths for point in path))
    reach = max(reach, 0.8 * (radius or 0))
    edge = (1.1 + LABEL_GAP) * reach
    axes = new_chart("", "Re", "Im", height=4.4)
    axes.set(xlim=(-edge, edge), ylim=(-edge, edge), aspect="equal")
    axes.locator_params(nbins=5, integer=True)
    axes.axhline(0, color=MUTED, linewidth=0.7)
    axes.axvline(0, color=MUTED, linewidth=0.7)
    # The disc reaches as far as the leader's dot, so no other dot lies inside it.
    axes.add_patch(Circle((0, 0), min(map(abs, ends)), color=PAPER, alpha=0.13, linewidth=0))

    labels = _label_places(ends, LABEL_GAP * reach)
    for seat in sorted(range(len(ends)), key=lambda seat: abs(ends[seat])):
        end, colour = ends[seat], SEAT_COLOURS[seat]
        reals, imaginaries = zip(*((z.real, z.imag) for z in paths[seat]), strict=True)
        axes.plot(reals, imaginaries, linestyle=LINE_STYLES[seat], color=colour, linewidth=1.6)
        # Equal totals are drawn as rings, one inside another.
        size = 9 + 5 * ends[seat + 1 :].count(end)
        axes.plot(end.real, end.imag, "o", ms=size, color=colour, mec=GROUND, zorder=5 - size / 99)
        axes.annotate(
            marks[seat],
            (end.real, end.imag),
            (labels[seat].real, labels[seat].imag),
            color=colour,
            fontsize=15,
            fontweight="bold",
            horizontalalignment="center",
            verticalalignment="center",
            arrowprops={"arrowstyle": "-", "color": colour, "linewidth": 0.8, "shrinkA": 0},
            path_effects=[withStroke(linewidth=4, foreground=GROUND)],
            annotation_clip=False,
        )
    if radius:
        axes.add_patch(Circle((0, 0), radius, fill=False, color=GOLD, linewidth=2))
    return axes


def _label_places(points: list[complex], gap: float) -> list[complex]:
    """Each beside its point, clear of every dot and label, and on the side away from zero."""
    places: list[complex] = []
    for point in points:
        outwards = cmath.phase(point or -1 - 1j)
        turns = sorted(range(-5, 7), key=abs)
        spots = [
            point + cmath.rect(steps * gap, outwards + turn * cmath.pi / 6)
            for steps in (1, 2, 3)
            for turn in turns
        ]
        taken = [*points, *places]
        places.append(next(s for s in spots if all(abs(s - t) > 0.9 * gap for t in taken)))
    return places
