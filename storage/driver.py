"""What the store needs from each kind of database."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeVar

from storage.db import Db
from storage.peers import Peers

Answer = TypeVar("Answer")


class Driver(ABC):
    """Work goes on to its end if its caller is cancelled, and later work sees how it ended."""

    peers: Peers

    @abstractmethod
    async def read(self, query: Callable[[Db], Answer]) -> Answer:
        """Run queries that all see the database as it was at one moment."""

    @abstractmethod
    async def write(self, change: Callable[[Db], Answer]) -> Answer:
        """Run a transaction."""

    @abstractmethod
    async def scrub_log(self) -> bool: ...

    @abstractmethod
    async def close(self) -> None: ...
