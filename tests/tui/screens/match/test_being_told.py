"""Notices and series on the full screen."""

import pytest
from msgspec.structs import replace

from sshgame import relay
from sshgame.tui.host.output.window import RESTORE_TITLE, Window
from tests.support.tui.client import Client
from tests.support.tui.duel import handle_of

NOTIFICATION = b"\x1b]9;"


async def challenge(screens, name):
    eve = await screens.world.enter("Eve")
    config = screens.world.backend.match_config("salvo", clock="3d")
    seek = await eve.lobby.challenge(name, config)
    await screens.settle()
    return eve, seek


async def test_a_notice_takes_one_row_of_a_match_and_no_key(screens, duel):
    first, _ = await duel.battle(clients=(Client((40, 20)), Client((40, 20))))
    await screens.press(first, "c3")
    boards = first.lines[1:-4]
    eve, seek = await challenge(screens, first.session.player.name)
    await first.sees("Eve challenges you to Salvo")
    assert first.lines[1:-4] == boards
    assert first.screen.title == "(1) Eve challenges you to Salvo, 3 days a move - sshgame"
    await screens.press(first, "enter")
    assert len(duel.view().events) == 1 and "Eve" not in first.text
    await eve.lobby.cancel(seek.id)
    await first.until(lambda: first.output.count(RESTORE_TITLE.encode()) == 1)


async def test_a_notice_hides_neither_the_next_turn_nor_the_buttons_at_the_end(screens, duel):
    first, second = await duel.battle()
    await challenge(screens, second.session.player.name)
    await second.sees("Eve challenges you")
    await duel.play(1)
    assert "Your shot" in second.text and "Eve challenges you" in second.text
    await handle_of(first).resign()
    await screens.settle()
    assert "r Rematch" in second.text and "Eve challenges you" in second.text


async def test_the_title_and_the_notification_can_each_be_turned_off(screens):
    for name, change in (("Ada", {"title": False}), ("Bob", {"notifications": False})):
        client = await screens.connect(name)
        session = client.session
        await session.account.set_preferences(replace(session.player.preferences, **change))
        await challenge(screens, name)
        await client.sees("Eve challenges you to Salvo")
        assert bool(client.screen.title) == (name == "Bob")
        assert client.output.count(NOTIFICATION) == (name == "Ada")


async def test_an_offer_reaches_the_review_and_a_spectator_follows_the_series(screens, duel):
    first, second = await duel.battle()
    await duel.play(2)
    watcher = await screens.connect("Eve", watch=handle_of(first).id)
    await handle_of(second).resign()
    await screens.settle()
    await screens.press(first, "?")
    await screens.press(second, "r")
    await first.sees("wants a rematch")
    await second.sees("Rematch offered")
    await screens.press(second, "m", "down", "enter")
    await second.loses_sight_of("Rematch offered")
    await screens.press(second, "r")
    await screens.press(first, "escape", "r")
    await first.sees("series 1-0")
    await second.sees("Series: you 0, ")
    await watcher.sees("series 0-1")
    assert handle_of(watcher).id == handle_of(first).id


async def test_a_result_opens_its_match_and_is_then_seen(screens, duel):
    first, second = await duel.battle("battleship", None, "3d")
    await screens.press(first, "escape", "q")
    await first.sees("Quick match")
    await handle_of(second).resign()
    await first.sees("resigned")
    await screens.press(first, "1")
    await first.sees("You won")
    await first.until(lambda: not (first.session.notices.all or first.screen.title))


@pytest.mark.parametrize("term", ["xterm-256color", "foot"])
def test_no_text_can_end_its_escape_sequence(term):
    hostile = "4;a\x1b\\\x07\x9c\n" + "x" * 500
    window = Window(term)
    window.title = hostile
    title = window.changes(unicode=True)[7:]
    window.notification = hostile, hostile
    for sent in (title, window.changes(unicode=True)):
        assert sent[1:-2].isprintable() and "4;" not in sent and len(sent) < 270
    assert window.restore().encode() == relay.RESTORE_TITLE


def test_a_terminal_with_no_window_is_sent_nothing():
    window = Window("linux")
    window.title, window.notification = "A", ("A", "B")
    assert window.changes(unicode=True) == ""
