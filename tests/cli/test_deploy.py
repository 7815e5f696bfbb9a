"""The image and the systemd units, with the settings file that a host would give them."""

import re
from pathlib import Path

import pytest

from bot.settings import BadSettings, load_settings
from tests.cli import shell

home = shell.home

PROJECT = Path(__file__).parents[2]
UNITS = ["deploy/parlour.service", "deploy/parlour@.service"]
KEPT = {"Dockerfile": "/data", **dict.fromkeys(UNITS, "/var/lib/parlour")}


def deploy(monkeypatch, name):
    """Docker and systemd both let every line of the file replace what they set, even if empty."""
    built_in = re.findall(r"(?:ENV |Environment=)(PARLOUR_\w+)=(\S*)", (PROJECT / name).read_text())
    given = re.findall(r"(?m)^(\w+)=(.*)", (PROJECT / ".env.example").read_text())
    for setting, value in built_in + given:
        monkeypatch.setenv(setting, value)


@pytest.mark.parametrize("name", KEPT)
def test_the_example_settings_leave_the_data_where_it_is_kept(monkeypatch, name):
    deploy(monkeypatch, name)
    assert load_settings().data_dir == Path(KEPT[name])


@pytest.mark.parametrize("folder", ["/tmp/parlour-new", "/data/../tmp/parlour-new", "/database"])
def test_a_folder_that_would_be_lost_is_refused(monkeypatch, folder):
    deploy(monkeypatch, "Dockerfile")
    monkeypatch.setenv("PARLOUR_DATA_DIR", folder)
    with pytest.raises(BadSettings, match=r"PARLOUR_DATA_DIR .* outside /data"):
        load_settings()


def test_a_folder_in_the_volume_or_with_a_database_is_used(monkeypatch, tmp_path):
    deploy(monkeypatch, "Dockerfile")
    (tmp_path / "parlour.db").touch()
    for folder in (Path("/data"), Path("/data/club"), tmp_path):
        monkeypatch.setenv("PARLOUR_DATA_DIR", str(folder))
        assert load_settings().data_dir == folder


@pytest.mark.parametrize("name", UNITS)
def test_a_unit_lets_postgresqls_client_look_in_its_home_folder(name):
    lines = (PROJECT / name).read_text().splitlines()
    assert {"ProtectHome=tmpfs", "BindReadOnlyPaths=-/home/parlour"} <= set(lines)
