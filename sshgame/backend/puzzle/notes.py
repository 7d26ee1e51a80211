"""What a player has put on a puzzle's board and not handed in: ships, and pencil marks."""

from datetime import date
from typing import NamedTuple

from sshgame.backend.core.context import Context
from sshgame.backend.core.hooks import SERVER_STOPPING
from sshgame.backend.puzzle import queries
from sshgame.games import parse_square
from sshgame.games.puzzle.puzzle import FLEET, Draft, ends
from sshgame.games.shooting.fleets import SIZE, Placement, placement_between
from sshgame.store import Transaction

SAVE_INTERVAL = 1.0
UNPLACED = "?"


class PuzzleNotes(NamedTuple):
    draft: Draft = (None,) * len(FLEET)
    pencil: str = ""
    """As games/salvo/pencil.py writes it."""

    @classmethod
    def of(cls, row: queries.AttemptRow) -> "PuzzleNotes":
        draft = tuple(_read_placement(word) for word in row.draft.split())
        return cls(draft, row.pencil) if draft else cls()

    @property
    def draft_text(self) -> str:
        return " ".join(ends(placement) if placement else UNPLACED for placement in self.draft)


def _read_placement(word: str) -> Placement | None:
    if word == UNPLACED:
        return None
    return placement_between(*(parse_square(end, SIZE) for end in word.split("-")))


class NoteSaver:
    """Notes change with every key, so everyone's are stored together, at most once a second."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._unsaved: dict[tuple[int, date], PuzzleNotes] = {}
        self._saving = False

    def unsaved(self, player_id: int, day: date) -> PuzzleNotes | None:
        return self._unsaved.get((player_id, day))

    def keep(self, player_id: int, day: date, notes: PuzzleNotes) -> None:
        self._unsaved[player_id, day] = notes
        if not self._saving:
            self._saving = True
            self._context.database.retry_until_stored(self._save_until_done)

    async def _save_until_done(self) -> None:
        while self._unsaved:
            await self.save()
            await self._context.system_clock.pause(SAVE_INTERVAL)
        self._saving = False

    async def save(self) -> None:
        """Store all that waits. Raises CannotSave."""
        batch = dict(self._unsaved)

        def store(tx: Transaction) -> None:
            for (player_id, day), notes in sorted(batch.items(), key=lambda item: item[0]):
                columns = {"draft": notes.draft_text, "pencil": notes.pencil}
                tx.update("puzzle_attempts", columns, player_id=player_id, day=str(day))

        if batch:
            await self._context.database.write(store)
        self._unsaved = {key: n for key, n in self._unsaved.items() if batch.get(key) != n}


@SERVER_STOPPING.subscribe
async def _save_notes(context: Context) -> None:
    await context.shared(NoteSaver).save()
