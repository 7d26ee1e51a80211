"""The talk of a competition, and of a match's watchers."""

from sshgame.backend.competition import results
from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.operator import Operator
from sshgame.backend.people.people import People
from sshgame.backend.talk import queries
from sshgame.backend.talk.talk import Talk
from tests.support.competitions import begin, lose, organise
from tests.support.refusals import refused


async def talk_of(session, code):
    competitions = session.use(Competitions)
    return competitions.talk(await competitions.find(code))


async def texts(talk):
    return [line.text for line in await talk.read()]


async def test_a_competitions_talk_is_its_own_and_outlasts_a_crash(world, ada, bob, monkeypatch):
    monkeypatch.setattr(results, "RESULTS_IN_TALK", 2)
    code, other = await begin(world, [ada, bob], public=False), await organise(ada, public=False)
    await (await talk_of(ada, code)).say("Good luck")
    for _ in range(3):
        await lose(world, bob)
    await world.crash()
    await world.start()
    eve = await world.enter("eve")
    said = await texts(await talk_of(eve, code))
    assert said == ["Good luck", "ada beat bob", "ada beat bob, for double points"]
    assert await texts(await talk_of(eve, other)) == await texts(eve.use(Talk)) == []


async def test_the_lobbys_rules_hold_in_a_competition(world, ada, bob):
    code, eve = await organise(ada), await world.enter("eve")
    await ada.use(Competitions).enter(code)
    await (await talk_of(bob, code)).say("@ada @eve hello")
    await world.settle()
    assert [each.competition for each in ada.notices.all] == [code]
    assert not ada.notices.mentions
    assert not eve.notices.all
    assert [line["where"] for line in (await bob.account.data())["talk"]] == ["competition"]

    await eve.use(People).block("bob")
    assert await texts(await talk_of(eve, code)) == []
    await Operator(world.backend).mute("bob")
    await world.settle()
    assert await texts(await talk_of(ada, code)) == []
    with refused("forbidden", "turned off your chat"):
        await (await talk_of(bob, code)).say("again")
    await bob.account.delete()
    sql = "SELECT COUNT(*) FROM talk WHERE place <> ''"
    assert await world.backend.context.database.read(lambda tx: tx.value(sql)) == 0


async def test_players_read_the_watchers_only_when_it_is_over(world, ada, bob):
    seat, _ = await world.pair(ada, bob)
    eve, second = await world.enter("eve"), await world.enter("ada")
    await eve.use(Talk).of_watchers(await eve.lobby.watch(seat.id)).say("@ada try B7")
    await world.settle()
    talks = [
        ada.use(Talk).of_watchers(seat),
        second.use(Talk).of_watchers(await second.lobby.watch(seat.id)),
    ]
    for talk in talks:
        assert await texts(talk) == []
        with refused("forbidden", "when your match is over"):
            await talk.say("Any hints?")
    assert not ada.notices.all
    assert (await ada.account.data())["talk"] == []
    await seat.resign()
    assert [await texts(talk) for talk in talks] == [["@ada try B7"]] * 2


async def test_talk_elsewhere_does_not_push_out_the_lobbys(world, ada):
    talk = await talk_of(ada, await organise(ada, public=False))
    await ada.use(Talk).say("lobby")
    for text in "abc":
        await talk.say(text)
    await world.backend.context.database.write(lambda tx: queries.remove_old(tx, 0, 2))
    assert (await texts(ada.use(Talk)), await texts(talk)) == (["lobby"], ["b", "c"])
