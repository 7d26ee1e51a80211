"""The service that uses one state folder, whether or not it is running."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sshgame.admin.as_service.unit import SERVICE, Unit
from sshgame.admin.as_service.user import ServiceUser
from sshgame.admin.control import client
from sshgame.config import StateFolder, load_settings
from sshgame.store import CannotOpen
from sshgame.store.opening import check_postgres, require_postgres


@dataclass(frozen=True, slots=True)
class Service:
    state: StateFolder
    unit: Unit | None
    user: ServiceUser | None
    """Set only if this process is root's, and the service is another user's."""
    running: dict[str, Any] | None
    """What the server says of itself, if one answers."""

    @classmethod
    def find(cls, state: StateFolder) -> "Service":
        unit = Unit.find(SERVICE) if state.root == client.SYSTEM_STATE else None
        running = None
        with suppress(client.AdminError):
            running = client.ask(state, "about")
        return cls(state, unit, _other_user(state, unit), running)

    def variables(self) -> Mapping[str, str]:
        """Return those that the next start will have. Without a unit, they are this shell's."""
        return self.unit.variables() if self.unit else os.environ

    def database_url(self, config: Path | None, flag: str | None) -> str:
        """Return the URL that was given, or else the service's own. Raises SettingsError."""
        return load_settings(
            config, {"database": flag}, {**self.variables(), **os.environ}
        ).database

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
