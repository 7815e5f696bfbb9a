"""The decorator for compiled code: no GIL, and a disk cache that cannot go stale."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import UserProvidedCacheLocator

from engines.cache import cache_root

Function = TypeVar("Function", bound=Callable[..., Any])


def jit(signature: Any = None, **options: Any) -> Callable[[Function], Function]:
    """Like `numba.njit(cache=True, nogil=True)`, but type checkers still see the function."""

    def decorate(function: Function) -> Function:
        package = Path(inspect.getfile(function)).parent
        # Numba reads this setting as it decorates, so each engine can have a folder of its own.
        usual = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(cache_root() / _folder_name(package))
        try:
            compiler = numba.njit(signature, **{"cache": True, "nogil": True, **options})
            return cast(Function, compiler(function))
        finally:
            numba.config.CACHE_DIR = usual

    return decorate


def compiled_folder(package: Path) -> Path:
    """Where Numba caches this installation of a package. Other installations' are beside it."""
    subfolder: str = UserProvidedCacheLocator.get_suitable_cache_subpath(package / "__init__.py")
    return cache_root() / _folder_name(package) / subfolder


@cache
def _folder_name(package: Path) -> str:
    """A name that includes a hash of all the package's source.

    Numba notices a change to a function's own file, but not to a function that it calls in another
    one, so after an upgrade it would run a mixture of old and new code.
    """
    digest = hashlib.sha256()
    for source in sorted(package.glob("*.py")):
        digest.update(source.read_bytes())
    return f"{package.parent.name}-{digest.hexdigest()[:12]}"
