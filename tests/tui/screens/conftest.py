import pytest

from tests.support.openssh import Terminal, make_key
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pages")) as server:
        yield server


@pytest.fixture
def connect(server, tmp_path):
    """Opens OpenSSH at the lobby, as the account of this name."""

    def connect(name):
        key = tmp_path / name
        terminal = Terminal(server, user=name, key=key if key.exists() else make_key(key))
        terminal.sees("Learn by playing")
        return terminal

    return connect
