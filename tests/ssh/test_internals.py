"""What sshgame/ssh/internals.py assumes of asyncssh, and what it changes."""

import asyncio
import inspect
import subprocess
import sys
from types import SimpleNamespace

import pytest

from sshgame.ssh import internals
from sshgame.ssh.hostkey import host_key
from sshgame.ssh.server import ssh_options
from sshgame.ssh.wire import READ_BYTES, Pace
from tests.support.openssh import asyncssh

OURS = {"set_keepalive_seconds", "break_cycles", "_judge_guess"}


@pytest.mark.parametrize("subclass", [internals.Connection, internals.SessionChannel])
def test_each_override_still_overrides_something(subclass):
    mixin, original = subclass.__bases__
    for name, ours in (vars(mixin) | vars(subclass)).items():
        if inspect.isfunction(ours) and name not in OURS:
            theirs = getattr(original, name)
            assert inspect.iscoroutinefunction(ours) == inspect.iscoroutinefunction(theirs), name


@pytest.fixture
async def connection(tmp_path):
    return internals.Connection(ssh_options(host_key(tmp_path / "key")), login=None)


@pytest.fixture
def channel(connection):
    connection._transport = SimpleNamespace(get_extra_info=lambda *_: None)

    async def make():
        return internals.SessionChannel(connection)

    return make


async def test_the_attributes_that_are_set_from_outside_exist(connection):
    plain = asyncssh.SSHServerConnection(asyncio.get_running_loop(), connection._options)
    used = {"_protocol_factory", "_keepalive_interval", "_recv_handler", "_kex", "_auth"}
    assert used | {"_deferred_packets", "_transport"} <= set(vars(plain))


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
    Pace(transport).charge(packets, size, per_second=1000)
    assert transport.reading != stopped
    async with asyncio.timeout(30):
        while not transport.reading:
            await asyncio.sleep(0.001)


def test_importing_the_server_runs_no_program_and_warns_of_nothing():
    program = (
        "import sys; "
        "sys.addaudithook(lambda event, words: event == 'subprocess.Popen' and print(words)); "
        "import sshgame.ssh.server"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert (ran.stdout, ran.stderr) == (b"", b"")
