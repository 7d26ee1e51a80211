"""Widgets that several screens share."""

from sshgame.tui.widgets.action_list import ActionList, Item
from sshgame.tui.widgets.content import to_content
from sshgame.tui.widgets.drawn import Drawing, DrawnWidget
from sshgame.tui.widgets.key_bar import KeyBar
from sshgame.tui.widgets.status_line import StatusLine
from sshgame.tui.widgets.tab_bar import TabBar
from sshgame.tui.widgets.table import Cell, Column, Table
from sshgame.tui.widgets.text_field import TextField
from sshgame.tui.widgets.title_bar import TitleBar

__all__ = [
    "ActionList",
    "Cell",
    "Column",
    "Drawing",
    "DrawnWidget",
    "Item",
    "KeyBar",
    "StatusLine",
    "TabBar",
    "Table",
    "TextField",
    "TitleBar",
    "to_content",
]
