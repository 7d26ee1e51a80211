from sshgame.channel import Terminal
from tests.support.backend import until
from tests.support.line_clients import Bot, Reader


async def test_plain_mode_greets_a_newcomer_with_who_is_here_and_what_was_said(club):
    ada = await club.connect(Reader, "Ada")
    assert await ada.type("talk Salvo at noon?") == "Ada in the lobby: Salvo at noon?"
    await club.world.wait(2 * 3600)
    greeting = (await club.connect(Reader, "Grace")).greeting
    assert "To choose your name" in greeting and "Played here before" in greeting
    assert "Also here: Ada." in greeting
    assert greeting.count("Ada in the lobby, 2 hours ago: Salvo at noon?") == 1


async def test_plain_mode_chooses_people_by_number(club):
    ada, grace = await club.connect(Reader, "Ada"), await club.connect(Reader, "Grace")
    await grace.type("computer cadet")
    assert "1: Grace is playing." in await ada.type("who")
    assert "challenge 1, watch 1, follow 1, profile 1 or block 1" in await ada.type("1")
    assert await ada.type("follow 1") == "You follow Grace."
    assert "Grace, here since" in await ada.type("profile 1")
    assert "Waiting for Grace" in await ada.type("challenge 1 salvo 3d")
    await ada.type("watch 1")
    assert ada.handle.id == grace.handle.id
    await grace.type("set invisible on")
    assert "1: Grace is away. You follow them." in await ada.type("who GR")
    assert "Grace is blocked" in await ada.type("block 1")
    assert await ada.type("who gr") == "No other name starts so."


async def test_plain_mode_prints_talk_in_the_lobby_and_never_in_a_match(club):
    ada, grace, guest = [await club.connect(Reader, name) for name in ("Ada", "Grace", None)]
    await grace.type("computer cadet")
    ada.heard()
    await guest.type("talk " + "Your move. " * 10)
    await until(lambda: len(ada.output) > ada._read)
    name = guest.session.player.name
    rows = ada.fresh().decode().splitlines()
    assert len(rows) == 2 and all(row.startswith(f"{name} in the lobby: ") for row in rows)
    assert grace.heard() == ""
    assert "gone to the operator" in await ada.type(f"report {name} noise", "yes")


async def test_tab_completes_a_name_at_a_terminal_and_is_otherwise_a_space(club):
    await club.connect(Reader, "Grace H")
    ada = await club.connect(Reader, "Ada", Terminal("xterm", 80, 24))
    assert "You follow Grace H." in await ada.feed(b"follow\tgr\t\r")
    assert "Ada in the lobby: hi @grace H" in await ada.feed(b"talk hi @g\t\r")


async def test_who_over_ssh_lists_everyone_but_the_command_itself(club):
    await (await club.connect(Reader, "Ada")).type("play")
    await club.connect(Bot, "Hal")
    status, output, _ = await club.command("Grace", "who")
    assert (status, output) == (0, "Ada is waiting for a match.\nHal (bot) is here.\n")


async def test_a_program_finds_follows_and_blocks(club):
    await club.connect(Reader, "Ada")
    hal = await club.connect(Bot, "Hal")
    ada = {"name": "Ada", "status": "idle", "bot": False, "match": None}
    assert (await hal.ask("who"))["players"] == [ada, ada | {"name": "Hal", "bot": True}]
    assert (await hal.ask("follow", name="ada"))["followed"]
    found = await hal.ask("find", name="a")
    assert found["players"] == [ada | {"followed": True, "score": None}]
    assert (await hal.ask("rename", name="Hal 2"))["name"] == "Hal 2"
    await hal.ask("visibility", invisible=True)
    assert await hal.ask("block", name="ada") == {"type": "blocked", "name": "Ada"}
    assert (await hal.ask("who"))["players"] == []


async def test_a_program_is_sent_talk_only_once_it_listens(club):
    ada = await club.connect(Reader, "Ada")
    hal, other = await club.connect(Bot, "Hal"), await club.connect(Bot, "Other")
    assert await hal.ask("say", text="Beep") == {"type": "said"}
    (line,) = (await hal.ask("talk", listen=True))["lines"]
    assert (line["kind"], line["name"], line["bot"], line["text"]) == ("chat", "Hal", True, "Beep")
    other.heard()
    await ada.type("talk Hello")
    (message,) = await until(hal.heard)
    assert [line["text"] for line in message["lines"]] == ["Hello"]
    assert other.heard() == []
