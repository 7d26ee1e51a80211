"""Arranging a fleet by typing its values, and the ready-made set-ups."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from sshgame.games.base import Illegal, SetupPreset
from sshgame.games.flagship.board import FLAGSHIP, HOME_ROW, HOME_SQUARES, RANKS, SIZE
from sshgame.games.squares import Square

GAP = "."
VALUE_KEYS = {"0" if value == FLAGSHIP else str(value): value for value in RANKS}
"""One key for each value."""


@cache
def typing_order(seat: int) -> tuple[Square, ...]:
    """Return a seat's home squares as its player reads them: the front row first, from A to H."""
    return tuple(
        sorted(HOME_SQUARES[seat], key=lambda at: (-abs(at.row - HOME_ROW[seat]), at.column))
    )


def across_the_board(square: Square) -> Square:
    """Return the square that is to one seat what this one is to the other."""
    return Square(square.column, SIZE - 1 - square.row)


@dataclass(frozen=True, slots=True)
class Arrangement:
    """A whole fleet. Every change is a swap, so it stays legal."""

    seat: int
    ships: Mapping[Square, int]
    typed: tuple[Square, ...] = ()
    """The squares whose contents were typed, the earliest first. Typing disturbs them last."""

    def swapped(self, one: Square, other: Square) -> "Arrangement":
        swap = {one: other, other: one}
        ships = {swap.get(at, at): value for at, value in self.ships.items()}
        return Arrangement(self.seat, ships, tuple(swap.get(at, at) for at in self.typed))

    def source_of(self, value: int | None, square: Square) -> Square:
        """Return where the ship, or with None the gap, that is typed on a square comes from."""
        untyped = [at for at in reversed(typing_order(self.seat)) if at not in self.typed]
        return next(at for at in (square, *untyped, *self.typed) if self.ships.get(at) == value)

    def with_typed(self, value: int | None, square: Square) -> "Arrangement":
        """Return the fleet with this ship, or with None a gap, on a square. Raises Illegal."""
        if square not in HOME_SQUARES[self.seat]:
            raise Illegal("Your ships start on the three rows nearest to you.")
        if value is not None and value not in RANKS:
            raise Illegal(f"No ship has the value {value}.")
        source = self.source_of(value, square)
        typed = (*(at for at in self.typed if at not in (source, square)), square)
        return Arrangement(self.seat, self.swapped(source, square).ships, typed)

    def left_to_type(self) -> list[int]:
        """Return the values of the ships that have not been typed, the highest first."""
        left = Counter(value for at, value in self.ships.items() if at not in self.typed)
        return sorted(left.elements(), reverse=True)


def _preset(name: str, summary: str, keys: str) -> SetupPreset:
    """`keys` are those that would type it."""
    pairs = zip(typing_order(0), keys.replace(" ", ""), strict=True)
    ships = " ".join(f"{square}={VALUE_KEYS[key]}" for square, key in pairs if key != GAP)
    return SetupPreset(name, summary, f"place {ships}")


SETUP_PRESETS = (
    _preset("Fortress", "the 10 behind Subchasers", "42513614 22365183 0241...."),
    _preset("Ambush", "Submarines in front", "31413143 52628265 ..14.02."),
    _preset("Spearhead", "heavy ships lead a wing", "34352682 12415161 .032..4."),
)
