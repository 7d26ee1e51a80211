"""`sshgame database`: work on a PostgreSQL database that needs no running server."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sshgame.errors import SettingsError
from sshgame.installation.locations import choose_state

if TYPE_CHECKING:
    from sshgame.installation.service import Service

_state_dir = click.option("--state-dir", type=Path, metavar="FOLDER", help="The state folder.")
_config = click.option("--config", type=Path, metavar="FILE", help="The settings file.")
_url = click.option("--database", "url", metavar="URL", help="[default: as for serve]")


@click.group()
def database() -> None:
    """Move to PostgreSQL, and look after it."""


@contextmanager
def _postgres(
    state_dir: Path | None, config: Path | None, url: str | None
) -> Iterator[tuple["Service", str]]:
    from sshgame.installation.service import Service
    from sshgame.store import CannotOpen, DatabaseUnavailable
    from sshgame.store.opening import require_postgres

    try:
        service = Service.find(choose_state(state_dir), config)
        if not (found := service.settings(url).database):
            raise SettingsError("Say which database: --database postgresql://USER@HOST/DATABASE")
        require_postgres(found)
        yield service, found
    except (CannotOpen, DatabaseUnavailable) as error:
        raise click.ClickException(str(error)) from None


@database.command()
@_state_dir
@_config
@_url
def move(state_dir: Path | None, config: Path | None, url: str | None) -> None:
    """Copy a stopped server's SQLite database to an empty PostgreSQL one, and verify it."""
    import asyncio

    with _postgres(state_dir, config, url) as (service, target):
        from sshgame.store.sqlite_to_postgres import copy_to_postgres

        source = service.state.database
        counts = asyncio.run(
            copy_to_postgres(source, target, lambda: service.using_postgres(target))
        )
    click.echo(
        f"Moved and verified {sum(counts.values())} rows "
        f"(players: {counts['players']}, matches: {counts['matches']}).\n"
        f"Now set that URL as database in the settings file. No server will use {source} again."
    )


@database.command()
@_state_dir
@_config
@_url
def forget_host_key(state_dir: Path | None, config: Path | None, url: str | None) -> None:
    """Let the next server that starts set a new host key for all."""
    import asyncio

    from sshgame.store.opening import open_postgres
    from sshgame.store.service import set_host_key

    async def forget(target: str) -> None:
        store = await open_postgres(target)
        try:
            await store.write(lambda tx: set_host_key(tx, None))
        finally:
            await store.close()

    with _postgres(state_dir, config, url) as (service, target), service.using_postgres(target):
        asyncio.run(forget(target))
    click.echo("Forgotten. The next server to start sets the key that the others must have.")
