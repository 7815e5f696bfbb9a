from pathlib import Path

from storage import schema
from storage.tables import noughts, servers
from tests.cli import shell
from tests.cli.shell import one_line_failure, parlour
from tests.databases import in_database

home = shell.home


def trained(data_dir, server_id=None):
    learner = in_database(data_dir, noughts.learner, server_id)
    return in_database(data_dir, noughts.progress, learner.id, 1).training_games


def test_run_without_a_token_says_how_to_get_one():
    assert "DISCORD_TOKEN is not set" in one_line_failure(parlour("run"))


def test_training_is_saved_and_counted(home):
    assert "knows 765 positions" in parlour("noughts", "train", "--yes", "--games", "50000").output
    assert "not in a server" in one_line_failure(parlour("noughts", "train", "--server", "7"))
    in_database(home, servers.joined, [7])
    parlour("noughts", "train", "--server", "7")
    assert (trained(home), trained(home, 7)) == (50_000, 1000)
    assert parlour("noughts", "train", "--yes", "--games", "1000000000").exit_code == 2


def test_a_rookie_is_not_looked_for_in_a_database_that_is_made_for_the_purpose(home):
    assert "no database" in one_line_failure(parlour("noughts", "train", "--server", "7"))
    assert not (home / "parlour.db").exists()


def test_restore_brings_a_backup_back_and_keeps_what_it_replaces(home):
    assert "no database" in one_line_failure(parlour("backup", "copy.db"))
    parlour("noughts", "train", "--yes", "--games", "1")
    assert parlour("backup", "copy.db").exit_code == 0
    assert "exists already" in one_line_failure(parlour("backup", "copy.db"))
    assert "folder" in one_line_failure(parlour("backup", "nowhere/copy.db"))
    parlour("noughts", "train", "--yes", "--games", "1")
    assert parlour("restore", "copy.db").exit_code == 0
    (kept,) = home.glob("replaced-*")
    assert (trained(home), trained(kept)) == (1, 2)


def test_restore_replaces_a_damaged_database_but_never_uses_a_damaged_backup(home):
    parlour("noughts", "train", "--yes", "--games", "1")
    parlour("backup", "copy.db")
    Path("torn.db").write_bytes(Path("copy.db").read_bytes()[:9000])
    Path("empty.db").touch()
    for file, cause in {"torn.db": "damaged", "empty.db": "empty", "lost.db": "no file"}.items():
        assert cause in one_line_failure(parlour("restore", file))
    assert trained(home) == 1

    (home / schema.FILE_NAME).write_text("ruined" * 999)
    assert parlour("restore", "copy.db").exit_code == 0
    assert trained(home) == 1


def test_the_shared_learner_is_trained_only_after_a_yes(home):
    for answer in ("n\n", "\n", ""):
        result = parlour("noughts", "train", typed=answer)
        assert "cannot be undone" in result.output and "--yes" in one_line_failure(result)
    assert trained(home) == 0
    assert parlour("noughts", "train", typed="y\n").exit_code == 0
    assert trained(home) == 1000
