"""Lines of inked text for stock widgets. Nothing in them is ever read as markup."""

from textual.content import Content

from sshgame.tui.drawing import Ink, Line, Span, fit, spans_of, width_of
from sshgame.tui.drawing.cells import text_of, to_cells


def _style(ink: Ink) -> str:
    words = [f"${ink.fg}"]
    if ink.bg != "page":
        words.append(f"on ${ink.bg}")
    if ink.bold:
        words.append("bold")
    return " ".join(words)


def _printable(text: str) -> str:
    return "\n".join(text_of(to_cells(row)) for row in text.split("\n"))


def _content(line: Line) -> Content:
    return Content.assemble(*((_printable(text), _style(ink)) for text, ink in spans_of(line)))


def to_content(*lines: Line) -> Content:
    """An ink with the usual background takes the widget's."""
    return Content("\n").join(map(_content, lines))


def fit_line(line: Line, width: int) -> list[Span]:
    """Shorten it to a width, ending in an ellipsis if any is lost."""
    spans = []
    for text, ink in spans_of(line):
        spans.append((fit(text, width), ink))
        width -= width_of(spans[-1][0])
    return spans
