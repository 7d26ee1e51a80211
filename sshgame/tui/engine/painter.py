"""Turns a canvas into the fewest bytes that bring a terminal up to date."""

import re

from sshgame.tui.engine.canvas import Canvas
from sshgame.tui.engine.cells import TAIL
from sshgame.tui.engine.look import Look, change_ink, to_ascii

SAME_INK = re.compile(r"(.)\1*", re.DOTALL)
# Rewriting a few unchanged cells is cheaper than moving over them.
_CHANGED = re.compile(rb"[^\x00](?:\x00{0,3}[^\x00])*")


def _difference(new: str, old: str) -> int:
    """Four bytes for each cell, which are zero where it is the same."""
    return int.from_bytes(new.encode("utf-32-be")) ^ int.from_bytes(old.encode("utf-32-be"))


def _changed_spans(row: str, old_row: str, inks: str, old_inks: str) -> list[tuple[int, int]]:
    # As one large number, a whole row is compared without a step of Python for each cell.
    bits = _difference(row, old_row) | _difference(inks, old_inks)
    by_cell = (bits | bits >> 8 | bits >> 16).to_bytes(4 * len(row))[3::4]
    return [found.span() for found in _CHANGED.finditer(by_cell)]


class Painter:
    """Remembers what one terminal shows."""

    __slots__ = ("_canvas", "_ink", "_inks", "_rows", "_shape")

    def __init__(self) -> None:
        self._rows: list[str] = []
        self._inks: list[str] = []
        self._ink: str | None = None
        self._canvas: Canvas | None = None
        self._shape: tuple[int, int, Look] | None = None

    def forget(self) -> None:
        """The terminal may show anything, so the next frame is a whole one."""
        self._shape = None

    def frame(self, canvas: Canvas) -> str:
        out = []
        shape = (canvas.width, canvas.height, canvas.look)
        if shape != self._shape:
            self._shape, self._ink, self._canvas = shape, None, None
            self._rows, self._inks = [""] * canvas.height, [""] * canvas.height
            out.append("\x1b[0m\x1b[2J")
        depth, plain = canvas.look
        at_x = at_y = -1
        # Ink by ink, since changing colour costs several times more than moving.
        changes = self._changes(canvas)
        if self._ink is not None and self._ink in changes:
            changes = {self._ink: changes.pop(self._ink), **changes}
        for code, runs in changes.items():
            out.append(change_ink(depth, self._ink, code))
            self._ink = code
            for x, y, cells in runs:
                if y != at_y or at_x >= canvas.width:
                    out.append(f"\x1b[{y + 1};{x + 1}H")
                elif x != at_x:
                    out.append(f"\x1b[{x - at_x}C" if x > at_x else f"\x1b[{at_x - x}D")
                at_x, at_y = x + len(cells), y
                if plain:
                    cells = to_ascii(cells)
                elif TAIL in cells:
                    # Terminals disagree on some widths, so the cursor could be anywhere.
                    cells, at_y = cells.replace(TAIL, ""), -1
                out.append(cells)
        return "".join(out)

    def _changes(self, canvas: Canvas) -> dict[str, list[tuple[int, int, str]]]:
        changes: dict[str, list[tuple[int, int, str]]] = {}
        suspects = sorted(canvas.touched) if canvas is self._canvas else range(canvas.height)
        canvas.touched.clear()
        self._canvas = canvas
        for y in suspects:
            row, inks = canvas.rows[y], canvas.inks[y]
            old_row, old_inks = self._rows[y], self._inks[y]
            self._rows[y], self._inks[y] = row, inks
            if row == old_row and inks == old_inks:
                continue
            if not old_row or TAIL in row or TAIL in old_row:
                spans = [(0, canvas.width)]
            else:
                spans = _changed_spans(row, old_row, inks, old_inks)
            for span in spans:
                for run in SAME_INK.finditer(inks, *span):
                    start, end = run.span()
                    cells = row[start:end]
                    if cells != old_row[start:end] or run[0] != old_inks[start:end]:
                        changes.setdefault(run[1], []).append((start, y, cells))
        return changes
