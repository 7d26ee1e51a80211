"""Cells, inks and the canvas: what Line API widgets draw with."""

from textual.geometry import Region

from sshgame.tui.drawing.canvas import (
    Align,
    Canvas,
    Line,
    Span,
    centred,
    line_width,
    spans_of,
    wrap_line,
)
from sshgame.tui.drawing.cells import fit, width_of, wrap
from sshgame.tui.drawing.inks import (
    ACCENT,
    BAD,
    CHOSEN,
    CURSOR,
    DIM,
    GOOD,
    LINE,
    STRONG,
    TEXT,
    Ink,
    ink,
)

__all__ = [
    "ACCENT",
    "BAD",
    "CHOSEN",
    "CURSOR",
    "DIM",
    "GOOD",
    "LINE",
    "STRONG",
    "TEXT",
    "Align",
    "Canvas",
    "Ink",
    "Line",
    "Region",
    "Span",
    "centred",
    "fit",
    "ink",
    "line_width",
    "spans_of",
    "width_of",
    "wrap",
    "wrap_line",
]
