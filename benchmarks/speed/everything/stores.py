"""The two stores. The database makes their rows itself, as copies of one model of each kind."""

import time
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import msgspec

from sshgame.backend.accounts.names import name_key
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.competition.queries.competitions import CompetitionRow
from sshgame.backend.competition.queries.entrants import EntrantRow
from sshgame.backend.competition.queries.pairings import PairingRow
from sshgame.backend.competition.terms import CompetitionFormat
from sshgame.backend.competition.trophies import Trophy
from sshgame.backend.match.queries import matches
from sshgame.backend.notices.queries import NoticeRow
from sshgame.backend.puzzle.days import grade_for
from sshgame.backend.puzzle.queries import AttemptRow
from sshgame.backend.rating.conduct import Wait
from sshgame.backend.rating.queries import RatingRow, RecordRow
from sshgame.backend.talk.queries import CHAT, TalkRow
from sshgame.durations import DAY
from sshgame.games import GAMES
from sshgame.store import Transaction
from sshgame.store.sqlite import SqliteStore
from tests.support.backend import World
from tests.support.puzzles import made_puzzle


class Size(NamedTuple):
    accounts: int
    matches: int
    competitions: int
    entrants: int
    """In each arena."""
    talk: int = 0
    """Lines in the lobby, and as many again in the arenas."""
    follows: int = 0
    notices: int = 0
    """Like the follows, for each account."""
    puzzle_days: int = 0
    sanctions: int = 0


EMPTY = Size(accounts=3, matches=1, competitions=1, entrants=3)
"""Only what a command needs to be given: a player, a match, and a competition of each kind."""
BIG = Size(
    10_000, 100_000, 1000, 80, talk=5000, follows=50, notices=10, puzzle_days=30, sanctions=50
)

MATCH, ARENA, LEAGUE, OPEN_ARENA = "m100000000", "A1000000", "B1000000", "C1000000"
"""Both stores have these."""
LEAGUE_ENTRANTS = 20
FIRST_OF_CAST = 1001
"""The accounts from here on run the commands. None of them is in a competition that is open."""


def name_of(player_id: int) -> str:
    return f"sailor{player_id}"


def today() -> date:
    return datetime.now(UTC).date()


def add_account(tx: Transaction, player_id: int) -> None:
    name, since = name_of(player_id), time.time() - 30 * DAY
    chosen = '{"name_chosen":true}'
    row = PlayerRow(player_id, name, name_key(name), 0, chosen, 0, None, None, since, since, None)
    tx.save("players", row, "id")


async def play_model_match(folder: Path) -> matches.StoredMatch:
    async def open_store() -> SqliteStore:
        return SqliteStore(folder / "model.db")

    world = await World(open_store).start()
    handles = await world.pair(await world.enter("ada"), await world.enter("bob"))
    await world.play(handles, 90)
    await handles[0].resign()
    stored = await world.backend.read(lambda tx: matches.load(tx, handles[0].id))
    await world.stop()
    return stored


def fill(tx: Transaction, size: Size, model: matches.StoredMatch) -> None:
    tx.run("CREATE TEMPORARY TABLE numbers (n BIGINT PRIMARY KEY)")
    tx.run(
        "INSERT INTO numbers WITH RECURSIVE up (n) AS"
        " (SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n < 600000) SELECT n FROM up"
    )
    _add_accounts(tx, size)
    _add_matches(tx, size, model)
    _add_competitions(tx, size)
    _add_talk(tx, size)
    _add_puzzles(tx, size)
    _add_sanctions(tx, size)
    tx.run("DROP TABLE numbers")


def _insert(tx: Transaction, table: str, count: int, columns: str, *parameters: object) -> None:
    """`columns` are expressions in `n`, which counts from 0."""
    sql = f"INSERT INTO {table} SELECT {columns} FROM numbers WHERE n < {count}"
    tx.run(f"{sql} ON CONFLICT DO NOTHING", *parameters)


def _copy(tx: Transaction, table: str, count: int, model: NamedTuple, **varied: str) -> None:
    """`varied` has an expression in `n` for each column that differs from the model's."""
    # A row's last fields may come from other tables.
    width = len(tx.rows(f"SELECT {table}.* FROM (SELECT 1) one LEFT JOIN {table} ON 1 = 0")[0])
    fields = model._fields[:width]
    same = [getattr(model, field) for field in fields if field not in varied]
    _insert(tx, table, count, ", ".join(varied.get(field, "?") for field in fields), *same)


def _add_accounts(tx: Transaction, size: Size) -> None:
    accounts, now = size.accounts, time.time()
    for player_id in range(1, accounts + 1):
        add_account(tx, player_id)
    _insert(tx, "player_keys", accounts, "'SHA256:' || n, n + 1, 'ssh-ed25519', ?", now)
    player = f"n % {accounts} + 1"
    other = f"(n + 97 * (n / {accounts} + 1)) % {accounts} + 1"
    _insert(tx, "follows", accounts * size.follows, f"{player}, {other}")
    notice = NoticeRow(0, 0, "other", "", None, Wait(600).stored(), now, delivered=1, logged=1)
    count = accounts * size.notices
    _copy(tx, "player_notices", count, notice, id="n + 1", player_id=player, subject="'s' || n")


def _add_matches(tx: Transaction, size: Size, model: matches.StoredMatch) -> None:
    accounts, now = size.accounts, time.time()
    # Real ids come in no order.
    match_id, ended = "'m' || (100000000 + n * 7919 % 1000003)", f"{now} - 60 * n"
    _copy(
        tx,
        "matches",
        size.matches,
        model.header,
        id=match_id,
        began_at=f"{ended} - 300",
        ended_at=ended,
    )
    players = (f"n % {accounts} + 1", f"(n + 1 + 89 * (n / {accounts})) % {accounts} + 1")
    for seat, own, other in zip(model.seats, players, players[::-1], strict=True):
        seat = seat._replace(session_id=None)
        _copy(tx, "seats", size.matches, seat, match_id=match_id, player_id=own, ended_at=ended)
        _insert(tx, "opponents", size.matches, f"{own}, {other}, 1, 0, 1, {ended}")
    for seq, action in enumerate(model.actions, 1):
        tx.insert("actions", (MATCH, seq, *action))
    tx.run(
        "INSERT INTO actions SELECT m.id, a.seq, a.seat, a.text, a.play_time, a.lag_seconds"
        " FROM matches m CROSS JOIN actions a WHERE a.match_id = ? AND m.id > ?",
        MATCH,
        MATCH,
    )
    played = 2 * size.matches // accounts
    for game in GAMES if played else ():
        # Neighbours are near enough to be paired at once.
        rating = RatingRow(0, game, 0, 80, 0.06, played, now)
        _copy(
            tx, "ratings", accounts, rating, player_id="n + 1", rating="1200 + ABS(n % 1600 - 800)"
        )
        _copy(tx, "records", accounts, RecordRow(0, game, 0, 10, 0, 10), player_id="n + 1")
        history = f"n / {played} + 1, ?, n % {played} + 1, 1400 + n * 37 % 200"
        _insert(tx, "rating_history", accounts * played, history, game)


def _add_competitions(tx: Transaction, size: Size) -> None:
    now, unfinished = time.time(), max(size.competitions // 100, 1)
    terms = ("Lunch arena", None, "battleship", "", "5+3", 1, 1, 1, 30, now - DAY, now - DAY)
    arena = CompetitionRow("", CompetitionFormat.ARENA, *terms, state="over")
    league = arena._replace(format=CompetitionFormat.LEAGUE, name="Spring league", minutes=None)
    planned = arena._replace(name="Evening arena", state="open", starts_at=now + 2 * DAY)
    for letter, model, count, each in (
        ("A", arena, size.competitions, size.entrants),
        ("B", league, unfinished, min(size.entrants, LEAGUE_ENTRANTS)),
        ("C", planned, unfinished, size.entrants),
    ):
        ended = "NULL" if model is planned else f"{now} - 3600 * n"
        _copy(tx, "competitions", count, model, code=f"'{letter}' || (1000000 + n)", ended_at=ended)
        code = f"'{letter}' || (1000000 + n / {each})"
        entrant = {
            "code": code,
            "number": f"n % {each} + 1",
            "player_id": f"n % {size.accounts} + 1",
        }
        if model is planned:
            _copy(tx, "entrants", count * each, EntrantRow("", 0, 0), **entrant)
            continue
        scored = EntrantRow("", 0, 0, wins=2, losses=2, recent="2020", performance_sum=6000)
        _copy(tx, "entrants", count * each, scored, points="n % 17", **entrant)
        pairings = each * (2 if model is arena else (each - 1) // 2)
        _copy(
            tx,
            "pairings",
            count * pairings,
            PairingRow("", 0, 0, 0, None, "first", "played"),
            code=f"'{letter}' || (1000000 + n / {pairings})",
            number=f"n % {pairings} + 1",
            first_entrant=f"n % {each} + 1",
            second_entrant=f"(n + 1 + n % {pairings} / {each}) % {each} + 1",
        )
    trophy = Trophy(0, "", None, arena.name, arena.format, arena.game, 1, size.entrants, now, 0)
    count = 3 * size.competitions
    _copy(tx, "trophies", count, trophy, player_id="n + 1", code="'A' || (1000000 + n / 3)")


def _add_talk(tx: Transaction, size: Size) -> None:
    line = TalkRow(0, 0, CHAT, 0, 0, "Is anyone up for Salvo?", None, "", None, time.time(), "")
    _copy(
        tx,
        "talk",
        2 * size.talk,
        line,
        id="n + 1",
        number="n + 1",
        player_id=f"n * 7 % {size.accounts} + 1",
        place="CASE WHEN n % 2 = 0 THEN '' ELSE 'competition_A' || (1000000 + n / 200) END",
    )


def _add_puzzles(tx: Transaction, size: Size) -> None:
    """A fifth of the accounts solve each day's. Nobody who runs the commands has opened today's."""
    for day in (today(), today() + timedelta(1)):
        tx.insert("puzzles", (str(day), msgspec.json.encode(made_puzzle(grade_for(day))).decode()))
    for back in range(size.puzzle_days):
        attempt = AttemptRow(0, str(today() - timedelta(back)), 0, on_its_day=1)
        solver = "n * 5 + 1" if back else f"{size.accounts} - n"
        count = size.accounts // 5
        _copy(tx, "puzzle_attempts", count, attempt, player_id=solver, seconds="60 + n * 37 % 900")


def _add_sanctions(tx: Transaction, size: Size) -> None:
    count, first = size.sanctions, size.accounts // 2
    _insert(tx, "bans (kind, subject, reason)", count, f"'account', '' || ({first} + n), 'Rude'")
    _insert(tx, "bans (kind, subject, reason)", count, f"'key', 'SHA256:' || ({first} + n - 1), ''")
    _insert(tx, "mutes (subject, label)", count, f"'' || ({first} - n), ''")
    tx.run("UPDATE players SET silenced = 1 WHERE CAST(id AS TEXT) IN (SELECT subject FROM mutes)")
    _insert(tx, "blocks", 20 * count, f"n * 10 + 7, {first} + n % 100")
    columns = "number, reporter_id, reported_id, reason, made_at"
    _insert(
        tx, f"reports ({columns})", count, f"9000 + n, n + 1, {first} + n, 'Rude', ?", time.time()
    )
