import asyncio
import sys
import threading
import traceback

import psycopg
import pytest

from sshgame.backend.accounts.queries import sessions
from sshgame.backend.core.play_time import SystemClock
from sshgame.store import CannotOpen, DatabaseUnavailable, migrations, open_store, service
from sshgame.store.opening import check_postgres, claim_host_key, open_postgres
from sshgame.store.postgres import backup as postgres_backup
from sshgame.store.postgres.store import CONNECTIONS
from tests.support.backend import World, until
from tests.support.lossy import LossyProxy
from tests.support.postgres import PASSWORD
from tests.support.refusals import refused


def post(store, text):
    return store.write(lambda tx: service.post_notice(tx, text))


async def notices(store):
    return list((await store.read(lambda tx: service.notices_after(tx, 0))).values())


async def test_servers_that_start_together_migrate_once(open_postgres):
    stores = await asyncio.gather(*(open_postgres() for _ in range(4)))
    versions = await stores[0].read(lambda tx: tx.column("SELECT * FROM migrations ORDER BY 1"))
    await asyncio.gather(*(store.close() for store in stores))
    assert versions == list(range(1, migrations.LATEST + 1))


async def test_the_format_never_changes_under_a_running_server(open_postgres, monkeypatch):
    world = World(open_postgres)
    world.clock = SystemClock()
    await world.start()
    script = migrations.Script(migrations.LATEST + 1, None, "ALTER TABLE matches ADD weather TEXT")
    monkeypatch.setattr(migrations, "SCRIPTS", [*migrations.SCRIPTS, script])
    monkeypatch.setattr(migrations, "LATEST", migrations.LATEST + 1)
    await world.backend.write(lambda tx: tx.run("UPDATE service SET next_beat_at = beat_at + 600"))
    with pytest.raises(CannotOpen, match="Stop them all"):
        await open_postgres()
    await world.stop()
    await (await open_postgres()).close()


async def test_a_read_sees_one_moment(store, postgres, postgres_url):
    def work(tx):
        before = service.last_notice(tx)
        postgres.query("INSERT INTO notices VALUES (5, 'meanwhile')", postgres_url)
        return before, service.last_notice(tx)

    assert await store.read(work) == (0, 0)
    assert await store.read(service.last_notice) == 5


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("a\0b\ud83d", "a\ufffdb\ufffd"),
        ("'); DROP TABLE notices; --\\", None),
        ("100% %s ? $1 船🚢", None),
    ],
)
async def test_any_text_is_stored_as_text(store, typed, kept):
    await post(store, typed)
    found = await store.read(lambda tx: tx.column("SELECT text FROM notices WHERE text = ?", typed))
    assert found == [kept or typed]


async def test_numbers_come_back_exactly(store):
    beat = service.HeartbeatRow(0.1 + 0.2, 1_800_000_000.1234567, float("inf"))
    await store.write(lambda tx: service.save_heartbeat(tx, beat))
    assert await store.read(service.last_heartbeat) == beat


async def test_a_move_takes_two_round_trips(open_postgres, monkeypatch):
    world = await World(open_postgres).start()
    handles = await world.pair(await world.enter("ada"), await world.enter("bob"))
    trips, write = [], world.backend.store.write

    async def counting(work, **how):
        result, tx = await write(lambda tx: (work(tx), tx), **how)
        trips.append(tx.trips)
        return result

    monkeypatch.setattr(world.backend.store, "write", counting)
    await world.play(handles, 4)
    assert trips == [2] * 4
    await world.stop()


async def test_several_queries_share_a_round_trip(store):
    def read(tx):
        found = tx.results(("SELECT ?", [1]), ("SELECT 2 WHERE false", []), ("SELECT ?", ["three"]))
        return found, tx.trips

    assert await store.read(read) == ([[(1,)], [], [("three",)]], 1)


async def test_a_deadlock_is_tried_again(store):
    both_hold_one = threading.Barrier(2)
    attempts = []

    def take(first, second):
        def work(tx):
            attempts.append(first)
            tx.run("SET LOCAL deadlock_timeout = 20")
            tx.lock(first)
            tx.now()
            if attempts.count(first) == 1:
                both_hold_one.wait(30)
            tx.lock(second)
            service.post_notice(tx, first)

        return store.write(work)

    await asyncio.gather(take("a", "b"), take("b", "a"))
    assert (len(attempts), sorted(await notices(store))) == (3, ["a", "b"])


async def test_a_crowd_at_one_lock_does_not_hold_up_other_work(store):
    holding, done = threading.Event(), threading.Event()

    def hold(tx):
        tx.lock("crowded")
        while not done.wait(0.01):
            tx.now()
            holding.set()

    async def join_the_crowd(number):
        queued.append(number)
        await store.write(lambda tx: tx.lock("crowded"))

    queued = []
    holder = asyncio.ensure_future(store.write(hold))
    await until(holding.is_set)
    crowd = asyncio.gather(*(join_the_crowd(number) for number in range(30)))
    await until(lambda: len(queued) == 30)
    try:
        await post(store, "through")
    finally:
        done.set()
    await asyncio.gather(holder, crowd)
    assert await notices(store) == ["through"]


async def test_a_restart_between_transactions_goes_unnoticed(store, postgres):
    await asyncio.gather(*(notices(store) for _ in range(CONNECTIONS * 2)))
    postgres.stop()
    postgres.start()
    await post(store, "after")
    assert await notices(store) == ["after"]


async def test_a_frozen_server_loses_its_locks(store, other_store):
    frozen, thawed = threading.Event(), threading.Event()

    def work(tx):
        service.post_notice(tx, "thawed")
        frozen.set()
        thawed.wait(60)
        tx.now()

    stuck = asyncio.ensure_future(store.write(work))
    await until(frozen.is_set)
    try:
        await post(other_store, "meanwhile")
    finally:
        thawed.set()
    await stuck
    assert await notices(store) == ["meanwhile", "thawed"]


async def test_a_hung_database_refuses_all_that_waits_and_recovers(store, postgres):
    await post(store, "before")
    with postgres.frozen():
        waiting = (post(store, "during") for _ in range(200))
        results = await asyncio.gather(*waiting, return_exceptions=True)
    assert {type(result) for result in results} == {DatabaseUnavailable}
    await post(store, "after")
    assert await notices(store) == ["before", "after"]


async def test_a_commit_whose_answer_is_lost_is_not_repeated(postgres, postgres_url, other_store):
    proxy = LossyProxy(postgres)
    async with proxy.to(postgres_url) as url:
        store = await open_postgres(url)
        heard = []
        store.pubsub.subscribe("notices", heard.append)
        await until(lambda: heard)
        proxy.loses_next_commit = True
        with pytest.raises(DatabaseUnavailable):
            await post(store, "once")
        await store.write(lambda tx: None)
        await until(lambda: len(heard) == 2)
        await store.close()
    assert await notices(other_store) == ["once"]


async def test_a_login_whose_answer_is_lost_leaves_no_ghost(postgres, postgres_url):
    proxy = LossyProxy(postgres)
    async with proxy.to(postgres_url) as url:
        world = await World(lambda: open_postgres(url)).start()
        proxy.loses_next_commit = True
        with refused("limit", "cannot save"):
            await world.enter("ada")
        await world.wait(1)
        assert await world.backend.read(lambda tx: tx.value("SELECT COUNT(*) FROM players")) == 1
        assert await world.backend.read(sessions.count) == 0
        await world.stop()


async def test_subscribers_look_again_after_notifications_were_lost(store, open_postgres, postgres):
    heard = []
    store.pubsub.subscribe("topic", heard.append)
    await until(lambda: heard == [0])
    postgres.query(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query = ''"
        " AND application_name = 'sshgame' OR query LIKE 'LISTEN%'"
    )
    await until(lambda: heard == [0, 0])
    # A connection that had not been used yet looks like a listener's, and was ended with them.
    newcomer = await open_postgres()
    await newcomer.write(lambda tx: tx.publish("topic", 7))
    await newcomer.close()
    await until(lambda: heard == [0, 0, 7])


async def test_a_server_hears_its_own_notification_once(store, other_store):
    heard = []
    for number in range(250):
        store.pubsub.subscribe(f"topic{number}", heard.append)
    await until(lambda: len(heard) == 250)
    await store.write(lambda tx: tx.publish("topic0", 1))
    await other_store.write(lambda tx: tx.publish("topic249", 2))
    await until(lambda: 2 in heard)
    assert heard[250:] == [1, 2]


async def test_a_different_host_key_is_refused(store, other_store):
    await claim_host_key(store, "SHA256:first")
    await claim_host_key(other_store, "SHA256:first")
    with pytest.raises(CannotOpen, match=r"SHA256:second.*SHA256:first.*forget-host-key"):
        await claim_host_key(other_store, "SHA256:second")


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://game:{0}@/absent?host={1}",
        "postgresql://nobody:{0}@/postgres?host={1}",
        "postgresql://game:{0}@/postgres?host={1}/absent",
        "postgresql://game:x@{0}@/postgres?host={1}",
        "postgresql://game:x/{0}@/postgres?host={1}",
        "postgresql://game:{0}%zz@/postgres?host={1}",
        "postgresql://game:{0}/postgres?host={1}",
        "postgresql:///absent?host={1}&password={0}",
        "postgresql:///postgres?host={1}&password=x&{0}",
        "postgresql://game:{0}@[/postgres?host={1}",
        "mysql://game:{0}@/postgres",
    ],
)
async def test_no_error_shows_the_password(postgres, url, tmp_path, caplog):
    with pytest.raises(CannotOpen) as caught:
        await open_store(url.format(PASSWORD, postgres.folder), tmp_path / "unused.db")
    assert PASSWORD not in "".join(traceback.format_exception(caught.value)) + caplog.text
    assert "\n" not in str(caught.value)


async def test_a_database_that_cannot_hold_every_name_is_refused(postgres):
    with (
        postgres.database("ENCODING 'LATIN1' TEMPLATE template0") as url,
        pytest.raises(CannotOpen, match=r"LATIN1.*createdb"),
    ):
        await open_postgres(url)


async def test_a_check_changes_nothing_and_finds_a_newer_format(postgres, postgres_url):
    check_postgres(postgres_url)
    with pytest.raises(psycopg.errors.UndefinedTable):
        postgres.query("SELECT * FROM migrations", postgres_url)
    postgres.query("CREATE TABLE migrations AS SELECT 999 AS version", postgres_url)
    with pytest.raises(CannotOpen, match="newer sshgame"):
        check_postgres(postgres_url)


async def test_a_missing_driver_is_named_with_its_cure(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "sshgame.store.postgres.store")
    with pytest.raises(CannotOpen, match=r"-m pip install .psycopg\["):
        await open_store(f"postgresql:///game?host={tmp_path}", tmp_path / "unused.db")


async def test_the_password_of_a_tls_key_never_reaches_a_command_line(postgres_url, tmp_path):
    url = f"{postgres_url}{'&' if '?' in postgres_url else '?'}sslpassword={PASSWORD}"
    await (await open_postgres(postgres_url)).close()
    with (
        (tmp_path / "dump").open("w+b") as file,
        pytest.raises(CannotOpen, match="pg_service") as caught,
    ):
        postgres_backup.dump(url, file)
    assert PASSWORD not in str(caught.value)
