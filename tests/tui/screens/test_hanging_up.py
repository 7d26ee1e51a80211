import pytest

from sshgame.tui.host import ClientScreen


@pytest.mark.parametrize("key", ["enter", "t", "m", "w", "s", "d", "v", "escape", "b", "n"])
async def test_hanging_up_as_a_screen_opens_is_no_failure(screens, monkeypatch, caplog, key):
    ada = await screens.connect("Ada")
    opening = ClientScreen.__init__

    def hang_up(screen):
        opening(screen)
        ada.session.end("Gone.")

    monkeypatch.setattr(ClientScreen, "__init__", hang_up)
    await ada.press(key)
    await ada.task
    assert "screen_failed" not in caplog.text
