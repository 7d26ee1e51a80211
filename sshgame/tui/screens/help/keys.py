"""What a screen's bindings say about its keys."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from textual.content import Content
from textual.screen import Screen

from sshgame.tui.drawing import ACCENT, TEXT, Span, pad, width_of, wrap
from sshgame.tui.widgets import to_content
from sshgame.tui.widgets.key_bar import shown_as

_WIDEST_KEYS = 10


class KeyHelp(NamedTuple):
    keys: str
    """As they are written on screen, such as "esc q"."""
    sentence: str


def keys_of(screen: Screen[Any]) -> list[KeyHelp]:
    """Return the bindings that are in the footer or have a tooltip, one entry for each job."""
    jobs: dict[str, list[str]] = {}
    for _, binding, _, _ in screen.active_bindings.values():
        if binding.tooltip or (binding.show and binding.description):
            names = jobs.setdefault(binding.tooltip or binding.description.capitalize(), [])
            if shown_as(binding) not in names:
                names.append(shown_as(binding))
    return [KeyHelp(" ".join(names), sentence) for sentence, names in jobs.items()]


def key_table(entries: Sequence[KeyHelp], width: int) -> Content:
    """Return two columns. Keys too long for the first have a row to themselves."""
    lengths = [width_of(entry.keys) for entry in entries]
    indent = max((length for length in lengths if length <= _WIDEST_KEYS), default=0) + 1
    rows: list[list[Span]] = []
    for keys, sentence in entries:
        if width_of(keys) >= indent:
            rows.append([(keys, ACCENT)])
            keys = ""
        for part in wrap(sentence, width - indent):
            rows.append([(pad(keys, indent), ACCENT), (part, TEXT)])
            keys = ""
    return Content("\n").join(map(to_content, rows))
