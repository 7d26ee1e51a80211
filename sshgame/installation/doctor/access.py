"""Reading files as the service will: as its user, and only where its sandbox lets it look."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from sshgame.config import SettingsError
from sshgame.installation.service import Service


def exists(path: Path) -> bool:
    """Raises OSError for a closed folder, which `Path.exists` hides from Python 3.14 on."""
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def text_of(path: Path) -> str:
    """Return the text of one of the system's files, or nothing if it cannot be read."""
    with suppress(OSError):
        return path.read_text("utf-8", "replace")
    return ""


@contextmanager
def reading(service: Service, path: Path) -> Iterator[None]:
    """Be the service's user for the block. Raises SettingsError if it cannot read the file."""
    if service.unit and (setting := service.unit.setting_that_hides(path)):
        raise SettingsError(
            f"The service cannot see {path}, because its unit has {setting}. Move the file to /etc."
        )
    with service.acting():
        try:
            path.open("rb").close()
        except PermissionError:
            if user := service.user:
                raise SettingsError(
                    f"The service's user, {user.name}, cannot read {path}. Give the file that "
                    "user's group and mode 640, in a folder that the user can enter."
                ) from None
        except OSError:
            pass  # The block's own reading says what is wrong.
        yield


def in_state_folder(service: Service) -> AbstractContextManager[None]:
    """Be the service's user, unless systemd is yet to make the folder or hand it over."""
    root, user = service.state.root, service.user
    if service.unit and user and not (exists(root) and root.stat().st_uid == user.uid):
        return nullcontext()
    return service.acting()
