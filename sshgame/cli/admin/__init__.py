"""`sshgame admin`. Each command that a module of this folder defines is one of its commands."""

import pkgutil
from importlib import import_module
from pathlib import Path

import click

from sshgame.cli.admin.context import SHARED_OPTIONS


def _commands() -> list[click.Command]:
    modules = [import_module(each.name) for each in pkgutil.iter_modules(__path__, f"{__name__}.")]
    defined = [value for module in modules for value in vars(module).values()]
    return [value for value in defined if isinstance(value, click.Command)]


@click.group(commands=_commands(), params=list(SHARED_OPTIONS))
def admin(state_dir: Path | None, as_json: bool) -> None:
    """Look after a running server.

    A PLAYER is a name, an id or a key's fingerprint. A TARGET is a name, an id, a fingerprint
    (SHA256:...), an address or a network (192.0.2.0/24).
    """
