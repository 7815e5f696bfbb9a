from pathlib import Path
from types import SimpleNamespace

import pytest

from storage import schema
from tests.cli import shell
from tests.cli.shell import parlour

home = shell.home


def test_doctor_passes_a_sound_installation(home, worker_processes):
    schema.prepare(home)
    result = parlour("doctor", DISCORD_TOKEN="very.secret.token")
    assert result.exit_code == 0 and result.output.count(": works") == 4
    assert "secret" not in result.output


def test_doctor_says_how_to_mend_each_failure(home, worker_processes, monkeypatch):
    home.mkdir()
    (home / schema.FILE_NAME).write_text("ruined" * 999)
    searcher = "engines.othello.fast.searcher.Searcher.search"
    monkeypatch.setattr(searcher, lambda *_: SimpleNamespace(move="g4"))
    result = parlour("doctor", DISCORD_TOKEN="a-client-secret")
    failures = [line for line in result.output.splitlines() if line.startswith("FAIL")]
    mends = ["Copy the one from the Bot page", "parlour restore", "install Parlour again"]
    assert result.exit_code == 1
    assert [mend in line for mend, line in zip(mends, failures, strict=True)] == [True] * 3

    Path("file").touch()
    assert "set PARLOUR_DATA_DIR" in parlour("doctor", PARLOUR_DATA_DIR="file/data").output
    assert "FAIL Settings: PARLOUR_SHARDS" in parlour("doctor", PARLOUR_SHARDS="none").output


@pytest.mark.parametrize("token", ["your.token.here", "{a.b.c}", "a.b.c;", "a..c"])
def test_doctor_fails_what_is_not_a_token(token, monkeypatch):
    monkeypatch.setattr("cli.doctor._self_checks", dict)
    assert "FAIL Token" in parlour("doctor", DISCORD_TOKEN=token).output


def test_doctor_notices_the_name_that_notepad_gave(monkeypatch):
    monkeypatch.setattr("cli.doctor._self_checks", dict)
    Path(".env.txt").write_text("DISCORD_TOKEN=a.b.c")
    assert "Rename it to .env" in parlour("doctor").output
