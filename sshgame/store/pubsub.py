"""Notifications that something in the store has changed. A lost one only delays a screen."""

from collections.abc import Callable

Subscriber = Callable[[int], None]
"""Called on the event loop with the subject's new version, or 0 for "look again"."""

SPECTATORS_CHANGED = -1
"""Published on a match's topic in place of a version: only who is watching has changed."""

LOBBY = "lobby"
PAIRING = "pairing"
"""Two waiting seeks that did not suit each other may do now."""
NOTICES = "notices"
TALK = "talk"
PRESENCE = "presence"
"""Someone has come or gone, or a match has begun."""
PLAYERS = "players"
"""Someone's name or settings have changed."""
IDENTITIES = "identities"
"""Published with a player's id in place of a version: they were renamed, merged or erased."""


def match_topic(match_id: str) -> str:
    return f"match_{match_id}"


def player_topic(player_id: int) -> str:
    return f"player_{player_id}"


class PubSub:
    def __init__(self) -> None:
        self._subscribers: dict[str, list[Subscriber]] = {}

    def subscribe(self, topic: str, subscriber: Subscriber) -> None:
        self._subscribers.setdefault(topic, []).append(subscriber)

    def unsubscribe(self, topic: str, subscriber: Subscriber) -> None:
        self._subscribers[topic].remove(subscriber)
        if not self._subscribers[topic]:
            del self._subscribers[topic]

    def deliver(self, topic: str, version: int = 0) -> None:
        for subscriber in tuple(self._subscribers.get(topic, ())):
            subscriber(version)

    def deliver_all(self) -> None:
        """For when notifications may have been lost."""
        for topic in tuple(self._subscribers):
            self.deliver(topic)
