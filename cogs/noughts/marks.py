"""The tiles that both boards' pictures are made of."""

from functools import cache
from typing import Final

from PIL import Image, ImageDraw

from bot.screens.drawing import SERIES

MARK_COLOURS: Final = {"X": SERIES[0], "O": "#ff8573"}
"""Blue and red, as on the buttons."""

_SMOOTHING: Final = 4
"""Pillow's shapes have jagged edges, so they are drawn this much larger and shrunk."""


@cache
def tile(side: int, fill: str | None, mark: str = "", outline: str | None = None) -> Image.Image:
    """A rounded square, with X or O on it if `mark` is one. It is its own mask for pasting."""
    size = side * _SMOOTHING
    image = Image.new("RGBA", (size, size))
    draw = ImageDraw.Draw(image)
    border = _SMOOTHING * (3 if side < 100 else 6)
    draw.rounded_rectangle((0, 0, size - 1, size - 1), size // 12, fill, outline, border)
    near, far, stroke = size * 0.27, size * 0.73, size // 8
    if mark == "X":
        for start, end in (((near, near), (far, far)), ((near, far), (far, near))):
            draw.line((start, end), MARK_COLOURS[mark], stroke)
            draw.circle(start, stroke / 2, MARK_COLOURS[mark])
            draw.circle(end, stroke / 2, MARK_COLOURS[mark])
    elif mark == "O":
        draw.circle((size / 2, size / 2), size * 0.31, outline=MARK_COLOURS[mark], width=stroke)
    return image.reduce(_SMOOTHING)


def lay(image: Image.Image, piece: Image.Image, corner: tuple[int, int]) -> None:
    image.paste(piece, corner, piece)
