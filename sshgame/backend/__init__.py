"""All that is not a screen: lobby, matches, clocks, accounts and ratings.

Each folder is a feature. A server has one `Backend`. Each connection enters it and gets a
`Session`:

    session = await backend.enter(Visitor(...))
    session.listen(on_event)            # MatchBegan, Displaced, ... in session/events.py
    await session.lobby.seek(backend.match_config("salvo"))
    ...                                 # MatchBegan(handle) arrives
    handle.listen(on_change)
    await handle.move("place random")   # then read handle.view and handle.allowed_actions()
    session.end("Goodbye.")

Whatever cannot be done raises `Refusal`, whose text is a sentence for the player. Callbacks run on
the event loop, often in another player's task and context, so they must be quick.
What is slow is charged to the session's `work`, and is refused once the session has ended.
"""
