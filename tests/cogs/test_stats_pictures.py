import io

import numpy as np
from PIL import Image, ImageColor

from bot.screens.drawing import SERIES
from cogs.stats.charts import rating_chart


def test_each_game_has_its_own_line_which_rises_or_falls_with_its_rating():
    pixels = np.asarray(Image.open(io.BytesIO(rating_chart(((900, 1100), (1100, 900))))))[..., :3]

    def rises(colour):
        down, across = np.nonzero((pixels == ImageColor.getrgb(colour)).all(axis=2))
        return down[across.argmax()] < down[across.argmin()]

    assert (rises(SERIES[0]), rises(SERIES[1])) == (True, False)
