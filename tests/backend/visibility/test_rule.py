"""What one player is shown of another, where the answer changes with time or with who asks."""

import logging

import pytest

from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.lobby.feed import LobbyFeed
from sshgame.backend.operator import Operator
from sshgame.backend.people.people import People
from sshgame.backend.talk.talk import Talk
from tests.support.backend import until
from tests.support.competitions import organise
from tests.support.line_clients import Reader
from tests.support.rated import play_out
from tests.support.tui.screens import Screens


def told(session):
    return [notice.text for notice in session.notices.all]


async def slow_game(world, one, other):
    challenge = await one.lobby.challenge(
        other.player.name, world.backend.match_config("salvo", clock="3d")
    )
    handle = await other.lobby.accept(challenge.id)
    await world.settle()
    return handle


@pytest.mark.parametrize("block_first", [True, False])
async def test_a_blocked_players_rematch_is_neither_delivered_nor_logged(
    world, ada, bob, caplog, block_first
):
    caplog.set_level(logging.INFO)
    await play_out(world, await world.pair(ada, bob), bob)
    (theirs,) = bob.handles.values()
    steps = [lambda: ada.use(People).block("bob"), theirs.rematch]
    for step in steps if block_first else reversed(steps):
        await step()
    await world.wait(1)
    assert told(ada) == []
    assert [record.fields for record in caplog.records if record.msg == "notice"] == []
    await ada.use(People).unblock(bob.player.id)
    assert told(ada) == ([] if block_first else ["bob wants a rematch: Battleship, 5+3."])


async def test_a_mute_takes_back_a_mention_and_a_competitions_name_until_it_ends(world, ada, bob):
    code = await organise(bob, name="Ada is a cow")
    await ada.use(Competitions).enter(code)
    await bob.use(Competitions).cancel(code)
    await world.wait(1)
    await bob.use(Talk).say("@ada")
    await world.settle()
    before = told(ada)
    assert before == ['"Ada is a cow" was cancelled.', "bob mentioned you in the lobby's talk."]
    await Operator(world.backend).mute("bob", seconds=60)
    await world.settle()
    assert told(ada) == ['"Arena" was cancelled.']
    assert (await bob.use(Competitions).find(code)).summary.name == "Ada is a cow"
    await world.wait(60)
    assert told(ada) == before


@pytest.mark.parametrize("how", ["block", "mute", "ban"])
async def test_chat_in_a_match_is_hidden_as_talk_is(world, ada, bob, how):
    own = await slow_game(world, bob, ada)
    await (await bob.lobby.resume(own.id)).say("You stink")
    await own.say("Manners")
    assert len(own.view.chat) == 2
    await getattr(ada.use(People) if how == "block" else Operator(world.backend), how)("bob")
    await world.settle()
    assert [line.text for line in own.view.chat] == ["Manners"]


async def test_a_new_name_reaches_all_that_is_open(world, ada, bob):
    await slow_game(world, ada, bob)
    await bob.lobby.challenge("ada", world.backend.match_config("salvo", clock="1d"))
    await world.pair(bob, await world.enter("cy"))
    await bob.use(Talk).say("Hello")
    feed, calls = world.backend.shared(LobbyFeed), []
    await feed.refresh_with_companions()
    feed.listen(listener := lambda: calls.append(1))
    await bob.account.rename("Robert")
    await world.settle()
    shown = [
        ada.matches,
        ada.challenges,
        ada.notices.all,
        ada.lobby.live_matches,
        ada.use(Talk).lines,
        [*ada.use(People).here()],
    ]
    assert [("Robert" in str(each), "bob" in str(each)) for each in shown] == [(True, False)] * 6
    await until(lambda: calls)
    feed.unlisten(listener)


async def test_an_open_list_shows_that_a_private_competition_was_called_off(tmp_path):
    async with Screens(tmp_path) as screens:
        ada = await screens.connect("ada")
        code = await organise(ada.session, public=False)
        await screens.press(ada, "v")
        await ada.sees("It waits")
        await Operator(screens.world.backend).cancel_competition(code)
        await ada.sees("was cancelled")


async def test_a_speaker_who_is_forgotten_is_found_no_more(world, ada, bob):
    await bob.use(Talk).say("Hello")
    assert [person.name for person in await ada.use(People).find("b")] == ["bob"]
    await Operator(world.backend).forget("bob")
    assert await ada.use(People).find("bob") == []


async def test_no_answer_changes_when_an_invisible_player_connects(world, ada, bob):
    await bob.use(People).set_invisible(True)
    await slow_game(world, bob, ada)
    bob.end("Gone.")
    cy = await world.enter("cy")

    async def answers():
        await world.settle()
        people = cy.use(People)
        return await people.everyone_here(), await people.find("b"), await cy.history.profile("bob")

    away = await answers()
    assert [(each.status, each.match_id) for each in away[0] if each.name == "ada"] == [
        ("playing", None)
    ]
    await world.enter("bob", FrontEnd.API)
    assert await answers() == away


async def test_a_blocked_player_is_not_offered_the_blockers_match(world, ada, bob):
    (handle, _), dan = await world.pair(ada, await world.enter("cy")), await world.enter("dan")
    await ada.use(People).block("bob")
    await world.settle()
    await world.backend.shared(LobbyFeed).refresh()
    for viewer, expected in ((dan, {handle.id}), (bob, set())):
        assert {match.id for match in viewer.lobby.live_matches} == expected
        assert {each.match_id for each in await viewer.use(People).everyone_here()} - {
            None
        } == expected
        assert {each.match_id for each in await viewer.use(People).find("cy")} - {None} == expected


async def test_ones_own_matches_still_name_a_blocked_opponent_and_a_page_stays_full(
    world, ada, bob
):
    cy = await world.enter("cy")
    for pair in ((ada, bob), (ada, cy), (bob, cy)):
        await play_out(world, await world.pair(*pair), pair[0])
        await world.wait(1)
    await ada.use(People).block("bob")
    assert [match.opponent.name for match in await ada.history.recent(limit=2)] == ["cy", "bob"]
    assert len(await ada.history.finished_matches("cy")) == 1
    assert [row.place for row in await ada.history.leaderboard("battleship")] == [1, 3]


async def test_a_ban_on_one_of_two_keys_hides_nobody(world, ada, bob):
    stolen = "SHA256:" + "A" * 43
    await world.backend.write(
        lambda tx: tx.insert("player_keys", (stolen, bob.player.id, "rsa", 0))
    )
    await Operator(world.backend).ban(stolen)
    await world.settle()
    assert [person.name for person in await ada.use(People).find("b")] == ["bob"]


async def test_a_notice_about_a_game_that_was_removed_locks_nobody_out(
    world, ada, bob, monkeypatch
):
    sql = "UPDATE player_notices SET facts = replace(facts, 'salvo', 'chess')"
    challenge = await ada.lobby.challenge("bob", world.backend.match_config("salvo", clock="3d"))
    await bob.lobby.cancel(challenge.id)
    await world.backend.write(lambda tx: tx.run(sql))
    assert told(await world.enter("ada")) == ["This was about a game that is no longer installed."]


async def test_names_with_spaces_resolve_in_plain_mode(club):
    for name in ("Ada is a cow", "ada", "ada salvo"):
        await club.world.enter(name)
    cy, operator = await club.connect(Reader, "cy"), Operator(club.world.backend)
    asked = await cy.type("report ada IS a cow offensive name")
    assert 'To report ada, write report "ada". Report Ada is a cow? Type yes' in asked
    await cy.type("yes", 'report "ada" is a cow, he says', "yes")
    assert [(each["player"], each["reason"]) for each in await operator.reports()] == [
        ("Ada is a cow", "offensive name"),
        ("ada", "is a cow, he says"),
    ]
    assert "nobody's name" in await cy.type("report nobody at all")
    assert 'Do you mean "ada salvo" or "ada"?' in await cy.type("challenge ada salvo 3d")
    await cy.type('challenge "ada" salvo 3d', "challenge Ada is a cow, flagship 3d")
    assert {(seek.challenged, seek.config.game.name) for seek in cy.session.seeks} == {
        ("ada", "salvo"),
        ("Ada is a cow", "flagship"),
    }
    assert "Ada is a cow" in await cy.type('who "Ada is"')
    assert "no longer blocked" in await cy.type("block “Ada is a cow”", 'unblock "ada is a cow"')
