import asyncio

import pytest

from sshgame.backend.core.errors import Refusal
from sshgame.backend.match.allowed import SeatAction
from tests.support.refusals import refused


async def play_again(world, handles, sessions):
    """Return the rematch's handles, in the order of `sessions`."""
    for handle in handles:
        await handle.rematch()
    await world.settle()
    return [session.handles[handles[0].view.rematch_id] for session in sessions]


@pytest.fixture
async def finished(world, ada, bob):
    """Ada's handle of a rated slow game that Bob resigned. He has left."""
    handles = await world.pair(ada, bob, clock="1d")
    await world.play(handles, 4)
    await bob.handles[handles[0].id].resign()
    bob.end("Gone.")
    await world.settle()
    return ada.handles[handles[0].id]


async def test_the_score_follows_the_players_as_they_swap_seats(world, ada, bob, handles):
    both, first = (ada, bob), handles[0].id
    await bob.handles[first].resign()
    assert ada.handles[first].view.series is None
    adas, bobs = await play_again(world, handles, both)
    assert adas.view.series_text == "Series: you 1, bob 0."
    await adas.abort()
    adas, bobs = await play_again(world, (adas, bobs), both)
    await world.play([adas, bobs], 4)
    await adas.offer_draw()
    await bobs.accept_draw()
    adas, bobs = await play_again(world, (adas, bobs), both)
    await bobs.resign()
    assert bobs.view.series_text == "Series: you 0, ada 2, and 1 draw."
    await world.crash()
    await world.start()
    again = await (await world.enter("ada")).lobby.resume(adas.id)
    assert again.view.series_text == "Series: you 2, bob 0, and 1 draw."


async def test_a_spectator_of_a_private_room_may_follow_its_rematch(world, ada, bob):
    room = await ada.lobby.host(world.backend.match_config("salvo"))
    bobs, eve = await bob.lobby.join(room.code), await world.enter("eve")
    watched = await eve.lobby.watch(code=room.code)
    await bobs.resign()
    with refused("not_found", "No rematch"):
        await eve.lobby.watch_rematch(watched)
    adas, _ = await play_again(world, (ada.handles[bobs.id], bobs), (ada, bob))
    assert (await eve.lobby.watch_rematch(watched)).id == adas.id
    with refused("forbidden", "private"):
        await (await world.enter("mal")).lobby.watch(adas.id)


async def test_a_live_offer_is_told_and_can_be_taken_back_but_not_without_end(
    world, seated, handles
):
    await handles[0].resign()
    for _ in range(6):
        await handles[0].rematch()
        await world.settle()
        assert [notice.kind for notice in seated[1].notices.all] == ["rematch"]
        await handles[0].retract()
    await world.settle()
    assert seated[1].notices.all == ()
    with refused("limit"):
        await handles[0].rematch()
    await handles[1].rematch()
    assert handles[1].view.rematch_id is None
    handles[1].leave()
    await world.settle()
    assert seated[0].notices.all == ()


@pytest.mark.parametrize("way", ["from the lobby", "from the match"])
async def test_a_slow_rematch_stands_as_a_challenge(world, ada, finished, way):
    await finished.rematch()
    seat = finished.seat
    ada.end("Gone.")
    await world.settle()
    bob = await world.enter("bob")
    (challenge,) = bob.challenges
    assert (challenge.rematch_of, challenge.rated) == (finished.id, True)
    if way == "from the lobby":
        await bob.lobby.accept(challenge.id)
    else:
        await (await bob.lobby.resume(finished.id)).rematch()
    await world.settle()
    ada = await world.enter("ada")
    (match,) = ada.matches
    assert (match.seat, match.rated, ada.seeks, bob.challenges) == (1 - seat, True, (), ())
    assert any(each.text.startswith("Your match against bob has") for each in ada.notices.all)
    assert "rematch" not in [notice.kind for notice in bob.notices.all]
    assert bob.handles[match.id].view.series_text == "Series: you 0, ada 1."


@pytest.mark.parametrize("way", ["retract", "cancel", "decline"])
async def test_a_slow_rematch_can_be_called_off_and_offered_again(world, ada, finished, way):
    await finished.rematch()
    bob = await world.enter("bob")
    if way == "retract":
        await finished.retract()
    else:
        await (ada if way == "cancel" else bob).lobby.cancel(bob.challenges[0].id)
    await world.settle()
    assert (ada.seeks, bob.notices.all, finished.view.wants_rematch) == ((), (), (False, False))
    assert any("declined your rematch" in each.text for each in ada.notices.all) == (
        way == "decline"
    )
    assert SeatAction.RETRACT not in finished.allowed_actions()
    await finished.rematch()
    assert len(ada.seeks) == 1


async def test_two_who_offer_a_slow_rematch_at_once_get_one_match(world, ada, finished):
    bob = await world.enter("bob")
    bobs = await bob.lobby.resume(finished.id)
    await asyncio.gather(finished.rematch(), bobs.rematch())
    await world.settle()
    assert (len(ada.matches), ada.seeks, bob.seeks) == (1, (), ())


async def test_accepting_as_it_is_taken_back_gives_a_match_or_none(world, ada, finished):
    await finished.rematch()
    bob = await world.enter("bob")
    accepted, retracted = await asyncio.gather(
        bob.lobby.accept(bob.challenges[0].id), finished.retract(), return_exceptions=True
    )
    await world.settle()
    assert isinstance(accepted, Refusal) != isinstance(retracted, Refusal)
    assert len(ada.matches) == isinstance(retracted, Refusal) and not ada.seeks
