"""The sentences and sanctions that database 2 stored come under the rule too."""

from sshgame.backend.operator import Operator
from sshgame.backend.talk.talk import Talk
from sshgame.store import migrations
from tests.support.backend import World

NOW = 1_800_000_000
TITLE = r'Cup "1" \ {name} 100%?'


def fill(tx):
    for player_id, name in ((1, "ada"), (2, "bob"), (3, "cy")):
        tx.insert(
            "players", (player_id, name, name, 0, "{}", int(name == "cy"), None, None, 0, 0, None)
        )
        tx.insert("player_keys", (f"SHA256:{name}", player_id, f"login:{name}", 0))
    tx.insert("player_keys", ("SHA256:old", 1, "login:old", 0))
    tx.insert("bans", ("key", "SHA256:old", "", None))
    terms = ("battleship", "", "5+3", 0, 0, 1, 30, NOW, NOW, None, "over", 1, 0, 0, NOW, 0)
    tx.insert("competitions", ("CODE", "arena", TITLE, 2, *terms))
    for number, (kind, other, text) in enumerate(
        [("competition", None, f'"{TITLE}" is over.'), ("declined", 2, "{name} declined.")], 1
    ):
        tx.insert("player_notices", (number, 1, kind, "CODE", other, text, NOW, None, 0, 1))
    tx.insert("talk", (1, 1, "chat", 2, 0, 'Say "hi"', None, "", None, NOW))
    tx.insert("talk", (2, 2, "result", 1, 0, "beat", 2, "at Salvo", "result:1:2", NOW))
    tx.insert(
        "talk", (3, 3, "competition", 1, 0, f"won {TITLE}", None, "", "competition:CODE", NOW)
    )
    tx.insert("reports", (1, 1, 2, None, "Rude", NOW, None))


async def test_what_database_2_stored_is_shown_and_follows_a_name_and_a_mute(
    open_store, monkeypatch
):
    with monkeypatch.context() as earlier:
        earlier.setattr(migrations, "LATEST", 2)
        store = await open_store()
        await store.write(fill)
        await store.close()
    world = await World(open_store).start()
    try:
        ada, operator = await world.enter("ada"), Operator(world.backend)

        async def shown():
            await world.settle()
            return [each.text for each in (*ada.notices.all, *await ada.use(Talk).read())]

        assert await shown() == [
            f'"{TITLE}" is over.',
            "bob declined.",
            'Say "hi"',
            "ada beat bob at Salvo",
            f"ada won {TITLE}",
        ]
        await operator.rename("bob", "Rob")
        await operator.mute("Rob")
        assert await shown() == [
            "A competition of yours has news.",
            "Rob declined.",
            "ada beat Rob at Salvo",
        ]
        assert [ban["target"] for ban in await operator.bans()] == ["login:old"]
        assert [report["name_then"] for report in await operator.reports()] == ["bob"]
        await (await world.enter("cy")).account.delete()
        assert (await world.enter("cy")).player.silenced
    finally:
        await world.stop()
