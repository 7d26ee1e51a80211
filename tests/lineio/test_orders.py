from tests.support.line_clients import Bot, Reader


async def test_a_program_replaces_its_queue_and_sees_it_in_each_view(club):
    first, second = await club.pair(Bot)
    await second.ask("orders", squares=["J1"])
    answer = await second.ask("orders", squares=["b7", "C8"])
    assert answer == {"type": "orders", "match": second.handle.id, "squares": ["B7", "C8"]}
    await first.move("fire J9")
    (view,) = second.heard()
    assert ([shot["shot"] for shot in view["events"]], view["orders"]) == (["J9", "B7"], ["C8"])
    assert (await second.ask("orders", squares=["B7"]))["code"] == "illegal"
    assert (await second.ask("orders", squares=[]))["squares"] == []


async def test_plain_mode_gives_reads_and_clears_them(club):
    first, second = await club.pair(Reader, clock="1d")
    assert "orders B7 C8 D9" in await second.type("orders")
    assert await second.type("Orders b7,  a 1 ,C8") == "Your orders: B7, A1, C8."
    await first.type("J9")
    assert await second.type("orders") == "Your orders: A1, C8."
    assert "Your orders: A1, C8." in await second.type("leave", "matches", "1")
    await first.type("J8")
    assert second.heard().count("You have no orders left.") == 1
    assert await second.type("orders D9", "orders NONE") == "You have no orders left."
    assert (await first.type("orders J7")).count("no orders left") == 1
