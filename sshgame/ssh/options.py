"""The algorithms that the server offers, and the defaults of asyncssh that it turns off."""

from collections.abc import Callable

import asyncssh

from sshgame.relay import VARIABLES
from sshgame.ssh.host_key import HostKey

VERSION = "sshgame"
MOST_TRIES = 32
INPUT_WINDOW = 32 * 1024
LARGEST_INPUT_PACKET = 16 * 1024
KEY_EXCHANGES = ("mlkem768x25519-sha256", "curve25519-sha256", "curve25519-sha256@libssh.org")
CIPHERS = (
    "chacha20-poly1305@openssh.com",
    "aes256-gcm@openssh.com",
    "aes128-gcm@openssh.com",
    "aes256-ctr",
    "aes192-ctr",
    "aes128-ctr",
)
MACS = (
    "hmac-sha2-256-etm@openssh.com",
    "hmac-sha2-512-etm@openssh.com",
    # For libssh2 before 1.11, which has neither the MACs above nor a cipher that needs none.
    "hmac-sha2-256",
    "hmac-sha2-512",
)


def ssh_options(
    host_key: HostKey, server_factory: Callable[[], asyncssh.SSHServer]
) -> asyncssh.SSHServerConnectionOptions:
    # ML-KEM is missing where cryptography was built against an older OpenSSL.
    known = {name.decode() for name in asyncssh.kex.get_kex_algs()}
    return asyncssh.SSHServerConnectionOptions(
        config=None,
        server_factory=server_factory,
        server_host_keys=[host_key],
        server_version=VERSION,
        kex_algs=[name for name in KEY_EXCHANGES if name in known],
        encryption_algs=CIPHERS,
        mac_algs=MACS,
        # For libssh2 before 1.11, which signs with an RSA key in no other way.
        pubkey_signature_algs="+ssh-rsa",
        compression_algs=["none"],
        gss_host=None,
        host_based_auth=False,
        password_auth=False,
        agent_forwarding=False,
        x11_forwarding=False,
        x509_trusted_certs=None,
        accept_env=VARIABLES,
        line_editor=False,
        encoding=None,
        window=INPUT_WINDOW,
        max_pktsize=LARGEST_INPUT_PACKET,
        max_auth_tries=MOST_TRIES + 1,
        # The gateway has these limits, for every way in.
        login_timeout=0,
        max_startups=None,
        max_sessions=None,
        keepalive_count_max=3,
    )
