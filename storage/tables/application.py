"""Which Discord application this database belongs to."""

from storage.db import Db
from storage.errors import StorageError
from storage.tables import games, lobbies, tournaments


def claim(db: Db, application_id: int, *, replacing: bool) -> None:
    """Record the application, or refuse it if the games were played with another's bot."""
    db.run(
        "INSERT INTO application (id, application_id) VALUES (1, ?) ON CONFLICT DO NOTHING",
        application_id,
    )
    owner = db.value("SELECT application_id FROM application FOR UPDATE")
    if owner == application_id:
        return
    if not replacing:
        raise StorageError(
            f"DISCORD_TOKEN is application {application_id}'s, but this database belongs to "
            f"application {owner}. Check the token. To move to the new application on purpose, "
            "start once with `parlour run --new-application`."
        )
    db.run("UPDATE application SET application_id = ?", application_id)
    # One bot cannot edit another's messages, or hear the clicks on them.
    games.lose_boards(db)
    tournaments.lose_messages(db)
    lobbies.lose_messages(db)
