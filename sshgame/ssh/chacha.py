"""chacha20-poly1305@openssh.com, the cipher that OpenSSH prefers, at less cost for each packet.

asyncssh sets up three ChaCha20 contexts for each packet. This keeps two and changes their nonce.
"""

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.ciphers import Cipher
from cryptography.hazmat.primitives.ciphers.algorithms import ChaCha20
from cryptography.hazmat.primitives.poly1305 import Poly1305

KEY_BYTES = 32
_FIRST_BLOCK = bytes(64)
_COUNTER_ZERO = bytes(8)


class Chacha:
    """It has the methods of asyncssh's ChachaCipher. `nonce` is the packet's sequence number."""

    __slots__ = ("_body", "_header")

    def __init__(self, key: bytes) -> None:
        self._body, self._header = (
            Cipher(ChaCha20(half, bytes(16)), mode=None).encryptor()
            for half in (key[:KEY_BYTES], key[KEY_BYTES:])
        )

    def _begin_body(self, nonce: bytes) -> bytes:
        """Return the packet's Poly1305 key, from the first block. The body uses the rest."""
        self._body.reset_nonce(_COUNTER_ZERO + nonce)
        return self._body.update(_FIRST_BLOCK)[:KEY_BYTES]

    def decrypt_header(self, header: bytes, nonce: bytes) -> bytes:
        """A stream cipher, so this encrypts too."""
        self._header.reset_nonce(_COUNTER_ZERO + nonce)
        return self._header.update(header)

    def encrypt_and_sign(self, header: bytes, data: bytes, nonce: bytes) -> tuple[bytes, bytes]:
        tag_key = self._begin_body(nonce)
        packet = self.decrypt_header(header, nonce) + self._body.update(data)
        return packet, Poly1305.generate_tag(tag_key, packet)

    def verify_and_decrypt(
        self, header: bytes, data: bytes, nonce: bytes, tag: bytes
    ) -> bytes | None:
        try:
            Poly1305.verify_tag(self._begin_body(nonce), header + data, tag)
        except InvalidSignature:
            return None
        return self._body.update(data)
