"""Other players, and the lobby's talk."""

from sshgame.tui.screens.people.rows import person_item
from sshgame.tui.screens.people.screen import PeopleScreen
from sshgame.tui.screens.people.talk import TalkScreen, talk_entry

__all__ = ["PeopleScreen", "TalkScreen", "person_item", "talk_entry"]
