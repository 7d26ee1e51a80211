import dataclasses

import pytest
from msgspec.structs import replace

from sshgame.backend.core.errors import RefusalCode
from sshgame.backend.core.quotas import Share
from sshgame.backend.match.allowed import SeatAction
from sshgame.backend.moderation import reports as limits
from sshgame.backend.moderation.reports import Reports
from sshgame.backend.operator import Operator
from sshgame.backend.talk.talk import Talk
from sshgame.durations import DAY
from tests.support.refusals import refused

only_sqlite = pytest.mark.parametrize("open_store", ["sqlite"], indirect=True)


async def quarrel(world, reporter="ada"):
    """Return the reporter, Bob and their match's id."""
    ada, bob = await world.enter(reporter), await world.enter("bob")
    match_id = (await world.pair(ada, bob))[0].id
    await ada.handles[match_id].say("Good luck")
    await ada.handles[match_id].mute()
    await bob.handles[match_id].say("You stink")
    return ada, bob, match_id


async def test_only_a_reported_chat_is_read_and_a_report_is_closed(world):
    operator, (ada, bob, match_id) = Operator(world.backend), await quarrel(world)
    with refused(RefusalCode.NOT_FOUND):
        await operator.chat(match_id)
    assert SeatAction.REPORT in ada.handles[match_id].allowed_actions()
    bob.events.clear()
    assert await ada.use(Reports).report_opponent(match_id.upper(), " Rude\x1b[2J\r\n'; -- ") == 1
    with refused(RefusalCode.ILLEGAL, "already"):
        await ada.use(Reports).report_player("BOB", "Again")
    await world.settle()
    assert bob.events == []
    (report,) = await operator.reports()
    assert (report["player"], report["by"], report["match"]) == ("bob", "ada", match_id)
    assert report["reason"].isprintable() and report["reason"].endswith("'; --")
    said = [{"name": "ada", "text": "Good luck"}, {"name": "bob", "text": "You stink"}]
    assert (await operator.chat("1"))["chat"] == (await operator.chat(match_id))["chat"] == said
    assert (await operator.player("bob"))["reports_against"] == [report]
    with refused(RefusalCode.NOT_FOUND):
        await operator.close_reports(["1", "2"])
    assert await operator.reports() == [report]
    await operator.close_reports(["#1"])
    assert await operator.reports() == []
    assert (await operator.reports(closed_too=True))[0]["closed"]
    assert await ada.use(Reports).report_player("bob", "Again") == 2


@only_sqlite
async def test_what_cannot_be_reported(world):
    (ada, _, match_id), eve = await quarrel(world), await world.enter("eve")
    computer = await eve.lobby.play_computer(world.backend.match_config("salvo"), "cadet")
    assert SeatAction.REPORT not in computer.allowed_actions()
    for code, attempt in [
        (RefusalCode.ILLEGAL, eve.use(Reports).report_opponent(computer.id, "Too good")),
        (RefusalCode.FORBIDDEN, eve.use(Reports).report_opponent(match_id, "Not mine")),
        (RefusalCode.NOT_FOUND, eve.use(Reports).report_opponent("absent", "Who?")),
        (RefusalCode.NOT_FOUND, eve.use(Reports).report_player("nobody", "Who?")),
        (RefusalCode.ILLEGAL, eve.use(Reports).report_player("eve", "Me")),
        (RefusalCode.MALFORMED, ada.use(Reports).report_player("bob", " \r\n ")),
        (RefusalCode.LIMIT, ada.use(Reports).report_player("bob", "x" * 301)),
    ]:
        with refused(code):
            await attempt
    await eve.use(Reports).report_player("bob", "x" * 300)
    assert (await Operator(world.backend).chat("1"))["chat"] == []


@only_sqlite
async def test_the_limits_by_player_by_address_and_in_all(world, monkeypatch):
    monkeypatch.setattr(limits, "REPORTS_PER_PLAYER_A_DAY", 1)
    rate = dataclasses.replace(limits.REPORTS.rates[0], count=2)
    small = dataclasses.replace(limits.REPORTS, rates=(rate,), share=Share(pool=4, per_address=3))
    monkeypatch.setattr(limits, "REPORTS", small)
    await world.enter("bob"), await world.enter("eve")
    one, two, three = [await world.enter(address="192.0.2.7") for _ in range(3)]
    await one.use(Reports).report_player("bob", "Rude")
    with refused(RefusalCode.LIMIT, "a day"):
        await one.use(Reports).report_player("eve", "Rude")
    await two.use(Reports).report_player("bob", "Rude")
    with refused(RefusalCode.LIMIT, "your address"):
        await three.use(Reports).report_player("bob", "Rude")
    await world.wait(DAY)
    await one.use(Reports).report_player("eve", "Rude")
    with refused(RefusalCode.LIMIT, "are from your address"):
        await three.use(Reports).report_player("bob", "Rude")
    await (await world.enter(address="192.0.2.8")).use(Reports).report_player("bob", "Rude")
    with refused(RefusalCode.LIMIT, "wait for the operator"):
        await three.use(Reports).report_player("bob", "Rude")


async def test_an_open_report_keeps_its_match_and_its_guest(world):
    world.backend.settings = replace(world.settings, keep_matches_days=1)
    operator, (guest, _, match_id) = Operator(world.backend), await quarrel(world, None)
    await guest.handles[match_id].abort()
    await guest.use(Reports).report_opponent(match_id, "Rude")
    guest.end("Gone.")
    await world.wait(2 * DAY)
    assert len((await operator.chat("1"))["chat"]) == 2
    await operator.close_reports(["1"])
    await world.wait(DAY)
    found = await operator.chat("1")
    assert (found["chat"], found["by"], found["reason"]) == ([], guest.player.name, "Rude")
    await world.wait(limits.REPORTS.kept_days * DAY)
    assert await operator.reports(closed_too=True) == []
    with refused(RefusalCode.NOT_FOUND):
        await operator.player(guest.player.name)
    assert await (await world.enter("eve")).use(Reports).report_player("bob", "Rude") == 2


async def test_a_reporters_erasure_takes_their_name_and_words_off_the_report(world):
    operator, (ada, _, match_id) = Operator(world.backend), await quarrel(world)
    await ada.use(Reports).report_opponent(match_id, "I am Ada, and he is rude")
    await ada.account.delete()
    (report,) = await operator.reports()
    assert [report[key] for key in ("player", "by", "by_id", "reason")] == ["bob", None, None, ""]
    assert (await operator.chat("1"))["chat"] == [{"name": "bob", "text": "You stink"}]


async def test_an_open_report_keeps_its_evidence_when_the_player_deletes_their_account(
    world, caplog
):
    caplog.set_level("INFO")
    operator, (ada, bob, match_id) = Operator(world.backend), await quarrel(world)
    await bob.use(Talk).say("Ada stinks")
    await ada.use(Reports).report_opponent(match_id, "Rude")
    await operator.close_reports(["1"])
    await ada.use(Reports).report_opponent(match_id, "Still rude")
    before = await operator.chat("2")
    await bob.account.rename("Innocent")
    assert [(await operator.chat("2"))[key] for key in ("player", "name_then")] == [
        "Innocent",
        "bob",
    ]
    await bob.account.delete()
    logged = [record.fields for record in caplog.records if record.msg == "deleted"]
    assert logged == [{"player": "Innocent", "muted": False}]
    await world.wait(30 * DAY)
    assert [each["report"] for each in await operator.reports(closed_too=True)] == [2]
    assert await operator.chat("2") == before | {"deleted": True}
    assert (len(before["chat"]), len(before["talk"])) == (2, 1)
    await (await world.enter("bob")).account.rename("Stranger")
    assert (await operator.chat("2"))["back_as"] == ["Stranger"]
    await operator.close_reports(["2"])
    assert await operator.reports(closed_too=True) == []


async def test_the_operators_erasure_takes_the_reports_too(world):
    operator, (ada, _, match_id) = Operator(world.backend), await quarrel(world)
    await ada.use(Reports).report_opponent(match_id, "Rude")
    await operator.forget("bob")
    assert await operator.reports(closed_too=True) == []


async def test_linking_a_key_elsewhere_does_not_shed_a_report(world):
    ada, bob, match_id = await quarrel(world)
    await ada.use(Reports).report_opponent(match_id, "Rude")
    await bob.handles[match_id].abort()
    await bob.account.link(await (await world.enter("saint")).account.new_link_code())
    await world.settle()
    assert [each["player"] for each in await Operator(world.backend).reports()] == ["saint"]
    assert ada.handles[match_id].view.opponent.name == "saint"
