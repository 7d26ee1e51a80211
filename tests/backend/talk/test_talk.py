import pytest
from msgspec.structs import replace

from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.core.errors import RefusalCode
from sshgame.backend.match.actions import resign
from sshgame.backend.moderation.reports import Reports
from sshgame.backend.operator import Operator
from sshgame.backend.people.people import People
from sshgame.backend.talk import feed
from sshgame.backend.talk.talk import SPEAKERS_PER_ADDRESS, Talk, TalkListener
from sshgame.durations import DAY
from tests.support.competitions import begin, lose
from tests.support.refusals import refused

only_sqlite = pytest.mark.parametrize("open_store", ["sqlite"], indirect=True)


async def heard(session):
    lines = await session.use(Talk).read()
    return [f"{line.speaker}: {line.text}" if line.is_chat else line.text for line in lines]


async def mentions(world, session):
    await world.settle()
    return [notice.text for notice in session.state.notices if notice.kind == "mention"]


async def beat(world, winner, loser):
    handles = await world.pair(winner, loser)
    await world.play(handles, 4)
    await loser.handles[handles[0].id].resign()
    for handle in handles:
        handle.leave()
    await world.settle()


async def test_talk_and_results_outlast_a_crash_and_follow_a_new_name(world, ada, bob):
    await ada.use(Talk).say("  Salvo\x1b[2J at\nnoon? ")
    await beat(world, bob, ada)
    await beat(world, ada, bob)
    await ada.account.rename("Ada L")
    await world.crash()
    await world.start()
    assert await heard(await world.enter("eve")) == [
        "Ada L: Salvo?[2J at noon?",
        "Ada L beat bob at Battleship",
    ]


@only_sqlite
async def test_what_is_not_news(world, ada, bob):
    program, config = await world.enter("hal", FrontEnd.API), world.backend.match_config("salvo")
    await ada.lobby.challenge("hal", config)
    await world.settle()
    with_bot = await program.lobby.accept(program.challenges[0].id)
    private = await bob.lobby.join((await ada.lobby.host(config)).code)
    await world.settle()
    for handle in (with_bot, private):
        await world.play([handle, ada.handles[handle.id]], 4)
        await handle.resign()
    await (await world.pair(ada, bob))[0].abort()
    await bob.use(People).set_invisible(True)
    await beat(world, ada, bob)
    assert await heard(ada) == []


@only_sqlite
@pytest.mark.parametrize(("name", "news"), [("eve", ["eve beat the cadet at Salvo"]), (None, [])])
async def test_only_an_accounts_win_over_the_computer_is_news(world, name, news):
    player = await world.enter(name)
    handle = await player.lobby.play_computer(world.backend.match_config("salvo"), "cadet")
    await world.play([handle], 3)
    async with world.backend.matches.open(handle.id) as live:
        await live.apply(lambda snapshot, now: resign(snapshot, 1 - handle.seat, now))
    assert await heard(player) == news


@only_sqlite
async def test_a_muted_players_lines_do_not_crowd_out_the_rest(world, ada, bob, monkeypatch):
    monkeypatch.setattr(feed, "LINES_SHOWN", 2)
    for speaker in (ada, bob, bob):
        await speaker.use(Talk).say("Hello")
    await Operator(world.backend).mute("bob")
    assert await heard(ada) == ["ada: Hello"]


@only_sqlite
async def test_an_arenas_matches_are_not_news(world, ada, bob):
    await begin(world, [ada, bob])
    await world.wait(5)
    await lose(world, ada)
    assert (await bob.use(People).find())[0].score == (1, 0, 0)
    assert "result" not in [line.kind for line in await ada.use(Talk).read()]


@only_sqlite
async def test_a_mention_tells_the_longest_name_once_and_nobody_else(world, ada, bob):
    jo, jo_ann = await world.enter("Jo"), await world.enter("Jo Änn")
    await ada.use(Talk).say("@JO ANN, @ada and me@bob")
    await ada.use(Talk).say("@jo ann?")
    assert await mentions(world, jo_ann) == ["ada mentioned you in the lobby's talk."]
    assert [await mentions(world, each) for each in (jo, ada, bob)] == [[], [], []]
    await ada.use(Talk).say("@jo anne")
    assert len(await mentions(world, jo)) == 1
    assert [jo.use(Talk).mentions_player(line) for line in await jo.use(Talk).read()][-1]


async def test_a_block_hides_each_from_the_other_and_stops_mentions(world, ada, bob):
    eve = await world.enter("eve")
    await beat(world, bob, eve)
    await ada.use(Talk).say("Hello")
    assert await ada.use(People).block(" BOB ") == "bob"
    await bob.use(Talk).say("@ada oi")
    assert await mentions(world, ada) == []
    assert await heard(ada) == ["ada: Hello"]
    assert await heard(bob) == ["bob beat eve at Battleship", "bob: @ada oi"]
    assert len(await heard(eve)) == 3


async def test_a_guest_who_has_left_is_reported_and_the_operator_hides_lines(world, ada, bob):
    operator, guest = Operator(world.backend), await world.enter()
    name = guest.player.name
    await guest.use(Talk).say("Rude")
    await bob.use(Talk).say("Ruder")
    guest.end("Gone.")
    await world.settle()
    await ada.use(Reports).report_player(name.replace(" ", "").upper(), "Rude")
    assert [line["text"] for line in (await operator.chat("1"))["talk"]] == ["Rude"]
    await operator.mute(name)
    assert await heard(ada) == ["bob: Ruder"]
    await operator.ban("bob")
    assert await heard(ada) == []
    await operator.unban("bob")
    await operator.mute("bob")
    with refused(RefusalCode.FORBIDDEN, "operator"):
        await (await world.enter("bob")).use(Talk).say("Again")


async def test_old_talk_goes_with_its_guest_unless_a_report_is_open(world, ada, bob):
    operator, guest = Operator(world.backend), await world.enter()
    await guest.use(Talk).say("Passing through")
    await bob.use(Talk).say("Rude")
    await ada.use(Reports).report_player("bob", "Rude")
    await world.wait(1)
    await bob.use(Talk).say("After the report")
    guest.end("Gone.")
    await world.wait(feed.TALK_KEPT_DAYS * DAY + 1)
    assert await heard(ada) == []
    assert await world.backend.read(lambda tx: tx.column("SELECT text FROM talk")) == ["Rude"]
    with refused(RefusalCode.NOT_FOUND):
        await operator.player(guest.player.name)


async def test_a_players_talk_is_in_their_data_and_is_erased_with_them(world, ada, bob):
    await ada.use(Talk).say("@bob hello")
    await bob.use(Talk).say("Hello")
    await beat(world, bob, ada)
    texts = [line["text"] for line in (await ada.account.data())["talk"]]
    assert texts == ["@bob hello", "bob beat ada at Battleship"]
    await ada.account.delete()
    assert await heard(bob) == ["bob: Hello"]
    assert await mentions(world, bob) == []


@only_sqlite
async def test_the_operators_settings_and_the_players_own(world, ada, bob):
    guest, backend = await world.enter(), world.backend
    await beat(world, ada, bob)
    await ada.use(Talk).say("Hello")
    backend.settings = replace(world.settings, talk="accounts")
    with refused(RefusalCode.FORBIDDEN, "SSH key"):
        await guest.use(Talk).say("Me too")
    assert ada.use(Talk).objection is None and len(await heard(guest)) == 2
    for setting in ({"talk": "off"}, {"chat": False}):
        backend.settings = replace(world.settings, **setting)
        with refused(RefusalCode.FORBIDDEN, "turned off"):
            await ada.use(Talk).say("Anyone?")
        assert await heard(ada) == ["ada beat bob at Battleship"]
    backend.settings = world.settings
    await bob.account.set_preferences(replace(bob.player.preferences, talk=False))
    await ada.use(Talk).say("@bob")
    assert await mentions(world, bob) == []
    assert await heard(bob) == ["ada beat bob at Battleship"]


@only_sqlite
async def test_limits_on_a_line_a_player_and_an_address(world, ada):
    limits = replace(world.settings.limits, chat_lines_per_minute=1)
    world.backend.settings = replace(world.settings, limits=limits)
    with refused(RefusalCode.MALFORMED):
        await ada.use(Talk).say(" \u200b ")
    with refused(RefusalCode.LIMIT, "200 characters"):
        await ada.use(Talk).say("x" * 201)
    await ada.use(Talk).say("One")
    with refused(RefusalCode.LIMIT, "too fast"):
        await ada.use(Talk).say("Two")
    *guests, last = [
        await world.enter(address="192.0.2.7") for _ in range(SPEAKERS_PER_ADDRESS + 1)
    ]
    for guest in guests:
        await guest.use(Talk).say("Hello")
    with refused(RefusalCode.LIMIT, "your address"):
        await last.use(Talk).say("Hello")


@only_sqlite
async def test_a_listener_hears_each_new_line_once(world, ada, bob):
    await ada.use(Talk).say("Before")
    lines = []
    listener = TalkListener(bob.use(Talk))
    listener.start(lines.extend)
    await ada.use(Talk).say("After")
    listener.catch_up()
    await ada.account.rename("Ada L")
    await world.settle()
    listener.catch_up()
    listener.stop()
    assert [line.text for line in lines] == ["After"]


@only_sqlite
async def test_old_lines_that_come_back_into_sight_are_not_new(world, ada, bob, monkeypatch):
    monkeypatch.setattr(feed, "LINES_SHOWN", 1)
    await bob.use(Talk).say("Pushed out")
    await world.wait(60)
    await ada.use(Talk).say("Rude")
    await bob.use(Talk).read()
    lines = []
    listener = TalkListener(bob.use(Talk))
    listener.start(lines.extend)
    for muted in (True, False):
        await Operator(world.backend).mute("ada", muted=muted)
        await world.settle()
        await bob.use(Talk).read()
        listener.catch_up()
    await ada.use(Talk).say("Sorry")
    listener.catch_up()
    listener.stop()
    assert [line.text for line in lines] == ["Sorry"]
