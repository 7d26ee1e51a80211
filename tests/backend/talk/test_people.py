import pytest

from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.core.errors import RefusalCode
from sshgame.backend.lobby.feed import LobbyFeed
from sshgame.backend.people import people
from sshgame.backend.people.people import People
from sshgame.backend.talk.talk import Talk
from sshgame.durations import DAY
from sshgame.store import migrations
from tests.backend.talk.test_talk import beat, heard
from tests.support.refusals import refused

only_sqlite = pytest.mark.parametrize("open_store", ["sqlite"], indirect=True)


async def here(session):
    return {person.label: person.status for person in await session.use(People).everyone_here()}


async def found(session, start=""):
    return [person.name for person in await session.use(People).find(start)]


async def person(session, name):
    return await session.use(People).look_again((await session.use(People).find(name))[0])


async def test_who_is_here_and_what_they_are_doing(world, ada, bob):
    config = world.backend.match_config("salvo")
    await world.enter("hal", FrontEnd.API)
    await world.enter("cron", FrontEnd.COMMAND)
    await world.enter("ada", FrontEnd.API)
    eve = await world.enter("eve")
    await ada.lobby.seek(config)
    handle = await bob.lobby.play_computer(config, "cadet")
    expected = {"ada": "waiting", "bob": "playing", "eve": "idle", "hal (bot)": "idle"}
    assert list((await here(eve)).items()) == list(expected.items())
    assert (await person(eve, "bob")).match_id == handle.id
    await world.backend.shared(LobbyFeed).refresh()
    assert [match.id for match in eve.lobby.live_matches] == [handle.id]
    handle.leave()
    ada.end("Gone.")
    await world.settle()
    assert await here(eve) == {
        "bob": "idle",
        "eve": "idle",
        "ada (bot)": "idle",
        "hal (bot)": "idle",
    }
    await world.backend.shared(LobbyFeed).refresh()
    assert eve.lobby.live_matches == []


@only_sqlite
async def test_a_private_match_is_not_offered_to_watch(world, ada, bob):
    await bob.lobby.join((await ada.lobby.host(world.backend.match_config("salvo"))).code)
    seen = await person(await world.enter("eve"), "ada")
    assert (seen.status, seen.match_id) == ("playing", None)


async def test_an_invisible_player_looks_away_by_every_road(world, ada, bob):
    eve = await world.enter("eve")
    await eve.use(People).follow("ada")
    await ada.use(People).set_invisible(True)
    await world.pair(ada, bob)
    assert list(await here(eve)) == ["bob", "eve"] and eve.use(People).count == 2
    ada_seen, bob_seen = await eve.use(People).find()
    assert (ada_seen.status, bob_seen.status, bob_seen.match_id) == ("away", "playing", None)
    await world.backend.shared(LobbyFeed).refresh()
    assert eve.lobby.live_matches == []
    with refused(RefusalCode.NOT_FOUND, "not here now"):
        await eve.lobby.challenge("ada", world.backend.match_config("salvo"))


async def test_contacts_come_first_with_the_score_and_names_complete(world, ada, bob):
    others = {name: await world.enter(name) for name in ("Abe", "Émile", "Mia", "Rob", "zoe")}
    await beat(world, ada, others["zoe"])
    await beat(world, others["zoe"], ada)
    await beat(world, ada, others["zoe"])
    assert await ada.use(People).follow("rob") == "Rob"
    for name in ("Émile", "Mia", "Rob"):
        others[name].end("Gone.")
    await world.settle()
    zoe, rob, *rest = await ada.use(People).find()
    assert (zoe.name, zoe.score, zoe.followed) == ("zoe", (2, 0, 1), False)
    assert (rob.name, rob.status, rob.score, rob.followed) == ("Rob", "away", None, True)
    assert [person.name for person in rest] == ["Abe", "bob"]
    assert next(ada.use(People).here()).name == "zoe"
    assert await found(ada, " EM") == ["Émile"]
    assert await found(ada, "r") == ["Rob"]
    assert await found(ada, "@m") == ["Mia"]
    assert await found(ada, "%") == await found(ada, "ada") == []
    await others["zoe"].use(People).block("ada")
    await ada.use(People).follow("Rob", False)
    assert await found(ada) == ["Abe", "bob"]
    assert "zoe" not in await here(ada) and ada.use(People).count == 3


@only_sqlite
async def test_a_player_may_block_only_so_many(world, ada, bob, monkeypatch):
    monkeypatch.setattr(people, "MAX_BLOCKED", 1)
    await world.enter("eve")
    await ada.use(People).block("bob")
    with refused(RefusalCode.LIMIT, "may block"):
        await ada.use(People).block("eve")


@only_sqlite
async def test_who_cannot_be_followed(world, ada, bob, monkeypatch):
    monkeypatch.setattr(people, "MAX_FOLLOWED", 1)
    guest, _ = await world.enter(), await world.enter("eve")
    await ada.use(People).follow("bob")
    await ada.use(People).follow("bob")
    for code, attempt in [
        (RefusalCode.LIMIT, ada.use(People).follow("eve")),
        (RefusalCode.ILLEGAL, ada.use(People).follow("ada")),
        (RefusalCode.ILLEGAL, ada.use(People).block("ada")),
        (RefusalCode.NOT_FOUND, ada.use(People).follow("nobody")),
        (RefusalCode.FORBIDDEN, bob.use(People).follow(guest.player.name)),
        (RefusalCode.FORBIDDEN, guest.use(People).follow("bob")),
    ]:
        with refused(code):
            await attempt


async def test_follows_scores_and_talk_move_with_a_link_and_go_with_an_erasure(world, ada, bob):
    laptop = await world.enter("laptop")
    for winner, loser in ((ada, bob), (ada, laptop), (bob, ada), (laptop, bob)):
        await beat(world, winner, loser)
    await bob.use(People).follow("laptop")
    await laptop.use(People).follow("bob")
    await laptop.use(People).follow("ada")
    await laptop.use(Talk).say("Hello")
    await laptop.account.link(await ada.account.new_link_code())
    data = await ada.account.data()
    assert data["followed"] == ["bob"]
    assert [(row["name"], row["wins"], row["losses"]) for row in data["opponents"]] == [
        ("bob", 2, 1)
    ]
    (seen,) = await bob.use(People).find()
    assert (seen.name, seen.followed, seen.score) == ("ada", True, (1, 0, 2))
    assert (await heard(bob))[-1] == "ada: Hello"
    await ada.account.delete()
    for table in ("follows", "opponents", "talk"):
        assert not await world.backend.read(
            lambda tx, table=table: tx.rows(f"SELECT * FROM {table}")
        )


async def test_the_migration_counts_earlier_matches_as_play_does(world, ada, bob):
    await beat(world, ada, bob)
    await beat(world, ada, bob)
    aborted = await world.pair(ada, bob)
    await aborted[0].abort()
    drawn = await world.pair(ada, bob)
    await world.play(drawn, 4)
    for handle in drawn:
        await handle.offer_draw()
    (script,) = (each.sql for each in migrations.SCRIPTS if "INSERT INTO opponents" in each.sql)

    def count_again(tx):
        counted = sorted(tx.rows("SELECT * FROM opponents"))
        tx.run("DELETE FROM opponents")
        tx.run_script(script[script.index("INSERT INTO opponents") :])
        return counted, sorted(tx.rows("SELECT * FROM opponents"))

    counted, migrated = await world.backend.write(count_again)
    assert counted == migrated
    assert (await person(ada, "bob")).score == (2, 1, 0)


@only_sqlite
async def test_an_account_is_new_until_it_chooses_a_name_or_comes_back_another_day(world, ada, bob):
    assert ada.player.is_new and not (await world.enter()).player.is_new
    await ada.account.rename("ada")
    assert not ada.player.is_new and bob.player.is_new
    await world.wait(DAY)
    assert not (await world.enter("bob")).player.is_new


@only_sqlite
async def test_history_leaves_out_aborted_matches(world, ada, bob):
    await beat(world, ada, bob)
    await world.wait(1)
    await (await world.pair(ada, bob))[0].abort()
    assert len(await ada.history.finished_matches()) == 1
    assert len(await bob.history.finished_matches("ada")) == 1
