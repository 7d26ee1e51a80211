from contextlib import ExitStack
from itertools import count

import pytest

from tests.support.openssh import make_key
from tests.support.server import Server


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """Shared, with the default settings. A traceback fails the test during which it was logged."""
    before = len(shared_server.log())
    yield shared_server
    logged = shared_server.log()[before:]
    assert "Traceback" not in logged, logged.replace("\\n", "\n")


@pytest.fixture
def start(tmp_path):
    """Start a server for this test alone."""
    with ExitStack() as stack:
        yield lambda limits=None, **settings: stack.enter_context(
            Server(tmp_path / "server", settings={**settings, "limits": limits or {}})
        )


@pytest.fixture
def new_key(tmp_path):
    numbers = count()
    return lambda *kind, **options: make_key(tmp_path / f"key{next(numbers)}", *kind, **options)
