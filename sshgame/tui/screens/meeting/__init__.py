"""The ways to meet an opponent: seeks, rooms, challenges, slow games, and matches to watch."""

from sshgame.tui.screens.meeting.challenge_form import ChallengeForm
from sshgame.tui.screens.meeting.code_prompt import ask_for_code, ask_to_join
from sshgame.tui.screens.meeting.feed_page import FeedPage
from sshgame.tui.screens.meeting.seeking import challenge, friend_items, wait_for
from sshgame.tui.screens.meeting.slow import SlowScreen
from sshgame.tui.screens.meeting.watch import WatchScreen

__all__ = [
    "ChallengeForm",
    "FeedPage",
    "SlowScreen",
    "WatchScreen",
    "ask_for_code",
    "ask_to_join",
    "challenge",
    "friend_items",
    "wait_for",
]
