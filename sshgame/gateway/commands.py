"""What may follow `ssh play@host`. No command ever reaches a shell."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from sshgame.plain.registry import SSH_COMMANDS
from sshgame.text import sanitize

LONGEST_COMMAND = 200

LOBBY = ""


class Usage(NamedTuple):
    arguments: str
    """In square brackets if they are optional."""
    purpose: str


COMMANDS = {
    "join": Usage("CODE", "go straight into a friend's room"),
    "watch": Usage("ID|CODE", "watch a public match, or a private room"),
    "enter": Usage("CODE", "take part in an arena or a league"),
    "replay": Usage("ID [TURN]", "step through a finished match"),
    "puzzle": Usage("", "play today's puzzle"),
    "resume": Usage("CODE", "as a guest, go back to your match"),
    "plain": Usage("", "play in lines of plain text; may come before those above"),
    **{name: Usage(each.arguments, each.purpose) for name, each in sorted(SSH_COMMANDS.items())},
    "api": Usage("", "speak the JSON protocol, for programs"),
    "help": Usage("", "show this"),
}
"""Those that print and exit register themselves, in plain/features/."""
PLAYING = (LOBBY, "join", "watch", "enter", "replay", "puzzle", "resume")


class BadCommand(Exception):
    """The text is a sentence for the player."""


@dataclass(frozen=True, slots=True)
class SshCommand:
    name: str
    """LOBBY or a key of COMMANDS, but never "plain"."""
    arguments: tuple[str, ...] = ()
    plain: bool = False

    def argument_of(self, name: str) -> str | None:
        """Return the argument if this is the command `name`. A code may have spaces in it."""
        return " ".join(self.arguments) if self.name == name else None

    @property
    def replay(self) -> tuple[str, int] | None:
        """The match and the turn, if this is that command."""
        if self.name != "replay":
            return None
        return self.arguments[0], int(self.arguments[1]) if self.arguments[1:] else 0


def parse_command(line: str) -> SshCommand:
    """Raises BadCommand."""
    if len(line) > LONGEST_COMMAND:
        raise BadCommand(f"A command can have at most {LONGEST_COMMAND} characters.")
    words = [bare for word in sanitize(line).split() if (bare := word.strip("'\""))]
    plain = bool(words) and words[0].lower() == "plain"
    if plain:
        del words[0]
    if not words:
        return SshCommand(LOBBY, plain=plain)
    name, arguments = words[0].lower(), tuple(words[1:])
    if name in ("help", "--help", "-h", "?"):
        return SshCommand("help")
    if name not in COMMANDS or name == "plain":
        raise BadCommand(f'There is no command "{words[0][:40]}" here.')
    takes = COMMANDS[name].arguments
    missing = takes and not takes.startswith("[") and not arguments
    bad_turn = name == "replay" and not re.fullmatch("[0-9]{0,6}", " ".join(arguments[1:]))
    if missing or bad_turn or (arguments and not takes):
        raise BadCommand(f"Write it as: {name} {takes}".rstrip())
    return SshCommand(name, arguments, plain)


def help_text(server_name: str, ssh_line: str, account: str) -> str:
    """`ssh_line` reaches this server and ends with the word COMMAND. `account` comes last."""
    rows = []
    for name, usage in COMMANDS.items():
        synopsis = f"{name} {usage.arguments}"
        rows.append(f"  {synopsis:<22}{usage.purpose}")
    return "\n".join(
        [
            f"{server_name}: naval games over SSH. With no command, you get the lobby.",
            "",
            f"Usage: {ssh_line}",
            "",
            *rows,
            "",
            account,
        ]
    )
