import logging

from sshgame.durations import DAY
from tests.support.backend import until


async def test_notices_cross_servers_and_each_is_logged_by_one(cluster, caplog):
    def kinds(session):
        return {notice.kind for notice in session.notices.all}

    caplog.set_level(logging.INFO)
    ada, bob = await cluster.worlds[0].enter("ada"), await cluster.worlds[1].enter("bob")
    handles = await cluster.pair(ada, bob, "1d", 4)
    mover, waiter = sorted((ada, bob), key=lambda session: session.handles[handles[0].id].seat)
    await cluster.wait(0.9 * DAY)
    await cluster.wait(1)
    await until(lambda: kinds(mover) == {"move", "clock"})
    logged = [record.fields["kind"] for record in caplog.records if record.msg == "notice"]
    assert sorted(logged) == ["clock", "move"]
    await handles[0].resign()
    await until(lambda: kinds(waiter) == {"result"} and not kinds(mover))
    await handles[0].rematch()
    await until(lambda: waiter.challenges and handles[1].view.wants_rematch[0])
    await waiter.lobby.accept(waiter.challenges[0].id)
    await until(lambda: handles[0].view.rematch_id in mover.handles and not mover.seeks)
