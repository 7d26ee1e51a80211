"""Records against each level and personal bests: kept up, merged, erased, and made on upgrading."""

from sshgame.backend.rating import queries as ratings
from sshgame.backend.rating.bests import bests_of
from sshgame.store import migrations
from tests.support.line_clients import FLEET
from tests.support.rated import play_out, room_match

SHIPS = [f"{c}{row}" for row, end in enumerate((5, 4, 3, 2), 1) for c in "ABCDE"[:end]]
WATER = [f"{c}{row}" for row in (9, 10) for c in "ABCDEFGHIJ"]


async def sink_at_once(world, winner, loser):
    own, other = await room_match(world, winner, loser)
    shots = {own: iter(SHIPS), other: iter(WATER)}
    for handle in shots:
        await handle.move(FLEET)
    await world.settle()
    while not own.view.game.outcome:
        mover = own if own.view.your_move else other
        await mover.move(f"fire {next(shots[mover])}")
        await world.settle()


async def a_history(world, ada, bob):
    """Ada wins three, loses one and wins one, with settled ratings, and resigns to computers."""
    await sink_at_once(world, ada, bob)
    await world.backend.write(lambda tx: tx.run("UPDATE ratings SET deviation = 60"))
    for loser in (bob, bob, ada, bob):
        await world.wait(1)
        await play_out(world, await room_match(world, ada, bob), loser)
    for level in ("admiral", "cadet", "cadet"):
        handle = await ada.lobby.play_computer(world.backend.match_config("battleship"), level)
        await handle.resign()


async def test_levels_and_bests_are_kept_up_upgraded_linked_and_erased(world, ada, bob):
    await a_history(world, ada, bob)
    stats = (await bob.history.profile("ada")).standings[0]
    assert list(stats.against_levels.items()) == [("cadet", (0, 0, 2)), ("admiral", (0, 0, 1))]
    assert (await bob.history.profile("ada")).score == (1, 0, 4)
    highest_of_bob = (await bob.history.profile()).standings[0].ratings[3]
    assert {best.label: best.text for best in stats.bests} == {
        "Highest settled": str(max(stats.ratings[1:])),
        "Highest beaten": str(highest_of_bob),
        "Wins in a row": "3",
        "Quickest win": "14 moves",
    }
    await check_that_the_upgrade_finds_the_same(world, ada, bob)
    await check_linking_and_erasure(world, ada, bob)


async def check_linking_and_erasure(world, ada, bob):
    veteran = await world.enter("veteran")
    record = ratings.RecordRow(veteran.player.id, "salvo", 0, 99, 0, 0)
    await world.backend.write(lambda tx: ratings.add_to_record(tx, record))
    await ada.account.link(await veteran.account.new_link_code())
    stats = (await veteran.history.profile()).standings[0]
    assert stats.against_levels["cadet"] == (0, 0, 2)
    assert [best.label for best in stats.bests] == ["Wins in a row", "Quickest win"]
    await veteran.account.delete()
    for table in ("bests", "level_records", "conduct"):
        sql = f"SELECT player_id FROM {table}"
        left = await world.backend.read(lambda tx, sql=sql: tx.column(sql))
        assert set(left) <= {bob.player.id}


def go_back_and_upgrade(tx, dialect):
    """Take away what 0002_ratings.sql adds, and run it again."""
    for index in ("matches_recent", "ratings_settled", "ratings_in_order"):
        tx.run(f"DROP INDEX {index}")
    tx.run("CREATE INDEX ratings_settled ON ratings (game, rating)")
    for table in ("bests", "level_records", "conduct"):
        tx.run(f"DROP TABLE {table}")
    (script,) = (each for each in migrations.SCRIPTS if "TABLE level_records" in each.sql)
    # The columns stay, with their defaults put back.
    tx.run("UPDATE ratings SET rated_at = 0, bot = 0, last_bot_match = NULL")
    lines = [line for line in script.sql.splitlines() if not line.startswith("ALTER TABLE")]
    tx.run_script(migrations._for_dialect("\n".join(lines), dialect))


async def check_that_the_upgrade_finds_the_same(world, ada, bob):
    def kept(tx):
        ids = (ada.player.id, bob.player.id)
        found = [row for each in ids for row in bests_of(tx, each) if row.value]
        levels = ratings.level_records_of(tx, ids[0])
        return sorted(found), sorted(levels), [ratings.ratings_of(tx, each) for each in ids]

    before = await world.backend.read(kept)
    dialect = "postgres" if world.backend.store.shared else "sqlite"
    await world.backend.write(lambda tx: go_back_and_upgrade(tx, dialect))
    assert await world.backend.read(kept) == before


async def test_the_upgrade_bounds_ratings_and_finds_the_bots(world, ada, bob):
    def run_away_and_upgrade(tx):
        tx.run("UPDATE ratings SET rating = (rating - 1500) * 1e200, volatility = 1e9")
        tx.run("UPDATE rating_history SET rating = (rating - 1500) * 1e200")
        tx.run("UPDATE seats SET bot = 1 WHERE player_id = ?", bob.player.id)
        go_back_and_upgrade(tx, "postgres" if world.backend.store.shared else "sqlite")

    await play_out(world, await room_match(world, ada, bob), loser=bob)
    await world.backend.write(run_away_and_upgrade)
    assert (await ada.history.profile()).standings[0].ratings == (4000,)
    assert [row.player.rating for row in await ada.history.leaderboard("battleship")] == [4000]
    assert (await ada.history.leaderboard("battleship", bots=True))[-1].player.rating == 400
    await play_out(world, await room_match(world, ada, bob), loser=ada)
    assert 400 < (await ada.history.profile()).standings[0].rating < 4000
