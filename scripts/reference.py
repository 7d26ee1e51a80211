"""Write docs/reference.md from the code that defines the settings and the commands.

.venv/bin/python -m scripts.reference
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from sshgame.cli import main
from sshgame.cli.template import PURPOSES
from sshgame.config.schema import DOCS
from sshgame.gateway.commands import COMMANDS
from sshgame.installation.system_files import default_as_toml
from sshgame.plain.registry import topics

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"

OUTLINE = """\
# Reference

This page lists the [settings](#settings), the [`sshgame` commands](#the-sshgame-program), the
[SSH commands](#ssh-commands) and [plain mode's commands](#plain-modes-commands).
`python -m scripts.reference` writes it from the code.

## Settings

A server needs no settings. `sshgame template settings` prints a file to start from. A flag of
`sshgame serve` beats a variable, and a variable beats the TOML file that `--config` or
`SSHGAME_CONFIG` names. Variables look like `SSHGAME_PORT=2022`, `SSHGAME_LIMITS_CONNECTIONS=500`
and `SSHGAME_GAMES=salvo,flagship`. Put `;` between competitions. An empty variable is not set.

The file may have up to 1 MB of UTF-8 or UTF-16, with any line endings. A relative path in it starts
from the file's folder. An unknown name or a bad value stops the start, and is named. A reload
applies every setting except those marked *, which need a restart.

In the file, limits go under the heading `[limits]`. Limits on connections and rates count for each
server process, and an IPv6 /64 is one address.
{settings}

A browser's message may have 32 KB. One that sends more than 500 messages at once, or 250 a second,
is disconnected, and those figures rise with `keys_per_second`. Requests for the page have
`pending_logins` places of their own, each for `login_seconds`.

### The state folder

It holds `keys/`, with the host key, and `data/`, with the SQLite database and the admin socket.
It is the first of `--state-dir`, `$STATE_DIRECTORY`, `$SSHGAME_STATE_DIR`, the checkout that the
program runs from, and `~/.local/state/sshgame` (`~/Library/Application Support/sshgame` on macOS).

## The sshgame program

`--help` explains each option. Every `admin` command also takes `--state-dir FOLDER` and `--json`.
With `--json` it prints one line, which is a list, an object or `{{"error": "..."}}`, with times in
UTC. The exit status is 1 for a failure, and 2 for a mistake in the command.

{program}

`sshgame template` prints these files:

{templates}

## SSH commands

Each may follow `ssh play@host` or `sshgame play`. With no command, you get the lobby.
Where the web is on, the commands that play, and `data`, are links too, with a slash for each space.

{ssh}

## Plain mode's commands

Capitals stand for what you fill in, and brackets for what you may leave out.
{plain}
"""


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [list(headings), *([cell.replace("|", r"\|") for cell in row] for row in rows)]
    head, *body = (f"| {' | '.join(line)} |" for line in lines)
    return "\n".join([head, "|---" * len(lines[0]) + "|", *body])


def settings() -> Iterator[str]:
    groups: dict[str, list[list[str]]] = {}
    for name, doc in DOCS.items():
        if doc.heading:
            rows = groups[doc.heading] = []
        mark = " *" if doc.restart else ""
        rows.append([f"`{name}`{mark}", f"`{default_as_toml(name)}`", doc.meaning])
    for heading, rows in groups.items():
        yield f"\n### {heading}\n\n{table(['Setting', 'Default', 'Meaning'], rows)}"


def program(context: click.Context) -> Iterator[list[str]]:
    command = context.command
    if isinstance(command, click.Group):
        for name, inner in sorted(command.commands.items()):
            if not inner.hidden:
                yield from program(click.Context(inner, context, name))
        return
    shared = ("state_dir", "as_json") if context.parent.info_name == "admin" else ()
    words = [context.command_path, *command.collect_usage_pieces(context)[1:]]
    for option in command.params:
        if isinstance(option, click.Option) and option.name not in shared and not option.hidden:
            value = "" if option.is_flag else f" {option.make_metavar(context)}"
            words.append(f"[{option.opts[0]}{value}]")
    yield [f"`{' '.join(words)}`", command.get_short_help_str(limit=200)]


def plain_mode() -> Iterator[str]:
    for name, group in topics().items():
        rows = [
            [f"`{each.usage}`", each.summary, ", ".join(f"`{word}`" for word in each.aliases)]
            for each in group.commands
        ]
        yield f"\n### help {name}\n\n{table(['Command', 'Does', 'Also'], rows)}"


def page() -> str:
    ssh = [
        [f"`{f'{name} {use.arguments}'.strip()}`", use.purpose] for name, use in COMMANDS.items()
    ]
    return OUTLINE.format(
        settings="\n".join(settings()),
        program=table(["Command", "Does"], program(click.Context(main, info_name="sshgame"))),
        templates=table(["Name", "File"], ([f"`{name}`", text] for name, text in PURPOSES.items())),
        ssh=table(["Command", "Does"], ssh),
        plain="\n".join(plain_mode()),
    )


if __name__ == "__main__":
    PAGE.write_text(page())
