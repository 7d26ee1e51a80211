"""The pieces that screens are made of."""

from textual.geometry import Region

from sshgame.tui.engine.canvas import Canvas, Line, Span, centred, line_width
from sshgame.tui.engine.cells import fit, pad, width_of, wrap
from sshgame.tui.engine.inks import (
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
from sshgame.tui.kit.dialogs import Menu, Prompt, confirm
from sshgame.tui.kit.hints import Hints
from sshgame.tui.kit.lists import Choices, Item, Scroller
from sshgame.tui.kit.page import Dialog, Page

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
    "Canvas",
    "Choices",
    "Dialog",
    "Hints",
    "Ink",
    "Item",
    "Line",
    "Menu",
    "Page",
    "Prompt",
    "Region",
    "Scroller",
    "Span",
    "centred",
    "confirm",
    "fit",
    "ink",
    "line_width",
    "pad",
    "width_of",
    "wrap",
]
