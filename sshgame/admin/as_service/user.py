"""Root, acting for a while as the user who runs the server."""

import grp
import os
import pwd
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module

# Python imports these on first use, and the other user may not be able to read this Python.
_IMPORTED_LATE = (
    "concurrent.futures.thread",
    "encodings.idna",
    "encodings.utf_16",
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
