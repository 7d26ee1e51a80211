"""A player's ratings, records and personal bests, game by game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sshgame.ai import LEVELS
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.accounts.queries.sessions import bots_among
from sshgame.backend.accounts.summary import is_provisional, labelled
from sshgame.backend.competition.trophies import Trophy, read_trophies
from sshgame.backend.match.model.config import stored_config
from sshgame.backend.people import contacts
from sshgame.backend.rating.bests import BestKind, BestRow, bests_of
from sshgame.backend.rating.queries import level_records_of, rating_history, ratings_of, records_of
from sshgame.backend.rating.ratings import rating_at
from sshgame.backend.rating.records import WinLossRecord
from sshgame.backend.visibility.rule import read_viewer
from sshgame.games import GAMES
from sshgame.store import Transaction
from sshgame.words import count

SPARKLINE_LENGTH = 40
_BEST_LABELS = {
    BestKind.HIGHEST_RATING: "Highest settled",
    BestKind.BEST_WIN: "Highest beaten",
    BestKind.LONGEST_RUN: "Wins in a row",
    BestKind.QUICKEST_WIN: "Quickest win",
}


class PersonalBest(NamedTuple):
    kind: BestKind
    value: int
    rules: str = ""
    """In words, the options that it was set with, where they are not the defaults."""

    @property
    def label(self) -> str:
        return _BEST_LABELS[self.kind]

    @property
    def text(self) -> str:
        if self.kind is not BestKind.QUICKEST_WIN:
            return str(self.value)
        return count(self.value, "move")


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
    against_levels: Mapping[str, WinLossRecord]
    """Each level that they have played, the weakest first."""
    bests: tuple[PersonalBest, ...]


@dataclass(frozen=True, slots=True)
class Profile:
    player_id: int
    name: str
    since: float
    standings: tuple[GameStats, ...]
    trophies: tuple[Trophy, ...] = ()
    bot: bool = False
    score: WinLossRecord | None = None
    """The viewer's against this player, in all games. None if they have not played."""

    @property
    def label(self) -> str:
        return labelled(self.name, bot=self.bot)


def read_profile(tx: Transaction, player: PlayerRow, viewer_id: int, wall: float) -> Profile:
    rating_rows = ratings_of(tx, player.id)
    records = {
        (row.game, bool(row.against_computer)): WinLossRecord(row.wins, row.draws, row.losses)
        for row in records_of(tx, player.id)
    }
    levels = {
        (row.game, row.level): WinLossRecord(row.wins, row.draws, row.losses)
        for row in level_records_of(tx, player.id)
    }
    best_rows = bests_of(tx, player.id)
    standings = []
    for game in GAMES:
        row = rating_rows.get(game)
        recent = rating_history(tx, player.id, game, SPARKLINE_LENGTH)
        standings.append(
            GameStats(
                game=game,
                rating=round(row.rating) if row else None,
                provisional=row is None or is_provisional(rating_at(row, wall).deviation),
                ratings=tuple(round(rating) for rating in recent),
                against_players=records.get((game, False), WinLossRecord()),
                against_computers=records.get((game, True), WinLossRecord()),
                against_levels={
                    level: levels[game, level] for level in LEVELS if (game, level) in levels
                },
                bests=tuple(_personal_bests([best for best in best_rows if best.game == game])),
            )
        )
    score = contacts.scores_against(tx, viewer_id, [player.id]).get(player.id)
    return Profile(
        player_id=player.id,
        name=player.name,
        since=player.created_at,
        standings=tuple(standings),
        trophies=read_trophies(tx, player.id, read_viewer(tx, viewer_id)),
        bot=player.id in bots_among(tx, [player.id]),
        score=WinLossRecord(score.wins, score.draws, score.losses) if score else None,
    )


def _personal_bests(rows: Sequence[BestRow]) -> Iterator[PersonalBest]:
    values = {row.kind: row.value for row in rows}
    for kind in (BestKind.HIGHEST_RATING, BestKind.BEST_WIN):
        if kind in values:
            yield PersonalBest(kind, values[kind])
    if (run := values.get(BestKind.LONGEST_RUN, 0)) > 1:
        yield PersonalBest(BestKind.LONGEST_RUN, run)
    # The same options are stored in more words once a game has gained another.
    quickest: dict[str, int] = {}
    for row in rows:
        if row.kind == BestKind.QUICKEST_WIN:
            config = stored_config(row.game, row.options, "none")
            rules = config.variant.removeprefix(config.game.title).strip(" ()")
            quickest[rules] = min(row.value, quickest.get(rules, row.value))
    for rules, moves in sorted(quickest.items()):
        yield PersonalBest(BestKind.QUICKEST_WIN, moves, rules)
