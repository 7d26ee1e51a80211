"""`sshgame admin backup` and `restore`."""

from pathlib import Path

import click

from sshgame.cli.admin.context import AdminContext, with_context

_config = click.option("--config", type=Path, metavar="FILE", help="The settings file.")
_database = click.option("--database", metavar="URL", help="The PostgreSQL database, if any.")


@click.command()
@click.argument("destination", type=Path)
@_config
@_database
@with_context
def backup(
    context: AdminContext, destination: Path, config: Path | None, database: str | None
) -> None:
    """Save the host key and the database, running or not.

    DESTINATION is a new .tar.gz file, or a folder in which to make one.
    """
    from sshgame.installation.backup import back_up
    from sshgame.installation.service import Service

    url = Service.find(context.state).database_url(config, database)
    file = back_up(context.state, url, destination)
    result = {"file": str(file.absolute()), "bytes": file.stat().st_size}
    context.report(result, f"Saved and verified {file}. It holds the host key, so keep it private.")


@click.command()
@click.argument("file", type=Path)
@_config
@_database
@with_context
def restore(context: AdminContext, file: Path, config: Path | None, database: str | None) -> None:
    """Put a backup in place, with the server stopped."""
    from sshgame.installation import backup
    from sshgame.installation.service import Service

    url = Service.find(context.state).database_url(config, database)
    aside = backup.restore(context.state, url, file)
    result = {"state_dir": str(context.state.root), "replaced": str(aside) if aside else None}
    kept = f" What it replaced is in {aside}." if aside else ""
    context.report(result, f"Restored into {context.state.root}.{kept}")
