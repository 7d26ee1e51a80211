"""What a seat has on screen and has not sent: a draft fleet, marked squares, pencil marks."""

import json
from collections.abc import Iterable, Mapping

from sshgame.backend.match.queries.matches import SeatRow

DRAFT_NOTE = "draft"
"""The note that holds the last legal set-up on screen. It stands when set-up time runs out."""
PENCIL_NOTE = "pencil"
"""The note that holds a player's private guesses about the enemy."""
MAX_NOTE_BYTES = 4096


class SeatNotes:
    """They change with every key, so they are kept here and stored about once a second."""

    def __init__(self, seats: Iterable[SeatRow]) -> None:
        self._by_seat: dict[int, Mapping[str, str]] = {}
        self.unsaved: set[int] = set()
        """The seats whose notes are newer here than in the store."""
        self.update(seats)

    def update(self, seats: Iterable[SeatRow]) -> None:
        for row in seats:
            if row.seat not in self.unsaved:
                self._by_seat[row.seat] = json.loads(row.notes or "{}")

    def of(self, seat: int) -> Mapping[str, str]:
        """Return the seat's notes, by name."""
        return self._by_seat[seat]

    def drafts(self) -> dict[int, str]:
        """Return the draft set-up of each seat that has one."""
        return {
            seat: notes[DRAFT_NOTE] for seat, notes in self._by_seat.items() if DRAFT_NOTE in notes
        }

    def write(self, seat: int, changes: Mapping[str, str]) -> str | None:
        """Return the JSON to store, if anything changed. An empty text removes a note.

        Raises ValueError past MAX_NOTE_BYTES.
        """
        notes = {name: text for name, text in {**self._by_seat[seat], **changes}.items() if text}
        if notes == self._by_seat[seat]:
            return None
        encoded = json.dumps(notes)
        if len(encoded) > MAX_NOTE_BYTES:
            raise ValueError(f"a seat's notes are at most {MAX_NOTE_BYTES} bytes")
        self._by_seat[seat] = notes
        return encoded
