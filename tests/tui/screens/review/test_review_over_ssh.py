"""A match from the lobby to its exported file, through OpenSSH and the real server."""

import re
import sys

from tests.support.openssh import Terminal, run_ssh
from tests.support.tui.over_ssh import BACK, press_once_settled, walk


def test_a_rated_match_is_watched_reviewed_exported_and_replayed(server, connect, tmp_path):
    with connect("Ada") as ada, connect("Grace") as grace, connect("Drake") as drake:
        walk(ada, ("right", "enter", "Looking for an opponent"))
        grace.sees("Play Ada")
        press_once_settled(grace, "enter", "Place your fleet")
        walk(ada, ("Place your fleet",), ("enter", "Waiting for Grace"))
        walk(drake, ("w", "1500? v "), ("enter", "Watching"))
        walk(grace, ("enter", "Round 1"))
        for player in (ada, grace):
            walk(player, ("Round 1",))
            player.press("A1 B2 C3 D4 E5 F6 G7 ", "enter")
        walk(grace, ("Round 2",), ("escape", "Resign"), ("r", "y", "you resigned"))
        walk(drake, ("Ada won",))
        walk(ada, ("You won",), ("v", "Luck:"), ("enter", "Your fleet"), ("right", "Salvo 1"))
        walk(ada, ("q", "Luck:"), ("q", "Rematch"), ("q", "Stay Ada"))
        press_once_settled(ada, "escape", "Learn by playing")
        walk(ada, ("p", "1 won  0 drawn  0 lost"), BACK, ("b", "1258?"), BACK, ("r", "Id "))
        match_id = ada.until(lambda: re.search(r"Id (\w{10})", ada.text))[1]
    saved = tmp_path / "match.txt"
    saved.write_text(run_ssh(server, f"export {match_id}", key=tmp_path / "Ada").stdout)
    with Terminal(None, argv=[sys.executable, "-m", "sshgame", "replay", saved]) as local:
        walk(local, ("Ada's fleet",), ("right", "Salvo 1"), ("Ada won",))
        local.press("q")
        assert local.wait() == 0
        assert local.output.rfind(b"\x1b[?1049l") > local.output.rfind(b"\x1b[?1049h")
