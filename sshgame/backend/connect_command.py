"""The ssh line that reaches a server."""

from typing import NamedTuple


class ConnectCommand(NamedTuple):
    host: str
    port: int
    sshd_account: str = ""
    """Set if the way is through the machine's own sshd, which knows the game by one user name."""

    def ssh_line(self, command: str = "", user: str = "play") -> str:
        """What to type to run `command` in a terminal."""
        words = [
            "ssh",
            command and "-t",
            "" if self.port == 22 else f"-p {self.port}",
            "-o PubkeyAuthentication=no" if self.sshd_account and user == "guest" else "",
            f"{self.sshd_account or user}@{self.host}",
            command,
        ]
        return " ".join(filter(None, words))
