"""All that is not a screen: lobby, matches, clocks, accounts and ratings.

A server has one `Hall`. Each connection enters it and gets a `Session`:

    session = await hall.enter(Visitor(...))
    session.listen(on_news)             # MatchBegan, Displaced, Ended, ... in news.py
    await session.lobby.seek(hall.match_config("salvo"))
    ...                                 # MatchBegan(table) arrives
    table.listen(on_change)
    await table.move("place random")    # then read table.view
    session.end("Goodbye.")

Whatever cannot be done raises `Refusal`, whose text is a sentence for the player. Callbacks run on
the event loop, often in another player's task and context, so they must be quick.
"""

from sshgame.ai import LEVELS
from sshgame.backend.account import LINK_MINUTES, AccountKey
from sshgame.backend.backend import FULL, RESTARTING, Backend
from sshgame.backend.clocks import USUAL_CLOCKS, TimeControl
from sshgame.backend.codes import read_match_id
from sshgame.backend.connect_command import ConnectCommand
from sshgame.backend.handle import MatchHandle
from sshgame.backend.history import PAGE, LeaderboardRow, Profile, Record, Standing
from sshgame.backend.listings import MatchSummary, PlayerSummary, Seek, SeekKind
from sshgame.backend.lobby import SELF_HINT
from sshgame.backend.match_config import MatchConfig
from sshgame.backend.notes import DRAFT
from sshgame.backend.offer import check_offer
from sshgame.backend.operator import Operator
from sshgame.backend.player import FrontEnd, Key, Player, Preferences, Visitor
from sshgame.backend.refusal import Refusal, RefusalCode, refusing_by_the_rules
from sshgame.backend.replay import Replay
from sshgame.backend.session import Session
from sshgame.backend.session_events import (
    Announcement,
    Displaced,
    Ended,
    MatchBegan,
    ServiceChanged,
    SessionEvent,
    SessionStateChanged,
)
from sshgame.backend.session_state import SessionState
from sshgame.backend.throttle import Throttle, address_group, within
from sshgame.backend.transcript import MOST_BYTES, read_transcript, write_transcript
from sshgame.backend.view import ChatLine, MatchView
from sshgame.backend.wording import PHRASES, WHAT_A_KEY_GIVES, describe_outcome

__all__ = [
    "DRAFT",
    "FULL",
    "LEVELS",
    "LINK_MINUTES",
    "MOST_BYTES",
    "PAGE",
    "PHRASES",
    "RESTARTING",
    "SELF_HINT",
    "USUAL_CLOCKS",
    "WHAT_A_KEY_GIVES",
    "AccountKey",
    "Announcement",
    "Backend",
    "ChatLine",
    "ConnectCommand",
    "Displaced",
    "Ended",
    "FrontEnd",
    "Key",
    "LeaderboardRow",
    "MatchBegan",
    "MatchConfig",
    "MatchHandle",
    "MatchSummary",
    "MatchView",
    "Operator",
    "Player",
    "PlayerSummary",
    "Preferences",
    "Profile",
    "Record",
    "Refusal",
    "RefusalCode",
    "Replay",
    "Seek",
    "SeekKind",
    "ServiceChanged",
    "Session",
    "SessionEvent",
    "SessionState",
    "SessionStateChanged",
    "Standing",
    "Throttle",
    "TimeControl",
    "Visitor",
    "address_group",
    "check_offer",
    "describe_outcome",
    "read_match_id",
    "read_transcript",
    "refusing_by_the_rules",
    "within",
    "write_transcript",
]
