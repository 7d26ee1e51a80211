import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sshgame.addresses import host_reached
from sshgame.gateway.commands import COMMANDS, LOBBY, BadCommand, SshCommand, parse_command
from tests.support import ssh_matches
from tests.support.openssh import Piped, Terminal, run_ssh
from tests.support.server import ROOT


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("", SshCommand(LOBBY)),
        ("  PLAIN\r\n", SshCommand(LOBBY, plain=True)),
        ("Join 'abc def'", SshCommand("join", ("abc", "def"))),
        ("plain watch x", SshCommand("watch", ("x",), plain=True)),
        ("\ufeffstatus", SshCommand("status")),
        ("leaderboard", SshCommand("leaderboard")),
        ("--help me", SshCommand("help")),
        ("join " + "x" * 195, SshCommand("join", ("x" * 195,))),
    ],
)
def test_commands_are_read_as_people_type_them(typed, command):
    assert parse_command(typed) == command


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("join", "Write it as: join CODE"),
        ("status now", "Write it as: status"),
        ("plain plain", 'no command "plain"'),
        ("join " + "x" * 196, "at most 200 characters"),
    ],
)
def test_mistakes_are_named(typed, complaint):
    with pytest.raises(BadCommand, match=complaint):
        parse_command(typed)


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*COMMANDS, " ", "'", "\x1b[2J", "\0"]) | st.text()).map(" ".join))
def test_any_text_is_a_command_or_a_harmless_complaint(typed):
    try:
        command = parse_command(typed)
    except BadCommand as complaint:
        assert not re.search(r"[\x00-\x1f\x7f-\x9f]", str(complaint))
    else:
        assert command.name in {LOBBY, *COMMANDS}


def test_help_and_the_manual_name_every_command(server):
    ran, manual = run_ssh(server, "help"), (ROOT / "docs" / "reference.md").read_text()
    assert (ran.returncode, ran.stderr) == (0, "")
    for name in COMMANDS:
        assert f"\n  {name} " in ran.stdout
        assert re.search(rf"^\| `{name}\b", manual, re.MULTILINE)


def test_an_unknown_command_gets_the_help_and_never_a_shell(server, tmp_path):
    ran = run_ssh(server, f"touch {tmp_path}/x")
    assert (ran.returncode, ran.stdout) == (2, "")
    assert ran.stderr.startswith('There is no command "touch" here.')
    assert "join CODE" in ran.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_terminal_gets_screens_unless_it_is_dumb_or_asks(server):
    with Terminal(server, term=None) as unset:
        unset.sees(ssh_matches.LOBBY)
    for how in ({"term": "dumb"}, {"command": "plain"}):
        with Terminal(server, **how) as plain:
            plain.sees("Press Enter for a quick match")
            assert b"\x1b" not in plain.output


def test_the_invitation_works_as_it_is_shown(server):
    with Piped(server) as host:
        host.send("host")
        line = host.sees("ssh -t")
        shown = re.fullmatch(rf"ssh -t -p {server.port} play@127.0.0.1 (join \S+)", line)
        with Piped(server, shown[1].lower()) as friend:
            name = re.search(r"Guest \d+", friend.line())[0]
            assert host.sees(name)


def test_a_public_host_and_port_replace_the_real_ones(start):
    server = start(public_host="games.example.org", public_port=22)
    assert "From another machine: ssh play@games.example.org\n" in server.output()
    assert "ssh -t play@games.example.org join " in run_ssh(server, stdin="host\n").stdout


@pytest.mark.parametrize(
    ("client", "local", "shown"),
    [
        ("127.0.0.1", "127.0.0.1", "harbour"),
        ("192.168.1.9", "::ffff:192.168.1.2", "192.168.1.2"),
        ("11.0.0.1", "11.0.0.2", "11.0.0.2"),
        ("11.0.0.1", "10.0.0.5", "harbour"),
        ("fe80::1", "fe80::2%eth0", "harbour"),
    ],
)
def test_a_client_is_shown_the_address_it_dialled_where_that_serves(client, local, shown):
    assert host_reached(client, local, "harbour") == shown
