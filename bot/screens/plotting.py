"""The style that all charts share.

Import this inside a chart's function, so that only the chart worker's process loads Matplotlib.
"""

import io

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from bot.screens.drawing import GROUND, MUTED, PANEL, PAPER


def new_chart(title: str, x_label: str, y_label: str, *, height: float = 3.0) -> Axes:
    """Empty axes, 4.5 inches wide, with lettering that can be read on a phone."""
    figure = Figure(figsize=(4.5, height), dpi=160, facecolor=GROUND, layout="constrained")
    axes = figure.add_subplot(facecolor=GROUND)
    axes.set_title(title, color=PAPER, fontsize=13, fontweight="bold", loc="left")
    axes.set_xlabel(x_label, color=MUTED, fontsize=12)
    axes.set_ylabel(y_label, color=MUTED, fontsize=12)
    axes.tick_params(colors=MUTED, labelsize=11, length=0)
    axes.grid(color=PANEL)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)
    return axes


def chart_png(axes: Axes) -> bytes:
    assert isinstance(axes.figure, Figure)
    file = io.BytesIO()
    FigureCanvasAgg(axes.figure).print_png(file)  # type: ignore[no-untyped-call]
    return file.getvalue()
