"""A player's ratings and records, game by game."""

from dataclasses import dataclass

from sshgame.backend.rating.glicko import is_provisional
from sshgame.backend.rating.records import WinLossRecord
from sshgame.backend.standings.trophies import Trophy, read_trophies
from sshgame.games import GAMES
from sshgame.store import Transaction
from sshgame.store.queries import ratings
from sshgame.store.queries.players import PlayerRow

SPARKLINE_LENGTH = 40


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
    trophies: tuple[Trophy, ...] = ()


def read_profile(tx: Transaction, player: PlayerRow) -> Profile:
    rating_rows = ratings.of_player(tx, player.id)
    records = {
        (row.game, bool(row.against_computer)): WinLossRecord(row.wins, row.draws, row.losses)
        for row in ratings.records_of(tx, player.id)
    }
    standings = []
    for game in GAMES:
        row = rating_rows.get(game)
        recent = ratings.history(tx, player.id, game, SPARKLINE_LENGTH)
        standings.append(
            GameStats(
                game=game,
                rating=round(row.rating) if row else None,
                provisional=row is None or is_provisional(row.deviation),
                ratings=tuple(round(rating) for rating in recent),
                against_players=records.get((game, False), WinLossRecord()),
                against_computers=records.get((game, True), WinLossRecord()),
            )
        )
    return Profile(player.name, player.created_at, tuple(standings), read_trophies(tx, player.id))
