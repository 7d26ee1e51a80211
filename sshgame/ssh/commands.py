"""What may follow `ssh play@host`. No command ever reaches a shell."""

from dataclasses import dataclass

from sshgame.text import sanitize

LONGEST_COMMAND = 200

LOBBY = ""

# For each: what it takes, and what it does.
COMMANDS = {
    "join": ("CODE", "go straight into a friend's room"),
    "watch": ("ID|CODE", "watch a public match, or a private room"),
    "resume": ("CODE", "as a guest, go back to your match"),
    "plain": ("", "play in lines of plain text; may come before the three above"),
    "status": ("", "list the matches that wait for you"),
    "leaderboard": ("[GAME]", "show the best players"),
    "export": ("ID", "print a finished match"),
    "api": ("", "speak the JSON protocol, for programs"),
    "help": ("", "show this"),
}
PLAYING = (LOBBY, "join", "watch", "resume")


class BadCommand(Exception):
    """The text is a sentence for the player."""


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    """LOBBY or a key of COMMANDS, but never "plain"."""
    arguments: tuple[str, ...] = ()
    plain: bool = False

    def argument_of(self, name: str) -> str | None:
        """A code may have been typed with spaces in it."""
        return " ".join(self.arguments) if self.name == name else None


def parse_command(line: str) -> Command:
    if len(line) > LONGEST_COMMAND:
        raise BadCommand(f"A command can have at most {LONGEST_COMMAND} characters.")
    words = [bare for word in sanitize(line).split() if (bare := word.strip("'\""))]
    plain = bool(words) and words[0].lower() == "plain"
    if plain:
        del words[0]
    if not words:
        return Command(LOBBY, plain=plain)
    name, arguments = words[0].lower(), tuple(words[1:])
    if name in ("help", "--help", "-h", "?"):
        return Command("help")
    if name not in COMMANDS or name == "plain":
        raise BadCommand(f'There is no command "{words[0][:40]}" here.')
    takes = COMMANDS[name][0]
    missing = takes and not takes.startswith("[") and not arguments
    if missing or (arguments and not takes):
        raise BadCommand(f"Write it as: {name} {takes}".rstrip())
    return Command(name, arguments, plain)


def help_text(server_name: str, ssh_line: str) -> str:
    """`ssh_line` reaches this server, and ends with the word COMMAND."""
    rows = [f"  {f'{name} {takes}':<20}{does}" for name, (takes, does) in COMMANDS.items()]
    return "\n".join(
        [
            f"{server_name}: naval games over SSH. With no command, you get the lobby.",
            "",
            f"Usage: {ssh_line}",
            "",
            *rows,
            "",
            "Your SSH key is your account. To play without one, log in as guest.",
        ]
    )
