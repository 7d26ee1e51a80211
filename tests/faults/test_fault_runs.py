"""Short runs. `python -m benchmarks.faults` makes long ones."""

import sqlite3
from contextlib import closing

from tests.faults.audit import audit
from tests.faults.fault_run import FaultRun

# Each of these, done to the database afterwards, must be found.
DAMAGE = {
    "lost a move": "DELETE FROM actions WHERE seq = 2",
    "applied twice": "INSERT INTO actions SELECT match_id, 999, seat, text, 0, 0 FROM actions"
    " WHERE seq = 3",
    "paired twice": "UPDATE seats SET player_id = 1",
    "rated twice": "UPDATE ratings SET matches = matches + 1",
    "not played to its end": "UPDATE matches SET reason = NULL",
}


async def test_one_server_on_sqlite_survives_cuts_and_kills(tmp_path):
    run = FaultRun(tmp_path, seed=1, players=8)
    await run.play_through(3)
    assert audit(run.query, run.observed) == []
    assert any(run.observed.queues.values())
    with closing(sqlite3.connect(run.servers[0].state / "data" / "sshgame.db")) as database:
        for words, damage in DAMAGE.items():
            database.execute(damage)
            assert words in str(audit(lambda sql: database.execute(sql).fetchall(), run.observed))
            database.rollback()
    for queues in run.observed.queues.values():
        queues |= {(seat, fired, squares[::-1]) for seat, fired, squares in queues}
    assert "lost an order" in str(audit(run.query, run.observed))


async def test_three_servers_survive_kills_and_restarts_of_postgres(
    tmp_path, postgres, postgres_url
):
    run = FaultRun(tmp_path, seed=1, players=8, postgres=postgres, url=postgres_url)
    await run.play_through(4)
    assert audit(run.query, run.observed) == []
