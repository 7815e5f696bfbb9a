class StorageError(Exception):
    """The data folder cannot be used. The message tells the host what to do about it."""


class CannotSave(StorageError):
    """A transaction failed and changed nothing, most likely because the disk is full."""
