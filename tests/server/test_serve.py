"""Starting, reloading and stopping."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from sshgame import __version__
from sshgame.config import SettingsError, StateFolder
from sshgame.gateway.listening import listen
from sshgame.ssh.host_key import ensure_host_key
from tests.support.openssh import HOST, Piped, Terminal, asyncssh, make_key, need, run_ssh
from tests.support.server import PATIENCE, Server
from tests.support.ssh_matches import CADET, LOBBY, fire_at_the_computer, modes_left_on


def test_the_version_needs_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "sshgame", "--version"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert ran.stdout == f"sshgame {__version__}\n"
    heavy = ("asyncio", "asyncssh", "msgspec", "numpy", "sshgame.games", "textual")
    assert [name for name in heavy if name in ran.stderr] == []


def test_a_first_start_prints_how_to_play_and_keeps_its_state_private(tmp_path):
    ascii_only = {"PYTHONIOENCODING": "ascii"}
    with Server(tmp_path, host="", settings={"name": "Fähre"}, environ=ascii_only) as server:
        announced, state = server.output(), StateFolder(server.state)
        assert f"To play: ssh -p {server.port} play@localhost\n" in announced
        scan = [need("ssh-keyscan"), "-t", "ed25519", "-p", str(server.port), HOST]
        offered = subprocess.run(scan, capture_output=True, check=True).stdout.split(None, 1)[1]
        assert f"Host key: {asyncssh.import_public_key(offered).get_fingerprint()} " in announced
        run_ssh(server, "status")
        server.logs(" connected address=127.0.0.1 ")
        made = [state.root, *state.root.rglob("*")]
        assert {state.host_key, state.database} <= set(made)
        assert [path for path in made if path.stat().st_mode & 0o077] == []
        assert "Warning" not in server.log()
        server.kill()
        assert server.start().output() == announced


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_stopping_tells_everyone_and_waits_for_nobody(tmp_path, how):
    key = make_key(tmp_path / "ada")
    with Server(tmp_path) as server, ExitStack() as stack:
        at_menu, frozen = (stack.enter_context(Terminal(server)) for _ in range(2))
        plain = stack.enter_context(Piped(server))
        bot = stack.enter_context(Piped(server, "api", key=key))
        stack.enter_context(socket.create_connection((HOST, server.port)))
        fire_at_the_computer(bot)
        plain.sees("Welcome")
        at_menu.sees(LOBBY)
        frozen.sees(LOBBY)
        frozen.freeze()
        # As a terminal does on Ctrl+C.
        os.killpg(server.pid, how)
        assert server.process.wait(20) == 0
        told = "The server is restarting. Your match is safe."
        assert at_menu.wait() == 0
        assert told in at_menu.text
        assert modes_left_on(at_menu.output) == []
        assert plain.sees(told)
        assert bot.expect("ended")["reason"] == told
        server.start()
        assert "B7" in run_ssh(server, key=key, stdin="log\n").stdout


def test_a_port_in_use_and_a_second_server_are_refused_in_one_line(tmp_path):
    with Server(tmp_path / "first") as first:
        second = Server(tmp_path / "second")
        second.port = first.port
        line = second.fail_to_start()
        assert f"port {first.port}" in line and "in use" in line and "--port" in line
        second.port, second.state = 0, first.state
        assert "nother" in second.fail_to_start()
        assert run_ssh(first, "status").returncode == 0


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"gests": False}, "guests"),
        ({"games": ["salvoo"]}, "Did you mean salvo?"),
        ({"authorized_keys": "missing"}, "Cannot read the key list"),
        ({"relay_socket": "r", "relay_user": "no-such-user"}, "There is no account"),
    ],
)
def test_bad_settings_stop_the_start(tmp_path, settings, cause):
    assert cause in Server(tmp_path, settings=settings).fail_to_start()


def test_a_state_folder_that_cannot_be_made_stops_the_start(tmp_path):
    server = Server(tmp_path)
    server.state.write_text("in the way")
    line = server.fail_to_start()
    assert str(server.state) in line and "--state-dir" in line


def test_a_damaged_host_key_stops_the_start_and_is_kept(tmp_path):
    server = Server(tmp_path)
    state = StateFolder(server.state)
    state.prepare()
    state.host_key.write_text("damaged")
    assert "is damaged" in server.fail_to_start()
    assert state.host_key.read_text() == "damaged"


def test_no_damage_to_a_host_key_passes_for_another_key(tmp_path):
    path = tmp_path / "key"
    fingerprint, sound = ensure_host_key(path).get_fingerprint(), path.read_bytes()
    other_kind = asyncssh.generate_private_key("ecdsa-sha2-nistp256").export_private_key()
    changed = [sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :] for at in range(len(sound))]
    refused = 0
    for damaged in (b"", sound[:200], other_kind, *changed):
        path.write_bytes(damaged)
        try:
            assert ensure_host_key(path).get_fingerprint() == fingerprint
        except SettingsError as error:
            refused += "Restore it from a backup" in str(error)
        assert path.read_bytes() == damaged
    assert refused > len(sound) / 2


def test_a_host_key_that_links_to_nothing_is_not_replaced(tmp_path):
    (tmp_path / "key").symlink_to(tmp_path / "unmounted")
    with pytest.raises(SettingsError, match="Cannot read the host key"):
        ensure_host_key(tmp_path / "key")


@pytest.mark.parametrize(("host", "cause"), [("192.0.2.1", "no such address"), ("a..b", "find")])
def test_a_host_that_is_not_ours_is_named(host, cause):
    with pytest.raises(SettingsError, match=f"{cause}.*--host"):
        listen(host, 0)


def test_a_reload_takes_good_settings_whole_and_bad_ones_not_at_all(tmp_path):
    with Server(tmp_path) as server, Piped(server, "api") as bot:
        bot.expect("hello")
        assert server.reload({"name": "Dock", "games": ["salvo"]}).endswith("INFO reloaded")
        bot.send(CADET)
        assert bot.expect("error")["code"] == "forbidden"
        for bad in ({"gests": False}, {"authorized_keys": "missing"}, {"clocks": ["soon"]}):
            assert "reload_refused cause=" in server.reload({"name": "Wreck", **bad})
        assert run_ssh(server, "help").stdout.startswith("Dock:")
        assert server.reload({"log_format": "json"}).endswith("need_restart=log_format")
        assert f"-p {server.port} " in run_ssh(server, "help").stdout


def test_the_log_can_be_json(tmp_path):
    with Server(tmp_path, settings={"log_format": "json"}) as server:
        run_ssh(server, "status")
        server.logs('"disconnected"')
    events = [json.loads(line)["event"] for line in server.log().splitlines()]
    assert events == ["started", "connected", "disconnected", "stopping", "stopped"]


def test_socket_activation(tmp_path):
    with socket.create_server((HOST, 0)) as listener:
        port = listener.getsockname()[1]
        # What systemd does: descriptor 3, and the pid of the process that will hold it.
        as_systemd = (
            f"import os, sys; os.dup2({listener.fileno()}, 3); "
            "os.environ.update(LISTEN_PID=str(os.getpid()), LISTEN_FDS='1'); "
            "os.execv(sys.executable, [sys.executable, '-m', 'sshgame', *sys.argv[1:]])"
        )
        server = Server(tmp_path, program=[sys.executable, "-c", as_systemd])
        for _ in range(2):
            with socket.create_connection((HOST, port), PATIENCE) as early, ExitStack() as stack:
                stack.callback(server.kill)
                server.start(pass_fds=[listener.fileno()])
                assert server.port == port
                assert early.recv(100).startswith(b"SSH-2.0-sshgame")
                assert run_ssh(server, "status").returncode == 0
                assert server.stop() == 0
