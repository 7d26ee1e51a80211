"""What every screen is built on."""

from sshgame.tui.screens.base.dialogs import CautiousMenu, Dialog, Menu, Prompt, confirm
from sshgame.tui.screens.base.page import BACK, Page, SessionPage
from sshgame.tui.screens.base.session_app import SessionApp, SessionChanged

__all__ = [
    "BACK",
    "CautiousMenu",
    "Dialog",
    "Menu",
    "Page",
    "Prompt",
    "SessionApp",
    "SessionChanged",
    "SessionPage",
    "confirm",
]
