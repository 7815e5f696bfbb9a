"""The memory that compiled code works in."""

import numpy as np

from engines.othello.fast.context import CONTEXT_FIELDS, Context
from engines.othello.fast.knowledge import Knowledge
from engines.othello.fast.table import BUCKET_SIZE, ENTRY_FIELDS, LAST_GENERATION


class Workspace:
    """A context and the arrays that it points to. For one thread at a time."""

    def __init__(self, knowledge: Knowledge, table_bits: int) -> None:
        """The table has 2 ** `table_bits` entries of 24 bytes."""
        self._knowledge = knowledge
        self._table = np.zeros(1 << table_bits, ENTRY_FIELDS)
        self._generation = 0

    def fresh_context(self) -> Context:
        """A context that remembers nothing of earlier searches, which must all have ended."""
        if self._generation == LAST_GENERATION:
            self._table["generation"] = self._generation = 0
        self._generation += 1
        self.stop = np.zeros(1, np.int64)

        context = np.zeros(1, CONTEXT_FIELDS)[0]
        context["weights"] = self._knowledge.slots.ctypes.data
        context["spreads"] = self._knowledge.spreads.ctypes.data
        context["table"] = self._table.ctypes.data
        context["stop"] = self.stop.ctypes.data
        context["bucket_mask"] = len(self._table) // BUCKET_SIZE - 1
        context["generation"] = self._generation
        return context
