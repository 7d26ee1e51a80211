"""The ways to meet an opponent: seeks, rooms, challenges, slow games, and matches to watch."""

from sshgame.tui.screens.meeting.code_prompt import ask_for_code
from sshgame.tui.screens.meeting.feed_page import FeedPage
from sshgame.tui.screens.meeting.seeking import challenge, friend_items, wait_for
from sshgame.tui.screens.meeting.slow import SlowScreen
from sshgame.tui.screens.meeting.watch import WatchScreen

__all__ = [
    "FeedPage",
    "SlowScreen",
    "WatchScreen",
    "ask_for_code",
    "challenge",
    "friend_items",
    "wait_for",
]
