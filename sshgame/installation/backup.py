"""Backups: a .tar.gz with the host key, the database, the settings and the key list.

The operator's own process makes them. The server's sandbox could not write them anywhere useful.
"""

import os
import shutil
import stat
import tarfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from gzip import BadGzipFile
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile, mkdtemp
from typing import NamedTuple

from sshgame.config import Settings, SettingsError, StateFolder, load_settings, sync_folder
from sshgame.config.last_backup import last_backup, record_backup
from sshgame.durations import DAY
from sshgame.installation.admin_client import AdminError
from sshgame.installation.service import Service
from sshgame.local_client import DEFAULT_SOCKET
from sshgame.store import CannotOpen
from sshgame.store.opening import require_postgres
from sshgame.store.sqlite.files import (
    MOVED_SUFFIX,
    DatabaseLock,
    check_integrity,
    copy_sqlite,
    refuse_if_moved,
)

KEY, SQLITE, POSTGRES = "keys/ssh_host_ed25519_key", "data/sshgame.db", "data/postgres.dump"
SETTINGS, KEY_LIST = "settings/sshgame.toml", "settings/authorized_keys"
"""Format 2 adds these two, where the server has them."""
UNFINISHED = ".sshgame-unfinished-backup-"

_AS_INSTALLED = (Settings(), Settings(local_socket=DEFAULT_SOCKET))


class Saved(NamedTuple):
    file: Path
    notes: list[str]
    """Sentences about what it does not hold."""


class Restored(NamedTuple):
    replaced: Path | None
    """The folder that now holds the earlier key and database."""
    notes: list[str]
    """Sentences about the settings."""


def back_up(
    state: StateFolder, database: str | None, destination: Path, config: Path | None = None
) -> Saved:
    """Make a backup and read it back. Raises AdminError or SettingsError.

    `database` is a URL, and counts only when no server is running.
    """
    service = _find_service(state, config)
    if destination.is_dir():
        destination /= f"sshgame-{_now()}.tar.gz"
    if os.path.lexists(destination):
        raise AdminError(f"{destination} exists. Choose another name, or give a folder.")
    with _recorded(service), _as_admin_error("Cannot back up"):
        url = (
            service.running["database"] if service.running else service.settings(database).database
        )
        if not destination.parent.is_dir():
            raise AdminError(f"There is no folder {destination.parent}. Make it first.")
        if not os.access(destination.parent, os.W_OK):
            raise AdminError(f"You may not write in {destination.parent}. Run this with sudo.")
        if not state.host_key.exists():
            raise AdminError(
                f"No server has run in {state.root}. Name its folder with --state-dir."
            )
        if not url:
            refuse_if_moved(state.database)
        if not (url or state.database.exists()):
            raise AdminError(f"{state.root} has no database. Name its PostgreSQL with --database.")
        # Beside the destination, so that the file appears whole or not at all.
        with _scratch_in(destination.parent) as scratch:
            files = _copy_database(service, url, scratch) | {KEY: state.host_key}
            notes = _copy_settings(service, scratch, files)
            _pack(files, scratch).rename(destination)
        sync_folder(destination.parent)
    return Saved(destination, notes)


def _find_service(state: StateFolder, config: Path | None) -> Service:
    service = Service.find(state, config)
    if service.silence:
        raise AdminError(service.silence)
    return service


@contextmanager
def _recorded(service: Service) -> Iterator[None]:
    failure = "It was interrupted."
    try:
        yield
        failure = ""
    except (AdminError, SettingsError) as error:
        failure = str(error)
        raise
    finally:
        with suppress(OSError), service.acting():
            made_at = last_backup(service.state).made_at if failure else time.time()
            record_backup(service.state, made_at, failure)


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    """Also removes what SIGKILL or a power cut left on an earlier day."""
    for left in folder.glob(f"{UNFINISHED}*"):
        with suppress(OSError):
            if left.lstat().st_mtime < time.time() - DAY / 2:
                shutil.rmtree(left)
    with TemporaryDirectory(prefix=UNFINISHED, dir=folder) as scratch:
        yield Path(scratch)


def _copy_database(service: Service, url: str, scratch: Path) -> dict[str, Path]:
    name = POSTGRES if url else SQLITE
    copy = scratch / Path(name).name
    if url:
        require_postgres(url)
        from sshgame.store.postgres import backup as postgres_backup

        with copy.open("w+b", buffering=0) as dump, service.using_postgres(url):
            postgres_backup.dump(url, dump)
    else:
        copy_sqlite(service.state.database, copy)
    copy.chmod(0o600)
    return {name: copy}


def _copy_settings(service: Service, scratch: Path, files: dict[str, Path]) -> list[str]:
    """Add them to `files`. A fault here must not cost the day's matches, so it is only a note."""

    def copy(name: str, source: Path) -> None:
        with service.acting():
            content, mode = source.read_bytes(), source.stat().st_mode
        path = files[name] = scratch / Path(name).name
        path.write_bytes(content)
        path.chmod(0o644 if mode & stat.S_IROTH else 0o600)

    try:
        if service.config:
            copy(SETTINGS, service.config)
        if key_list := service.settings().authorized_keys:
            copy(KEY_LIST, Path(key_list))
    except OSError as error:
        return [f"It does not hold {error.filename}: {error.strerror}."]
    except SettingsError as error:
        return [f"It holds no key list, because the settings are faulty: {error}"]
    if service.config or service.running:
        return []
    return ["It holds no settings. If the server has a settings file, name it with --config."]


def _pack(files: dict[str, Path], scratch: Path) -> Path:
    packed = scratch / "packed"
    packed.touch(0o600)
    with packed.open("wb") as file:
        with tarfile.open("", "w:gz", file, compresslevel=3, dereference=True) as archive:
            for name, path in files.items():
                archive.add(path, name)
        file.flush()
        os.fsync(file.fileno())
    # Unpacking writes over the copies, so that this takes no more room.
    _unpack(packed, scratch)
    return packed


def restore(
    state: StateFolder, database: str | None, backup: Path, config: Path | None = None
) -> Restored:
    """Put the backup in place. Raises AdminError or SettingsError."""
    service = _find_service(state, config)
    # A server whose folder has been deleted has no admin socket to answer on.
    if service.running or (service.unit and service.unit.is_active):
        raise AdminError(f"A server is running in {state.root}. Stop it first.")
    state.prepare()
    try:
        with _as_admin_error("Cannot restore"), _scratch_in(state.data) as scratch:
            return _restore(service, database, backup, scratch)
    finally:
        _give_to_owner(service)


def _restore(service: Service, database: str | None, backup: Path, scratch: Path) -> Restored:
    files = _unpack(backup, scratch)
    takes_settings = SETTINGS in files and _has_no_settings_of_its_own(service)
    settings_file = files[SETTINGS] if takes_settings else None
    if not takes_settings and service.config and not service.config.exists():
        raise AdminError(
            f"{service.config} is missing, and {backup} holds no settings. Write that file first, "
            "starting from the output of: sshgame template settings"
        )
    url = service.settings(database, settings_file).database
    if (POSTGRES in files) != bool(url):
        raise AdminError(
            f"{backup} is from SQLite. Restore it with no database URL set."
            if url
            else f"{backup} is from PostgreSQL. Name an empty database with --database."
        )
    if url:
        require_postgres(url)
        from sshgame.store.postgres import backup as postgres_backup

        with (
            files[POSTGRES].open("rb", buffering=0) as dump,
            TemporaryFile(buffering=0, dir=scratch) as spare,
            service.using_postgres(url),
        ):
            postgres_backup.restore(url, dump, spare)
    else:
        check_integrity(files[SQLITE])
    lock = DatabaseLock(service.state.database)
    try:
        aside = _install(service.state, {n: files[n] for n in (KEY, SQLITE) if n in files})
    finally:
        lock.release(clean=False)
    notes = _install_settings(service, files[SETTINGS]) if takes_settings else []
    return Restored(aside, notes + _compare_settings(service, files, url))


def _has_no_settings_of_its_own(service: Service) -> bool:
    """Settings that the operator has chosen stay: they may name the new database, for one."""
    if not service.config:
        return False
    return not service.config.exists() or load_settings(service.config, {}, {}) in _AS_INSTALLED


def _install_settings(service: Service, copy: Path) -> list[str]:
    assert service.config
    if service.config.exists() and service.config.read_bytes() == copy.read_bytes():
        return []
    # Closed before it has any content, since it may hold the database's password.
    service.config.touch(0o600)
    if not copy.stat().st_mode & stat.S_IROTH:
        service.config.chmod(0o640 if service.user else 0o600)
        if service.user:
            os.chown(service.config, -1, service.user.gid)
    else:
        service.config.chmod(0o644)
    service.config.write_bytes(copy.read_bytes())
    return [f"The settings are back in {service.config}."]


def _compare_settings(service: Service, files: dict[str, Path], url: str) -> list[str]:
    """Keep a copy of what differs. A backup never chooses a path for root to write to."""
    settings, notes = service.settings(), []
    key_list = Path(settings.authorized_keys) if settings.authorized_keys else None
    for name, what, ours in ((SETTINGS, "settings", service.config), (KEY_LIST, "keys", key_list)):
        if name not in files:
            continue
        if ours and ours.exists() and ours.read_bytes() == files[name].read_bytes():
            continue
        folder = mkdtemp(prefix="from-backup-", dir=service.state.data)
        note = f"The backup's {what} are in {shutil.move(files[name], folder)}."
        if ours and ours.exists():
            note += f" They differ from {ours}, which was left as it is."
        elif ours:
            note += f" Copy that to {ours} before you start the server."
        notes.append(note)
    if service.config and settings.database != url:
        notes.append(f"{service.config} names another database. Correct it before you start.")
    return notes


def _unpack(backup: Path, scratch: Path) -> dict[str, Path]:
    """Only the known names are read, so no archive can write anywhere else."""
    files = {}
    try:
        with tarfile.open(backup, "r:*") as archive:
            for member in archive:
                if member.isfile() and member.name in (KEY, SQLITE, POSTGRES, SETTINGS, KEY_LIST):
                    content = archive.extractfile(member)
                    assert content
                    path = files[member.name] = scratch / Path(member.name).name
                    path.touch(0o600)
                    if member.name == SETTINGS and member.mode & stat.S_IROTH:
                        path.chmod(0o644)
                    with path.open("wb") as file:
                        shutil.copyfileobj(content, file)
                        file.flush()
                        os.fsync(file.fileno())
            # The checksum is tested only when the very end is read.
            while archive.fileobj.read(65_536):
                pass
    except (tarfile.TarError, zlib.error, EOFError, BadGzipFile):
        files = {}
    if set(files) - {SETTINGS, KEY_LIST} not in ({KEY, SQLITE}, {KEY, POSTGRES}):
        raise AdminError(f"{backup} is damaged, or not from sshgame admin backup. Try another.")
    return files


def _install(state: StateFolder, files: dict[str, Path]) -> Path | None:
    # SQLite would replay the old database's log into the new one.
    old = [
        path
        for name in files
        for suffix in ("", "-wal", "-shm", MOVED_SUFFIX, ".pub")
        if (path := state.root / f"{name}{suffix}").exists()
    ]
    aside = None
    if old:
        aside = Path(mkdtemp(prefix=f"replaced-{_now()}-", dir=state.data))
        for path in old:
            shutil.move(path, aside)
    for name, path in files.items():
        shutil.move(path, state.root / name)
        sync_folder((state.root / name).parent)
    return aside


def _give_to_owner(service: Service) -> None:
    """What root restores must still belong to the user that the server runs as."""
    if os.geteuid() == 0:
        state, user = service.state, service.user
        root = state.root.stat()
        owner = (user.uid, user.gid) if user else (root.st_uid, root.st_gid)
        if service.unit:
            os.chown(state.root, *owner)
        for path in (state.keys, state.data, *state.keys.iterdir(), *state.data.iterdir()):
            os.lchown(path, *owner)


def _now() -> str:
    return time.strftime("%Y%m%dT%H%M%SZ", time.gmtime())


@contextmanager
def _as_admin_error(failure: str) -> Iterator[None]:
    try:
        yield
    except CannotOpen as error:
        raise AdminError(str(error)) from error
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise AdminError(f"{failure}: {where}{error.strerror or error}.") from error
