"""Short runs. `python -m benchmarks.faults --competitions` makes long ones."""

import sqlite3
from contextlib import closing

from tests.faults.competitions import CompetitionFaultRun, audit_competitions

# Each of these, done to the database afterwards, must be found.
DAMAGE = {
    "differ from a recount": "UPDATE entrants SET points = points + 2",
    "was lost": "UPDATE pairings SET result = NULL",
    "not everyone met": "DELETE FROM pairings WHERE number = 1",
    "wrong winner": "DELETE FROM trophies",
}


async def test_competitions_on_sqlite_survive_cuts_and_kills(tmp_path):
    run = CompetitionFaultRun(tmp_path, seed=1, players=6, minutes=0.1)
    await run.play_through(2)
    assert audit_competitions(run.query, run.observed) == []
    with closing(sqlite3.connect(run.servers[0].state / "data" / "sshgame.db")) as database:
        for words, damage in DAMAGE.items():
            database.execute(damage)
            found = audit_competitions(lambda sql: database.execute(sql).fetchall(), run.observed)
            assert words in str(found)
            database.rollback()


async def test_competitions_on_three_servers_survive_faults(tmp_path, postgres, postgres_url):
    store = {"postgres": postgres, "url": postgres_url}
    run = CompetitionFaultRun(tmp_path, seed=1, players=6, minutes=0.1, **store)
    await run.play_through(2)
    assert audit_competitions(run.query, run.observed) == []
