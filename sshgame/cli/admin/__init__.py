"""`sshgame admin`: the operator's commands."""

from pathlib import Path

import click

from sshgame.cli.admin.accounts import player, recover, revoke
from sshgame.cli.admin.activity import drain, events, matches, reload, say, who
from sshgame.cli.admin.backups import backup, restore
from sshgame.cli.admin.competitions import competitions
from sshgame.cli.admin.context import shared_options
from sshgame.cli.admin.moderation import ban, bans, forget, kick, mute, mutes, rename, unban, unmute
from sshgame.cli.admin.reports import chat, reports

COMMANDS = [
    who,
    matches,
    competitions,
    say,
    drain,
    reload,
    kick,
    ban,
    unban,
    bans,
    rename,
    mute,
    unmute,
    mutes,
    forget,
    player,
    reports,
    chat,
    recover,
    revoke,
    events,
    backup,
    restore,
]


@click.group(commands=COMMANDS)
@shared_options
def admin(state_dir: Path | None, as_json: bool) -> None:
    """Look after a running server.

    A PLAYER is a name, an id or a key's fingerprint. A TARGET is a name, an id, a fingerprint
    (SHA256:...), an address or a network (192.0.2.0/24).
    """
