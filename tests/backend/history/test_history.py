from tests.support.rated import play_out, room_match
from tests.support.refusals import refused


async def test_a_match_can_be_replayed_only_when_it_is_over(world, ada, handles):
    with refused("forbidden", "still in play"):
        await ada.history.replay(handles[0].id)
    await handles[0].offer_draw()
    await handles[1].offer_draw()
    replay = await (await world.enter()).history.replay(handles[0].id)
    positions = replay.positions(0)
    assert [len(position.events) for position in positions] == [0, 1, 2]
    assert positions[0].setups == handles[0].view.game.setups


async def test_history_comes_in_pages(world, ada):
    ids = []
    for _ in range(3):
        handle = await ada.lobby.play_computer(world.backend.match_config("salvo"), "cadet")
        await handle.resign()
        await world.wait(1)
        ids.insert(0, handle.id)
    page = await ada.history.finished_matches(limit=2)
    page += await ada.history.finished_matches(before=page[-1].ended_at, limit=2)
    assert [listing.id for listing in page] == ids


async def test_a_private_replay_opens_only_with_its_own_code(world, ada, bob):
    handles = await room_match(world, ada, bob)
    await play_out(world, handles, bob)
    own, stranger = await ada.history.replay(handles[0].id), await world.enter("eve")
    assert (await stranger.history.replay(own.command())).id == own.id
    with refused("not_found", "id and code"):
        await stranger.history.replay(f"{own.id}-OOO-OOO")


async def test_watching_one_match_opens_the_replay_of_no_private_other(world, ada, bob):
    private = await room_match(world, ada, bob)
    await play_out(world, private, bob)
    public, stranger = await world.pair(ada, bob), await world.enter("eve")
    await stranger.lobby.watch(public[0].id)
    with refused("forbidden", "private"):
        await stranger.history.replay(private[0].id)
