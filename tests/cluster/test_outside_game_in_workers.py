from tests.support.openssh import run_ssh
from tests.support.outside_game import install
from tests.support.server import Server


def test_server_workers_load_an_installed_game(tmp_path, postgres_url):
    environ = {"PYTHONPATH": install(tmp_path)}
    arguments = ["--workers", "2"]
    with Server(
        tmp_path / "server", database=postgres_url, arguments=arguments, environ=environ
    ) as server:
        assert "Sonar: no rated match yet." in run_ssh(server, "leaderboard").stdout
