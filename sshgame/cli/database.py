"""`sshgame database`: work on a PostgreSQL database that needs no running server."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from sshgame.config import SettingsError, StateFolder
from sshgame.installation.service import Service
from sshgame.store import CannotOpen, DatabaseUnavailable
from sshgame.store.opening import open_postgres, require_postgres
from sshgame.store.service import set_host_key

_config = click.option("--config", type=Path, metavar="FILE", help="The settings file.")
_url = click.option("--database", "url", metavar="URL", help="[default: as for serve]")


@click.group()
def database() -> None:
    """Move to PostgreSQL, and look after it."""


@contextmanager
def _postgres(service: Service, config: Path | None, url: str | None) -> Iterator[str]:
    try:
        if not (found := service.database_url(config, url)):
            raise SettingsError("Say which database: --database postgresql://USER@HOST/DATABASE")
        require_postgres(found)
        yield found
    except (CannotOpen, SettingsError, DatabaseUnavailable) as error:
        raise click.ClickException(str(error)) from None


@database.command()
@click.option("--state-dir", type=Path, metavar="FOLDER", help="Holds the SQLite database.")
@_config
@_url
def move(state_dir: Path | None, config: Path | None, url: str | None) -> None:
    """Copy a stopped server's SQLite database to an empty PostgreSQL one, and verify it."""
    service = Service.find(StateFolder.find(state_dir))
    source = service.state.database
    with _postgres(service, config, url) as target:
        from sshgame.store.sqlite_to_postgres import copy_to_postgres

        counts = asyncio.run(
            copy_to_postgres(source, target, lambda: service.using_postgres(target))
        )
    click.echo(
        f"Moved and verified {sum(counts.values())} rows "
        f"(players: {counts['players']}, matches: {counts['matches']}).\n"
        f"Now set that URL as database in the settings file. No server will use {source} again."
    )


@database.command()
@_config
@_url
def forget_host_key(config: Path | None, url: str | None) -> None:
    """Let the next server that starts set a new host key for all."""

    async def forget(target: str) -> None:
        store = await open_postgres(target)
        try:
            await store.write(lambda tx: set_host_key(tx, None))
        finally:
            await store.close()

    service = Service.find(StateFolder.find())
    with _postgres(service, config, url) as target, service.using_postgres(target):
        asyncio.run(forget(target))
    click.echo("Forgotten. The next server to start sets the key that the others must have.")
