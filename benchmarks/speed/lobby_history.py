"""What a server gathers outside its matches: talk, follows, notices, puzzles and competitions."""

import time
from datetime import UTC, datetime, timedelta
from random import Random

from sshgame.backend.competition.queries import competitions, entrants
from sshgame.backend.core.codes import COMPETITION_CODE_LENGTH, new_code, new_id
from sshgame.backend.notices import queries as notices
from sshgame.backend.people import contacts
from sshgame.backend.puzzle import queries as puzzles
from sshgame.backend.rating.conduct import Wait
from sshgame.backend.talk import queries as talk
from sshgame.store import Transaction

FOLLOWED, ENTRANTS, PUZZLE_DAYS = 5, 8, 30


def fill(tx: Transaction, player_count: int) -> None:
    """Add rows in proportion to the players, whose ids count from 1."""
    random, now = Random(1), time.time()
    everyone = range(1, player_count + 1)
    for player_id in everyone:
        _add_own_rows(tx, player_id, random.sample(everyone, FOLLOWED), now)
    for number in range(player_count // 2):
        speaker, text = random.choice(everyone), "Is anyone up for Salvo?"
        talk.add(
            tx, talk.TalkRow(new_id(), number, talk.CHAT, speaker, 0, text, None, "", None, now)
        )
    for back in range(PUZZLE_DAYS):
        day = str(datetime.now(UTC).date() - timedelta(back))
        for player_id in everyone[::5]:
            seconds = random.uniform(60, 900)
            puzzles.save_attempt(
                tx, puzzles.AttemptRow(player_id, day, 0, seconds=seconds, on_its_day=1)
            )
    for number in range(player_count // 10):
        _add_arena(tx, random.sample(everyone, ENTRANTS), now - 3600 * number)


def _add_own_rows(tx: Transaction, player_id: int, others: list[int], now: float) -> None:
    for other_id in others:
        if other_id != player_id:
            contacts.set_followed(tx, player_id, other_id, True)
    notice = notices.NoticeRow(new_id(), player_id, "other", "", None, Wait(600).stored(), now)
    notices.put(tx, notice._replace(delivered=1, logged=1))


def _add_arena(tx: Transaction, player_ids: list[int], ended_at: float) -> None:
    code, began_at = new_code(COMPETITION_CODE_LENGTH), ended_at - 1800
    arena = competitions.CompetitionRow(
        code=code,
        format=competitions.ARENA,
        name="Lunch arena",
        organiser_id=None,
        game="battleship",
        options="",
        clock="5+3",
        rated=1,
        bots=0,
        public=1,
        minutes=30,
        created_at=began_at,
        starts_at=began_at,
        state=competitions.OVER,
        ended_at=ended_at,
    )
    competitions.add(tx, arena)
    for number, player_id in enumerate(player_ids, 1):
        entrants.add(tx, entrants.EntrantRow(code, number, player_id, points=number))
    tx.insert("pairings", (code, 1, 1, 2, None, "draw", "played"))
