"""SQLite keeps no statistics here, so it plans a query alike for a small store and a big one."""

import re

from sshgame.backend.lobby.feed import LobbyFeed
from sshgame.store.sqlite.thread import SqliteTransaction
from tests.support.backend import World

GROWING = "matches|seats|actions|players|ratings"


async def test_a_visit_reads_no_growing_table_from_end_to_end(open_sqlite, monkeypatch):
    world, rows, steps = await World(open_sqlite).start(), SqliteTransaction.rows, set()

    def explaining(tx, sql, *parameters):
        if sql.startswith("SELECT"):
            named = re.findall(r"(?:FROM|JOIN) (\w+) (\w+)", sql)
            tables = {alias: table for table, alias in named}
            for *_, step in rows(tx, f"EXPLAIN QUERY PLAN {sql}", *parameters):
                steps.add(" ".join(tables.get(word, word) for word in step.split()))
        return rows(tx, sql, *parameters)

    monkeypatch.setattr(SqliteTransaction, "rows", explaining)
    ada = await world.enter("ada")
    handles = await world.pair(ada, await world.enter("bob"))
    await world.backend.shared(LobbyFeed).refresh()
    await world.play(handles, 6)
    await handles[0].resign()
    await ada.history.finished_matches()
    await ada.history.recent()
    await ada.history.profile("bob")
    await ada.history.leaderboard("battleship")
    await world.stop()
    scans = {step for step in steps if re.match(rf"SCAN ({GROWING})\b", step)}
    # These indexes hold only the few rows that are wanted.
    assert {scan.split()[-1] for scan in scans} <= {"matches_unfinished", "players_silenced"}
    assert any("matches_unfinished" in step for step in steps)
