import json

import pytest
from jsonschema import Draft202012Validator

from sshgame.api.client import FINISHED_SEATS_KEPT, REQUESTS
from sshgame.api.schema import protocol_schema
from sshgame.backend.session.events import Announcement, ServiceChanged
from tests.support.backend import until
from tests.support.line_clients import (
    DOCS,
    FLEET,
    FROM_CLIENT,
    FROM_SERVER,
    GAME_NAMES,
    RELEASED_SCHEMAS,
    SCHEMA,
    Bot,
    Reader,
    validators_of,
)

CADET = {"game": "battleship", "level": "cadet"}


def kinds(messages):
    return [message["type"] for message in messages]


def views(messages):
    return [message for message in messages if message["type"] == "view"]


async def code_for(bot, kind, **keys):
    bot.heard()
    (answer,) = await bot.send(kind, **keys)
    return answer["code"]


def test_the_schema_and_the_reference_cover_every_type():
    Draft202012Validator.check_schema(SCHEMA)
    assert set(FROM_CLIENT) == set(REQUESTS)
    reference = (DOCS / "programming.md").read_text()
    assert [kind for kind in (*FROM_CLIENT, *FROM_SERVER) if f"`{kind}`" not in reference] == []


def test_the_published_schema_is_the_one_that_the_types_give():
    assert protocol_schema() == SCHEMA, "Run: python -m scripts.protocol_schema"


def test_every_key_that_may_be_left_out_may_be_null():
    refusing = [
        (kind, key)
        for kind, validator in FROM_CLIENT.items()
        for key, schema in validator.schema["properties"].items()
        if key not in validator.schema["required"]
        and not validator.evolve(schema=schema | {"$defs": SCHEMA["$defs"]}).is_valid(None)
    ]
    assert refusing == []


@pytest.mark.parametrize("schema", RELEASED_SCHEMAS)
def test_every_released_type_and_key_is_still_there(schema):
    for direction, today in (("from_server", FROM_SERVER), ("from_client", FROM_CLIENT)):
        for kind, released in validators_of(schema, direction).items():
            assert set(released.schema["properties"]) <= set(today[kind].schema["properties"])
            if direction == "from_client":
                assert set(today[kind].schema["required"]) == set(released.schema["required"])


async def test_actions_come_with_each_view_and_on_request(club):
    first, second = await club.pair(Bot)
    view = await first.ask("draw")
    assert view["actions"]["move"] is None
    assert view["actions"]["resign"] == "You will lose this match."
    assert "accept_draw" not in view["actions"]
    assert "accept_draw" in second.heard()[0]["actions"]
    await first.move("fire A1")
    await second.move("fire A1")
    await second.hang_up()
    assert "claim" not in (await first.ask("actions"))["actions"]
    await club.world.wait(61)
    assert "claim" in (await first.ask("actions"))["actions"]


async def test_the_last_view_has_the_figures_and_the_time_played(club):
    first, second = await club.pair(Bot)
    await first.move("fire A1")
    await second.move("fire J10")
    await club.world.wait(75)
    view = await first.ask("resign")
    assert view["figures"] == [
        {"shots": 1, "hits": 1, "accuracy": 100},
        {"shots": 1, "hits": 0, "accuracy": 0},
    ]
    assert view["seconds_played"] == 75


async def test_a_view_says_how_many_are_watching(club):
    first, _ = await club.pair(Bot)
    await (await club.connect(Bot)).ask("watch", match=first.handle.id)
    await until(lambda: first.handle.view.spectators)
    assert (await first.ask("move", move="fire A1"))["spectators"] == 1


async def test_hello_then_waiting_then_the_first_view(club):
    ada, grace = [await club.connect(Bot, name) for name in ("Ada", "Grace")]
    assert ada.greeting == [
        {"type": "hello", "protocol": 1, "name": "Ada", "matches": [], "resume_code": None}
    ]
    assert await ada.send("seek", game="salvo", surprise=[1]) == [{"type": "waiting"}]
    answers = await grace.send("seek", game="salvo", options={"fleet": "classic"}, clock="10+20")
    assert kinds(answers) == ["waiting", "view", "players"]
    assert answers[1] == {
        "type": "view",
        "match": grace.handle.id,
        "game": "salvo",
        "options": {"fleet": "classic", "reports": "ships", "touching": "yes"},
        "seat": 1 - ada.heard()[0]["seat"],
        "phase": "setup",
        "seq": 0,
        "turn": 0,
        "to_move": [0, 1],
        "clock": "10+20",
        "time_left": [600, 600],
        "draw_offer": None,
        "setups": [None, None],
        "allowance": [7, 7],
        "first_event": 0,
        "events": [],
        "result": None,
        "actions": dict(grace.handle.allowed_actions()),
        "figures": None,
        "seconds_played": None,
        "spectators": 0,
        "setups_remembered": False,
        "suggested_level": None,
        "series": None,
        "orders": [],
    }
    assert [player["bot"] for player in answers[2]["players"]] == [True, True]


@pytest.mark.parametrize("game", GAME_NAMES)
async def test_a_whole_match_tells_each_action_once(club, game):
    pair = await club.pair(Bot, game, clock="none", placed=False)
    async for _ in club.play_out(pair):
        pass
    whole = pair[0].handle.view
    for bot in pair:
        seen = views(map(json.loads, bot.output.splitlines()))
        assert [view["seq"] for view in seen] == list(range(whole.seq + 1))
        assert [e for view in seen for e in view["events"]] == [
            event.as_json() for event in whole.game.events
        ]
        assert all(view["setups"][1 - view["seat"]] is None for view in seen[:-1])
        assert all(seen[-1]["setups"])
        assert seen[-1]["result"]["reason"] == whole.game.outcome.reason
        assert ("occupied" in seen[-1]) == (game == "flagship")


async def test_error_codes_for_moves(club):
    first, second = await club.pair(Bot)
    assert await code_for(second, "move", move="fire A1") == "illegal"
    assert await code_for(first, "move", move="fire K1") == "malformed"
    assert await code_for(first, "move", move="sail A1") == "malformed"
    assert await code_for(first, "move", move="place random") == "illegal"
    assert await code_for(first, "move", move="fire A1", turn=0) == "illegal"
    assert await code_for(first, "move", move="fire A1", match="nothing") == "not_found"
    view = await first.ask("move", move="FIRE, a1", turn=1, match=first.handle.id)
    assert view["events"] == [{"seat": 0, "shot": "A1", "result": "hit", "ship": None}]
    await second.move("fire J10")
    assert await code_for(first, "move", move="fire A1") == "illegal"
    assert await code_for(first, "abort") == await code_for(first, "claim") == "illegal"
    stranger = await club.connect(Bot, "Eve")
    assert await code_for(stranger, "resign") == "not_found"
    for kind in ("resign", "resume"):
        assert await code_for(stranger, kind, match=first.handle.id) == "forbidden"


async def test_rooms_are_joined_once_and_watched_only_by_code(club):
    host, guest, onlooker = [await club.connect(Bot) for _ in range(3)]
    code = (await host.ask("host", game="battleship"))["code"]
    match = (await guest.ask("join", code=code.lower().replace("-", " ")))["match"]
    assert await code_for(onlooker, "join", code=code) == "not_found"
    assert await code_for(onlooker, "watch", match=match) == "forbidden"
    assert await code_for(onlooker, "watch") == "malformed"
    assert (await onlooker.ask("watch", code=code))["seat"] is None
    assert await code_for(onlooker, "resign") == "forbidden"
    assert await onlooker.ask("leave") == {"type": "left", "match": match}
    assert not onlooker.session.watching


async def test_cancel_is_always_answered(club):
    ada, grace = [await club.connect(Bot, name) for name in ("Ada", "Grace")]
    assert await ada.ask("cancel") == {"type": "cancelled"}
    code = (await ada.ask("host", game="salvo"))["code"]
    assert await ada.ask("cancel") == {"type": "cancelled"}
    assert await code_for(grace, "join", code=code) == "not_found"


async def test_slow_seeks_outlive_the_connection_until_cancelled(club):
    ada = await club.connect(Bot, "Ada")
    await ada.ask("seek", game="salvo", clock="3d")
    await ada.ask("seek", game="flagship", clock="3d")
    await ada.hang_up()
    match = views(await (await club.connect(Bot)).send("seek", game="salvo", clock="3d"))[0][
        "match"
    ]
    ada = await club.connect(Bot, "Ada")
    assert [message.get("matches") for message in ada.greeting] == [[match]]
    assert await code_for(ada, "resign", match=match) == "forbidden"
    assert len(ada.session.seeks) == 1
    await ada.ask("cancel")
    assert ada.session.seeks == ()
    assert (await ada.ask("resume", match=match))["clock"] == "3d"


async def test_resume_and_watch_give_every_event(club):
    first, second = await club.pair(Bot)
    await first.move("fire A1")
    await second.move("fire J10")
    match = first.handle.id
    again = await club.connect(Bot, first.session.player.name)
    for bot, kind in ((again, "resume"), (again, "resume"), (await club.connect(Bot), "watch")):
        view = await bot.ask(kind, match=match)
        assert [event["shot"] for event in view["events"]] == ["A1", "J10"]
        assert view["first_event"] == 0
    assert first.heard()[-1] == {"type": "displaced", "match": match}
    assert await code_for(first, "move", move="fire A2") == "forbidden"
    view = await again.ask("move", move="fire A2")
    assert (view["first_event"], len(view["events"])) == (2, 1)


async def test_a_guest_resumes_with_its_code(club):
    guest = await club.connect(Bot)
    match = (await guest.ask("computer", **CADET))["match"]
    await guest.hang_up()
    again = await club.connect(Bot)
    assert await code_for(again, "resume", match=match) == "forbidden"
    view = await again.ask("resume", match=match, resume_code=guest.greeting[0]["resume_code"])
    assert view["match"] == match


async def test_several_matches_and_the_default(club):
    bot = await club.connect(Bot, "Ada")
    one, two = [(await bot.ask("computer", **CADET))["match"] for _ in range(2)]
    assert (await bot.ask("move", move=FLEET))["match"] == two
    assert (await bot.ask("move", move=FLEET, match=one))["match"] == one
    assert (await bot.ask("draw"))["match"] == two
    await bot.ask("resume", match=one)
    assert (await bot.ask("resign"))["match"] == one


async def test_finished_matches_do_not_pile_up(club):
    bot, played = await club.connect(Bot, "Ada"), []
    for _ in range(40):
        played.append((await bot.ask("computer", **CADET))["match"])
        assert (await bot.ask("abort"))["result"] == {"winner": None, "reason": "aborted"}
    assert list(bot.session.handles) == played[-FINISHED_SEATS_KEPT:]
    assert len(club.world.backend.matches) == FINISHED_SEATS_KEPT
    assert await code_for(bot, "move", move="fire A1", match=played[0]) == "illegal"


async def test_chat_draws_and_a_rematch(club):
    first, second = await club.pair(Bot)
    match = first.handle.id
    await first.ask("chat", text="hi \x1b[2J")
    assert second.heard() == [{"type": "chat", "match": match, "seat": 0, "text": "hi ?[2J"}]
    assert (await first.ask("draw"))["draw_offer"] == 0
    assert (await second.ask("decline"))["draw_offer"] is None
    await second.ask("draw")
    assert (await first.ask("draw"))["result"] == {"winner": None, "reason": "agreed"}
    assert await first.ask("rematch") == {"type": "rematch", "match": match, "seat": 0}
    (view,) = views(await second.send("rematch"))[-1:]
    assert (view["phase"], view["seat"]) == ("setup", 0)
    assert (await second.ask("move", move=FLEET))["match"] == view["match"] != match


async def test_an_absent_opponent_is_reported_and_can_be_claimed_against(club):
    first, second = await club.pair(Bot)
    await first.move("fire A1")
    await second.move("fire A1")
    first.heard()
    await second.hang_up()
    (news,) = first.heard()
    assert [player["present"] for player in news["players"]] == [True, False]
    await club.world.wait(61)
    assert (await first.ask("claim"))["result"] == {"winner": 0, "reason": "abandoned"}


async def test_news_from_the_server(club):
    bot = await club.connect(Bot)
    club.world.backend.broadcast(Announcement("Tea at four."))
    club.world.backend.broadcast(ServiceChanged(False))
    club.world.backend.end_sessions("Closing.")
    await bot.task
    news = bot.heard()
    assert kinds(news) == ["notice", "service", "ended"]
    assert (news[0]["text"], news[1]["available"], news[2]["reason"]) == (
        "Tea at four.",
        False,
        "Closing.",
    )


async def test_a_person_meets_a_bot_by_quick_match_only_if_they_allow_it(club):
    bot, person = await club.connect(Bot, "Robo"), await club.connect(Reader, "Ada")
    await bot.ask("seek", game="battleship")
    assert "Waiting for an opponent" in await person.type("play battleship")
    assert bot.heard() == []
    assert "You play Robo (bot)" in await person.type("set bots on", "play battleship")
    assert sorted(player["bot"] for player in bot.heard()[1]["players"]) == [False, True]


async def test_a_person_meets_a_bot_by_room_code(club):
    bot = await club.connect(Bot, "Robo")
    code = (await bot.ask("host", game="flagship"))["code"]
    assert "You play Robo (bot)" in (await club.connect(Reader, join=code)).greeting
