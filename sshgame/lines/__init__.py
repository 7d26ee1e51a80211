"""The front ends that speak in lines: JSON for programs, plain text for people, and commands.

Each returns once the session ends, or once the input ends and every line of it is answered.
"""

from sshgame.lines.api import refuse_api, run_api
from sshgame.lines.commands import run_command
from sshgame.lines.plain import run_plain

__all__ = ["refuse_api", "run_api", "run_command", "run_plain"]
