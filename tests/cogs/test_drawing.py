import io
from random import Random

import pytest
from PIL import Image

from bot.screens.drawing import png


@pytest.mark.parametrize("colours", [1, 5, 256])
@pytest.mark.parametrize("size", [(1, 1), (37, 11), (490, 542)])
def test_pillow_reads_a_palette_picture_back_as_it_was_drawn(size, colours):
    rng = Random(1)
    image = Image.frombytes("P", size, bytes(rng.choices(range(colours), k=size[0] * size[1])))
    image.putpalette(rng.randbytes(3 * colours))
    Image.open(io.BytesIO(png(image))).verify()
    assert Image.open(io.BytesIO(png(image))).convert("RGB") == image.convert("RGB")


def test_transparency_is_kept():
    image = Image.new("P", (2, 2), "red")
    image.info["transparency"] = 0
    assert Image.open(io.BytesIO(png(image))).convert("RGBA").getpixel((0, 0)) == (255, 0, 0, 0)
