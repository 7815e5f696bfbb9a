"""PostgreSQL accepts the storage functions' statements, whether or not a test reaches them."""

import ast
import importlib
import re
from contextlib import closing, suppress
from pathlib import Path

import pytest

import storage
from storage.store import Store

_STATEMENT = re.compile(r"(SELECT|INSERT INTO|UPDATE|DELETE FROM|WITH) ")


def statements():
    """Those that are whole in the source, or need only their module's constants to be."""
    for file in Path(storage.__file__).parent.glob("tables/*.py"):
        names = vars(importlib.import_module(f"storage.tables.{file.stem}"))
        for function in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(function, ast.FunctionDef):
                for expression in _candidates(function):
                    with suppress(NameError):
                        text = eval(ast.unparse(expression), dict(names))
                        if isinstance(text, str) and _STATEMENT.match(text):
                            yield f"{file.stem}.{function.name}", text


def _candidates(function):
    for node in ast.walk(function):
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant | ast.JoinedStr):
            yield node.value
        elif isinstance(node, ast.Call) and ast.unparse(node.func) in ("db.load", "db.find"):
            kind, source = map(ast.unparse, node.args[:2])
            yield ast.parse(f"'SELECT ' + ', '.join({kind}.__match_args__) + ' ' + {source}")
        elif isinstance(node, ast.Call) and node.args and ast.unparse(node.func).startswith("db."):
            yield from (first for first in node.args[:1] if not isinstance(first, ast.Starred))


async def test_postgres_can_plan_every_statement(tmp_path, postgres_url):
    from psycopg import Error, errors

    from storage.postgres import connecting, dialect

    await (await Store.open(tmp_path, postgres_url)).close()
    found = list(statements())
    assert len(found) > 80
    with closing(connecting.connect(postgres_url)) as connection:
        for number, (name, statement) in enumerate(found):
            try:
                connection.execute(f"PREPARE s{number} AS {dialect.statement(statement)}")
            except (
                errors.IndeterminateDatatype,
                errors.AmbiguousFunction,
                errors.AmbiguousParameter,
            ):
                pass  # In use, each value brings its type.
            except Error as error:
                pytest.fail(f"{name}: {error}")
