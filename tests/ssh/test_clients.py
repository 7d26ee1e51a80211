"""Other people's clients, and what none of them may have."""

import json
import subprocess
import sys
from pathlib import Path

import paramiko
import pytest

from tests.support.libssh2 import run_libssh2
from tests.support.openssh import HOST, Piped, Terminal, asyncssh, connect, need, ssh_command
from tests.support.server import PATIENCE, clean_environment
from tests.support.ssh_matches import LOBBY, fire_at_the_computer

PLAY = "computer cadet\nplace random\nb7\n"


def plink(server, key, folder):
    host_key = server.output().split("Host key: ")[1].split()[0]
    words = [need("plink"), "-batch", "-noagent", "-hostkey", host_key, "-P", str(server.port)]
    if key:
        subprocess.run([need("puttygen"), key, "-o", folder / "key.ppk"], check=True)
        words += ["-i", folder / "key.ppk"]
    return [*words, f"play@{HOST}", "api"]


def dbclient(server, key, folder):
    words = [need("dbclient"), "-y", "-y", "-p", str(server.port)]
    if key:
        convert = [need("dropbearconvert"), "openssh", "dropbear", key, folder / "key.db"]
        subprocess.run(convert, check=True, capture_output=True)
        words += ["-i", folder / "key.db"]
    return [*words, f"play@{HOST}", "api"]


def openssh(server, key, _folder):
    return ssh_command(server, "api", key=key)


@pytest.mark.parametrize("keyed", [True, False])
@pytest.mark.parametrize("client", [openssh, plink, dbclient])
def test_each_client_plays_a_move(server, new_key, tmp_path, client, keyed):
    argv = client(server, new_key() if keyed else None, tmp_path)
    home = {"HOME": str(tmp_path), "PUTTYDIR": str(tmp_path)}
    with Piped(server, argv=argv, environ=home) as bot:
        assert (bot.expect("hello")["resume_code"] is None) == keyed
        assert fire_at_the_computer(bot) == "B7"
        bot.end_input()
        assert bot.wait() == 0


@pytest.mark.parametrize("keyed", [True, False])
def test_paramiko_plays_a_move(server, new_key, keyed):
    with paramiko.Transport((HOST, server.port)) as transport:
        transport.start_client(timeout=PATIENCE)
        if keyed:
            transport.auth_publickey("play", paramiko.Ed25519Key(filename=str(new_key())))
        else:
            transport.auth_interactive_dumb("play")
        channel = transport.open_session()
        channel.exec_command("plain")
        channel.sendall(PLAY.encode())
        channel.shutdown_write()
        said = channel.makefile().read().decode()
        assert channel.recv_exit_status() == 0
    assert "B7" in said
    assert ("You are Guest" in said) != keyed


@pytest.mark.parametrize("algorithm", ["ssh-ed25519", "ecdsa-sha2-nistp256", "ssh-rsa"])
def test_libssh2_plays_a_move(server, new_key, algorithm):
    said = run_libssh2(server, b"plain", key=new_key(algorithm), stdin=PLAY.encode())
    assert "B7" in said
    assert "You are Guest" not in said


@pytest.mark.parametrize("cipher", ["aes128-ctr", "aes192-ctr", "aes256-ctr"])
@pytest.mark.parametrize("mac", ["hmac-sha2-256", "hmac-sha2-512"])
def test_a_client_with_only_ctr_and_plain_hmac_gets_in(server, cipher, mac):
    with Piped(server, "api", options=["-c", cipher, "-m", mac]) as bot:
        assert bot.expect("hello")["name"]


def test_a_session_outlives_new_key_exchanges(server):
    with Terminal(server, options=["-oRekeyLimit=1K"]) as player:
        player.sees(LOBBY)
        player.press("?")
        player.loses_sight_of(LOBBY)
        player.press("escape")
        assert player.sees(LOBBY)


def test_ssh_audit_finds_no_failure(server):
    audit = [Path(sys.executable).with_name("ssh-audit"), "--json", "--skip-rate-test"]
    ran = subprocess.run(
        [*audit, "-p", str(server.port), HOST],
        capture_output=True,
        env=clean_environment(),
        timeout=PATIENCE,
    )
    report = json.loads(ran.stdout)
    offered = [entry for kind in ("kex", "key", "enc", "mac") for entry in report[kind]]
    assert len(offered) >= 9
    assert [entry for entry in offered if entry["notes"].get("fail")] == []
    assert report["compression"] == ["none"]


async def test_there_is_nothing_but_the_game(server, tmp_path):
    async with connect(server) as connection:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.start_sftp_client()
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection(HOST, server.port)
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_unix_connection(str(server.state / "data" / "admin.sock"))
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_tun()
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_port(HOST, 0, HOST, server.port)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_path(str(tmp_path / "a"), str(tmp_path / "b"))
        assert (await connection.run(f"scp -t {tmp_path}")).exit_status == 2
        channel = (await connection.create_process("api")).channel
        assert not await channel._make_request(b"auth-agent-req@openssh.com")
        cookie = b"\0" + asyncssh.packet.String("MIT") + asyncssh.packet.String("00") + bytes(4)
        assert not await channel._make_request(b"x11-req", cookie)
    assert list(tmp_path.iterdir()) == []


async def test_a_password_is_never_asked_for(server):
    methods = await asyncssh.get_server_auth_methods(HOST, server.port, "play", config=None)
    assert methods == ["publickey", "keyboard-interactive", "without-a-key-log-in-as-guest"]
