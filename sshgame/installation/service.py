"""The service that uses one state folder, whether or not it is running."""

import grp
import os
import pwd
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from sshgame.config import Settings, StateFolder, load_settings
from sshgame.config.loading import settings_file
from sshgame.installation import admin_client as client
from sshgame.installation import locations
from sshgame.installation.systemd_unit import SERVICE, Unit
from sshgame.store import CannotOpen
from sshgame.store.opening import check_postgres, require_postgres

# Python imports these on first use, and the other user may not be able to read this Python.
_IMPORTED_LATE = (
    "concurrent.futures.thread",
    "encodings.idna",
    "encodings.utf_16",
    "encodings.utf_16_be",
    "encodings.utf_16_le",
    "encodings.utf_32",
    "encodings.utf_8_sig",
)


@dataclass(frozen=True, slots=True)
class ServiceUser:
    name: str
    uid: int
    gid: int
    groups: tuple[int, ...]
    home: str

    @classmethod
    def find(cls, name_or_uid: str, groups: Sequence[str] = ()) -> "ServiceUser | None":
        """Return None for an unknown user. `groups` are those that the unit adds."""
        try:
            if name_or_uid.isdecimal():
                account = pwd.getpwuid(int(name_or_uid))
            else:
                account = pwd.getpwnam(name_or_uid)
        except KeyError:
            return None
        gids = os.getgrouplist(account.pw_name, account.pw_gid)
        for group in groups:
            with suppress(KeyError):
                gids.append(int(group) if group.isdecimal() else grp.getgrnam(group).gr_gid)
        return cls(account.pw_name, account.pw_uid, account.pw_gid, tuple(gids), account.pw_dir)

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Files, and PostgreSQL's peer authentication, see the whole process as this user."""
        for module in _IMPORTED_LATE:
            import_module(module)
        with ExitStack() as undo:
            undo.callback(os.setgroups, os.getgroups())
            os.setgroups(self.groups)
            undo.callback(os.setegid, os.getegid())
            os.setegid(self.gid)
            undo.callback(os.seteuid, os.geteuid())
            os.seteuid(self.uid)
            yield


@dataclass(frozen=True, slots=True)
class Service:
    state: StateFolder
    unit: Unit | None
    user: ServiceUser | None
    """Set only if this process is root's, and the service is another user's."""
    running: dict[str, Any] | None
    """What the server says of itself, if one answers."""
    config: Path | None
    """Its settings file, which may be missing."""
    silence: str
    """Why a server that may be running could not be asked. Empty if it answered or is not there."""

    @classmethod
    def find(cls, state: StateFolder, config: Path | None = None) -> "Service":
        """Without `config`, the settings file is the one that the server itself uses."""
        unit = Unit.find(SERVICE) if state.root == locations.SYSTEM_STATE else None
        running, silence = None, ""
        try:
            running = client.ask(state, "about")
        except client.NotRunning:
            pass
        except client.AdminError as error:
            silence = str(error)
        config = settings_file(config) or _own_settings_file(state, unit, running)
        return cls(state, unit, _other_user(state, unit), running, config, silence)

    def variables(self) -> Mapping[str, str]:
        """Return those that the next start will have. Without a unit, they are this shell's."""
        return self.unit.variables() if self.unit else os.environ

    def settings(self, database: str | None = None, file: Path | None = None) -> Settings:
        """Return them, with any URL that the operator has given. Raises SettingsError."""
        variables = {**self.variables(), **os.environ}
        return load_settings(file or self.config, {"database": database}, variables)

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Be the service's user, with the variables that it gives to PostgreSQL's driver."""
        variables = {name: text for name, text in self.variables().items() if name.startswith("PG")}
        if self.running:
            variables |= self.running.get("postgres_variables", {})
        with ExitStack() as stack:
            if self.user:
                variables["HOME"] = self.user.home
                stack.enter_context(self.user.acting())
            stack.enter_context(_with_variables(variables))
            yield

    @contextmanager
    def using_postgres(self, url: str) -> Iterator[None]:
        """Act as the service, or as oneself if only that connects. Raises CannotOpen."""
        require_postgres(url)
        with self.acting():
            service_connects = _connects(url)
        # The password may be in the operator's own ~/.pgpass.
        as_oneself = not service_connects and _connects(url)
        with nullcontext() if as_oneself else self.acting():
            yield


def _own_settings_file(
    state: StateFolder, unit: Unit | None, running: dict[str, Any] | None
) -> Path | None:
    if running and running.get("config"):
        return Path(running["config"])
    if unit:
        return settings_file(unit.config_flag, unit.variables())
    installed = state.root == locations.SYSTEM_STATE and locations.SYSTEM_CONFIG.exists()
    return locations.SYSTEM_CONFIG if installed else None


def _connects(url: str) -> bool:
    try:
        check_postgres(url)
    except CannotOpen:
        return False
    return True


def _other_user(state: StateFolder, unit: Unit | None) -> ServiceUser | None:
    if os.geteuid() != 0:
        return None
    user = None
    if unit and unit.value("User"):
        groups = unit.value("Group").split() + unit.value("SupplementaryGroups").split()
        user = ServiceUser.find(unit.value("User"), groups)
    elif folder := next((path for path in (state.data, state.root) if path.is_dir()), None):
        user = ServiceUser.find(str(folder.stat().st_uid))
    return user if user and user.uid != 0 else None


@contextmanager
def _with_variables(variables: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in variables}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name, text in before.items():
            if text is None:
                del os.environ[name]
            else:
                os.environ[name] = text
