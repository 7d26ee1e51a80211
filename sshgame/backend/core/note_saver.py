"""Notes, such as pencil marks, change with every key. So everyone's are stored at each tick."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sshgame.backend.core.context import Context
from sshgame.backend.core.hooks import SERVER_STOPPING, TICK
from sshgame.store import Transaction

Row = tuple[str, int]
"""Where a note is stored: a match's id and a seat, or a puzzle's day and a player."""


class _Note(NamedTuple):
    store: Callable[[Transaction], object]
    stored: Callable[[], object]


class NoteSaver:
    def __init__(self, context: Context) -> None:
        self._database = context.database
        self._waiting: dict[str, dict[Row, _Note]] = {}

    def keep(
        self,
        table: str,
        row: Row,
        store: Callable[[Transaction], object],
        stored: Callable[[], object],
    ) -> None:
        """It takes the place of what waits for that row. `stored` is called once nothing does."""
        self._waiting.setdefault(table, {})[row] = _Note(store, stored)

    async def save(self) -> None:
        """Store all that waits. Raises CannotSave."""
        for waiting in tuple(self._waiting.values()):
            # One table at a time, and in the order in which others lock these rows.
            if batch := {row: waiting[row] for row in sorted(waiting)}:
                await self._database.write(partial(_store_all, batch))
            for row, note in batch.items():
                if waiting.get(row) is note:
                    waiting.pop(row).stored()


def _store_all(batch: dict[Row, _Note], tx: Transaction) -> None:
    for note in batch.values():
        note.store(tx)


@TICK.subscribe_early
@SERVER_STOPPING.subscribe
async def _save(context: Context) -> None:
    await context.shared(NoteSaver).save()
