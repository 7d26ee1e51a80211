import pytest

from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.core.errors import RefusalCode
from sshgame.backend.lobby import feed
from sshgame.backend.lobby.feed import LobbyFeed
from tests.support.line_clients import GAME_NAMES, Bot, Reader
from tests.support.refusals import refused


def of_type(kind, messages):
    return [message for message in messages if message["type"] == kind]


async def test_a_person_challenges_a_bot_which_sees_the_terms_and_accepts(club):
    robby, ada = await club.connect(Bot, "Robby"), await club.connect(Reader, "Ada")
    assert "Salvo, 3+2, rated." in await ada.type("challenge robby RATED salvo 3+2")
    (offer,) = of_type("challenged", robby.heard())
    assert (offer["from"], offer["bot"], offer["clock"]) == ("Ada", False, "3+2")
    assert (offer["game"], offer["rated"]) == ("salvo", True)
    assert (await robby.ask("accept", id=offer["id"]))["type"] == "view"
    assert "You play Robby (bot), rated 1500 provisionally. Salvo, 3+2, rated." in ada.heard()
    assert (await robby.ask("accept", id=offer["id"]))["code"] == "not_found"


async def test_a_challenger_hears_of_a_refusal_and_of_nothing_else(club):
    one, other = await club.connect(Bot, "One"), await club.connect(Bot, "Other")

    async def challenge():
        assert await one.send("challenge", name=" other ", game="salvo") == [{"type": "waiting"}]
        return of_type("challenged", other.heard())[0]["id"]

    replaced, standing = await challenge(), await challenge()
    for wrong in (replaced, "", "x", -1, 10**18):
        assert (await other.ask("refuse", id=wrong))["code"] == "not_found"
    assert (await one.ask("accept", id=standing))["code"] == "not_found"
    assert await other.ask("refuse", id=standing) == {"type": "cancelled"}
    assert of_type("unmet", one.heard()) == [{"type": "unmet", "name": "Other"}]
    await challenge()
    assert await one.send("cancel") == [{"type": "cancelled"}]
    await other.send("accept", id=await challenge())
    heard = one.heard()
    assert not of_type("unmet", heard)
    assert of_type("players", heard)[0]["rated"] is False


async def test_a_slow_challenge_waits_for_the_bot_to_connect(club):
    await (await club.connect(Bot, "Robby")).hang_up()
    await (await club.connect(Reader, "Ada")).type("challenge robby 3d")
    hello, offer = (await club.connect(Bot, "Robby")).greeting[:2]
    assert (hello["type"], offer["type"], offer["clock"]) == ("hello", "challenged", "3d")


async def test_a_rated_room(club):
    host, bot = await club.connect(Bot, "Host"), await club.connect(Bot, "Robby")
    code = (await host.ask("host", game="salvo", rated=True))["code"]
    assert (await bot.ask("join", code=code, rated=False))["code"] == "forbidden"
    assert of_type("players", await bot.send("join", code=code))[0]["rated"] is True
    code = (await host.ask("host", game="salvo", rated=True))["code"]
    ada = await club.connect(Reader, "Ada", join=code)
    assert "Host (bot) is Salvo, 10+20, rated. Join it? Type yes or no." in ada.greeting
    assert "You play Host (bot)" in await ada.type("yes")


@pytest.mark.parametrize("game", GAME_NAMES)
async def test_the_moves_that_are_listed_can_be_played(club, game):
    pair = await club.pair(Bot, game, placed=False)
    for bot in pair:
        assert (await bot.ask("moves"))["moves"] == ["place random"]
        await bot.move("place random")
    for _ in range(6):
        view = pair[0].handle.view.game
        mover = pair[view.to_move[0]]
        answer = await mover.ask("moves")
        moves = answer["moves"]
        if game == "salvo":
            move = "fire " + " ".join(moves[: view.allowance[view.to_move[0]]])
        else:
            move = club.world.random.choice(moves)
            assert (
                str(
                    mover.handle.view.config.game.random_move(
                        mover.handle.view.game, club.world.random
                    )
                )
                in moves
            )
            assert (await pair[1 - view.to_move[0]].ask("moves"))["moves"] == []
        assert (await mover.ask("move", move=move, turn=answer["turn"]))["type"] == "view"


async def test_the_operator_can_limit_bots_or_turn_them_off(club):
    first, _ = await club.pair(Bot)
    club.configure({"bot_connections": 2})
    with refused(RefusalCode.LIMIT, "limit of bots"):
        await club.world.enter("Third", FrontEnd.API)
    await club.connect(Bot, "Ada")
    person = await club.connect(Reader, "Third")
    club.configure(bots=False)
    club.world.backend.end_bots_if_off()
    assert of_type("ended", first.heard())[0]["reason"] == "This server does not let programs play."
    assert person.session.end_reason is None
    with refused(RefusalCode.FORBIDDEN, "does not let programs"):
        await club.world.enter("Ada", FrontEnd.API)


async def test_bots_do_not_push_people_off_the_lists(club, monkeypatch):
    monkeypatch.setattr(feed, "MAX_LISTED_MATCHES", 1)
    monkeypatch.setattr(feed, "MAX_LISTED_SEEKS", 1)
    people = await club.pair(Reader)
    bot = await club.connect(Bot)
    await bot.send("seek", game="flagship")
    await club.world.wait(2)
    await (await club.connect(Reader)).type("play salvo")
    await bot.send("computer", game="salvo", level="cadet")
    await club.world.wait(2)
    lists = club.world.backend.shared(LobbyFeed)
    await lists.refresh()
    assert [match.id for match in lists.matches] == [people[0].handle.id]
    assert [seek.config.game.name for seek in lists.seeks] == ["salvo"]


async def test_a_bot_reads_the_leaderboard_and_a_profile(club):
    winner, loser = await club.pair(Bot)
    await winner.move("fire A1")
    await loser.move("fire A1")
    await loser.send("resign")
    await loser.send("computer", game="salvo", level="cadet")
    await loser.send("resign")
    assert (await winner.ask("leaderboard", game="battleship"))["players"] == []
    rows = (await winner.ask("leaderboard", game="battleship", bots=True))["players"]
    assert [(row["place"], row["computer"], row["rating"]) for row in rows[-3:]] == [
        (None, "cadet", 1160),
        (1, None, 1742),
        (2, None, 1258),
    ]
    profile = await winner.ask("profile", name=loser.session.player.name.upper())
    assert (profile["bot"], profile["score"]) == (True, {"wins": 1, "draws": 0, "losses": 0})
    assert profile["games"]["salvo"]["against_levels"]["cadet"]["losses"] == 1
    assert (await winner.ask("profile", name="nobody"))["code"] == "not_found"
    assert (await winner.send("leaderboard", game="chess"))[0]["code"] == "malformed"
