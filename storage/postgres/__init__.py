"""PostgreSQL, through psycopg. That is an extra, so import this package only when it is needed."""

from importlib.util import find_spec

from storage.errors import StorageError

if not find_spec("psycopg"):
    raise StorageError(
        'PostgreSQL needs an extra. In Parlour\'s folder, run: pip install ".[postgres]"'
    )
