"""The floor: a bare asyncssh server that answers each key by rewriting two cells."""

import asyncio
import sys

import asyncssh
import uvloop

from sshgame.ssh.options import CIPHERS, KEY_EXCHANGES, MACS


class Cells(asyncssh.SSHServerSession[bytes]):
    column = 0

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel = chan

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self.channel.write(b"\x1b[2J\x1b[HEnemy waters")

    def data_received(self, data: bytes, datatype: int | None) -> None:
        old, self.column = self.column, 3 - self.column
        self.channel.write(f"\x1b[5;{old + 1}H ∙ \x1b[5;{self.column + 1}H[∙]".encode())


class AnyKey(asyncssh.SSHServer):
    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        return True

    def session_requested(self) -> Cells:
        return Cells()


async def serve(port: int) -> None:
    await asyncssh.listen(
        "127.0.0.1",
        port,
        server_factory=AnyKey,
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        kex_algs=KEY_EXCHANGES,
        encryption_algs=CIPHERS,
        mac_algs=MACS,
        compression_algs=["none"],
        encoding=None,
        line_editor=False,
        gss_host=None,
        max_startups=None,
    )
    await asyncio.Event().wait()


if __name__ == "__main__":
    uvloop.run(serve(int(sys.argv[1])))
