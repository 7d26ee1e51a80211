"""All that is not a screen: lobby, matches, clocks, accounts and ratings.

Other packages import only the names below. A server has one `Backend`. Each connection enters it
and gets a `Session`:

    session = await backend.enter(Visitor(...))
    session.listen(on_event)            # MatchBegan, Displaced, ... in session/events.py
    await session.lobby.seek(backend.match_config("salvo"))
    ...                                 # MatchBegan(handle) arrives
    handle.listen(on_change)
    await handle.move("place random")   # then read handle.view and handle.allowed_actions()
    session.end("Goodbye.")

Whatever cannot be done raises `Refusal`, whose text is a sentence for the player. Callbacks run on
the event loop, often in another player's task and context, so they must be quick.
What is slow is charged to the session's `work`, and is refused once the session has ended.

Each part imports only those in the lines below it:

    backend.py, operator.py       the server's and the operator's ways in
    failover.py, scheduler.py     what happens with nobody asking
    session/                      one connection
    services.py, retention.py     what sessions share, and how long things are kept
    accounts/, competition/, history/
    people/
    lobby/, moderation/, puzzle/, setups/, talk/, presence.py
    match/
    standings/
    news/
    players/
    rating/
    notices/
    core/
"""

from sshgame.ai import DEFAULT_LEVEL, LEVEL_NOTES, LEVELS, MEMORY_NOTICE
from sshgame.backend.accounts.account import Account
from sshgame.backend.accounts.keys import AccountKey
from sshgame.backend.accounts.linking import LINK_CODE_MINUTES
from sshgame.backend.backend import Backend
from sshgame.backend.competition.allowed import CompetitionAction
from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.following import Followed
from sshgame.backend.competition.recurring import check_recurring
from sshgame.backend.competition.terms import (
    DEFAULT_ARENA_MINUTES,
    MAX_COMPETITION_NAME,
    CompetitionFormat,
    CompetitionTerms,
    utc_time,
)
from sshgame.backend.competition.view import (
    Competition,
    CompetitionState,
    CompetitionSummary,
    EntrantStatus,
    Pairing,
    Standing,
)
from sshgame.backend.core.addresses import address_group, in_networks
from sshgame.backend.core.codes import (
    CODE_LENGTHS_HINT,
    CodeKind,
    TypedCode,
    identify_code,
    read_match_id,
)
from sshgame.backend.core.connect_command import ConnectCommand
from sshgame.backend.core.errors import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.core.rate_limits.rate_limiter import RateLimiter
from sshgame.backend.core.timestamps import timestamp
from sshgame.backend.core.work.loop_turns import Steps
from sshgame.backend.core.work.work import WorkCancelled
from sshgame.backend.history.export import MAX_EXPORT_BYTES, format_export, parse_export
from sshgame.backend.history.history import PAGE_SIZE, History
from sshgame.backend.history.leaderboard import LeaderboardRow
from sshgame.backend.history.practice import Practice
from sshgame.backend.history.profile import GameStats, PersonalBest, Profile
from sshgame.backend.history.replay import Replay
from sshgame.backend.lobby.feed import LobbyFeed
from sshgame.backend.lobby.lobby import Lobby
from sshgame.backend.lobby.offered_games import check_games_and_clocks
from sshgame.backend.lobby.rooms import RatedRoom
from sshgame.backend.lobby.seeks import PLAY_YOURSELF_HINT, Seek, SeekKind
from sshgame.backend.match.actions.allowed import SeatAction
from sshgame.backend.match.chat import CHAT_PHRASES
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.backend.match.model.time_control import TimeControl
from sshgame.backend.match.model.view import ChatLine, MatchView
from sshgame.backend.match.notes import DRAFT_NOTE
from sshgame.backend.match.pencil import PENCIL_NOTE, write_in_pencil
from sshgame.backend.moderation.reports import MAX_REASON_LENGTH, REPORT_NOTICE, REPORT_SENT
from sshgame.backend.news.items import TalkKind
from sshgame.backend.notices.notice import Notice, NoticeKind
from sshgame.backend.operator import Operator
from sshgame.backend.people.roster import Activity, Person
from sshgame.backend.players.logins import Login
from sshgame.backend.players.names import MAX_NAME_LENGTH, name_key
from sshgame.backend.players.player import KEY_BENEFITS, Player
from sshgame.backend.players.preferences import Preferences
from sshgame.backend.players.summary import PlayerSummary
from sshgame.backend.players.visitor import FrontEnd, PublicKey, Visitor
from sshgame.backend.puzzle.notes import PuzzleNotes
from sshgame.backend.puzzle.views import (
    PuzzleCalendar,
    PuzzleDay,
    PuzzleScore,
    PuzzleTime,
    PuzzleView,
)
from sshgame.backend.rating.eligibility import UnratedReason
from sshgame.backend.rating.records import WinLossRecord
from sshgame.backend.services import BackendServices
from sshgame.backend.session.admission import SERVER_FULL, SERVER_RESTARTING
from sshgame.backend.session.events import (
    Announcement,
    Displaced,
    MatchBegan,
    NoticesArrived,
    ServiceChanged,
    SessionEnded,
    SessionEvent,
    SessionStateChanged,
)
from sshgame.backend.session.session import DISPLACED, Session
from sshgame.backend.session.state import SessionState
from sshgame.backend.setups.saved import LAST_SETUP, MAX_SETUP_NAME_LENGTH, SetupNameTaken
from sshgame.backend.setups.setups import NamedSetup, SetupKind
from sshgame.backend.standings.points import PairingResult
from sshgame.backend.standings.trophies import Trophy, ordinal
from sshgame.backend.talk.feed import TalkLine
from sshgame.backend.talk.talk import TalkListener

__all__ = [
    "CHAT_PHRASES",
    "CODE_LENGTHS_HINT",
    "DEFAULT_ARENA_MINUTES",
    "DEFAULT_LEVEL",
    "DISPLACED",
    "DRAFT_NOTE",
    "KEY_BENEFITS",
    "LAST_SETUP",
    "LEVELS",
    "LEVEL_NOTES",
    "LINK_CODE_MINUTES",
    "MAX_COMPETITION_NAME",
    "MAX_EXPORT_BYTES",
    "MAX_NAME_LENGTH",
    "MAX_REASON_LENGTH",
    "MAX_SETUP_NAME_LENGTH",
    "MEMORY_NOTICE",
    "PAGE_SIZE",
    "PENCIL_NOTE",
    "PLAY_YOURSELF_HINT",
    "REPORT_NOTICE",
    "REPORT_SENT",
    "SERVER_FULL",
    "SERVER_RESTARTING",
    "Account",
    "AccountKey",
    "Activity",
    "Announcement",
    "Backend",
    "BackendServices",
    "ChatLine",
    "CodeKind",
    "Competition",
    "CompetitionAction",
    "CompetitionFormat",
    "CompetitionState",
    "CompetitionSummary",
    "CompetitionTerms",
    "Competitions",
    "ConnectCommand",
    "Displaced",
    "EntrantStatus",
    "Followed",
    "FrontEnd",
    "GameStats",
    "History",
    "LeaderboardRow",
    "Lobby",
    "LobbyFeed",
    "Login",
    "MatchBegan",
    "MatchConfig",
    "MatchHandle",
    "MatchSummary",
    "MatchView",
    "NamedSetup",
    "Notice",
    "NoticeKind",
    "NoticesArrived",
    "Operator",
    "Pairing",
    "PairingResult",
    "Person",
    "PersonalBest",
    "Player",
    "PlayerSummary",
    "Practice",
    "Preferences",
    "Profile",
    "PublicKey",
    "PuzzleCalendar",
    "PuzzleDay",
    "PuzzleNotes",
    "PuzzleScore",
    "PuzzleTime",
    "PuzzleView",
    "RateLimiter",
    "RatedRoom",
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
    "SetupKind",
    "SetupNameTaken",
    "Standing",
    "Steps",
    "TalkKind",
    "TalkLine",
    "TalkListener",
    "TimeControl",
    "Trophy",
    "TypedCode",
    "UnratedReason",
    "Visitor",
    "WinLossRecord",
    "WorkCancelled",
    "address_group",
    "check_games_and_clocks",
    "check_recurring",
    "format_export",
    "identify_code",
    "in_networks",
    "name_key",
    "ordinal",
    "parse_export",
    "read_match_id",
    "rules_errors_as_refusals",
    "timestamp",
    "utc_time",
    "write_in_pencil",
]
