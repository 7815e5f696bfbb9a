class StorageError(Exception):
    """The database cannot be used. The message tells the host what to do about it."""


class InUse(StorageError):
    """Another process is using the database, or one of the shards that was asked for."""


class CannotSave(StorageError):
    """The disk is full or failing, or the database cannot be reached.

    Nothing was changed, unless the connection was lost during the commit itself. The outcome is
    then unknown until the database is back, which `Peers.on_reconnect` reports.

    Any other error from a statement is a bug, and is left as the driver raised it.
    """


class Duplicate(Exception):
    """A row with the same key is there already. The transaction changed nothing."""
