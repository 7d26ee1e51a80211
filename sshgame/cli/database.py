"""`sshgame database`: work on a PostgreSQL database that needs no running server."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from sshgame.config import SettingsError, StateFolder, load_settings
from sshgame.store import CannotOpen, DatabaseUnavailable
from sshgame.store.opening import open_postgres, require_postgres
from sshgame.store.queries import service

_config = click.option("--config", type=Path, metavar="FILE", help="The settings file.")
_url = click.option("--database", "url", metavar="URL", help="[default: as for serve]")


@click.group()
def database() -> None:
    """Move to PostgreSQL, and look after it."""


@contextmanager
def _postgres(config: Path | None, url: str | None) -> Iterator[str]:
    try:
        if not (found := load_settings(config, {"database": url}).database):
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
    source = StateFolder.find(state_dir).database
    with _postgres(config, url) as target:
        from sshgame.store.sqlite_to_postgres import copy_to_postgres

        counts = asyncio.run(copy_to_postgres(source, target))
    click.echo(
        f"Moved and verified {sum(counts.values())} rows "
        f"(players: {counts['players']}, matches: {counts['matches']}).\n"
        f"Now start the server with that database URL. {source} is no longer needed."
    )


@database.command()
@_config
@_url
def forget_host_key(config: Path | None, url: str | None) -> None:
    """Let the next server that starts set a new host key for all."""

    async def forget(target: str) -> None:
        store = await open_postgres(target)
        try:
            await store.write(lambda tx: service.set_host_key(tx, None))
        finally:
            await store.close()

    with _postgres(config, url) as target:
        asyncio.run(forget(target))
    click.echo("Forgotten. The next server to start sets the key that the others must have.")
