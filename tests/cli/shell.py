"""Running the `parlour` command in a folder and an environment of its own."""

import os

import pytest
from typer.testing import CliRunner

from cli.main import app


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("PARLOUR_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PARLOUR_DATA_DIR", str(tmp_path / "my data"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "my data"


def parlour(*arguments, typed=None, **environment):
    return CliRunner().invoke(app, arguments, typed, env=environment, catch_exceptions=False)


def one_line_failure(result):
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 1
    return line
