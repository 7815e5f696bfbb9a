from pathlib import Path

import pytest

from bot.settings import Settings, load_settings
from tests.cli import shell
from tests.cli.shell import one_line_failure, parlour

home = shell.home


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PARLOUR_LOG_LEVEL", "loud"),
        ("PARLOUR_METRICS_PORT", "99999"),
        ("PARLOUR_CALLS_PER_SECOND", "0"),
        ("PARLOUR_DATA_DIR", "~no-such-person/data"),
        ("DISCORD_TOKEN", "my secret"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(name, value):
    line = one_line_failure(parlour("run", **{name: value}))
    assert name in line and value not in line


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "line", ["DISCORD_TOKEN=a.b.c", 'export discord_token = "Bot a.b.c" # mine']
)
def test_an_env_file_reads_the_same_however_it_was_typed_and_saved(encoding, line, home):
    Path(".env").write_bytes(
        f"{line}\r\nPARLOUR_DATA_DIR=overruled\r\nPARLOUR_SHARDS=2".encode(encoding)
    )
    settings = load_settings()
    assert (settings.token.get_secret_value(), settings.data_dir, settings.shards) == (
        "a.b.c",
        home,
        2,
    )


def test_the_environments_token_wins_over_the_files(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=old.old.old")
    monkeypatch.setenv("DISCORD_TOKEN", "new.new.new")
    assert load_settings().token.get_secret_value() == "new.new.new"


def test_a_misspelt_setting_is_not_ignored():
    Path(".env").write_text("PARLOUR_DATADIR=elsewhere")
    assert "PARLOUR_DATADIR" in one_line_failure(parlour("run"))


def test_the_example_explains_every_setting_and_holds_the_defaults():
    example = Path(__file__).parents[2] / ".env.example"
    for field in Settings.model_fields:
        assert f"_{field.upper()}=" in example.read_text()
    assert load_settings(example) == load_settings()


def read(text):
    Path(".env").write_text(text, encoding="utf-8")
    return load_settings()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"C:\bots\new"', r"C:\bots\new"),
        (r'"D:\temp\parlour\"  # mine', "D:\\temp\\parlour\\"),
        (r"'\\server\new'", r"\\server\new"),
        (r'"C:\\bots\\new"', r"C:\bots\new"),
        (r"C:\bots\new", r"C:\bots\new"),
        (r"“C:\my bots\new”", r"C:\my bots\new"),
        ('"/srv/ann\'s #1"', "/srv/ann's #1"),
    ],
)
def test_a_folder_keeps_its_backslashes(typed, meant, monkeypatch):
    monkeypatch.delenv("PARLOUR_DATA_DIR")
    assert read(f"PARLOUR_DATA_DIR={typed}\nPARLOUR_SHARDS='2'").data_dir == Path(meant)


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=<a.b.c>",
        'DISCORD_TOKEN="Bot <a.b.c>"',
        "DISCORD_TOKEN=“a.b.c”",
        "set DISCORD_TOKEN=a.b.c",
        '$env:DISCORD_TOKEN = "a.b.c"',
        "DISCORD_TOKEN=a.b.c\n# The example's own line:\nDISCORD_TOKEN=",
        "another program's line\nDISCORD_TOKEN=a.b.c",
    ],
)
def test_a_token_is_found_however_a_guide_showed_it(text):
    assert read(text).token.get_secret_value() == "a.b.c"


@pytest.mark.parametrize(
    "line",
    ["DISCORD_TOKEN: secret", 'DISCORD_TOKEN="secret', "PARLOUR_SHARDS", "PARLOUR_SHARDS 2"],
)
def test_a_line_of_ours_that_sets_nothing_is_named_and_not_shown(line):
    Path(".env").write_text(f"# Mine\n\n{line}\n")
    failure = one_line_failure(parlour("run"))
    assert "line 3" in failure and "secret" not in failure


def test_variables_that_kept_their_quotes_are_read_without(monkeypatch):
    monkeypatch.setenv("PARLOUR_DATA_DIR", '"/data" ')
    monkeypatch.setenv("PARLOUR_SHARDS", "'2'\r")
    monkeypatch.setenv("PARLOUR_METRICS_PORT", '""')
    settings = load_settings()
    assert (settings.data_dir, settings.shards, settings.metrics_port) == (Path("/data"), 2, None)


def test_a_working_folder_that_may_not_be_searched_is_one_clear_line(monkeypatch):
    def stat(path, **how):
        if path.name == ".env":
            raise PermissionError(13, "Permission denied")
        return real_stat(path, **how)

    real_stat = Path.stat
    monkeypatch.setattr(Path, "stat", stat)
    assert ".env cannot be read" in one_line_failure(parlour("backup", "copy"))
