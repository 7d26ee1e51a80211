"""The dialog that makes a competition. Enter alone makes a public arena."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Static

from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.start import HourNeeded, ZoneNeeded
from sshgame.backend.competition.terms import (
    DEFAULT_ARENA_MINUTES,
    MAX_COMPETITION_NAME,
    CompetitionFormat,
    CompetitionTerms,
)
from sshgame.backend.competition.view import Competition
from sshgame.backend.match.model.time_control import TimeControl
from sshgame.backend.session.session import Session
from sshgame.dates import near_time
from sshgame.tui.drawing import BAD
from sshgame.tui.screens.base import Menu
from sshgame.tui.screens.competitions.words import FORMAT_NOTES
from sshgame.tui.screens.play import ConfigForm, Setting
from sshgame.tui.screens.you.account import zone_prompt
from sshgame.tui.widgets import Item, TextField, to_content
from sshgame.words import listed

_MINUTES = sorted({10, 15, 20, 30, 60, 90, 120, 180, DEFAULT_ARENA_MINUTES})
_START_NOTE = "now, in 10 min, fri 12:30 or tomorrow 9am. Empty, you start it."
_NAME_NOTE = "What everyone will see it called."
_CHOICES = {
    "public": (
        "Entry",
        ("by code", "Only those whom you send its code can find it."),
        ("public", "It is listed for everyone."),
    ),
    "rated": (
        "Rated",
        ("no", "Its matches leave ratings as they are."),
        ("yes", "Its matches count towards ratings."),
    ),
    "bots": ("Bots", ("no", "Only people may enter."), ("yes", "Programs may enter too.")),
}
"""For each of the terms that is true or false: its label, and each value with its note."""


class OrganiseForm(ConfigForm):
    """It stays open until the competition is made, so that a refusal loses nothing."""

    ACCEPT = "Organise"

    def __init__(self, session: Session, then: Callable[[Competition], object]) -> None:
        super().__init__("Organise", session.lobby.suggested_config)
        self._then = then
        self._format = CompetitionFormat.ARENA
        self._minutes = DEFAULT_ARENA_MINUTES
        self._chosen = {"public": True, "rated": True, "bots": False}
        self._name_field = TextField(limit=MAX_COMPETITION_NAME)
        self._start_field = TextField(limit=60, placeholder="when you say")
        self._set_format(self._format)

    def settings(self) -> list[Setting]:
        formats = {each.value: each.capitalize() for each in CompetitionFormat}
        rows = [
            Setting("Kind", self._format, formats, self._set_format, FORMAT_NOTES[self._format])
        ]
        if self._format is CompetitionFormat.ARENA:
            lengths = {str(minutes): f"{minutes} min" for minutes in _MINUTES}
            note = "Matches still in play at the end do not count."
            rows.append(Setting("Length", str(self._minutes), lengths, self._set_minutes, note))
        return [*rows, *super().settings(), *map(self._choice, _CHOICES)]

    def _choice(self, term: str) -> Setting:
        label, no, yes = _CHOICES[term]
        value, note = yes if self._chosen[term] else no
        values = {each: each for each, _ in (no, yes)}
        return Setting(label, value, values, partial(self._toggle, term), note)

    def _toggle(self, term: str, _value: str) -> None:
        self._chosen[term] = not self._chosen[term]

    def _set_minutes(self, minutes: str) -> None:
        self._minutes = int(minutes)

    def clocks(self) -> Sequence[TimeControl]:
        """A match with no clock could hold everyone up, and an arena has no days to wait."""
        offered, league = super().clocks(), self._format is CompetitionFormat.LEAGUE
        return [each for each in offered if each.timed and (league or not each.slow)] or offered

    def _set_format(self, name: str) -> None:
        self._format = CompetitionFormat(name)
        self.fit_clock()
        self._name_field.placeholder = f"{self.session.player.name}'s {self._format}"

    def compose_body(self) -> ComposeResult:
        for caption, field in (("Name", self._name_field), ("Starts", self._start_field)):
            yield HorizontalGroup(Static(caption, classes="caption"), field, classes="field")
        yield from super().compose_body()

    def note(self) -> str:
        if isinstance(self.focused, TextField):
            return _NAME_NOTE if self.focused is self._name_field else _START_NOTE
        return super().note()

    def action_accept(self) -> None:
        terms = CompetitionTerms(
            self._format,
            self._name_field.value.strip() or self._name_field.placeholder,
            self.config,
            self._minutes,
            self._start_field.value,
            **self._chosen,
        )
        if not self.busy:
            self._settle_start(terms)

    @work
    async def _settle_start(self, terms: CompetitionTerms) -> None:
        """Ask whatever is in doubt, and say the start back in full."""
        try:
            question = await self.session.use(Competitions).question_about(terms)
        except ZoneNeeded:
            self.client.push_screen(zone_prompt(self.session, lambda _: self._settle_start(terms)))
            return
        except HourNeeded:
            self._start_field.focus()
            raise
        if question is None:
            self._organise(terms)
            return
        choices, zone = question.choices, self.session.player.zone
        items = [
            Item(
                near_time(moment, 0, zone),
                partial(self._organise, replace(terms, start=moment)),
                str(number),
            )
            for number, moment in enumerate(choices.values(), 1)
        ]
        numbered = (f"{number}: {words}" for number, words in enumerate(choices, 1))
        text = "\n\n".join([question.text, *numbered])
        if len(choices) == 1:
            text = f"It will start on {listed(choices)}."
            items = [items[0]._replace(label="Organise it", key="y")]
        self.client.push_screen(Menu("The start", [*items, Item("Go back", key="n")], text))

    @work
    async def _organise(self, terms: CompetitionTerms) -> None:
        competition = await self.session.use(Competitions).organise(terms)
        self.close()
        self._then(competition)

    def refuse(self, text: str) -> None:
        self.query_one("#note", Static).update(to_content([(text, BAD)]), layout=False)
