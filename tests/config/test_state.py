import socket
import stat
from pathlib import Path

import pytest

from sshgame import state_folder
from sshgame.config import SettingsError, StateFolder, socket_address


def test_the_order_of_the_search(monkeypatch):
    environ = {"STATE_DIRECTORY": "/unit:/other", "SSHGAME_STATE_DIR": "/variable"}
    assert StateFolder.find("/flag", environ).root == Path("/flag")
    assert StateFolder.find("~absent/a", environ).root == Path.cwd() / "~absent/a"
    assert StateFolder.find(None, environ).root == Path("/unit")
    assert StateFolder.find(None, {"SSHGAME_STATE_DIR": "/variable"}).root == Path("/variable")
    monkeypatch.setattr(state_folder, "__file__", str(Path(__file__).parents[2] / "sshgame/x.py"))
    assert StateFolder.find(None, {}).root == Path(__file__).resolve().parents[2]
    monkeypatch.setattr(state_folder, "__file__", "/venv/site-packages/sshgame/x.py")
    monkeypatch.setenv("HOME", "/home/ada")
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)
    root = StateFolder.find(None, {}).root
    assert root.is_relative_to("/home/ada") and root.name == "sshgame"


def test_preparing_closes_keys_and_data_but_leaves_an_existing_root(tmp_path):
    (tmp_path / "keys").mkdir(0o755)
    tmp_path.chmod(0o755)
    old, new = StateFolder(tmp_path), StateFolder(tmp_path / "new")
    old.prepare()
    new.prepare()
    modes = [stat.S_IMODE(p.stat().st_mode) for p in (old.root, old.keys, old.data, new.root)]
    assert modes == [0o755, 0o700, 0o700, 0o700]


def test_a_file_in_the_way_is_named(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(SettingsError, match=r"data: File exists.*--state-dir"):
        StateFolder(tmp_path).prepare()


def test_a_socket_works_in_a_deep_folder(tmp_path):
    (folder := tmp_path / ("é" * 100)).mkdir()
    with socket.socket(socket.AF_UNIX) as server, socket.socket(socket.AF_UNIX) as client:
        with socket_address(folder / "a.sock") as address:
            server.bind(address)
        server.listen()
        with socket_address(folder / "a.sock") as address:
            client.connect(address)
    assert (folder / "a.sock").is_socket()
