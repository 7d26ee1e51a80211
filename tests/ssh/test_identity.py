import json
import subprocess
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.support.openssh import Light, Piped, Terminal, asyncssh, connect, need, run_ssh
from tests.support.ssh_matches import CADET, LOBBY, pair

String = asyncssh.packet.String

BATCH = ["-oBatchMode=yes"]
BANNERS = ["-oLogLevel=INFO"]


def hello(server, **how):
    return json.loads(run_ssh(server, "api", **how).stdout.splitlines()[0])


def is_guest(greeting):
    return greeting["resume_code"] is not None


@pytest.mark.parametrize(
    ("algorithm", "options"),
    [("ssh-ed25519", {}), ("ecdsa-sha2-nistp256", {}), ("ssh-rsa", {"key_size": 2048})],
)
def test_a_key_is_an_account_whatever_the_user_name(server, new_key, algorithm, options):
    key = new_key(algorithm, **options)
    first = hello(server, key=key, options=BATCH)
    assert not is_guest(first)
    assert hello(server, key=key, user="someone")["name"] == first["name"]


def test_no_key_makes_a_guest_without_a_prompt(server):
    assert is_guest(hello(server))


@pytest.mark.parametrize("user", ["guest", "Guest"])
def test_the_user_guest_leaves_their_key_outside(server, new_key, user):
    assert is_guest(hello(server, user=user, key=new_key(), options=BATCH))


def test_batch_mode_without_a_key_is_told_what_to_do(server):
    ran = run_ssh(server, "status", options=BATCH)
    assert ran.returncode == 255
    assert "without-a-key-log-in-as-guest" in ran.stderr


def test_an_ordinary_login_is_silent(server, new_key):
    ran = run_ssh(server, "status", key=new_key(), options=BANNERS)
    assert ran.stdout == ""
    assert [line for line in ran.stderr.splitlines() if "known hosts" not in line] == []


def test_a_public_key_alone_is_not_its_owner(server, new_key):
    key = new_key()
    victim = hello(server, key=key)
    key.unlink()
    thief = hello(server, key=f"{key}.pub")
    assert is_guest(thief)
    assert thief["name"] != victim["name"]


async def test_a_signature_by_another_key_proves_nothing(server, new_key):
    victim, own = new_key(), new_key()
    name = hello(server, key=victim)["name"]
    (forged,) = asyncssh.load_keypairs([own])
    forged.public_data = asyncssh.read_private_key(victim).public_data
    async with Light(server, client_keys=[forged]) as thief:
        assert is_guest(await thief.expect("hello"))
    async with Light(server, client_keys=[forged, own]) as thief:
        greeting = await thief.expect("hello")
    assert not is_guest(greeting)
    assert greeting["name"] != name


async def test_a_certificate_is_neither_its_signer_nor_its_principal(server, new_key):
    victim, own = new_key(), asyncssh.read_private_key(new_key())
    name = hello(server, key=victim)["name"]
    signer = asyncssh.read_private_key(victim)
    certificate = signer.generate_user_certificate(own, name, principals=[name, "play"])
    certified, plain = asyncssh.load_keypairs([(own, certificate)])
    async with Light(server, client_keys=[certified]) as client:
        assert is_guest(await client.expect("hello"))
    async with Light(server, client_keys=[certified, plain]) as client:
        assert (await client.expect("hello"))["name"] != name


async def test_an_empty_user_name_gets_no_more_than_any_other(server, start, new_key):
    key = new_key()
    async with Light(server, user="", key=key) as client:
        assert (await client.expect("hello"))["name"] == hello(server, key=key)["name"]
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(start(guests=False), user="")


@pytest.mark.parametrize(
    "user",
    ["🚢", "josé".encode("latin-1").decode(errors="surrogateescape"), "a\ue000b", "aא", "x" * 5000],
    ids=["emoji", "latin-1", "private use", "two directions", "long"],
)
def test_any_user_name_plays(server, new_key, user):
    key = new_key()
    assert hello(server, user=user, key=key)["name"] == hello(server, key=key)["name"]
    assert is_guest(hello(server, user=user))


def pretend(public_data, algorithm, sign):
    """A client key that sends whatever it is given."""
    pair = asyncssh.SSHKeyPair(algorithm, algorithm, [algorithm], [algorithm], public_data, None)
    pair.sign = sign
    return pair


def security_key(*, touched):
    """Signs as OpenSSH's PROTOCOL.u2f describes."""
    algorithm, application = b"sk-ssh-ed25519@openssh.com", b"ssh:"
    private = Ed25519PrivateKey.generate()
    public = String(private.public_key().public_bytes_raw())
    flags_and_counter = bytes([int(touched), 0, 0, 0, 1])

    def sign(data):
        signed = sha256(application).digest() + flags_and_counter + sha256(data).digest()
        return String(algorithm) + String(private.sign(signed)) + flags_and_counter

    return pretend(String(algorithm) + public + String(application), algorithm, sign)


@pytest.mark.parametrize("touched", [True, False])
async def test_a_security_key_is_an_account_with_or_without_a_touch(server, touched):
    async with Light(server, client_keys=[security_key(touched=touched)]) as client:
        assert not is_guest(await client.expect("hello"))


ECDSA = b"ecdsa-sha2-nistp256"
UNUSABLE_KEYS = {
    "unknown kind": (String("ssh-future") + String("key"), "cannot read"),
    "point off its curve": (String(ECDSA) + String("nistp256") + String(b"\4" * 65), "cannot read"),
    "wrong length": (String("ssh-ed25519") + String("short"), "cannot read"),
    "bad signature": (asyncssh.generate_private_key(ECDSA.decode()).public_data, "did not match"),
}


@pytest.mark.parametrize("kind", UNUSABLE_KEYS)
async def test_a_key_that_cannot_be_used_is_given_its_true_cause(server, kind):
    public_data, cause = UNUSABLE_KEYS[kind]
    signature = String(ECDSA) + String(String(b"\xff") + String(b"\xff"))
    key = pretend(public_data, ECDSA, lambda _: signature)
    async with Light(server, "plain", client_keys=[key]) as client:
        client.process.stdin.write_eof()
        said = " ".join((await client.process.stdout.read()).decode().split())
    assert "You are Guest" in said
    assert cause in said
    assert "not unlocked" not in said


async def test_with_guests_off_the_cause_is_in_a_banner(start):
    banners = []

    class Reader(asyncssh.SSHClient):
        def auth_banner_received(self, msg, lang):
            banners.append(msg)

    key = pretend(UNUSABLE_KEYS["unknown kind"][0], ECDSA, None)
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(start(guests=False), client_keys=[key], client_factory=Reader)
    assert "cannot read" in banners[0]


async def test_a_weak_key_is_not_an_account(server, new_key):
    async with Light(server, "plain", key=new_key("ssh-rsa", key_size=1024)) as client:
        await client.sees("You are Guest")
        await client.sees("too weak")


def test_a_key_left_locked_is_explained_on_screen(server, tmp_path):
    key = tmp_path / "locked"
    subprocess.run([need("ssh-keygen"), "-qt", "ed25519", "-N", "secret", "-f", key], check=True)
    with Terminal(server, key=key, options=["-oNumberOfPasswordPrompts=1"]) as player:
        player.sees(LOBBY)
        player.sees("not unlocked")


async def test_tries_are_counted(server):
    def strangers(number):
        pairs = asyncssh.load_keypairs([asyncssh.generate_private_key("ssh-ed25519")] * number)
        for each in pairs:
            each.public_data = asyncssh.generate_private_key("ssh-ed25519").public_data
        return pairs

    # Each costs an offer and a signature; "none" and keyboard-interactive are one each.
    async with Light(server, client_keys=strangers(15)) as client:
        assert is_guest(await client.expect("hello"))
    with pytest.raises(asyncssh.DisconnectError, match="Too many tries"):
        await connect(server, client_keys=strangers(16))
    server.logs("refused address=127.0.0.1 reason=login_tries")


def test_a_guest_comes_back_with_their_code_typed_any_way(server):
    with Piped(server, "api") as guest:
        code = guest.expect("hello")["resume_code"]
        guest.send(CADET)
        guest.expect("view")
    ran = run_ssh(server, f"Resume {code.lower().replace('-', ' ')}", stdin="fleet\n")
    assert "cadet" in ran.stdout.lower()
    assert ran.stdout.splitlines()[-1].endswith(
        f"ssh -t -p {server.port} play@127.0.0.1 plain resume {code}"
    )
    wrong = run_ssh(server, "resume 2222-2222-2222")
    assert (wrong.returncode, wrong.stderr) == (1, "That resume code is not known here.\n")


def test_nothing_follows_a_name_to_its_next_owner(server, new_key):
    first, second = new_key(), new_key()
    with Piped(server, "api", key=first, user="Nelson") as ada, Piped(server, "api") as other:
        assert ada.expect("hello")["name"] == "Nelson"
        match = pair(ada, other)
    run_ssh(server, key=first, stdin="name Horatio\n")
    with Piped(server, "api", key=second, user="Nelson") as heir:
        assert heir.expect("hello", name="Nelson")["matches"] == []
        heir.send({"type": "resume", "match": match})
        assert heir.expect("error")["code"] == "forbidden"
    back = hello(server, key=first)
    assert (back["name"], back["matches"]) == ("Horatio", [match])


def test_with_guests_off_a_banner_says_what_to_do(start, new_key):
    server = start(guests=False)
    for user in ("play", "guest"):
        ran = run_ssh(server, user=user, options=BANNERS)
        assert ran.returncode == 255
        assert "This server needs an SSH key. Make one with: ssh-keygen" in ran.stderr
    assert "make-a-key-with-ssh-keygen" in run_ssh(server, options=BATCH).stderr
    assert not is_guest(hello(server, key=new_key()))


def test_a_private_server_follows_its_list(start, new_key, tmp_path):
    member, stranger, listed = new_key(), new_key(), tmp_path / "members"
    listed.write_bytes(b"# crew\r\n\r\nnonsense\r\n" + member.with_suffix(".pub").read_bytes())
    server = start(authorized_keys=str(listed))
    assert "line=3" in server.logs("key_list_line_ignored")
    for how in ({"key": stranger}, {}, {"user": "guest"}):
        ran = run_ssh(server, "help", options=BANNERS, **how)
        assert ran.returncode == 255
        assert "This server is private. Send your SSH public key" in ran.stderr
    assert "private-server" in run_ssh(server, options=BATCH).stderr
    with Piped(server, "api", key=member) as removed:
        removed.expect("hello")
        listed.write_bytes(stranger.with_suffix(".pub").read_bytes())
        server.reload()
        assert "private" in removed.expect("ended")["reason"]
    assert run_ssh(server, "status", key=stranger).returncode == 0
    assert run_ssh(server, "status", key=member).returncode == 255


def test_a_ban_stands_through_reconnections_and_restarts(start, new_key):
    server, key = start(), new_key()
    name = hello(server, key=key)["name"]
    assert server.command("admin", "ban", name, "--reason", "rude").returncode == 0
    assert hello(server, key=key)["code"] == "forbidden"
    server.kill()
    server.start()
    ran = run_ssh(server, key=key)
    assert (ran.returncode, ran.stderr) == (1, "You are banned from this server: rude\n")
