"""The ways to a match: the form that starts one, waiting for an opponent, and codes."""

from sshgame.tui.screens.play.config_form import ConfigForm, Setting, SettingList
from sshgame.tui.screens.play.match_form import Against, MatchForm, chosen_config, play_the_easiest
from sshgame.tui.screens.play.prompts import NamePrompt, ask_for_code, ask_for_report, ask_to_join
from sshgame.tui.screens.play.waiting import WaitingScreen, open_match_form, wait_for

__all__ = [
    "Against",
    "ConfigForm",
    "MatchForm",
    "NamePrompt",
    "Setting",
    "SettingList",
    "WaitingScreen",
    "ask_for_code",
    "ask_for_report",
    "ask_to_join",
    "chosen_config",
    "open_match_form",
    "play_the_easiest",
    "wait_for",
]
