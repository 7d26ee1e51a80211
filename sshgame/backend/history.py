"""What is over and done: history, replays, reviews, profiles and the leaderboard."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from sshgame.ai import Review, ThinkingFailed
from sshgame.backend import codes
from sshgame.backend.glicko import PROVISIONAL_DEVIATION
from sshgame.backend.listings import MatchSummary, PlayerSummary, seconds_played
from sshgame.backend.match import WORDS
from sshgame.backend.match_config import stored_config
from sshgame.backend.names import name_key
from sshgame.backend.open_matches import load_match
from sshgame.backend.refusal import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.replay import Replay
from sshgame.games import GAMES, Outcome, find_game
from sshgame.store import Transaction
from sshgame.store.queries import match_lists, matches, players, ratings, seeks
from sshgame.store.queries.players import PlayerRow

if TYPE_CHECKING:
    from sshgame.backend.session import Session

PAGE_SIZE = 20
SPARKLINE_LENGTH = 40


class WinLossRecord(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0


@dataclass(frozen=True, slots=True)
class GameStats:
    """A player in one game."""

    game: str
    rating: int | None
    """None before their first rated match."""
    provisional: bool
    ratings: tuple[int, ...]
    """After each of their latest rated matches, oldest first."""
    against_players: WinLossRecord
    against_computers: WinLossRecord


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    since: float
    standings: tuple[GameStats, ...]


class LeaderboardRow(NamedTuple):
    name: str
    rating: int
    matches: int


class History:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self._backend = session.backend

    async def finished_matches(
        self, name: str | None = None, *, before: float = math.inf, limit: int = PAGE_SIZE
    ) -> list[MatchSummary]:
        """One's own finished matches, or another player's public ones, the latest first.

        For the next page, `before` is the last one's `ended_at`.
        """

        def read(tx: Transaction) -> list[MatchSummary]:
            player = self._player(tx, name)
            own = player.id == self._session.player.id
            select = match_lists.finished_of if own else match_lists.public_finished_of
            return [MatchSummary.of(row, player.id) for row in select(tx, player.id, before, limit)]

        return await self._backend.read(read)

    async def recent(
        self, *, before: float = math.inf, limit: int = PAGE_SIZE
    ) -> list[MatchSummary]:
        """Everyone's finished public matches, the latest first."""
        rows = await self._backend.read(lambda tx: match_lists.public_finished(tx, before, limit))
        return [MatchSummary.of(row, self._session.player.id) for row in rows]

    async def match_for_code(self, code: str) -> str:
        def read(tx: Transaction) -> str:
            if match_id := matches.id_for_code(tx, codes.read_code(code)):
                return match_id
            if seeks.by_code(tx, codes.read_code(code)):
                raise Refusal(RefusalCode.NOT_FOUND, "That room's match has not begun yet.")
            raise Refusal(RefusalCode.NOT_FOUND, "No room has that code.")

        with self._backend.guessing(self._session.visitor.address):
            return await self._backend.read(read)

    async def replay(self, match_id: str) -> Replay:
        """A finished match of one's own, or a public one. Refused while it is in play."""
        header, seats, actions, _ = await self._backend.read(lambda tx: load_match(tx, match_id))
        session = self._session
        own = any(seat.player_id == session.player.id for seat in seats)
        if header.code and not (own or header.id in session.watching):
            raise Refusal(RefusalCode.FORBIDDEN, "That match is private.")
        if header.reason is None:
            raise Refusal(
                RefusalCode.FORBIDDEN, "That match is still in play. Ask again when it is over."
            )
        return Replay(
            id=header.id,
            config=stored_config(header.game, header.options, header.clock),
            rules_version=header.rules_version,
            players=tuple(map(PlayerSummary.in_seat, seats)),
            began_at=header.began_at,
            rated=bool(header.rated),
            moves=tuple((s, text) for s, text, _ in actions if s is not None and text not in WORDS),
            outcome=Outcome(header.winner, GAMES[header.game].find_reason(header.reason)),
            seconds_played=seconds_played(header),
        )

    async def review(self, replay: Replay, seat: int) -> Review:
        """This takes a second or two."""
        config = replay.config
        try:
            return await self._backend.pool.review(
                config.game.name, config.options, replay.moves, seat
            )
        except ThinkingFailed as error:
            raise Refusal(RefusalCode.LIMIT, "The review could not be made just now.") from error

    async def profile(self, name: str | None = None) -> Profile:
        def read(tx: Transaction) -> Profile:
            player = self._player(tx, name)
            rated = ratings.of_player(tx, player.id)
            records = {
                (row.game, row.against_computer): WinLossRecord(row.wins, row.draws, row.losses)
                for row in ratings.records_of(tx, player.id)
            }
            standings = (
                GameStats(
                    game,
                    round(rated[game].rating) if game in rated else None,
                    game not in rated or rated[game].deviation >= PROVISIONAL_DEVIATION,
                    tuple(map(round, ratings.history(tx, player.id, game, SPARKLINE_LENGTH))),
                    records.get((game, 0), WinLossRecord()),
                    records.get((game, 1), WinLossRecord()),
                )
                for game in GAMES
            )
            return Profile(player.name, player.created_at, tuple(standings))

        return await self._backend.read(read)

    async def leaderboard(self, game: str, limit: int = PAGE_SIZE) -> list[LeaderboardRow]:
        """The highest ratings that are not provisional."""
        with rules_errors_as_refusals():
            game = find_game(game).name
        rows = await self._backend.read(lambda tx: ratings.leaders(tx, game, limit))
        return [LeaderboardRow(name, round(row.rating), row.matches) for name, row in rows]

    def _player(self, tx: Transaction, name: str | None) -> PlayerRow:
        if name is None:
            player = players.by_id(tx, self._session.player.id)
        else:
            player = players.by_name_key(tx, name_key(name))
        if player is None:
            raise Refusal(RefusalCode.NOT_FOUND, "No account has that name.")
        return player
