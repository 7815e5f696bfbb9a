"""Where compiled code is kept between starts. It is always safe to delete."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_root() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("parlour", appauthor=False))
