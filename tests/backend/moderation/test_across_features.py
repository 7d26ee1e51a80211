"""Erasure, linking, bans and blocks, on a player who has used everything."""

import pytest

from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.match.allowed import SeatAction
from sshgame.backend.moderation.reports import Reports
from sshgame.backend.operator import Operator
from sshgame.backend.people.people import People
from sshgame.backend.puzzle.puzzles import Puzzles
from sshgame.backend.setups import Setups
from sshgame.backend.talk.talk import Talk
from tests.support.competitions import begin, lose, organise, playing
from tests.support.puzzles import answer_to
from tests.support.rated import play_out, room_match

NAME = "Zebedee"
ABOUT_NO_PLAYER = {"service", "servers", "migrations", "counters", "notices", "spectators"}
NOT_FILLED = {"mutes", "given_names", "bans", "clock_pauses"}


def every_table(tx, *, shared):
    names = tx.column(
        "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        if shared
        else "SELECT name FROM sqlite_master WHERE type = 'table'"
    )
    return {name: list(tx.rows(f"SELECT * FROM {name}")) for name in names}


async def stored(world):
    await world.settle()
    return await world.backend.read(lambda tx: every_table(tx, shared=world.backend.store.shared))


async def win_rated(world, winner, loser, clock=None):
    handles = await room_match(world, winner, loser, clock)
    await play_out(world, handles, loser)
    return handles


async def solve_puzzle(world, session):
    await session.use(Puzzles).open()
    await world.wait(40)
    await session.use(Puzzles).solve(answer_to(await session.use(Puzzles).open()))


async def use_everything(world, player, ada, bob):
    slow = world.backend.match_config("battleship", clock="3d")
    own, theirs = await win_rated(world, player, ada)
    await own.say(f"I am {NAME}")
    await own.rematch()
    await theirs.rematch()
    await world.settle()
    await lose(world, ada)
    await world.play([await player.lobby.play_computer(slow, "cadet")], 3)
    await lose(world, player)
    await ada.lobby.accept((await player.lobby.challenge("ada", slow)).id)
    await world.settle()
    await lose(world, ada)
    await begin(world, [player, ada], name=f"{NAME}'s cup", minutes=1)
    await world.play([*playing(ada), *playing(player)], 4)
    await lose(world, ada)
    await world.wait(60)
    await lose(world, ada)
    await solve_puzzle(world, player)
    await player.use(Setups).save(slow, NAME, (await player.use(Setups).available(slow))[0].move)
    for one, other in ((player, ada), (ada, player)):
        await one.use(People).follow(other.player.name)
        await one.lobby.challenge(other.player.name, slow)
    await player.use(Talk).say(f"@ada, {NAME} here")
    await player.use(Reports).report_player("ada", f"Rude to {NAME}")
    await player.use(People).block("bob")
    await ada.use(Competitions).enter(await organise(player, "league", name=f"{NAME}'s league"))
    await player.use(Competitions).enter(await organise(ada, "league"))
    await Operator(world.backend).recover(NAME)


def tables_with(tables, word):
    return {name for name, rows in tables.items() if str(word).lower() in str(rows).lower()}


async def test_erasure_leaves_neither_id_nor_name_in_any_table(world, ada, bob):
    player = await world.enter(NAME)
    await use_everything(world, player, ada, bob)
    empty = {name for name, rows in (await stored(world)).items() if not rows}
    assert empty <= ABOUT_NO_PLAYER | NOT_FILLED, "A new table needs a row here."
    await player.account.delete()
    tables = await stored(world)
    assert tables_with(tables, player.player.id) | tables_with(tables, NAME) == set()


async def test_linking_leaves_the_lost_accounts_id_in_no_table(world, ada, bob):
    player, heir = await world.enter(NAME), await world.enter("heir")
    await use_everything(world, player, ada, bob)
    lost_id = player.player.id
    await player.account.link((await Operator(world.backend).recover("heir"))["code"])
    assert player.player.id == heir.player.id
    tables = await stored(world)
    assert not [name for name, rows in tables.items() if any(lost_id in row for row in rows)]


async def test_a_deleted_account_is_given_no_more_league_matches(world, ada):
    others = [await world.enter(name) for name in ("bob", "cy", "di", "ed", "flo", "gus")]
    await begin(world, [ada, *others], "league", clock="3d")
    opened = len(playing(ada))
    await ada.account.delete()
    await world.wait(1)
    seats = "SELECT COUNT(*) FROM seats WHERE player_id IS NULL"
    assert await world.backend.read(lambda tx: tx.value(seats)) == opened


async def test_a_banned_account_is_on_no_board_and_in_no_news(world, ada, bob):
    await play_out(world, await world.pair(ada, bob), bob)
    await ada.use(Puzzles).open()
    await solve_puzzle(world, bob)
    await solve_puzzle(world, ada)

    async def shown():
        return (
            [(row.place, row.player.name) for row in await ada.history.leaderboard("battleship")],
            [(row.rank, row.name) for row in await ada.use(Puzzles).times()],
            sum("bob" in line.text for line in await ada.use(Talk).read()),
        )

    before = ([(1, "ada"), (2, "bob")], [(1, "bob"), (2, "ada")], 2)
    assert await shown() == before
    await Operator(world.backend).ban("bob", 60)
    assert await shown() == ([(1, "ada")], [(1, "ada")], 0)
    await world.wait(61)
    assert await shown() == before


async def test_nobody_waits_for_a_banned_organiser(world, ada, bob):
    waiting, timed = await organise(bob), await organise(bob, start="in 1 h")
    await ada.use(Competitions).enter(waiting)
    await Operator(world.backend).ban("bob")
    await world.wait(1)
    assert [notice.text for notice in ada.notices.all] == [
        '"Arena" was cancelled. Its organiser cannot start it.'
    ]
    assert (await ada.use(Competitions).find(timed)).summary.state == "open"


@pytest.mark.parametrize("from_a_match", [False, True])
async def test_a_block_takes_away_what_the_other_had_sent(world, ada, bob, from_a_match):
    slow = world.backend.match_config("salvo", clock="3d")
    own, theirs = await win_rated(world, ada, bob)
    await bob.lobby.challenge("ada", slow)
    await ada.lobby.challenge("bob", slow)
    await bob.use(Talk).say("@ada")
    await theirs.rematch()
    await (own.block() if from_a_match else ada.use(People).block("bob"))
    await world.settle()
    assert (ada.challenges, bob.challenges, ada.notices.all) == ((), (), ())
    await theirs.perform(SeatAction.RETRACT)
    await theirs.rematch()
    await world.settle()
    assert ada.notices.all == ()


async def test_a_bot_is_labelled_in_news_in_mentions_and_while_away(world, ada):
    bot = await world.enter("hal", FrontEnd.API)
    await begin(world, [ada, bot], bots=True, minutes=1)
    await world.play([*playing(ada), *playing(bot)], 4)
    await lose(world, ada)
    await bot.use(Talk).say("@ada good game")
    bot.end("Gone.")
    await world.wait(60)
    assert "hal (bot) won Cup" in [line.text for line in await ada.use(Talk).read()]
    assert ada.notices.mentions[0].text.startswith("hal (bot) mentioned you")
    assert [(each.label, each.status) for each in await ada.use(People).find()] == [
        ("hal (bot)", "away")
    ]
