import asyncio

from msgspec.structs import replace

from sshgame.backend.accounts import logins


async def test_a_slow_user_directory_holds_up_only_new_accounts(world, ada, tmp_path, monkeypatch):
    answer = tmp_path / "answer"
    slow = f"import os, time\nwhile not os.path.exists({str(answer)!r}): time.sleep(0.01)\n"
    monkeypatch.setattr(logins, "_LIST_USERS", slow + logins._LIST_USERS)
    monkeypatch.delattr("pwd.getpwall")
    world.backend.settings = replace(world.settings, local_socket="play.sock")
    newcomer = asyncio.create_task(world.enter("R.O.O.T"))
    await world.pair(await world.enter("ada"), await world.enter())
    assert not newcomer.done()
    answer.touch()
    assert (await newcomer).player.name != "R.O.O.T"
