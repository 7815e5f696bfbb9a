"""The decorator for compiled code: no GIL, and a disk cache that cannot go stale."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from engines.cache import cache_root

Function = TypeVar("Function", bound=Callable[..., Any])


def jit(signature: Any = None, **options: Any) -> Callable[[Function], Function]:
    """Like `numba.njit(cache=True, nogil=True)`, but type checkers still see the function."""

    def decorate(function: Function) -> Function:
        # Numba reads this setting as it decorates, so each engine can have a folder of its own.
        usual = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(_cache_folder(Path(inspect.getfile(function)).parent))
        try:
            compiler = numba.njit(signature, **{"cache": True, "nogil": True, **options})
            return cast(Function, compiler(function))
        finally:
            numba.config.CACHE_DIR = usual

    return decorate


@cache
def _cache_folder(package: Path) -> Path:
    """A folder named for all the package's source.

    Numba notices a change to a function's own file, but not to a function that it calls in another
    one, so after an upgrade it would run a mixture of old and new code.
    """
    digest = hashlib.sha256()
    for source in sorted(package.glob("*.py")):
        digest.update(source.read_bytes())
    return cache_root() / f"{package.parent.name}-{digest.hexdigest()[:12]}"
