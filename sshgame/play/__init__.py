"""All that is not a screen: lobby, matches, clocks, accounts and ratings.

A server has one `Hall`. Each connection enters it and gets a `Session`:

    session = await hall.enter(Visitor(...))
    session.listen(on_news)             # MatchBegan, Displaced, Ended, ... in news.py
    await session.lobby.seek(hall.terms("salvo"))
    ...                                 # MatchBegan(table) arrives
    table.listen(on_change)
    await table.move("place random")    # then read table.view
    session.end("Goodbye.")

Whatever cannot be done raises `Refusal`, whose text is a sentence for the player. Callbacks run on
the event loop, often in another player's task and context, so they must be quick.
"""

from sshgame.ai import LEVELS
from sshgame.play.archive import Leader, Profile, Standing
from sshgame.play.clocks import USUAL_CLOCKS, TimeControl
from sshgame.play.hall import Hall
from sshgame.play.listings import Contender, Listing, Seek, SeekKind
from sshgame.play.news import (
    Announcement,
    DeskChanged,
    Displaced,
    Ended,
    MatchBegan,
    News,
    ServiceChanged,
)
from sshgame.play.player import Front, Key, Player, Preferences, Visitor
from sshgame.play.refusal import Code, Refusal
from sshgame.play.replay import Replay
from sshgame.play.session import Session
from sshgame.play.table import Table
from sshgame.play.terms import Terms
from sshgame.play.view import ChatLine, MatchView

__all__ = [
    "LEVELS",
    "USUAL_CLOCKS",
    "Announcement",
    "ChatLine",
    "Code",
    "Contender",
    "DeskChanged",
    "Displaced",
    "Ended",
    "Front",
    "Hall",
    "Key",
    "Leader",
    "Listing",
    "MatchBegan",
    "MatchView",
    "News",
    "Player",
    "Preferences",
    "Profile",
    "Refusal",
    "Replay",
    "Seek",
    "SeekKind",
    "ServiceChanged",
    "Session",
    "Standing",
    "Table",
    "Terms",
    "TimeControl",
    "Visitor",
]
