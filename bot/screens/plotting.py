"""The style that all charts share.

Matplotlib is imported inside functions, here and in each chart, so that only the chart worker's
process loads it.
"""

import io
from typing import TYPE_CHECKING, Literal

from bot.screens.drawing import GROUND, MUTED, PANEL, PAPER

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def new_chart(title: str = "", x_label: str = "", y_label: str = "", height: float = 3) -> "Axes":
    (axes,) = new_panels(title, height=height)
    axes.set_xlabel(x_label, color=MUTED, fontsize=12)
    axes.set_ylabel(y_label, color=MUTED, fontsize=12)
    return axes


def new_panels(*titles: str, height: float) -> list["Axes"]:
    """Empty axes for each title, one above another, with lettering that can be read on a phone."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.5, height), dpi=160, facecolor=GROUND, layout="constrained")
    for row, title in enumerate(titles, start=1):
        axes = figure.add_subplot(len(titles), 1, row, facecolor=GROUND)
        axes.set_title(title, color=PAPER, fontsize=13, fontweight="bold", loc="left")
        axes.tick_params(colors=MUTED, labelsize=11, length=0)
        axes.grid(color=PANEL)
        axes.set_axisbelow(True)
        axes.spines[:].set_visible(False)
    return figure.axes


def whole_ticks(axes: "Axes", axis: Literal["x", "y"], most: int, symmetric: bool = False) -> None:
    """Divide an axis at round whole numbers, into no more than `most` parts."""
    axes.locator_params(axis, nbins=most, integer=True, steps=[1, 2, 5, 10], symmetric=symmetric)


def chart_png(axes: "Axes") -> bytes:
    file = io.BytesIO()
    axes.figure.savefig(file, format="png")  # type: ignore[union-attr]
    return file.getvalue()
