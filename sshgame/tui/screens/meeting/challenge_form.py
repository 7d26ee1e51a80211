"""Choosing the terms on which to challenge one player."""

from sshgame.backend.match.model.config import MatchConfig
from sshgame.tui.screens.base import SessionPage
from sshgame.tui.screens.forms import ConfigForm, Setting
from sshgame.tui.screens.meeting.seeking import challenge

_NOTES = {"no": "No rating changes.", "yes": "Ratings change. They are told before they accept."}


class ChallengeForm(ConfigForm):
    def __init__(self, page: SessionPage, name: str, config: MatchConfig) -> None:
        """`page` lies beneath the form, and shows a refusal."""

        def send(chosen: MatchConfig) -> None:
            challenge(page, chosen, name, rated=self._rated == "yes")

        super().__init__(f"Challenge {name}", config, send)
        self._guest = page.session.player.guest
        self._rated = "no"

    def _set_rated(self, rated: str) -> None:
        self._rated = rated

    def settings(self) -> list[Setting]:
        if self._guest:
            return super().settings()
        choices = {choice: choice for choice in _NOTES}
        rated = Setting("Rated", self._rated, choices, self._set_rated, _NOTES[self._rated])
        return [*super().settings(), rated]
