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
from sshgame.backend.account import LINK_CODE_MINUTES, Account, AccountKey
from sshgame.backend.allowed_actions import SeatAction
from sshgame.backend.backend import SERVER_FULL, SERVER_RESTARTING, Backend
from sshgame.backend.chat import CHAT_PHRASES
from sshgame.backend.clocks import TimeControl
from sshgame.backend.codes import (
    CODE_LENGTHS_HINT,
    CodeKind,
    TypedCode,
    identify_code,
    read_match_id,
)
from sshgame.backend.connect_command import ConnectCommand
from sshgame.backend.feed import LobbyFeed
from sshgame.backend.handle import MatchHandle
from sshgame.backend.history import (
    PAGE_SIZE,
    GameStats,
    History,
    LeaderboardRow,
    Profile,
    WinLossRecord,
)
from sshgame.backend.listings import MatchSummary, PlayerSummary, Seek, SeekKind
from sshgame.backend.lobby import PLAY_YOURSELF_HINT, Lobby
from sshgame.backend.match_config import MatchConfig
from sshgame.backend.notes import DRAFT_NOTE
from sshgame.backend.offer import check_games_and_clocks
from sshgame.backend.operator import Operator
from sshgame.backend.player import FrontEnd, Player, Preferences, PublicKey, Visitor
from sshgame.backend.refusal import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.replay import Replay
from sshgame.backend.session import Session
from sshgame.backend.session_events import (
    Announcement,
    Displaced,
    MatchBegan,
    ServiceChanged,
    SessionEnded,
    SessionEvent,
    SessionStateChanged,
)
from sshgame.backend.session_state import SessionState
from sshgame.backend.throttle import RateLimiter, address_group, in_networks
from sshgame.backend.transcript import MAX_EXPORT_BYTES, format_export, parse_export
from sshgame.backend.view import ChatLine, MatchView
from sshgame.backend.wording import KEY_BENEFITS

__all__ = [
    "CHAT_PHRASES",
    "CODE_LENGTHS_HINT",
    "DRAFT_NOTE",
    "KEY_BENEFITS",
    "LEVELS",
    "LINK_CODE_MINUTES",
    "MAX_EXPORT_BYTES",
    "PAGE_SIZE",
    "PLAY_YOURSELF_HINT",
    "SERVER_FULL",
    "SERVER_RESTARTING",
    "Account",
    "AccountKey",
    "Announcement",
    "Backend",
    "ChatLine",
    "CodeKind",
    "ConnectCommand",
    "Displaced",
    "FrontEnd",
    "GameStats",
    "History",
    "LeaderboardRow",
    "Lobby",
    "LobbyFeed",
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
    "PublicKey",
    "RateLimiter",
    "Refusal",
    "RefusalCode",
    "Replay",
    "SeatAction",
    "Seek",
    "SeekKind",
    "ServiceChanged",
    "Session",
    "SessionEnded",
    "SessionEvent",
    "SessionState",
    "SessionStateChanged",
    "TimeControl",
    "TypedCode",
    "Visitor",
    "WinLossRecord",
    "address_group",
    "check_games_and_clocks",
    "format_export",
    "identify_code",
    "in_networks",
    "parse_export",
    "read_match_id",
    "rules_errors_as_refusals",
]
