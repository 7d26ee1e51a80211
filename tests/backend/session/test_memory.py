import gc
import weakref


async def test_ended_sessions_and_their_match_are_freed_without_the_cyclic_collector(world):
    gc.disable()
    try:
        sessions = [await world.enter(name) for name in ("ada", "bob", None)]
        handles = await world.pair(sessions[0], sessions[1])
        handles.append(await sessions[2].lobby.watch(handles[0].id))
        await world.play(handles[:2], 4)
        handles[0].save_notes(pencil="A1")
        parts = [*sessions, *handles, handles[0]._live, sessions[0]._record, sessions[0]._seating]
        references = [weakref.ref(part) for part in parts]
        while sessions:
            sessions.pop().end("Goodbye.")
        del handles, parts
        await world.wait(1)
        assert [reference() for reference in references] == [None] * len(references)
    finally:
        gc.enable()
