"""What the store holds for one session, read in one go."""

from dataclasses import dataclass
from typing import NamedTuple

from sshgame.backend.accounts.player import Player
from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.lobby.queries import involving
from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.backend.match.queries import match_lists, matches
from sshgame.backend.notices.notice import Notice, read_notices
from sshgame.backend.people import contacts
from sshgame.backend.visibility.rule import Viewer, read_viewer
from sshgame.store import Transaction


@dataclass(frozen=True, slots=True)
class SessionState:
    player: Player
    seeks: tuple[Seek, ...]
    challenges: tuple[Seek, ...]
    matches: tuple[MatchSummary, ...]
    viewer: Viewer
    contacts: tuple[int, ...]
    """Those whom this player follows, then their recent opponents."""
    held: tuple[str, ...]
    """The matches in which this session has a seat."""
    notices: tuple[Notice, ...]
    named: frozenset[int | None]
    """The players whose names stand in all this."""

    def notices_since(self, earlier: "SessionState") -> tuple[Notice, ...]:
        known = {notice.id for notice in earlier.notices}
        return tuple(notice for notice in self.notices if notice.id not in known)


class SessionReading(NamedTuple):
    """It has no state and no farewell if the store does not list the session."""

    state: SessionState | None = None
    farewell: str | None = None
    """Why the session must end."""
    lost_account: bool = False
    """The account is erased, or this key no longer opens it."""


def read_session(tx: Transaction, session_id: int) -> SessionReading:
    session = sessions.by_id(tx, session_id)
    if session is None:
        return SessionReading()
    player = players.by_id(tx, session.player_id)
    if session.farewell or player is None:
        opened = players.by_key(tx, session.fingerprint) if session.fingerprint else player
        return SessionReading(
            farewell=session.farewell or "This account no longer exists.",
            lost_account=player is None or opened != player,
        )
    return SessionReading(state=read_session_state(tx, session_id, player))


def read_session_state(tx: Transaction, session_id: int, player: PlayerRow) -> SessionState:
    involved = involving(tx, player.id)
    unfinished = [
        MatchSummary.of(row, player.id) for row in match_lists.unfinished_of(tx, player.id)
    ]
    viewer = read_viewer(tx, player.id)
    notices = read_notices(tx, player.id, viewer)
    named = [
        *(each for row in involved for each in (row.player_id, row.target_id)),
        *(match.opponent.player_id for match in unfinished),
        *(notice.other_id for notice in notices),
    ]
    return SessionState(
        player=Player.of(player),
        seeks=tuple(Seek.of(row) for row in involved if row.player_id == player.id),
        challenges=tuple(Seek.of(row) for row in involved if row.target_id == player.id),
        matches=tuple(sorted(unfinished, key=lambda listing: not listing.your_move)),
        viewer=viewer,
        contacts=contacts.ids_of(tx, player.id),
        held=tuple(matches.held_by(tx, session_id)),
        notices=notices,
        named=frozenset(named),
    )
