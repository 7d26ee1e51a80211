"""A competition from its making to its end. Callers hold LOBBY_LOCK and its own lock."""

from collections.abc import Callable, Sequence

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.hooks import PLAYER_BANNED
from sshgame.backend.accounts.player import KEY_BENEFITS, Player
from sshgame.backend.competition import notices
from sshgame.backend.competition.opponents import league_schedule
from sshgame.backend.competition.queries import competitions, entrants, pairings
from sshgame.backend.competition.queries.competitions import CompetitionRow, news_subject
from sshgame.backend.competition.start import read_start
from sshgame.backend.competition.terms import (
    MAX_ARENA_MINUTES,
    CompetitionFormat,
    CompetitionTerms,
)
from sshgame.backend.competition.trophies import Trophy, replace_trophies
from sshgame.backend.competition.view import Standing, find_competition, read_standings
from sshgame.backend.core.codes import COMPETITION_CODE_LENGTH, new_code
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.quotas import Per, Quota, Rate, Share, origin_of
from sshgame.backend.talk.news import add_news, withdraw_news
from sshgame.durations import DAY, MINUTE
from sshgame.store import Transaction

ORGANISED_PER_DAY = 20
ORGANISED = Quota(
    "competitions",
    (
        Rate(
            ORGANISED_PER_DAY,
            DAY,
            Per.PLAYER,
            f"A player may organise {ORGANISED_PER_DAY} in a day.",
        ),
        Rate(200, DAY, Per.ADDRESS, "Your address has organised too many competitions today."),
    ),
    Share(pool=lambda limits: limits.open_competitions, per_address=40),
    kept_days=7,
    size=1000,
)
"""`kept_days` is for one that was cancelled, or had no match."""
REMINDER_SECONDS = 10 * MINUTE

Step = Callable[[Transaction, TransactionContext, CompetitionRow], None]


def check_may_organise(player: Player, terms: CompetitionTerms) -> None:
    if player.guest:
        raise Refusal(RefusalCode.FORBIDDEN, f"Only an account can organise. {KEY_BENEFITS}")
    if player.silenced and terms.public:
        raise Refusal(RefusalCode.FORBIDDEN, "While you are muted, organise only private ones.")


def organise(
    tx: Transaction, txc: TransactionContext, caller: Caller, terms: CompetitionTerms
) -> CompetitionRow:
    """Store and return the caller's competition. Raises Refusal."""
    player, limits, owner = caller.player, txc.settings.limits, caller.work.owner
    check_may_organise(player, terms)
    unfinished = [row for row in competitions.unfinished(tx) if not row.occurrence]
    most = limits.competitions_per_player
    if sum(row.organiser_id == player.id for row in unfinished) >= most:
        raise Refusal(RefusalCode.LIMIT, f"A player may organise {most} competitions at a time.")
    full = "This server has all the competitions that it allows."
    ORGANISED.check_share(limits, owner, [row.origin for row in unfinished], full)
    row = create(tx, txc, terms, player.id, origin=origin_of(owner))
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
    origin: int | None = None,
) -> CompetitionRow:
    """`terms` come from `checked_terms`. Raises Refusal for a start that cannot be."""
    wall = txc.system_clock.wall(tx)
    starts_at = read_start(terms.start, wall)
    if terms.format is CompetitionFormat.LEAGUE and starts_at == wall:
        raise Refusal(RefusalCode.ILLEGAL, "A league cannot start before anyone has entered.")
    code = new_code(COMPETITION_CODE_LENGTH)
    # One that is typed before a line of talk must not pass for a word or a number.
    while code.isalpha() or code.isdigit() or competitions.by_code(tx, code):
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
        origin=origin,
        reminded=int(starts_at is None or starts_at - wall <= REMINDER_SECONDS),
    )
    competitions.add(tx, row)
    if starts_at == wall:
        start(tx, txc, row)
    return row


def remind(tx: Transaction, txc: TransactionContext, row: CompetitionRow) -> None:
    competitions.update(tx, row.code, reminded=1)
    soon = notices.StartsSoon(row.name, row.format, REMINDER_SECONDS // MINUTE)
    _tell_entrants(tx, txc, row, soon)


def start(tx: Transaction, txc: TransactionContext, row: CompetitionRow) -> None:
    """An arena's end is in play time, so an outage does not shorten it."""
    competitions.update(
        tx,
        row.code,
        state=competitions.RUNNING,
        starts_at=txc.system_clock.wall(tx),
        end_time=txc.play_time + row.minutes * MINUTE if row.minutes else None,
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


def extend(tx: Transaction, txc: TransactionContext, row: CompetitionRow, minutes: float) -> None:
    """Make an arena longer. Raises Refusal."""
    assert row.minutes is not None
    most = MAX_ARENA_MINUTES - row.minutes
    if not 0 < minutes <= most:
        text = f"An arena lasts at most {MAX_ARENA_MINUTES} minutes, so add up to {most:g}."
        raise Refusal(RefusalCode.MALFORMED, text)
    # Or a match that has just ended, and was not counted, would be left undecided.
    if row.end_time is not None and txc.play_time >= row.end_time:
        raise Refusal(RefusalCode.ILLEGAL, "That arena is over.")
    end_time = None if row.end_time is None else row.end_time + minutes * MINUTE
    competitions.update(tx, row.code, minutes=row.minutes + minutes, end_time=end_time)
    competitions.announce(tx, row.code)


def finish(tx: Transaction, txc: TransactionContext, row: CompetitionRow) -> None:
    """End it with the standings as they are. Matches in play go on, and count for nothing in it."""
    _close(tx, txc, row, cancelled=False)
    award(tx, txc, find_competition(tx, row.code))


def award(
    tx: Transaction, txc: TransactionContext, row: CompetitionRow, earlier: Sequence[Standing] = ()
) -> None:
    """Give out the trophies, tell each entrant their place, and name the winner in the news.

    It replaces an `earlier` award, and then tells only those whose place has changed.
    """
    assert row.ended_at is not None
    standings = read_standings(tx, row)
    placed = [each for each in standings if each.placed]
    podium = [(each.player.player_id, each) for each in standings if each.on_podium]
    about = (row.code, row.organiser_id, row.name, row.format, row.game)
    trophies = [
        Trophy(player_id, *about, each.place, len(placed), row.ended_at, int(not row.public))
        for player_id, each in podium
        if player_id
    ]
    replace_trophies(tx, row.code, trophies)
    told = {each.number: each.place for each in earlier}
    for each in standings:
        moved = each.placed and told.get(each.number) != each.place
        if each.player.player_id and (moved or not earlier):
            place = each.place if each.placed else None
            over = notices.Over(row.name, row.format, place, len(placed))
            notices.tell(tx, txc, row, each.player.player_id, over)
    withdraw_news(tx, news_subject(row.code))
    winners = [each.player for _, each in podium if each.place == 1]
    winner_id = winners[0].player_id if winners else None
    if row.public and winner_id and not all(each.player.bot for each in placed):
        news = notices.Won(row.name, len(winners) > 1, winners[0].bot)
        subject = news_subject(row.code)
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
