import pytest

from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.operator import Operator
from sshgame.backend.session.events import Displaced, SessionEnded
from sshgame.durations import DAY
from sshgame.games import Outcome, Reason
from tests.support.refusals import refused


async def come_back(world, name=None, **how):
    session = await world.enter(name, **how)
    return await session.lobby.resume(session.live_match.id)


async def test_the_newer_connection_takes_the_seat_and_the_older_is_told(world, handles, seated):
    handles[0].save_notes(pencil="A1 B2")
    before = handles[0].view
    handle = await come_back(world, seated[0].player.name)
    assert (handle.view, handle.notes) == (before, {"pencil": "A1 B2"})
    assert [type(event) for event in seated[0].events[-2:]] == [Displaced, SessionEnded]
    with refused("forbidden"):
        await handles[0].resign()
    await world.settle()
    assert handles[1].grace_left(0) is None
    assert handles[1].notes == {}


async def test_entering_alone_takes_no_seat(world, handles):
    (await world.enter("ada", FrontEnd.COMMAND)).end("Done.")
    await world.settle()
    assert all(player.present for player in handles[0].view.players)


async def test_a_seat_is_not_for_others_to_resume(world, handles):
    with refused("forbidden", "someone else"):
        await (await world.enter("eve")).lobby.resume(handles[0].id)
    with refused("not_found"):
        await (await world.enter("eve")).lobby.resume("nonesuch")


async def test_a_seat_resumed_by_a_program_is_shown_as_a_bot(world, handles, seated):
    await come_back(world, seated[0].player.name, front=FrontEnd.API)
    assert [player.bot for player in handles[1].view.players] == [True, False]


async def test_after_the_grace_the_opponent_may_claim_or_wait(world, handles, seated):
    seated[0].end("Gone.")
    await world.wait(59)
    assert (handles[1].view.players[0].present, handles[1].grace_left(0)) == (False, 1)
    with refused("illegal", "1 s"):
        await handles[1].claim()
    await world.wait(100)
    assert handles[1].view.game.outcome is None
    await handles[1].claim()
    assert handles[1].view.game.outcome == Outcome(1, Reason.ABANDONED)


async def test_coming_back_late_still_prevents_a_claim(world, handles, seated):
    seated[0].end("Gone.")
    await world.wait(100)
    await come_back(world, seated[0].player.name)
    with refused("illegal", "still here"):
        await handles[1].claim()


async def test_leaving_and_returning_at_once_keeps_the_seat(world, handles, seated):
    handles[0].leave()
    handle = await seated[0].lobby.resume(handles[0].id)
    await world.settle()
    assert not handle.closed and handles[1].view.players[0].present


async def test_a_match_that_both_have_left_ends_unrated(world, ada, bob):
    handles = await world.pair(ada, bob, clock="none")
    await world.play(handles, 4)
    ada.end("Gone.")
    await world.wait(200)
    bob.end("Gone.")
    await world.wait(299)
    again = await world.enter("ada")
    assert len(again.matches) == 1
    await world.wait(3)
    (listing,) = await again.history.finished_matches()
    assert (listing.outcome, listing.rated) == (Outcome(None, Reason.ABANDONED), False)
    assert len(world.backend.matches) == 0


async def test_an_operators_reason_does_not_run_into_the_way_back(world, ada, bob):
    await world.pair(ada, bob)
    await Operator(world.backend).ban("ada", reason="rude")
    await world.settle()
    assert ": rude. To get back to your match" in ada.goodbye_message()


async def test_a_guest_comes_back_by_their_code(world, bob):
    guest = await world.enter()
    handles = await world.pair(guest, bob)
    assert not handles[0].view.rated
    guest.end("Goodbye.")
    command = f"ssh -t -p 2222 play@games.example resume {guest.resume_code}"
    assert guest.goodbye_message() == f"Goodbye. To get back to your match: {command}"
    handle = await come_back(world, resume_code=guest.resume_code.lower())
    assert handle.view.players[handle.seat].name == guest.player.name
    other = await world.enter()
    await other.account.resume_as_guest(guest.resume_code)
    assert (other.live_match.id, other.resume_code) == (handle.id, guest.resume_code)


@pytest.mark.parametrize("down", [2, DAY])
async def test_a_crash_loses_no_move_and_no_time(world, handles, seated, down):
    handles[0].save_notes(pencil="C3")
    await world.wait(10)
    before = handles[0].view.game
    await world.crash()
    world.clock.elapsed += down
    await world.start()
    handle = await come_back(world, seated[0].player.name)
    assert (handle.view.game, handle.notes) == (before, {"pencil": "C3"})
    assert handle.time_left() == (293, 303)


async def test_a_stop_tells_players_and_counts_against_nobody(world, ada, handles, seated):
    await world.stop()
    assert ada.goodbye_message().startswith("The server is restarting. Your match is safe. To get")
    world.clock.elapsed += 2
    await world.start()
    handle = await come_back(world, seated[1].player.name)
    assert (handle.time_left(), handle.grace_left(0)) == ((303, 303), 60)


async def test_a_computer_whose_server_died_moves_without_its_opponent(world, ada):
    handle = await ada.lobby.play_computer(
        world.backend.match_config("battleship", clock="1d"), "cadet"
    )
    await world.crash()
    await world.start()
    await world.wait(30)
    (listing,) = (await world.enter("ada")).matches
    assert listing.to_move == (handle.seat,)


async def test_saving_a_setting_as_the_seat_is_taken_gives_only_the_farewell(
    world, handles, seated
):
    older = seated[0]
    await come_back(world, older.player.name)
    await world.settle()
    with refused("forbidden", older.end_reason):
        await older.account.set_preferences(older.player.preferences)
