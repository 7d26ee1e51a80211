"""A match from the lobby to its exported file, through OpenSSH and the real server."""

import re
import sys

import pytest

from tests.support.openssh import Terminal, make_key, run_ssh
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pages")) as server:
        yield server


@pytest.fixture
def connect(server, tmp_path):
    def connect(name):
        key = tmp_path / name
        terminal = Terminal(server, user=name, key=key if key.exists() else make_key(key))
        terminal.sees("Learn by playing")
        return terminal

    return connect


def walk(terminal, *steps):
    """Each step is some keys, and then what must appear."""
    for *keys, text in steps:
        terminal.press(*keys)
        terminal.sees(text)


BACK = ("escape", "Learn by playing")


def test_a_rated_match_is_watched_reviewed_exported_and_replayed(server, connect, tmp_path):
    with connect("Ada") as ada, connect("Grace") as grace, connect("Drake") as drake:
        walk(ada, ("right", "enter", "Looking for an opponent"))
        walk(grace, ("Play Ada",), ("enter", "Place your fleet"))
        walk(ada, ("Place your fleet",), ("enter", "Waiting for Grace"))
        walk(drake, ("w", "1500? v "), ("enter", "Watching"))
        walk(grace, ("enter", "Round 1"))
        for player in (ada, grace):
            walk(player, ("Round 1",))
            player.press("A1 B2 C3 D4 E5 F6 G7 ", "enter")
        walk(grace, ("Round 2",), ("escape", "Resign"), ("r", "y", "you resigned"))
        walk(drake, ("Ada won",))
        walk(ada, ("You won",), ("v", "Luck:"), ("enter", "Your fleet"), ("right", "Turn 1"))
        walk(ada, ("q", "Luck:"), ("q", "Rematch"), ("q", "Learn by playing"))
        walk(ada, ("p", "1 won"), BACK, ("b", "Nobody is ranked yet"), BACK, ("r", "Id "))
        match_id = re.search(r"Id (\w+)", ada.text)[1]
    saved = tmp_path / "match.txt"
    saved.write_text(run_ssh(server, f"export {match_id}", key=tmp_path / "Ada").stdout)
    with Terminal(None, argv=[sys.executable, "-m", "sshgame", "replay", saved]) as local:
        walk(local, ("Ada's fleet",), ("right", "Turn 1"), ("Ada won",))
        local.press("q")
        assert local.wait() == 0
        assert local.output.rfind(b"\x1b[?1049l") > local.output.rfind(b"\x1b[?1049h")
