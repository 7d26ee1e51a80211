import asyncio

from sshgame.tui.host.output import repaint_queue
from sshgame.tui.host.output.repaint_queue import CROWD, RepaintQueue


async def test_other_work_has_its_turn_between_frames(monkeypatch):
    monkeypatch.setattr(repaint_queue, "SECONDS_PER_TURN", -1)
    queue, done, finished = RepaintQueue(), [], asyncio.Event()
    for frame in "abc":
        queue.add(lambda frame=frame: done.append(frame))
    queue.add(finished.set)
    asyncio.get_running_loop().call_soon(done.append, "key")
    await finished.wait()
    assert done == ["a", "key", "b", "c"]


async def test_it_is_crowded_only_once_frames_queue_up(monkeypatch):
    monkeypatch.setattr(repaint_queue, "CROWDED_SECONDS", 1000)
    queue = RepaintQueue()
    for _ in range(CROWD):
        assert not queue.crowded
        queue.add(lambda: None)
    assert queue.crowded
