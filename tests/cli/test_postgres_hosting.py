"""The host's commands and settings, with PostgreSQL."""

import logging
from pathlib import Path

import pytest

from bot.process.logs import start_logging
from bot.settings import load_settings
from storage.peers import Claim
from storage.tables import noughts
from tests.cli import shell
from tests.cli.shell import one_line_failure, parlour
from tests.databases import in_database

home = shell.home


@pytest.mark.parametrize(
    "written", ["0-2,5", "5, 0 - 2", "0–2 5", "[0, 1, 2, 5]", '"0-2,5,"', "0-1,1-2,5"]
)
def test_shard_ids_read_the_same_however_they_are_written(written):
    Path(".env").write_text(f"PARLOUR_SHARDS=6\nPARLOUR_SHARD_IDS={written}", "utf-8")
    assert load_settings().claim == Claim(6, (0, 1, 2, 5))


def test_without_shard_ids_a_process_runs_every_shard(monkeypatch):
    assert load_settings().claim == Claim()
    monkeypatch.setenv("PARLOUR_SHARDS", "2")
    assert load_settings().claim == Claim(2, (0, 1))


@pytest.mark.parametrize(
    ("count", "ids", "cause"),
    [
        ("", "0", "needs PARLOUR_SHARDS"),
        ("4", "1-4", "0 to 3"),
        ("4", "0-99999999999999", "0 to 3"),
        ("4", "3-1", "lowest"),
        ("4", "-1", "such as"),
        ("4", "0.1", "such as"),
        ("4", "0-1", "SQLite serves only one"),
    ],
)
def test_shard_ids_that_cannot_be_run_are_refused(count, ids, cause, home):
    result = parlour("run", DISCORD_TOKEN="a.b.c", PARLOUR_SHARDS=count, PARLOUR_SHARD_IDS=ids)
    line = one_line_failure(result)
    assert "PARLOUR_SHARD_IDS" in line and cause in line


@pytest.mark.parametrize("url", ["mysql://u:sesame@h/d", "postgresql://u:open@sesame@h/d"])
def test_a_bad_address_is_named_and_not_quoted(url):
    line = one_line_failure(parlour("backup", "copy.db", PARLOUR_DATABASE_URL=url))
    assert "PARLOUR_DATABASE_URL" in line and "sesame" not in line


def test_the_password_is_masked_in_the_log(monkeypatch, capsys):
    monkeypatch.setenv("PARLOUR_DATABASE_URL", "postgresql://u:open%2Fsesame@h/d")
    monkeypatch.setattr(logging.root, "handlers", [])
    settings = load_settings()
    start_logging("INFO", *settings.secrets)
    logging.getLogger("storage").error("%s or open/sesame, in %r", settings.url, settings)
    logged = capsys.readouterr().err
    assert "postgresql://u:" in logged and "sesame" not in logged


def test_a_host_moves_to_postgres_and_back(home, postgres_url, monkeypatch):
    def trained(url):
        learner = in_database(home, noughts.learner, None, url=url)
        return in_database(home, noughts.progress, learner.id, 1, url=url).training_games

    def on_postgres(*arguments):
        return parlour(*arguments, PARLOUR_DATABASE_URL=postgres_url, DISCORD_TOKEN="a.b.c")

    monkeypatch.setattr("cli.doctor._self_checks", dict)
    assert "Database: none yet" in on_postgres("doctor").output
    parlour("noughts", "train", "--yes", "--games", "3")
    parlour("backup", "there.db")
    assert on_postgres("restore", "there.db").exit_code == 0
    on_postgres("noughts", "train", "--yes", "--games", "4")
    report = on_postgres("doctor")
    assert report.exit_code == 0 and "sound" in report.output and "sesame" not in report.output
    assert (trained(None), trained(postgres_url)) == (3, 7)
    on_postgres("backup", "back.db")
    assert parlour("restore", "back.db").exit_code == 0
    assert trained(None) == 7
