"""A competition from its making to its end. Callers hold LOBBY_LOCK and its own lock."""

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.hooks import PLAYER_BANNED
from sshgame.backend.accounts.player import KEY_BENEFITS
from sshgame.backend.competition import notices
from sshgame.backend.competition.opponents import league_schedule
from sshgame.backend.competition.queries import competitions, entrants, pairings, trophies
from sshgame.backend.competition.queries.competitions import CompetitionRow, news_subject
from sshgame.backend.competition.terms import (
    CompetitionFormat,
    CompetitionTerms,
    read_start,
)
from sshgame.backend.competition.view import Competition
from sshgame.backend.core.codes import COMPETITION_CODE_LENGTH, new_code
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.talk.news import add_news, withdraw_news
from sshgame.durations import DAY
from sshgame.store import Transaction

ORGANISED_PER_DAY = 20
REMINDER_SECONDS = 10 * 60


def organise(
    tx: Transaction, txc: TransactionContext, caller: Caller, terms: CompetitionTerms
) -> CompetitionRow:
    """Store and return the caller's competition. Raises Refusal."""
    player, limits, wall = caller.player, txc.settings.limits, txc.system_clock.wall(tx)
    if player.guest:
        raise Refusal(RefusalCode.FORBIDDEN, f"Only an account can organise. {KEY_BENEFITS}")
    if player.silenced and terms.public:
        raise Refusal(RefusalCode.FORBIDDEN, "While you are muted, organise only private ones.")
    unfinished = [row.organiser_id for row in competitions.unfinished(tx) if not row.occurrence]
    if unfinished.count(player.id) >= limits.competitions_per_player:
        most = limits.competitions_per_player
        raise Refusal(RefusalCode.LIMIT, f"A player may organise {most} competitions at a time.")
    if len(unfinished) >= limits.open_competitions:
        raise Refusal(RefusalCode.LIMIT, "This server has all the competitions that it allows.")
    if competitions.count_organised_since(tx, player.id, wall - DAY) >= ORGANISED_PER_DAY:
        raise Refusal(RefusalCode.LIMIT, f"A player may organise {ORGANISED_PER_DAY} in a day.")
    row = create(tx, txc, terms, player.id)
    if row.public and not caller.bot:
        news, subject = notices.Organised(row.name, row.format, row.code), news_subject(row.code)
        add_news(tx, txc, news, player_id=player.id, other_id=player.id, subject=subject)
    return row


def create(
    tx: Transaction,
    txc: TransactionContext,
    terms: CompetitionTerms,
    organiser_id: int | None,
    occurrence: str | None = None,
) -> CompetitionRow:
    """`terms` come from `checked_terms`. Raises Refusal for a start that cannot be."""
    wall = txc.system_clock.wall(tx)
    starts_at = read_start(terms.start, wall)
    if terms.format is CompetitionFormat.LEAGUE and starts_at == wall:
        raise Refusal(RefusalCode.ILLEGAL, "A league cannot start before anyone has entered.")
    code = new_code(COMPETITION_CODE_LENGTH)
    while competitions.by_code(tx, code):
        code = new_code(COMPETITION_CODE_LENGTH)
    game, options, clock = terms.config.stored()
    row = CompetitionRow(
        code=code,
        format=terms.format.value,
        name=terms.name,
        organiser_id=organiser_id,
        game=game,
        options=options,
        clock=clock,
        rated=int(terms.rated),
        bots=int(terms.bots),
        public=int(terms.public),
        minutes=terms.minutes,
        created_at=wall,
        starts_at=starts_at,
        occurrence=occurrence,
        reminded=int(starts_at is None or starts_at - wall <= REMINDER_SECONDS),
    )
    competitions.add(tx, row)
    if starts_at == wall:
        start(tx, txc, row)
    return row


def remind(tx: Transaction, txc: TransactionContext, row: CompetitionRow) -> None:
    assert row.starts_at is not None
    competitions.update(tx, row.code, reminded=1)
    minutes, wall = REMINDER_SECONDS // 60, txc.system_clock.wall(tx)
    soon = notices.StartsSoon(row.name, row.format, minutes, row.starts_at, wall)
    _tell_entrants(tx, txc, row, soon)


def start(tx: Transaction, txc: TransactionContext, row: CompetitionRow) -> None:
    """An arena's end is in play time, so an outage does not shorten it."""
    competitions.update(
        tx,
        row.code,
        state=competitions.RUNNING,
        starts_at=txc.system_clock.wall(tx),
        end_time=txc.play_time + row.minutes * 60 if row.minutes else None,
        changed=1,
    )
    entrants.set_free_time(tx, row.code, txc.play_time)
    if row.format == competitions.LEAGUE:
        numbers = [
            each.number
            for each in entrants.of_competition(tx, row.code)
            if each.status == entrants.ACTIVE
        ]
        txc.random.shuffle(numbers)
        for number, pair in enumerate(league_schedule(numbers), 1):
            pairings.add(tx, pairings.PairingRow(row.code, number, *pair))
    _tell_entrants(tx, txc, row, notices.Started(row.name, row.format))
    competitions.announce(tx, row.code)


def cancel(tx: Transaction, txc: TransactionContext, row: CompetitionRow, why: str = "") -> None:
    """Matches in play go on, and count for nothing in it."""
    _close(tx, txc, row, cancelled=True)
    withdraw_news(tx, news_subject(row.code))
    _tell_entrants(tx, txc, row, notices.Cancelled(row.name, row.format, why))


@PLAYER_BANNED.subscribe
def cancel_waiting_for(tx: Transaction, txc: TransactionContext, organiser_id: int) -> None:
    """Cancel those that only this organiser could start. It takes their locks itself."""
    for row in competitions.unfinished_of(tx, organiser_id):
        if row.organiser_id == organiser_id and row.starts_at is None:
            competitions.locked(tx, row.code)
            cancel(tx, txc, row, "Its organiser cannot start it.")


def finish(tx: Transaction, txc: TransactionContext, row: CompetitionRow) -> None:
    """Follow it with `award`, on the competition as it is then read."""
    _close(tx, txc, row, cancelled=False)
    withdraw_news(tx, news_subject(row.code))


def award(
    tx: Transaction, txc: TransactionContext, row: CompetitionRow, final: Competition
) -> None:
    """Give out the trophies, tell each entrant their place, and name the winner in the feed."""
    played = [standing for standing in final.standings if standing.played]
    wall = txc.system_clock.wall(tx)
    for standing in final.podium:
        if player_id := standing.player.player_id:
            about = (row.code, row.organiser_id, row.name, row.format, row.game)
            trophies.add(
                tx, trophies.TrophyRow(player_id, *about, standing.place, len(played), wall)
            )
    for standing in final.standings:
        if player_id := standing.player.player_id:
            placed = standing.played and player_id not in final.removed
            over = notices.Over(
                row.name, row.format, standing.place if placed else None, len(played)
            )
            notices.tell(tx, txc, row, player_id, over)
    winners = [each.player for each in final.podium if each.place == 1]
    winner_id = winners[0].player_id if winners else None
    if row.public and winner_id and not all(each.player.bot for each in played):
        news, subject = (
            notices.Won(row.name, len(winners) > 1, winners[0].bot),
            news_subject(row.code),
        )
        add_news(tx, txc, news, player_id=winner_id, other_id=row.organiser_id, subject=subject)


def _tell_entrants(
    tx: Transaction, txc: TransactionContext, row: CompetitionRow, fact: notices.CompetitionNotice
) -> None:
    for entrant in entrants.of_competition(tx, row.code):
        if entrant.player_id and entrant.status in (entrants.ACTIVE, entrants.PAUSED):
            notices.tell(tx, txc, row, entrant.player_id, fact)


def _close(
    tx: Transaction, txc: TransactionContext, row: CompetitionRow, *, cancelled: bool
) -> None:
    wall = txc.system_clock.wall(tx)
    competitions.update(
        tx, row.code, state=competitions.OVER, ended_at=wall, cancelled=int(cancelled)
    )
    competitions.announce(tx, row.code)
