"""`sshgame replay FILE`: an exported match, in the local terminal."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from sshgame.ai import Review
    from sshgame.backend.history.replay import Replay
    from sshgame.games import View


@click.command()
@click.argument("file", type=Path)
@click.option(
    "--check", is_flag=True, help="Only check every move and the result. Needs no terminal."
)
def replay(file: Path, check: bool) -> None:
    """Step through a match that was saved with `ssh play@host export ID > FILE`."""
    import asyncio

    from sshgame.backend.core.errors import Refusal
    from sshgame.backend.history.export import MAX_EXPORT_BYTES, parse_export

    # A check fails with status 1, whatever is wrong. Otherwise this is a mistake in the command.
    if not check:
        click.Path(exists=True, dir_okay=False).convert(file, None, None)
    try:
        with file.open("rb") as stream:
            match = parse_export(stream.read(MAX_EXPORT_BYTES + 1))
    except (OSError, Refusal) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise click.ClickException(f"{click.format_filename(file)}: {cause}") from None
    if check:
        click.echo(f"{click.format_filename(file)}: a valid match of {match.config.game.title}.")
        return
    if not (os.isatty(0) and os.isatty(1)) or os.environ.get("TERM") == "dumb":
        raise click.ClickException("A replay needs a terminal. The file itself is plain text.")
    if not asyncio.run(_show(match)):
        raise click.ClickException("The replay could not be shown.")


async def _show(match: "Replay") -> bool:
    from sshgame.ai import Pool
    from sshgame.cli.local_terminal import LocalTerminal
    from sshgame.tui.connection import show
    from sshgame.tui.games.base import Study
    from sshgame.tui.screens.review import ReplayScreen

    pool, terminal = Pool(1), LocalTerminal()
    review = partial(pool.review, match.config.game.name, match.config.options, match.moves)
    study: Study[View, Review] = Study(match, review, seat=0, own_seat=None)
    try:
        with terminal.raw():
            return await show(terminal, partial(ReplayScreen, study))
    finally:
        await pool.close()
