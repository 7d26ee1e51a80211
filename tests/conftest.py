import asyncio
import gc
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from sshgame.backend.core import codes
from sshgame.store import opening
from sshgame.store.sqlite import SqliteStore
from tests.support.backend import World
from tests.support.migrated import open_migrated
from tests.support.postgres import Postgres
from tests.support.server import Server
from tests.support.sshd import Sshd

# As in the computer's workers. Beside other tests, numpy's threads spend their time waiting.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# At the default of 700, collecting takes a seventh of the screens' tests.
gc.set_threshold(50_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


SLOW_FOLDERS = {"cluster", "deploy", "faults", "screens"}
SLOW_FILES = {"test_outside_referee.py", "test_players.py", "test_pool.py", "test_strength.py"}
SLOW_FIXTURES = {"postgres", "server", "start"}
SLOW_CLASSES = (Postgres, Server, Sshd)


def is_slow(item):
    """Whether a test starts a server, PostgreSQL, sshd or whole screens, or plays many matches."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    imported = [value for value in vars(item.module).values() if isinstance(value, type)]
    return (
        not SLOW_FOLDERS.isdisjoint(item.path.relative_to(Path(__file__).parent).parts)
        or item.path.name in SLOW_FILES
        or not SLOW_FIXTURES.isdisjoint({*item.fixturenames} - {*parameters})
        or parameters.get("open_store") == "postgres"
        or any(issubclass(each, SLOW_CLASSES) for each in imported)
    )


# First, so that `-m` sees the marks.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if is_slow(item):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """What has been imported stays, so no collection need look at it again."""
    gc.collect()
    gc.freeze()


def pytest_sessionfinish(session):
    """CI installs every program that a test needs, so there a skip is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nSkipped tests fail in CI.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def _seeded_codes(request, monkeypatch):
    """A random code or id may hold the very text that a test looks for, such as B7."""
    random = Random(request.node.nodeid)
    seeded = SimpleNamespace(choice=random.choice, randbelow=random.randrange)
    monkeypatch.setattr(codes, "secrets", seeded)


def starts_migrated(request):
    """A backend's database is a copy of an up-to-date one. Any other begins with no tables."""
    return not {"world", "cluster"}.isdisjoint(request.fixturenames)


@pytest.fixture
def open_sqlite(request, tmp_path):
    async def open_store():
        path = tmp_path / "sshgame.db"
        return await open_migrated(path) if starts_migrated(request) else SqliteStore(path)

    return open_store


@pytest.fixture(scope="session")
def postgres():
    """One PostgreSQL for each test process."""
    if not Postgres.installed():
        pytest.skip("PostgreSQL is not installed (Debian: apt install postgresql)")

    async def migrate(url):
        await (await opening.open_postgres(url)).close()

    with Postgres() as server:
        server.query("CREATE DATABASE migrated")
        # On a thread, since an async test may be the first to ask for this.
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, migrate(server.url("migrated"))).result()
        yield server


@pytest.fixture
def postgres_url(request, postgres):
    """Of a new, empty database."""
    with postgres.database("TEMPLATE migrated" if starts_migrated(request) else "") as url:
        yield url


@pytest.fixture
def open_postgres(postgres_url):
    return partial(opening.open_postgres, postgres_url)


@pytest.fixture(params=["sqlite", "postgres"])
def open_store(request):
    """An async function that opens this test's database, once for each kind of store."""
    return request.getfixturevalue(f"open_{request.param}")


@pytest.fixture
async def world(open_store):
    world = await World(open_store).start()
    yield world
    await world.stop()
