"""What sshgame/ssh/direct/internals.py assumes of asyncssh, and what it changes."""

import asyncio
import inspect
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from sshgame.gateway.pacing import READ_BYTES, ReadPacer
from sshgame.ssh import internals
from sshgame.ssh.host_key import ensure_host_key
from sshgame.ssh.options import ssh_options
from tests.support.backend import until
from tests.support.openssh import asyncssh

SUBCLASSES = [internals.Connection, internals.SessionChannel]
OURS = {"__init__", "set_keepalive_seconds", "ping", "break_cycles", "_check_guessed_key_exchange"}


def parameters(function):
    """As a caller sees them: their names, order and kinds, and which may be left out."""
    return [
        (each.name, each.kind, each.default is each.empty)
        for each in inspect.signature(function).parameters.values()
    ]


@pytest.mark.parametrize("subclass", SUBCLASSES)
def test_each_override_has_the_signature_of_what_it_overrides(subclass):
    mixin, original = subclass.__bases__
    for name, ours in (vars(mixin) | vars(subclass)).items():
        if inspect.isfunction(ours) and name not in OURS:
            theirs = getattr(original, name)
            assert inspect.iscoroutinefunction(ours) == inspect.iscoroutinefunction(theirs), name
            assert parameters(ours) == parameters(theirs), name


def private_attributes(subclass):
    """Each `self._name` in the class's own source."""
    return set(re.findall(r"\bself\.(_[a-z]\w*)", inspect.getsource(subclass)))


@pytest.fixture
async def connection(tmp_path):
    return internals.Connection(ssh_options(ensure_host_key(tmp_path / "key")), owner=None)


@pytest.fixture
def channel(connection):
    connection._transport = SimpleNamespace(get_extra_info=lambda *_: None)

    async def make():
        return internals.SessionChannel(connection)

    return make


async def test_each_private_attribute_is_still_asyncsshs_or_still_ours(connection, channel):
    ours = {"_connection_owner", "_deferred_bytes", "_auth_request"} | OURS
    plain = asyncssh.SSHServerConnection(asyncio.get_running_loop(), connection._options)
    assert private_attributes(internals.Connection) - set(dir(plain)) <= ours
    assert not (ours - {"__init__"}) & set(dir(plain))
    plain_channel = connection.create_server_channel()
    assert private_attributes(internals.SessionChannel) <= set(dir(plain_channel))


async def test_only_a_few_short_variables_are_kept(channel):
    channel = await channel()
    for name in ("LANG", "LD_PRELOAD"):
        request = asyncssh.packet.String(name) + asyncssh.packet.String("x" * 10_000)
        channel._process_env_request(asyncssh.packet.SSHPacket(request))
    assert channel.variables == {"LANG": "x" * 64}
    assert channel.get_environment() == {}


async def test_input_held_during_a_pause_is_one_piece(channel):
    channel = await channel()
    channel._send_state = "open"
    for piece in (b"a", b"b", b"c"):
        channel._accept_data(piece)
    assert channel._recv_buf == [(b"abc", None)]


class Transport:
    reading = True

    def is_closing(self):
        return False

    def pause_reading(self):
        self.reading = False

    def resume_reading(self):
        self.reading = True


@pytest.mark.parametrize(
    ("packets", "size", "stopped"), [(990, 100, False), (1010, 100, True), (1, READ_BYTES, True)]
)
async def test_a_client_that_sends_too_much_is_made_to_wait(packets, size, stopped):
    transport = Transport()
    ReadPacer(transport).charge(packets, size, per_second=1000)
    assert transport.reading != stopped
    await until(lambda: transport.reading)


def test_importing_the_server_runs_no_program_and_warns_of_nothing():
    program = (
        "import sys; "
        "sys.addaudithook(lambda event, words: event == 'subprocess.Popen' and print(words)); "
        "import sshgame.server.ways_in"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert (ran.stdout, ran.stderr) == (b"", b"")
