import pytest

from sshgame.games import Outcome, Reason
from sshgame.play import Displaced, Ended, Front
from sshgame.play.clocks import DAY
from tests.support.refusals import refused


async def come_back(world, name=None, **how):
    session = await world.enter(name, **how)
    return await session.lobby.resume(session.live_match.id)


async def test_the_newer_connection_takes_the_seat_and_the_older_is_told(world, tables, seated):
    tables[0].save_notes(pencil="A1 B2")
    before = tables[0].view
    table = await come_back(world, seated[0].player.name)
    assert (table.view, table.notes) == (before, {"pencil": "A1 B2"})
    assert [type(news) for news in seated[0].news[-2:]] == [Displaced, Ended]
    with refused("forbidden"):
        await tables[0].resign()
    await world.settle()
    assert tables[1].grace_left(0) is None
    assert tables[1].notes == {}


async def test_entering_alone_takes_no_seat(world, tables):
    (await world.enter("ada", Front.COMMAND)).end("Done.")
    await world.settle()
    assert all(player.present for player in tables[0].view.players)


async def test_a_seat_is_not_for_others_to_resume(world, tables):
    with refused("forbidden", "someone else"):
        await (await world.enter("eve")).lobby.resume(tables[0].id)
    with refused("not_found"):
        await (await world.enter("eve")).lobby.resume("nonesuch")


async def test_a_seat_resumed_by_a_program_is_shown_as_a_bot(world, tables, seated):
    await come_back(world, seated[0].player.name, front=Front.API)
    assert [player.bot for player in tables[1].view.players] == [True, False]


async def test_after_the_grace_the_opponent_may_claim_or_wait(world, tables, seated):
    seated[0].end("Gone.")
    await world.wait(59)
    assert (tables[1].view.players[0].present, tables[1].grace_left(0)) == (False, 1)
    with refused("illegal", "1 s"):
        await tables[1].claim()
    await world.wait(100)
    assert tables[1].view.game.outcome is None
    await tables[1].claim()
    assert tables[1].view.game.outcome == Outcome(1, Reason.ABANDONED)


async def test_coming_back_late_still_prevents_a_claim(world, tables, seated):
    seated[0].end("Gone.")
    await world.wait(100)
    await come_back(world, seated[0].player.name)
    with refused("illegal", "still here"):
        await tables[1].claim()


async def test_leaving_and_returning_at_once_keeps_the_seat(world, tables, seated):
    tables[0].leave()
    table = await seated[0].lobby.resume(tables[0].id)
    await world.settle()
    assert not table.closed and tables[1].view.players[0].present


async def test_a_match_that_both_have_left_ends_unrated(world, ada, bob):
    tables = await world.pair(ada, bob, clock="none")
    await world.play(tables, 4)
    ada.end("Gone.")
    await world.wait(200)
    bob.end("Gone.")
    await world.wait(299)
    again = await world.enter("ada")
    assert len(again.matches) == 1
    await world.wait(3)
    (listing,) = await again.archive.history()
    assert (listing.outcome, listing.rated) == (Outcome(None, Reason.ABANDONED), False)
    assert len(world.hall.matches) == 0


async def test_a_guest_comes_back_by_their_code(world, bob):
    guest = await world.enter()
    tables = await world.pair(guest, bob)
    assert not tables[0].view.rated
    guest.end("Goodbye.")
    command = f"ssh -t -p 2222 play@games.example resume {guest.resume_code}"
    assert guest.parting_line() == f"Goodbye. To get back to your match: {command}"
    table = await come_back(world, resume_code=guest.resume_code.lower())
    assert table.view.players[table.seat].name == guest.player.name
    other = await world.enter()
    await other.account.resume_as_guest(guest.resume_code)
    assert (other.live_match.id, other.resume_code) == (table.id, guest.resume_code)


@pytest.mark.parametrize("down", [2, DAY])
async def test_a_crash_loses_no_move_and_no_time(world, tables, seated, down):
    tables[0].save_notes(pencil="C3")
    await world.wait(10)
    before = tables[0].view.game
    await world.crash()
    world.clockwork.elapsed += down
    await world.start()
    table = await come_back(world, seated[0].player.name)
    assert (table.view.game, table.notes) == (before, {"pencil": "C3"})
    assert table.time_left() == (293, 303)


async def test_a_stop_tells_players_and_counts_against_nobody(world, ada, tables, seated):
    await world.stop()
    assert ada.parting_line().startswith("The server is restarting. Your match is safe. To get")
    world.clockwork.elapsed += 2
    await world.start()
    table = await come_back(world, seated[1].player.name)
    assert (table.time_left(), table.grace_left(0)) == ((303, 303), 60)


async def test_a_computer_whose_server_died_moves_without_its_opponent(world, ada):
    table = await ada.lobby.computer(world.hall.terms("battleship", clock="1d"), "cadet")
    await world.crash()
    await world.start()
    await world.wait(30)
    (listing,) = (await world.enter("ada")).matches
    assert listing.to_move == (table.seat,)
