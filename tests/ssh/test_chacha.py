"""Our ChaCha20-Poly1305 against asyncssh's. The tests with real clients hold it to OpenSSH's."""

from hypothesis import given
from hypothesis import strategies as st

from sshgame.ssh.chacha import Chacha
from sshgame.ssh.internals import use_our_chacha
from tests.support.openssh import asyncssh

Reference = asyncssh.crypto.chacha.ChachaCipher
KEYS = st.binary(min_size=64, max_size=64)
PACKETS = st.tuples(
    st.binary(min_size=4, max_size=4),
    st.binary(min_size=1, max_size=300),
    st.integers(0, 2**32 - 1).map(lambda number: number.to_bytes(8)),
)


@given(KEYS, st.lists(PACKETS, min_size=2, max_size=5))
def test_packet_after_packet_is_sealed_and_opened_as_asyncssh_would(key, packets):
    sender, receiver = Chacha(key), Chacha(key)
    for header, data, nonce in packets:
        sealed, tag = sender.encrypt_and_sign(header, data, nonce)
        assert (sealed, tag) == Reference(key).encrypt_and_sign(header, data, nonce)
        assert receiver.decrypt_header(sealed[:4], nonce) == header
        assert receiver.verify_and_decrypt(sealed[:4], sealed[4:], nonce, tag) == data


@given(KEYS, PACKETS, st.integers(min_value=0))
def test_any_changed_bit_is_refused(key, packet, bit):
    sealed, tag = Chacha(key).encrypt_and_sign(*packet)
    sent = bytearray(packet[2] + tag + sealed)
    sent[bit // 8 % len(sent)] ^= 1 << bit % 8
    nonce, tag, header, data = map(bytes, (sent[:8], sent[8:24], sent[24:28], sent[28:]))
    assert Chacha(key).verify_and_decrypt(header, data, nonce, tag) is None


def test_asyncssh_takes_it_up(monkeypatch):
    monkeypatch.setattr(asyncssh.encryption, "ChachaCipher", Reference)
    use_our_chacha()
    made = asyncssh.encryption.get_encryption(b"chacha20-poly1305@openssh.com", bytes(64), b"")
    assert isinstance(made._cipher, Chacha)
