"""What a player has put on a puzzle's board and not handed in: ships, and pencil marks."""

from datetime import date
from typing import NamedTuple

from sshgame.backend.core.context import Context
from sshgame.backend.core.note_saver import NoteSaver, Row
from sshgame.backend.puzzle import queries
from sshgame.games import parse_square
from sshgame.games.puzzle.puzzle import FLEET, Draft, ends
from sshgame.games.shooting.fleets import SIZE, Placement, placement_between
from sshgame.store import Transaction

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


class UnsavedNotes:
    """Everyone's that the store does not have yet."""

    def __init__(self, context: Context) -> None:
        self._saver = context.shared(NoteSaver)
        self._notes: dict[Row, PuzzleNotes] = {}

    def get(self, player_id: int, day: date) -> PuzzleNotes | None:
        return self._notes.get((str(day), player_id))

    def keep(self, player_id: int, day: date, notes: PuzzleNotes) -> None:
        def store(tx: Transaction) -> None:
            columns = {"draft": notes.draft_text, "pencil": notes.pencil}
            tx.update("puzzle_attempts", columns, player_id=player_id, day=str(day))

        row = str(day), player_id
        self._notes[row] = notes
        self._saver.keep("puzzle_attempts", row, store, lambda: self._notes.pop(row))
