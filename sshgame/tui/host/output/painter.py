"""Turns a frame into the fewest bytes that bring a terminal up to date."""

import re

from textual.geometry import Offset

from sshgame.tui.drawing import Canvas
from sshgame.tui.drawing.cells import Cells, text_of
from sshgame.tui.drawing.inks import INKS
from sshgame.tui.host.output.ascii import to_ascii, without_symbols
from sshgame.tui.host.output.capabilities import TerminalCapabilities
from sshgame.tui.host.output.colour_codes import change_ink
from sshgame.tui.themes import Palette

SAME_INK = re.compile(r"(.)\1*", re.DOTALL)
# Rewriting a few unchanged cells is cheaper than moving over them.
_CHANGED = re.compile(rb"[^\x00](?:\x00{0,3}[^\x00])*")
# In a row's outline, where `t` is text and `|` a frame: a frame, or words one space apart.
_STRETCH = re.compile(r"\|+|t+(?: t+)*")
_SHOW_CURSOR, _HIDE_CURSOR = "\x1b[?25h", "\x1b[?25l"

Runs = dict[str, list[tuple[int, int, str]]]
"""For each ink's code, the column, row and text of what is to be written in it."""


def _difference(new: str, old: str) -> int:
    """Two bytes for each cell, which are zero where it is the same."""
    if new == old:
        return 0
    # Every character of one column fits in 16 bits, and the two byte-order marks cancel out.
    return int.from_bytes(new.encode("utf-16")) ^ int.from_bytes(old.encode("utf-16"))


def _changed_spans(row: str, old_row: str, inks: str, old_inks: str) -> list[tuple[int, int]]:
    # As one large number, a whole row is compared without a step of Python for each cell.
    bits = _difference(row, old_row) | _difference(inks, old_inks)
    by_cell = (bits | bits >> 8).to_bytes(2 * len(row))[1::2]
    return [found.span() for found in _CHANGED.finditer(by_cell)]


def _outline(row: Cells) -> str:
    return "".join(" " if cell == " " else "|" if "─" <= cell <= "▟" else "t" for cell in row)


def _for_blanks(held: str, wanted: str) -> str:
    """Blanks show only their background, so the rest of the ink may stay as it is."""
    old, new = INKS[held], INKS[wanted]
    return wanted if old.underline or new.underline else old.on(new.bg).code


def _move_to(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


class Painter:
    """Remembers what one terminal shows."""

    __slots__ = ("_cursor", "_frame", "_ink", "_inks", "_rows", "_size", "capabilities", "palette")

    def __init__(self, capabilities: TerminalCapabilities, palette: Palette) -> None:
        self.capabilities = capabilities
        self.palette = palette
        """After changing either, call `rewrite`."""
        self._rows: list[Cells] = []
        self._inks: list[str] = []
        self._ink: str | None = None
        self._frame: Canvas | None = None
        self._size: tuple[int, int] | None = None
        self._cursor: Offset | None = None

    def forget(self) -> None:
        """The terminal may show anything, so the next frame is a whole one."""
        self._size = None

    def rewrite(self) -> None:
        """The next frame writes every cell again, without the flash of clearing the screen."""
        self._ink = self._frame = None
        self._rows, self._inks = [""] * len(self._rows), [""] * len(self._inks)

    def paint(self, frame: Canvas, cursor: Offset | None = None) -> str:
        """Return what to send. The terminal's own cursor is shown only at `cursor`."""
        out = []
        if (frame.width, frame.height) != self._size:
            self._size, self._ink, self._frame = (frame.width, frame.height), None, None
            self._rows, self._inks = [""] * frame.height, [""] * frame.height
            out.append("\x1b[0m\x1b[2J")
        runs, uneven_rows = self._changes(frame)
        self._write_runs(out, runs, frame.width)
        for y in uneven_rows:
            self._write_uneven_row(out, y, frame.rows[y], frame.inks[y])
        if self._cursor is not None and (out or cursor is None):
            out.insert(0, _HIDE_CURSOR)
        if cursor is not None and (out or cursor != self._cursor):
            out += [_move_to(*cursor), _SHOW_CURSOR]
        self._cursor = cursor
        return "".join(out)

    def _changes(self, frame: Canvas) -> tuple[Runs, list[int]]:
        runs: Runs = {}
        uneven_rows = []
        suspects = sorted(frame.touched) if frame is self._frame else range(frame.height)
        frame.touched.clear()
        self._frame = frame
        for y in suspects:
            row, inks = self._as_shown(frame.rows[y]), frame.inks[y]
            old_row, old_inks = self._rows[y], self._inks[y]
            self._rows[y], self._inks[y] = row, inks
            if row == old_row and inks == old_inks:
                continue
            if not isinstance(row, str):
                uneven_rows.append(y)
                continue
            if old_row and isinstance(old_row, str):
                spans = _changed_spans(row, old_row, inks, old_inks)
            else:
                spans, old_row = [(0, frame.width)], ""
            for span in spans:
                for run in SAME_INK.finditer(inks, *span):
                    start, end = run.span()
                    cells = row[start:end]
                    if cells != old_row[start:end] or run[0] != old_inks[start:end]:
                        runs.setdefault(run[1], []).append((start, y, cells))
        return runs, uneven_rows

    def _as_shown(self, row: Cells) -> Cells:
        if not self.capabilities.unicode:
            return to_ascii(row)
        if self.capabilities.wide_symbols:
            row = without_symbols(row)
            # Such a terminal may widen accented letters too.
            return row if text_of(row).isascii() else tuple(row)
        return row

    def _change_ink(self, code: str) -> str:
        old, self._ink = self._ink, code
        return change_ink(self.palette, self.capabilities.depth, old, code)

    def _write_runs(self, out: list[str], runs: Runs, width: int) -> None:
        """Ink by ink, since changing colour costs several times more than moving."""
        if self._ink is not None and self._ink in runs:
            runs = {self._ink: runs.pop(self._ink), **runs}
        at_x = at_y = -1
        for code, same_ink in runs.items():
            if self._ink is not None and all(cells.isspace() for _, _, cells in same_ink):
                code = _for_blanks(self._ink, code)
            out.append(self._change_ink(code))
            for x, y, cells in same_ink:
                if y != at_y or at_x >= width:
                    out.append(_move_to(x, y))
                elif x != at_x:
                    out.append(f"\x1b[{x - at_x}C" if x > at_x else f"\x1b[{at_x - x}D")
                at_x, at_y = x + len(cells), y
                out.append(cells)

    def _write_uneven_row(self, out: list[str], y: int, row: Cells, inks: str) -> None:
        """Terminals disagree on the width of some text, so each stretch is placed on a blank row.

        Text that comes out wider spills over blanks, and moves nothing else.
        """
        out.append(_move_to(0, y))
        for run in SAME_INK.finditer(inks):
            out += [self._change_ink(run[1]), " " * len(run[0])]
        shown = self._as_shown(row)
        for stretch in _STRETCH.finditer(_outline(row)):
            out.append(_move_to(stretch.start(), y))
            for run in SAME_INK.finditer(inks, *stretch.span()):
                out += [self._change_ink(run[1]), text_of(shown[run.start() : run.end()])]
