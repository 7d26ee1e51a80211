import pytest

from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.people.people import People
from sshgame.backend.people.roster import Roster
from sshgame.backend.talk.feed import TalkFeed
from sshgame.backend.talk.talk import Talk
from sshgame.tui.host.input import arrival_guard
from tests.backend.talk.test_talk import beat
from tests.support.competitions import organise
from tests.support.tui.client import SIZES, Client
from tests.support.tui.duel import handle_of
from tests.support.tui.snapshots import assert_snapshot


async def test_the_lobby_follows_arrivals_talk_and_departures(screens):
    ada = await screens.connect("Ada")
    grace = await screens.world.enter("Grace")
    await ada.sees("2 here")
    await ada.sees("1  Grace")
    await grace.use(Talk).say("[bold]Salvo?[/]")
    await ada.sees("Grace: [bold]Salvo?[/]")
    grace.end("Gone.")
    await ada.sees("Nobody else is here")
    assert "Salvo?" in ada.text


async def test_a_row_leads_to_the_score_following_and_watching(screens):
    world, ada = screens.world, await screens.connect("Ada")
    grace = await world.enter("Grace")
    await beat(world, await world.enter("Ada"), grace)
    await ada.sees("1  Grace")
    await screens.press(ada, "1")
    assert "You have won 1, drawn 0 and lost 0." in ada.text
    await screens.press(ada, "f")
    match = await grace.lobby.play_computer(world.backend.match_config("salvo"), "cadet")
    await ada.sees("playing")
    await screens.press(ada, "1")
    assert "Stop following" in ada.text
    await screens.press(ada, "w")
    assert handle_of(ada).id == match.id


async def test_a_bot_keeps_a_row_in_a_crowd_and_is_challenged_with_one_key(screens):
    world = screens.world
    bots = [await world.enter(f"Hal {number}", FrontEnd.API) for number in range(9)]
    for number in range(9):
        await world.enter(f"Sailor {number}")
    ada = await screens.connect("Ada")
    assert ada.text.count("(bot)") == 2 and "7  Challenge Hal 0 (bot)" in ada.text
    await screens.press(ada, "7")
    assert [each.seeker.name for each in bots[0].challenges] == ["Ada"]


async def test_a_name_typed_ahead_opens_that_player_and_one_who_is_away_gets_days(screens):
    world = screens.world
    await world.enter("Abe")
    (await world.enter("Quince")).end("Gone.")
    ada = await screens.connect("Ada")
    await screens.press(ada, "m")
    ada.send("qu\r")
    await ada.sees("Away.")
    await screens.press(ada, "c", "enter")
    (seek,) = ada.session.seeks
    assert seek.challenged == "Quince" and seek.config.clock.slow


async def test_a_name_completes_in_a_prompt(screens):
    await screens.world.enter("Grace H")
    ada = await screens.connect("Ada")
    await screens.press(ada, "f", "right", "enter", "gr")
    await ada.sees("grace H")
    await screens.press(ada, "tab", "enter")
    assert ada.session.seeks[0].challenged == "Grace H"


async def test_a_mention_waits_in_the_lobby_until_the_talk_is_read(screens):
    ada, grace = await screens.connect("Ada"), await screens.connect("Grace")
    await screens.press(ada, "t", "quit? ask @gr", "tab", "enter")
    await grace.sees("1  Ada mentioned you")
    await grace.sees("@ Ada: quit? ask @grace")
    await screens.press(grace, "1", "escape")
    assert "mentioned" not in grace.text and not grace.session.notices.all


async def test_x_clears_notices(screens):
    ada = await screens.connect("Ada")
    await (await screens.world.enter("Grace")).use(Talk).say("@ada")
    await ada.sees("x clears")
    await screens.press(ada, "x")
    assert "For you" not in ada.text


async def test_a_competition_that_starts_soon_has_a_row(screens):
    ada, grace = await screens.connect("Ada"), await screens.world.enter("Grace")
    await organise(grace, name="[b]Cup", minutes=30, start=1_800_000_000 + 1800)
    await ada.sees("1  [b]Cup at 08:30 UTC")
    await screens.press(ada, "1")
    await ada.sees("You have not entered")


async def test_typing_in_the_talk_does_not_reach_a_match_that_arrives(screens, monkeypatch):
    for limit in ("QUIET_SECONDS", "TYPING_QUIET_SECONDS", "LONGEST_SECONDS"):
        monkeypatch.setattr(arrival_guard, limit, 60)
    world, ada = screens.world, await screens.connect("Ada")
    await ada.session.lobby.seek(world.backend.match_config("battleship"))
    await screens.press(ada, "t", "Hello", "enter", "and")
    await (await world.enter("Grace")).lobby.seek(world.backend.match_config("battleship"))
    await ada.until(lambda: "Your fleet" in ada.text)
    await screens.press(ada, "enter")
    assert len(handle_of(ada).view.game.to_move) == 2


async def test_a_match_that_arrives_takes_keys_soon_after_the_line_ends(screens, monkeypatch):
    monkeypatch.setattr(arrival_guard, "TYPING_QUIET_SECONDS", 3600)
    world, ada = screens.world, await screens.connect("Ada")
    await ada.session.lobby.seek(world.backend.match_config("battleship"))
    await screens.press(ada, "t", "Hello")
    await (await world.enter("Grace")).lobby.seek(world.backend.match_config("battleship"))
    await ada.sees("One moment")
    await screens.press(ada, "enter")
    await ada.sees("Enter when ready")


async def test_a_refused_line_stays_in_the_field(screens):
    ada = await screens.connect("Ada")
    for _ in range(ada.session.settings.limits.chat_lines_per_minute):
        await ada.session.use(Talk).say("Ho")
    await screens.press(ada, "t", "One more", "enter")
    assert "too fast" in ada.text and ada.lines[-4].strip(" │") == "One more"


async def test_a_guest_who_spoke_and_left_can_be_blocked(screens):
    guest = await screens.world.enter()
    await guest.use(Talk).say("Rude")
    guest.end("Gone.")
    ada = await screens.connect("Ada")
    await ada.sees("Rude")
    await screens.press(ada, "m", "gu", "enter", "b", "down", "enter", "escape")
    assert "Rude" not in ada.text


@pytest.mark.parametrize(("keys", "name"), [(["s"], "Ada"), (["n", "Lady A", "enter"], "Lady A")])
async def test_a_new_account_is_invited_until_it_chooses(screens, keys, name):
    ada = await screens.connect("Ada")
    assert "Played here before?" in ada.text
    await screens.press(ada, "n")
    assert "I have played here before" in ada.text
    await screens.press(ada, *keys)
    assert ada.session.player.name == name and "Played here before?" not in ada.text


@pytest.mark.parametrize("key", "tmwb")
async def test_nobody_listens_after_leaving(screens, key):
    ada, backend = await screens.connect("Ada"), screens.world.backend
    await screens.press(ada, key)
    ada.session.end("Gone.")
    await ada.task
    assert not (backend.shared(Roster)._listeners or backend.shared(TalkFeed)._listeners)


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
async def test_snapshots(screens, size):
    world = screens.world
    me, grace, mary = [await world.enter(name) for name in ("Ada", "Grace", "Mary Lacy")]
    await world.enter("Hal", FrontEnd.API)
    await beat(world, me, grace)
    await me.use(People).follow("Mary Lacy")
    await world.wait(7200)
    await mary.use(Talk).say(
        "Salvo at noon? I can teach it to anyone new, and @Ada owes me a match."
    )
    mary.end("Gone.")
    await world.wait(300)
    await me.use(Talk).say("Count me in")
    await grace.lobby.challenge("Ada", world.backend.match_config("salvo"))
    ada = await screens.connect("Ada", Client(size))
    for name, keys in {"lively": [], "people": ["m"], "talk": ["escape", "t"]}.items():
        await screens.press(ada, *keys)
        await screens.settle()
        assert_snapshot(ada, __file__, name)


async def test_a_lobby_with_one_row_for_talk_shows_how_a_long_line_begins(screens):
    grace = await screens.world.enter("Grace")
    await grace.use(Talk).say("Salvo at noon? I can teach it to anyone who is new here.")
    ada = await screens.connect("Ada", Client((40, 20)))
    await ada.sees("Grace: Salvo at noon?")
