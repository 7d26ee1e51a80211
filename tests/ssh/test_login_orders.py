"""Only a key that has signed opens its account, in whatever order a client sends its requests."""

import asyncio
import json

import pytest

from tests.support.openssh import HOST, asyncssh, run_ssh

String, Boolean = asyncssh.packet.String, asyncssh.packet.Boolean

UNIMPLEMENTED, REQUEST, INFO_RESPONSE = 3, 50, 61

# Each step is a method, a user name and a key. "borrow" signs for the victim's key with one's own.
OFFER, SIGN = ("offer", "play", "victim"), ("sign", "play", "own")
BORROW, AS_GUEST = ("borrow", "play", "victim"), ("none", "guest", None)
ASK, ANSWER = ("keyboard-interactive", "play", None), ("answer", None, None)
ORDERS = {
    "offer, then no questions": [OFFER, ASK, ANSWER],
    "offer, then the user guest": [OFFER, AS_GUEST],
    "offer as the user guest": [("offer", "guest", "victim")],
    "offer, then sign with another": [OFFER, SIGN],
    "offer between another's offer and signature": [("offer", "play", "own"), OFFER, SIGN],
    "sign with another, then offer": [SIGN, OFFER],
    "offer, then sign under another name": [OFFER, ("sign", "other", "own")],
    "offer between the questions and their answer": [ASK, OFFER, ANSWER, ASK, ANSWER],
    "answer, then offer": [ASK, ANSWER, OFFER],
    "the user guest, then offer": [AS_GUEST, OFFER],
    "a borrowed signature, then no questions": [BORROW, ASK, ANSWER],
    "a borrowed signature, then the user guest": [BORROW, AS_GUEST],
    "sign with another, then a borrowed signature": [SIGN, BORROW],
    "a certificate that the victim signed": [("sign", "play", "certified"), ASK, ANSWER],
}


def send(connection, step, keys):
    method, user, name = step
    if method == "answer":
        connection.send_packet(INFO_RESPONSE, bytes(4))
        return
    request = String(user) + String("ssh-connection")
    if name is None:
        request += String(method) + (b"" if method == "none" else String("") * 2)
    else:
        key, signed = keys[name], method != "offer"
        request += String("publickey") + Boolean(signed)
        request += String(key.algorithm) + String(key.public_data)
        if signed:
            signer = keys["own"] if method == "borrow" else key
            request += String(signer.sign(String(connection._session_id) + b"\x32" + request))
    connection.send_packet(REQUEST, request)


@pytest.fixture
def log_in(server, monkeypatch):
    """Return the name of the account that the steps open, or None if the server hangs up."""

    async def log_in(steps, keys, *, waiting):
        answered = asyncio.Event()
        client = asyncssh.SSHClientConnection

        class Script(asyncssh.packet.SSHPacketHandler):
            """Stands in for the client's own way of logging in."""

            def process_packet(self, *_):
                answered.set()
                return True

            def __getattr__(self, _name):
                return lambda *_: None

            def log_received_packet(self, *_):
                pass

        async def run(connection):
            for step in steps:
                answered.clear()
                send(connection, step, keys)
                if waiting:
                    await answered.wait()
            # Without waiting, a later request may cancel the one that would have succeeded.
            answered.clear()
            await answered.wait()
            send(connection, AS_GUEST, keys)

        tasks = []

        def next_auth(connection, **_):
            connection._auth = Script()
            connection._auth_was_trivial = False
            answered.set()
            if not tasks:
                tasks.append(asyncio.ensure_future(run(connection)))

        monkeypatch.setattr(client, "try_next_auth", next_auth)
        monkeypatch.setitem(client._packet_handlers, UNIMPLEMENTED, lambda *_: answered.set())
        try:
            async with asyncssh.connect(
                HOST, server.port, known_hosts=None, config=None, client_keys=None, agent_path=None
            ) as made:
                tasks[0].cancel()
                process = await made.create_process("api")
                return json.loads(await process.stdout.readline())["name"]
        except asyncssh.Error:
            return None
        finally:
            for task in tasks:
                task.cancel()

    return log_in


@pytest.fixture(scope="module")
def victim(shared_server, tmp_path_factory):
    path = tmp_path_factory.mktemp("victim") / "key"
    key = asyncssh.generate_private_key("ssh-ed25519")
    key.write_private_key(path)
    path.chmod(0o600)
    said = run_ssh(shared_server, "api", key=path, user="Target").stdout
    assert json.loads(said.splitlines()[0])["name"] == "Target"
    return key


@pytest.fixture
def keys(victim):
    own = asyncssh.generate_private_key("ssh-ed25519")
    certificate = victim.generate_user_certificate(own, "Target", principals=["play"])
    certified, plain = asyncssh.load_keypairs([(own, certificate)])
    return {"victim": asyncssh.load_keypairs([victim])[0], "own": plain, "certified": certified}


async def test_the_script_opens_an_account_when_its_key_does_sign(log_in, keys):
    assert await log_in([OFFER, ("sign", "play", "victim")], keys, waiting=True) == "Target"


@pytest.mark.parametrize("order", ORDERS)
async def test_an_offered_key_never_opens_its_account(log_in, keys, order):
    assert await log_in(ORDERS[order], keys, waiting=True) not in ("Target", None)
    assert await log_in(ORDERS[order], keys, waiting=False) != "Target"
