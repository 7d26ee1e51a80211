"""What a release stored opens, whole, in every later one. A fixture here is never made again.

Each holds a state folder, a player's key, and what that release said of them. The keys were made
for this test alone.
"""

import json
import subprocess
from pathlib import Path

import pytest

from sshgame.store import migrations
from tests.support.openssh import Piped, run_ssh
from tests.support.server import Server

RELEASED_VERSIONS = [1]
"""Of the database. A release that brings a new one adds it here, with its fixture."""
FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize("version", RELEASED_VERSIONS)
@pytest.mark.parametrize("store", ["sqlite", "postgres"])
def test_a_released_state_folder_opens(tmp_path, request, version, store):
    history = FIXTURES / f"state-{version}.tar.gz"
    subprocess.run(["tar", "-xzf", history, "-C", tmp_path], check=True)
    facts, key = json.loads((tmp_path / "facts.json").read_text()), tmp_path / "ada"
    url = request.getfixturevalue("postgres_url") if store == "postgres" else None
    server = Server(tmp_path, database=url)
    if url:
        assert server.command("database", "move", "--database", url).returncode == 0
    with server:
        assert facts["host_key"] in server.output()
        for match, text in facts["exports"].items():
            assert run_ssh(server, f"export {match}", key=key).stdout == text
        assert "bob" in run_ssh(server, "status", key=key).stdout
        assert str(facts["rating"]) in run_ssh(server, "plain", key=key, stdin="profile\n").stdout
        assert "198.51.100.0/24" in server.command("admin", "bans").stdout
        assert "against ada" in run_ssh(server, f"resume {facts['resume_code']}").stdout
        with Piped(server, "api", key=key) as ada:
            ada.expect("hello", name="ada", matches=[facts["slow"]])
            ada.send({"type": "resume", "match": facts["slow"]})
            view = ada.expect("view", events=facts["events"])
            assert view["setups"][view["seat"]] == facts["setup"]


async def test_a_version_1_database_gains_the_later_tables_and_loses_nothing(
    open_store, monkeypatch
):
    with monkeypatch.context() as first_release:
        first_release.setattr(migrations, "LATEST", 1)
        store = await open_store()
        await store.write(lambda tx: tx.insert("notices", (1, "From version 1")))
        assert await store.read(migrations.stored_version) == 1
        await store.close()
    store = await open_store()
    try:
        assert await store.read(migrations.stored_version) == migrations.LATEST
        assert await store.read(lambda tx: tx.value("SELECT text FROM notices")) == "From version 1"
        assert await store.read(lambda tx: tx.value("SELECT COUNT(*) FROM spectators")) == 0
    finally:
        await store.close()
