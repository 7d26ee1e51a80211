"""The daily puzzle in the backend. The world begins at 08:00 UTC on Friday 15 January 2027."""

import asyncio
from datetime import date

import pytest

from sshgame.ai import ThinkingFailed
from sshgame.backend.accounts.player_data import export
from sshgame.backend.accounts.queries import players
from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.puzzle.notes import PuzzleNotes
from sshgame.backend.puzzle.puzzles import Puzzles
from sshgame.backend.talk.talk import Talk
from tests.support.backend import World
from tests.support.puzzles import WRONG_FLEET, answer_to, made_puzzle
from tests.support.refusals import refused

DAY = 86_400
TODAY = date(2027, 1, 15)


async def solve(session, day=None):
    view = await session.use(Puzzles).open(day)
    correct, view = await session.use(Puzzles).solve(answer_to(view), day)
    assert correct
    return view


async def column(world, sql):
    return await world.backend.read(lambda tx: tx.column(sql))


async def test_the_time_runs_from_first_opening_and_mistakes_add_minutes(world):
    ada = await world.enter("ada")
    await ada.use(Puzzles).calendar()
    await world.wait(500)
    await ada.use(Puzzles).open()
    await world.wait(72)
    correct, view = await ada.use(Puzzles).solve(WRONG_FLEET)
    assert not correct and (view.answer, view.share_line, view.hints) == (None, None, ())
    assert (await ada.use(Puzzles).hint()).hints == made_puzzle(5).hints[:1]
    view = await solve(ada)
    assert view.share_line == "sshgame daily 2027-01-15 (hard): 3:12, 1 hint, 1 wrong"

    await world.wait(100)
    correct, later = await ada.use(Puzzles).solve(WRONG_FLEET)
    assert not correct and later.score == (await solve(ada)).score == view.score
    assert [line.text for line in await ada.use(Talk).read()] == [
        "ada solved the daily puzzle in 3:12"
    ]


async def test_bad_input_is_refused_and_costs_nothing(world):
    puzzles = (await world.enter("ada")).use(Puzzles)
    for move in ("", "place", "place random", "fire A1", "place A0-E0"):
        with refused("malformed"):
            await puzzles.solve(move)
    with refused("illegal", "overlaps"):
        await puzzles.solve("place A1-E1 A1-D1 A3-C3 A4-B4")
    for day in ("", "20270115", "2027-02-30", "0000-01-01", "2027-W02-5"):
        with refused("malformed", "not a date"):
            await puzzles.open(day)
    for day in ("2027-01-16", "2026-12-15"):
        with refused("not_found"):
            await puzzles.open(day)
    assert (await puzzles.open(" 2026-12-16 ")).grade == 3
    assert (await puzzles.open("Today")).score.seconds == 0


async def test_answers_are_limited(world):
    puzzles = (await world.enter("ada")).use(Puzzles)
    for _ in range(20):
        await puzzles.solve(WRONG_FLEET)
    with refused("limit"):
        await puzzles.solve(WRONG_FLEET)


async def test_hints_pass_over_ships_that_are_right_and_run_out(world):
    puzzles, puzzle = (await world.enter("ada")).use(Puzzles), made_puzzle(5)
    first = puzzle.hints[0].ship
    draft = tuple(place if ship == first else None for ship, place in enumerate(puzzle.answer))
    wanted = next(hint for hint in puzzle.hints if hint.ship != first)
    assert (await puzzles.hint(None, draft)).hints == (wanted,)
    for _ in puzzle.hints[1:]:
        view = await puzzles.hint()
    assert set(view.hints) == set(puzzle.hints)
    with refused("illegal", "every hint"):
        await puzzles.hint()
    assert (await puzzles.open()).score.seconds == 60 * len(puzzle.hints)


async def test_the_times_list_people_then_bots_and_no_guests(world):
    bot, guest = await world.enter("robot", FrontEnd.API), await world.enter()
    ada, bob = await world.enter("ada"), await world.enter("bob")
    for session in (bot, guest, ada, bob):
        await session.use(Puzzles).open()
    for session in (bot, guest, bob, ada):
        await world.wait(10)
        view = await solve(session)
    await solve(await world.enter("late"), "yesterday")
    times = [
        (row.rank, row.label, row.score.time, row.own) for row in await ada.use(Puzzles).times()
    ]
    assert times == [
        (1, "bob", "0:30", False),
        (2, "ada", "0:40", True),
        (1, "robot (bot)", "0:10", False),
    ]
    assert view.rank == 2 and await ada.use(Puzzles).times("yesterday") == []
    assert len(await column(world, "SELECT text FROM talk")) == 2


async def test_a_streak_counts_only_each_day_s_own_puzzle(world):
    ada = await world.enter("ada")
    assert (await solve(ada, "yesterday")).streak == (0, 0)
    await solve(ada)
    await world.wait(DAY)
    assert (await ada.use(Puzzles).calendar()).streak == (1, 1)
    assert (await solve(ada)).share_line.endswith("streak 2")
    await world.wait(DAY + 16 * 3600 - 5)
    sunday = await ada.use(Puzzles).open()
    await world.wait(3600 + 10)
    view = await solve(ada, sunday.day)
    assert (view.streak, view.rank) == ((0, 2), None) and "solved later" in view.share_line
    assert (await solve(ada)).streak == (1, 2)

    await world.wait(40 * DAY)
    days = await column(world, "SELECT day FROM puzzles UNION SELECT day FROM puzzle_attempts")
    assert min(days) == "2027-02-27"
    assert (await ada.use(Puzzles).calendar()).streak == (0, 2)


async def test_an_answer_just_after_midnight_is_judged_as_the_puzzle_that_was_opened(world):
    await world.wait(16 * 3600 - 30)
    puzzles = (await world.enter("ada")).use(Puzzles)
    opened = await puzzles.open()
    await world.wait(90)
    assert (await puzzles.hint()).day == TODAY
    correct, view = await puzzles.solve(answer_to(opened))
    assert (correct, view.day, view.rank, view.streak.days) == (True, TODAY, 1, 1)
    assert (await solve(await world.enter("bob"), "yesterday")).streak.days == 0


@pytest.mark.parametrize(("late_one_solved", "days"), [(True, 4), (False, 1)])
async def test_just_after_midnight_the_new_puzzle_may_be_solved_first(world, late_one_solved, days):
    for seconds in (DAY, DAY + 16 * 3600 - 30):
        await solve(await world.enter("ada"))
        await world.wait(seconds)
    ada = await world.enter("ada")
    await ada.use(Puzzles).open()
    await world.wait(90)
    assert (await solve(ada)).streak == (1, 2)
    if late_one_solved:
        assert (await solve(ada, "yesterday")).streak == (4, 4)
    await world.wait(DAY)
    assert (await solve(await world.enter("ada"))).streak.days == days + 1


@pytest.mark.parametrize(
    ("front", "seconds"), [(FrontEnd.SCREEN, 0), (FrontEnd.SCREEN, 29), (FrontEnd.API, 0)]
)
async def test_a_time_that_no_person_could_take_is_not_ranked_or_announced(world, front, seconds):
    answer = answer_to(await (await world.enter()).use(Puzzles).open())
    ada = await world.enter("ada", front)
    await ada.use(Puzzles).open()
    await world.wait(seconds)
    correct, view = await ada.use(Puzzles).solve(answer)
    assert correct and view.rank is None
    assert await ada.use(Puzzles).times() == await column(world, "SELECT text FROM talk") == []


async def test_today_s_and_tomorrow_s_are_made_ahead_once_somebody_is_here(world):
    for _ in range(2):
        await world.wait(600)
    assert await column(world, "SELECT day FROM puzzles") == []
    puzzles = (await world.enter("ada")).use(Puzzles)
    await world.wait(1)
    assert await column(world, "SELECT day FROM puzzles ORDER BY 1") == ["2027-01-15", "2027-01-16"]
    assert await puzzles.is_made() and not await puzzles.is_made("yesterday")
    with refused("not_found"):
        await puzzles.open("2027-01-16")


async def test_a_crash_loses_nothing_and_costs_no_time(world):
    ada = await world.enter("ada")
    before = await ada.use(Puzzles).hint()
    notes = PuzzleNotes((None, made_puzzle(1).answer[1], None, None), "B7=water")
    ada.use(Puzzles).save_notes(TODAY, notes)
    assert (await ada.use(Puzzles).open()).notes == notes
    await world.wait(20)
    await world.crash()
    world.clock.elapsed += 3600
    world.pool = None
    await world.start()
    after = await (await world.enter("ada")).use(Puzzles).open()
    assert (after.rounds, after.hints, after.notes) == (before.rounds, before.hints, notes)
    assert after.score.seconds == 80


async def test_pencil_marks_are_charged_to_storage_only_as_they_grow(world, monkeypatch):
    ada = await world.enter("ada")
    await ada.use(Puzzles).open()
    charged = []
    quotas = world.backend.context.quotas
    monkeypatch.setattr(quotas, "count", lambda quota, owner, times: charged.append(times))
    for pencil in ("B7=water", "B8=water", "B8=water C1=water"):
        ada.use(Puzzles).save_notes(TODAY, PuzzleNotes(pencil=pencil))
    assert sum(charged) == len("B8=water C1=water")


class SlowPool:
    def __init__(self, grade):
        self.grade, self.asked, self.ready = grade, asyncio.Queue(), asyncio.Event()

    async def make_puzzle(self, grade, seed, owner):
        self.asked.put_nowait(seed)
        await self.ready.wait()
        if self.grade is None:
            raise ThinkingFailed
        return made_puzzle(self.grade)


async def test_a_puzzle_is_made_once_even_if_the_first_to_ask_hangs_up(world):
    pool = world.backend.context.pool = SlowPool(None)
    ada, bob = await world.enter("ada"), await world.enter("bob")
    pool.ready.set()
    with refused("limit", "could not be made"):
        await ada.use(Puzzles).open()

    pool = world.backend.context.pool = SlowPool(1)
    first = asyncio.create_task(ada.use(Puzzles).open())
    await pool.asked.get()
    second = asyncio.create_task(bob.use(Puzzles).open())
    ada.end("Gone.")
    with refused("forbidden"):
        await first
    pool.ready.set()
    assert (await second).rounds == made_puzzle(1).rounds and pool.asked.empty()


@pytest.mark.slow
async def test_two_servers_that_both_make_one_show_the_same(open_postgres):
    worlds = [await World(open_postgres, pool=SlowPool(n), seed=n).start() for n in (1, 2)]
    try:
        sessions = [await world.enter() for world in worlds]
        opening = asyncio.gather(*(session.use(Puzzles).open() for session in sessions))
        for world in worlds:
            await world.pool.asked.get()
        for world in worlds:
            world.pool.ready.set()
        one, other = await opening
        assert one.rounds == other.rounds
    finally:
        for world in worlds:
            await world.stop()


async def test_puzzles_follow_a_linked_key_and_go_with_the_account(world):
    ada, laptop = await world.enter("ada"), await world.enter("laptop")
    await solve(ada)
    await world.wait(DAY)
    await ada.use(Puzzles).open()
    await solve(laptop)
    await laptop.account.link(await ada.account.new_link_code())
    await world.settle()
    record = await world.backend.read(
        lambda tx: export(tx, players.by_id(tx, laptop.player.id), 0)["puzzles"]
    )
    assert record["streak"] == {"from": "2027-01-15", "to": "2027-01-16", "longest": 2}
    assert [attempt["on_its_day"] for attempt in record["attempts"]] == [True, True]

    await laptop.account.delete()
    left = "SELECT player_id FROM puzzle_attempts UNION SELECT player_id FROM puzzle_streaks"
    assert await column(world, left) == []
