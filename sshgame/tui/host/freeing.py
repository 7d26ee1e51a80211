"""Freeing widgets and apps as soon as they close.

They are full of reference cycles, which only a full garbage collection would find, and that stops
every player.
"""

from collections.abc import Iterable

from textual.cache import LRUCache
from textual.dom import DOMNode
from textual.scrollbar import ScrollBar, ScrollBarCorner

from sshgame.tui.host.internals import break_cache_cycle, component_nodes

_COMPONENTS = "component_nodes"


def free(parts: Iterable[object]) -> None:
    """Nothing may use them afterwards."""
    for part in parts:
        fields = vars(part)
        free(fields.get(_COMPONENTS, ()))
        free(each for each in fields.values() if isinstance(each, ScrollBar | ScrollBarCorner))
        for each in fields.values():
            if isinstance(each, LRUCache):
                break_cache_cycle(each)
        fields.clear()


def keep_track_of_components(node: DOMNode) -> None:
    """Textual makes a widget's component nodes anew at each restyling, and drops the old ones."""
    if current := component_nodes(node):
        free(each for each in vars(node).get(_COMPONENTS, ()) if each not in current)
        vars(node)[_COMPONENTS] = current
