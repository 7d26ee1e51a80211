"""Reading and judging one player's public key."""

import base64

import asyncssh

from sshgame.backend.accounts.visitor import PublicKey

LEAST_RSA_BITS = 2048

MAKE_A_KEY = "Make one with: ssh-keygen -t ed25519"
WEAK = f"Your SSH key is too weak to protect an account, and was not used. {MAKE_A_KEY}"
UNREADABLE = "Your SSH key is a certificate, or one that this server cannot read, and was not used."
BAD_SIGNATURE = "Your SSH client's signature did not match its key, so the key was not used."


def identify(key: asyncssh.SSHKey) -> PublicKey:
    """Return the key as the backend knows it."""
    return PublicKey(key.get_fingerprint(), key.get_algorithm())


def read_public_key(text: str) -> asyncssh.SSHKey | None:
    """From `TYPE BASE64`. None for anything else, a certificate included."""
    try:
        algorithm, data = text.split()
        base64.b64decode(data, validate=True)
        return asyncssh.import_public_key(f"{algorithm} {data}".encode("ascii"))
    except (ValueError, OverflowError):
        return None


def is_weak(key: asyncssh.SSHKey) -> bool:
    algorithm = key.get_algorithm()
    if algorithm == "ssh-rsa":
        return bool(getattr(key.pyca_key, "key_size", 0) < LEAST_RSA_BITS)
    return algorithm == "ssh-dss"
