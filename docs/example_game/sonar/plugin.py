"""The entry point: one line for each layer."""

from sonar.description import SonarDescription
from sonar.rules import Sonar
from sonar.screens import SCREENS
from sshgame.ai import register_computer
from sshgame.games import register_game
from sshgame.plain import register_description
from sshgame.tui.games.registry import register_screens


def register() -> None:
    register_game(Sonar())
    register_computer(Sonar.name, "sonar.computer:SonarComputer")
    register_description(Sonar.name, SonarDescription)
    register_screens(Sonar.name, SCREENS)
