"""A home folder that may not be entered must not cost a connection its encryption."""

from pathlib import Path

import pytest

connecting = pytest.importorskip("storage.postgres.connecting")


@pytest.mark.parametrize(
    ("home", "options", "certificate"),
    [
        (PermissionError, "", "/dev/null/none"),
        (PermissionError, "?sslcert=/etc/mine.crt", "/etc/mine.crt"),
        (FileNotFoundError, "", None),
    ],
)
def test_libpq_is_not_sent_into_a_barred_home_folder(monkeypatch, home, options, certificate):
    def stat(path, **_):
        raise home

    def connect(**settings):
        raise ConnectionRefusedError(settings.get("sslcert"))

    with monkeypatch.context() as patch, pytest.raises(ConnectionRefusedError) as stopped:
        patch.delenv("PGSSLCERT", raising=False)
        patch.setattr(connecting.Connection, "connect", connect)
        patch.setattr(Path, "stat", stat)
        connecting.connect(f"postgresql://localhost/parlour{options}")
    assert stopped.value.args == (certificate,)
