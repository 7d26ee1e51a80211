"""Where a server keeps its host key, its database and its admin socket."""

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sshgame.errors import SettingsError

STATE_VARIABLE = "SSHGAME_STATE_DIR"
LONGEST_SOCKET_PATH = 103
"""On macOS. Linux allows 107 bytes."""


@dataclass(frozen=True, slots=True)
class StateFolder:
    root: Path

    @classmethod
    def find(
        cls, flag: Path | str | None = None, environ: Mapping[str, str] = os.environ
    ) -> "StateFolder":
        """Return the first of: the flag, systemd's, the variable, the checkout, the user's own."""
        # systemd joins several folders with colons.
        from_systemd = environ.get("STATE_DIRECTORY", "").partition(":")[0]
        chosen = flag or from_systemd or environ.get(STATE_VARIABLE, "").strip() or _checkout()
        # Path.expanduser raises for a user who does not exist.
        root = os.path.expanduser(chosen or _users_own())  # noqa: PTH111
        return cls(Path(root).absolute())

    @property
    def keys(self) -> Path:
        return self.root / "keys"

    @property
    def data(self) -> Path:
        return self.root / "data"

    @property
    def host_key(self) -> Path:
        return self.keys / "ssh_host_ed25519_key"

    @property
    def database(self) -> Path:
        return self.data / "sshgame.db"

    @property
    def admin_socket(self) -> Path:
        return self.data / "admin.sock"

    @property
    def moderator_socket(self) -> Path:
        return self.root / "moderator.sock"

    def prepare(self) -> None:
        """Make what is missing, and shut others out of keys/ and data/.

        A root that exists keeps its mode: it may be a checkout or someone's home.
        Raises SettingsError.
        """
        try:
            self.root.mkdir(0o700, parents=True, exist_ok=True)
            for folder in (self.keys, self.data):
                folder.mkdir(0o700, exist_ok=True)
                if folder.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
                    folder.chmod(0o700)
        except OSError as error:
            raise SettingsError(
                f"Cannot set up {error.filename}: {error.strerror}. "
                "Mend that, or choose another folder with --state-dir."
            ) from error


def _users_own() -> Path:
    # Like tempfile below, it is seldom needed, and would slow each of the operator's commands.
    from platformdirs import user_state_path

    return user_state_path("sshgame")


def _checkout() -> Path | None:
    root = Path(__file__).resolve().parents[1]
    marks = (root / "pyproject.toml", root / "keys" / "README.md")
    return root if all(mark.is_file() for mark in marks) else None


@contextmanager
def socket_address(path: Path) -> Iterator[str]:
    """A name by which to bind or connect to a UNIX socket, however deep its folder lies."""
    if len(bytes(path)) <= LONGEST_SOCKET_PATH:
        yield str(path)
        return
    from tempfile import TemporaryDirectory

    # Not $TMPDIR, which can be as deep.
    with TemporaryDirectory(dir="/tmp") as folder:
        shortcut = Path(folder) / "to"
        shortcut.symlink_to(path.absolute().parent)
        yield str(shortcut / path.name)


def sync_folder(folder: Path) -> None:
    """A new file's name survives a power cut only after this."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
