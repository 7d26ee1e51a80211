import tarfile
from pathlib import Path

from sshgame.durations import DAY
from tests.support.backend import World

FIRST_RELEASE = Path(__file__).parents[2] / "fixtures" / "state-1.tar.gz"


async def test_a_slow_game_under_way_gets_its_notices_once(tmp_path, open_sqlite):
    """Its one unfinished match is Salvo at 3 days a move, with both players to fire."""
    with tarfile.open(FIRST_RELEASE) as archive:
        (tmp_path / "sshgame.db").write_bytes(archive.extractfile("state/data/sshgame.db").read())
    world = await World(open_sqlite).start()

    async def told_after(seconds):
        await world.wait(seconds)
        sql = "SELECT kind, id FROM player_notices WHERE due_time IS NULL ORDER BY kind, id"
        return await world.backend.read(lambda tx: tx.rows(sql))

    try:
        moves = await told_after(1)
        assert [kind for kind, _ in moves] == ["move", "move"]
        assert await told_after(2.3 * DAY) == moves
        later = await told_after(0.2 * DAY)
        assert ([kind for kind, _ in later[:2]], later[2:]) == (["clock", "clock"], moves)
    finally:
        await world.stop()
