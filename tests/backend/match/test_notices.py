import logging

import pytest

from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.notices.giving import MAX_OF_ONE_KIND, give_notice
from sshgame.backend.rating.conduct import Wait
from sshgame.backend.session.events import NoticesArrived
from sshgame.backend.talk.talk import Mentioned
from sshgame.durations import DAY


def kinds(session):
    return [notice.kind for notice in session.notices.all]


def told(session):
    """The texts that have arrived since the last call."""
    events = [event for event in session.events if isinstance(event, NoticesArrived)]
    session.events.clear()
    return [notice.text for event in events for notice in event.notices]


@pytest.fixture
async def slow(world, ada, bob):
    """The sessions and handles of a slow game in which both have fired. Seat 0 is to move."""
    handles = await world.pair(ada, bob, clock="1d")
    await world.play(handles, 4)
    sessions = sorted((ada, bob), key=lambda session: session.handles[handles[0].id].seat)
    for session in sessions:
        session.events.clear()
    return *sessions, handles


async def test_a_move_waits_until_it_is_made(world, slow):
    first, second, handles = slow
    assert (kinds(first), kinds(second)) == (["move"], [])
    await first.notices.mark_seen(first.notices.all)
    assert kinds(first) == ["move"]
    await world.play(handles, 1)
    assert (kinds(first), told(first)) == ([], [])
    assert told(second) == [f"Your move: Battleship, 1 day a move, against {first.player.name}."]


async def test_a_clock_warns_once_with_a_fifth_left_and_its_fall_is_told_to_both(world, slow):
    first, second, _ = slow
    await world.wait(0.8 * DAY - 1)
    assert told(first) == []
    await world.wait(2)
    await world.wait(2)
    (warning,) = told(first)
    assert warning.startswith("Under 5 hours are left") and told(second) == []
    await world.wait(0.2 * DAY)
    assert kinds(first) == kinds(second) == ["result"]
    assert "won: you ran out of time." in told(first)[0]


async def test_a_move_in_time_calls_off_its_warning(world, slow):
    first, second, handles = slow
    await world.wait(0.7 * DAY)
    await world.play(handles, 1)
    await world.wait(0.2 * DAY)
    assert (kinds(first), kinds(second)) == ([], ["move"])


async def test_a_result_outlives_a_crash_and_its_opponent_until_it_is_seen(world, slow):
    first, second, handles = slow
    name, loser = first.player.name, second.player.name
    first.end("Gone.")
    await handles[1].resign()
    await world.settle()
    assert kinds(second) == []
    await world.crash()
    await world.start()
    back, other = await world.enter(name), await world.enter(loser)
    await other.account.rename("Quitter")
    await back.refresh()
    text = "You won: Quitter resigned. That was Battleship against Quitter."
    assert [notice["text"] for notice in (await back.account.data())["notices"]] == [text]
    await other.account.delete()
    await world.settle()
    assert back.notices.unseen[0].text == text.replace("Quitter", "Former player")
    await back.notices.mark_seen(back.notices.unseen)
    assert kinds(await world.enter(name)) == []


async def test_a_live_match_tells_only_the_player_who_was_not_there(world, seated, handles):
    await world.play(handles, 2)
    assert told(seated[0]) == told(seated[1]) == []
    handles[1].leave()
    await world.settle()
    await handles[0].resign()
    await world.settle()
    assert (kinds(seated[0]), kinds(seated[1])) == ([], ["result"])


async def test_an_offer_of_a_draw_is_told_and_can_be_taken_back(world, slow):
    first, _, handles = slow
    await handles[1].offer_draw()
    await world.settle()
    assert "offers a draw" in told(first)[0]
    await handles[1].retract()
    await world.settle()
    assert kinds(first) == ["move"] and handles[0].view.draw_offer is None


async def test_a_challenge_and_each_of_its_answers(world, ada, bob):
    async def challenge():
        await world.wait(10)
        seek = await ada.lobby.challenge("bob", world.backend.match_config("salvo", clock="1d"))
        await world.settle()
        assert told(bob) == ["ada challenges you to Salvo, 1 day a move."]
        return seek.id

    await ada.lobby.cancel(await challenge())
    await world.settle()
    assert kinds(ada) == kinds(bob) == []
    await bob.lobby.cancel(await challenge())
    await world.settle()
    assert told(ada) == ["bob declined your challenge: Salvo, 1 day a move."]
    await challenge()
    await world.wait(15 * DAY)
    assert told(ada) == ["bob did not answer your challenge: Salvo, 1 day a move."]
    await bob.lobby.accept(await challenge())
    await world.settle()
    assert told(ada) == ["Your match against bob has begun: Salvo, 1 day a move."]
    assert kinds(bob) == []


async def test_one_kind_cannot_push_out_another_and_none_is_kept_for_ever(world, ada):
    async def give(fact, subject):
        world.clock.elapsed += 1
        txc = await world.backend.context.for_transaction()
        await world.backend.write(lambda tx: give_notice(tx, txc, ada.player.id, subject, fact))

    await give(Wait(600), "first")
    for number in range(MAX_OF_ONE_KIND + 2):
        await give(Mentioned(bot=False), str(number))
    await world.settle()
    subjects = [notice.subject for notice in ada.notices.all]
    assert subjects == ["first", *map(str, range(2, MAX_OF_ONE_KIND + 2))]
    await world.wait(31 * DAY)
    assert kinds(ada) == []


async def test_each_notice_is_logged_once(world, ada, caplog):
    caplog.set_level(logging.INFO)
    await world.enter("bob", FrontEnd.COMMAND)
    await ada.lobby.challenge("bob", world.backend.match_config("salvo"))
    await world.wait(1)
    await world.wait(1)
    text = "ada challenges you to Salvo, 10+20."
    assert [record.fields for record in caplog.records if record.msg == "notice"] == [
        {"player": "bob", "login": None, "away": True, "kind": "challenge", "text": text}
    ]


async def test_notices_go_with_a_key_that_is_linked(world, ada, bob):
    seek = await ada.lobby.challenge("bob", world.backend.match_config("salvo"))
    await bob.lobby.cancel(seek.id)
    laptop = await world.enter("laptop")
    await ada.account.link(await laptop.account.new_link_code())
    await world.settle()
    assert ada.player.id == laptop.player.id and kinds(laptop) == ["declined"]
