"""One competition, live: its time, its standings, its matches, and what the player can do."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.widgets import Static

from sshgame.backend.competition.allowed import CompetitionAction
from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.following import Seen
from sshgame.backend.competition.terms import CompetitionFormat, read_minutes
from sshgame.backend.competition.view import (
    Competition,
    CompetitionState,
    CompetitionSummary,
    EntrantStatus,
    Pairing,
    Standing,
)
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, TEXT, Line, Span
from sshgame.tui.screens.base import BACK, Prompt, SessionPage, confirm
from sshgame.tui.screens.base.sharing import SHARE, share
from sshgame.tui.screens.competitions.standings import Standings, podium
from sshgame.tui.screens.competitions.words import SCORING, time_line, until_time_line_changes
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.screens.people.talk import TalkBox
from sshgame.tui.screens.you.account import zone_prompt
from sshgame.tui.screens.you.profile import open_profile
from sshgame.tui.widgets import ActionList, Item, KeyBar, StatusLine, TitleBar, to_content
from sshgame.tui.widgets.banner import Banner
from sshgame.tui.widgets.players import versus
from sshgame.tui.widgets.shell_command import ShellCommand
from sshgame.words import count

STANDINGS_SHOWN_SECONDS = 3
"""Someone who sits out is then taken to the best match, unless they press a key."""
MATCHES_LISTED = 30
SEATING_SECONDS = 0.025
"""The time allowed, at the start, for each entrant's first match to be shown."""
_CHANGES = {
    "enter": ("Enter", Competitions.enter),
    "withdraw": ("Withdraw", Competitions.withdraw),
    "start": ("Start it now", Competitions.start),
    "cancel": ("Cancel it", Competitions.cancel),
    "finish": ("Finish it now", Competitions.finish),
}


def _about(summary: CompetitionSummary) -> list[Span]:
    kind, _, terms = summary.terms.partition(", ")
    by = f"\nBy {summary.organiser}" if summary.organiser else ""
    return [(kind, STRONG), (f"\n{terms}{by}", TEXT), (f"\n\n{SCORING[summary.format]}", DIM)]


def _is_running_arena(summary: CompetitionSummary) -> bool:
    return summary.format is CompetitionFormat.ARENA and summary.state is CompetitionState.RUNNING


def _is_open_to_entry(summary: CompetitionSummary) -> bool:
    return summary.state is CompetitionState.OPEN or _is_running_arena(summary)


class _Talk(TalkBox):
    BORDER_TITLE = "Talk and results"
    BINDINGS = [Binding("escape", "screen.stop_talking", "close")]
    PROMPTS = " Say something to everyone here", " Press t to talk"


class CompetitionScreen(SessionPage):
    AUTO_FOCUS = "Standings"
    BINDINGS = [
        Binding("enter", "open_match", "go to it", priority=True),
        Binding(
            "enter", "change('enter')", "take part", tooltip="Enter, or end a pause", priority=True
        ),
        Binding("t", "talk", "talk", tooltip="Talk to the entrants and onlookers"),
        Binding("s", "change('start')", "start", tooltip="Start it now"),
        Binding(
            "tab,shift+tab,w", "switch", "matches", tooltip="The matches in play, or the table"
        ),
        Binding("right,l", "turn(1)", "cross-table", key_display="→", tooltip="The cross-table"),
        Binding("left,h", "turn(-1)", show=False),
        Binding("p", "pause", "pause", tooltip="Take no new match for now"),
        Binding("p", "change('withdraw')", "pull out", tooltip="Withdraw"),
        Binding(
            "f", "change('finish')", "finish", tooltip="End it now, with the standings as they are"
        ),
        Binding("plus", "extend", "add time", key_display="+", tooltip="Make the arena longer"),
        Binding("x", "change('cancel')", "cancel it", tooltip="Cancel the competition"),
        Binding("r", "remove", "remove", tooltip="Remove the marked entrant"),
        SHARE,
        Binding("z", "zone", "time zone", tooltip="Show times in your own zone"),
        HELP,
        Binding("i", "profile", "profile", tooltip="The marked entrant's profile"),
        BACK,
    ]

    def __init__(self, code: str, competition: Competition | None = None) -> None:
        """Without `competition`, it is looked up."""
        super().__init__()
        self.code = code
        self._competitions = self.session.use(Competitions)
        self._competition = competition
        self._allowed: Mapping[CompetitionAction, str | None] = {}
        self._followed: Seen[Competition] | None = None
        self._table = Standings(self.session.player.id)
        self._matches = ActionList(empty="None just now.", id="matches", classes="panel")
        self._matches.border_title = "In play"
        self._side = Vertical(Static(id="about", classes="panel"), self._matches, id="side")
        self._podium: list[Standing] = []
        self._talk: TalkBox | None = None
        self._featured: set[str | None] = {None}
        """Each match is shown once, so that whoever leaves it is left in peace."""
        self._feature_due = self._starting = False
        self._changed_at = 0.0
        """When the player last changed it."""

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Banner(self.session.settings.name)
        yield Static(id="time")
        yield Static(id="terms")
        yield ShellCommand()
        yield Container(Container(self._table, id="main"), self._side, id="lists")
        yield StatusLine()
        yield KeyBar()

    def on_mount(self) -> None:
        self.query_one("#about").border_title = "About"
        if self._competition:
            self._follow(self._competition)
        else:
            self._look_up()

    @work
    async def _look_up(self) -> None:
        self._follow(await self._competitions.find(self.code))

    def on_resize(self) -> None:
        self.call_after_refresh(self.on_screen_resume)

    def on_unmount(self) -> None:
        if self._followed:
            self._followed.unlisten(self._changed)
        if self._talk is not None:
            self._talk.talk.feed.unlisten(self._talk_changed)

    def on_screen_resume(self) -> None:
        if self._competition and self._followed:
            self._show(self._competition)
            self._talk_changed()

    def before_input(self) -> None:
        """A key shows that the player has read the page, which says all that its notices do."""
        super().before_input()
        self.session.notices.mark_competition_seen(self.code)
        self._feature_soon(again=True)

    def action_share(self) -> None:
        share(self, f"enter {self.code}", shown=self.query_one(ShellCommand).display)

    def close(self) -> None:
        if self.client.screen_stack[:1] == [self]:
            self.session_app.return_to_lobby()
        else:
            super().close()

    # Showing it

    def _follow(self, competition: Competition) -> None:
        self.code = competition.summary.code
        self._followed = self._competitions.follow(competition, self._changed)
        talk = self._competitions.talk(competition)
        self._talk = _Talk(self.session, talk, *_Talk.PROMPTS).add_class("panel")
        self.mount(self._talk, after=self._table)
        talk.feed.listen(self._talk_changed)
        self._show(competition)

    def _talk_changed(self) -> None:
        if self._talk is not None and self in self.client.screen_stack:
            self.client.call(self._talk.catch_up)

    def on_session_changed(self) -> None:
        self._talk_changed()
        self._show_time()

    def _feature_soon(self, *, again: bool = False) -> None:
        """`again` starts the wait afresh."""
        if again or not self._feature_due:
            self._feature_due = True
            self.timers.set("feature", STANDINGS_SHOWN_SECONDS, self._feature)

    def _feature(self) -> None:
        self._feature_due = False
        if self._competition and self.client.screen is self and not self.client.typing:
            match_id = self._competitions.featured(self._competition)
            if match_id and match_id not in self._featured:
                self._open_match(match_id, own=False)

    def _changed(self) -> None:
        """At the start it waits, since laying it out would hold up the matches that cover it."""
        assert self._competition and self._followed
        shown, latest = self._competition.summary, self._followed.value.summary
        if shown.state is not CompetitionState.OPEN or latest.state is not CompetitionState.RUNNING:
            self.client.call(self._show_latest)
        elif not self._starting:
            self._starting = True
            self.timers.set("start", SEATING_SECONDS * latest.entrants, self._show_start)

    @work
    async def _show_start(self) -> None:
        await self.session.work.wait_to_sit()
        self._show_latest()

    def _show_latest(self) -> None:
        # A shared reading may be from before the player's own change, and would undo it on screen.
        latest = self._followed and self._followed.value
        if latest and latest.summary.reading.wall >= self._changed_at:
            self._show(latest)

    def _show_own_change(self, competition: Competition) -> None:
        self._changed_at = competition.summary.reading.wall
        self._show(competition)

    def _show(self, competition: Competition) -> None:
        self._competition, summary = competition, competition.summary
        if self not in self.client.screen_stack:
            return
        self.title, self.sub_title = summary.name, summary.code
        self._allowed = self._competitions.allowed_actions(competition)
        by = f"By {summary.organiser}. " if summary.organiser else ""
        running = summary.state is CompetitionState.RUNNING
        # The terms are only for a narrow screen, on which the standings now need the rows.
        terms = summary.terms.partition(", ")[2] if running else f"{by}{summary.terms}."
        self._write("terms", [(terms, DIM)])
        self._write("about", _about(summary))
        self._show_time()
        inviting = _is_open_to_entry(summary) and not (running and self.has_class("-narrow"))
        lines = self.session.invitations(f"enter {summary.code}") if inviting else []
        self.query_one(ShellCommand).show(*lines)
        self._show_podium(competition.podium)
        # A class on the screen would have all its widgets styled again.
        self._side.set_class(running, "-running")
        self._table.follow(competition)
        self._show_matches(competition)
        if self._competitions.featured(competition) not in self._featured:
            self._feature_soon()
        self.query_one(StatusLine).show(self._advice(competition))
        self.refresh_bindings()

    def _show_podium(self, rows: list[Standing]) -> None:
        if rows != self._podium:
            self._podium = rows
            self.set_class(bool(rows), "-podium")
            self.query(".podium").remove()
            if rows:
                self.mount(podium(rows, self.size.width), before="#lists")

    def _show_matches(self, competition: Competition) -> None:
        """The player's own, and then the leaders'."""
        matches, own = self._matches, competition.standing_of(self.session.player.id)
        players = {row.number: row.player for row in competition.standings}
        width = matches.room if matches.size else self.size.width

        def is_own(pairing: Pairing) -> bool:
            return own is not None and own.number in pairing.entrants

        def item(pairing: Pairing) -> Item:
            assert pairing.match_id
            mine = is_own(pairing)
            names = versus([players[n] for n in pairing.entrants], width - len(" play") * mine)
            open_it = partial(self._open_match, pairing.match_id, mine)
            return Item(names, open_it, detail=[("play", GOOD)] if mine else "")

        marked = matches.marked_label
        in_play = sorted(competition.in_play, key=is_own, reverse=True)[:MATCHES_LISTED]
        matches.set_items([item(pairing) for pairing in in_play])
        if self.focused is matches and matches.marked_label != marked:
            # An Enter that is on its way was meant for the match that has ended.
            self.client.guard_input()
        if self.focused is matches and not in_play:
            self.set_focus(self._table)

    def _write(self, id: str, line: list[Span]) -> None:
        """Laying the page out is dear, so it is done only for a text of another length."""
        static = self.query_one(f"#{id}", Static)
        old, new = str(static.content), "".join(text for text, _ in line)
        if new != old:
            static.update(to_content(line), layout=len(new) != len(old))

    def _show_time(self) -> None:
        # While a match covers the page, its clock need not tick.
        if self._competition is None or self not in self.client.screen_stack:
            return
        summary = self._competition.summary
        when = time_line(summary, self.session.player.zone)
        self._write("time", [(when, ACCENT), (f" {count(summary.entrants, 'player')}.", TEXT)])
        if wait := until_time_line_changes(summary):
            self.timers.set("time", wait + 0.05, self._show_time)

    def _advice(self, competition: Competition) -> Line:
        summary, advice = competition.summary, self._competitions.advice(competition)
        own = competition.standing_of(self.session.player.id)
        organising = summary.organiser_id == self.session.player.id
        if summary.state is CompetitionState.OPEN and organising:
            if "start" not in self._allowed:
                advice += " It needs three entrants."
            advice += " Send the others the ssh line."
        elif self.check_action("change", ("enter",)) and not (own or self.has_class("-narrow")):
            advice += " Press Enter to take part."
        return [(advice, GOOD if own and own.status is EntrantStatus.ACTIVE else TEXT)]

    # What the player can do

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        competition = self._competition
        if competition is None:
            return action in ("close", "help")
        if self.client.typing:
            return action == "stop_talking"
        summary = competition.summary
        on_entrant = self.focused is not self._matches and self._table.marked is not None
        match action:
            case "zone":
                unknown = not self.session.player.preferences.time_zone
                planned = summary.state is CompetitionState.OPEN and summary.starts_at is not None
                return planned and unknown
            case "open_match":
                return self.focused is self._matches
            case "switch":
                return bool(self._matches.items)
            case "turn":
                return self._table.has_cross_table
            case "profile":
                return on_entrant
            case "remove":
                return on_entrant and action in self._allowed
            case "extend":
                return action in self._allowed
            case "pause":
                return _is_running_arena(summary) and "withdraw" in self._allowed
            case "change":
                return parameters[0] in self._allowed
        return True

    def _confirm(self, action: str, title: str, perform: Callable[[], object]) -> None:
        """Ask first, if the backend has a warning."""
        if warning := self._allowed.get(CompetitionAction(action)):
            yes = f"Yes, {title.split()[0].lower()}"
            self.client.push_screen(confirm(title, warning, yes, perform, after_letter=True))
        else:
            perform()

    @work
    async def _perform(self, change: Callable[..., Awaitable[Competition]], *more: str) -> None:
        self._show_own_change(await change(self._competitions, self.code, *more))

    def action_change(self, action: str) -> None:
        title, change = _CHANGES[action]
        self._confirm(action, title, partial(self._perform, change))

    def action_pause(self) -> None:
        self.action_change("withdraw")

    def action_extend(self) -> None:
        async def extend(typed: str) -> Competition:
            return await self._competitions.extend(self.code, read_minutes(typed))

        text = "How much longer? For example, 10 min or 1h."
        self.client.push_screen(Prompt("Add time", text, extend, self._show_own_change, limit=20))

    def action_remove(self) -> None:
        if marked := self._table.marked:
            remove = partial(self._perform, Competitions.remove, marked.player.name)
            self._confirm("remove", f"Remove {marked.player.name}", remove)

    def action_profile(self) -> None:
        if marked := self._table.marked:
            open_profile(self, marked.player.name)

    def action_talk(self) -> None:
        assert self._talk is not None
        if objection := self._talk.talk.objection:
            self.say(objection)
        else:
            self.set_focus(self._talk.field)

    def action_stop_talking(self) -> None:
        self.set_focus(self._table)

    def action_zone(self) -> None:
        self.client.push_screen(zone_prompt(self.session))

    def action_turn(self, step: int) -> None:
        self._table.turn(step)

    def action_switch(self) -> None:
        self.set_focus(self._table if self.focused is self._matches else self._matches)

    def action_open_match(self) -> None:
        self._matches.action_select()

    @work
    async def _open_match(self, match_id: str, own: bool) -> None:
        if own:
            await self.session.lobby.resume(match_id)
            return
        self._featured.add(match_id)
        handle = await self._competitions.watch(self.code, match_id)
        if self.client.screen is self:
            self.session_app.show_match(handle)
        else:
            # The player's own match has begun meanwhile.
            handle.leave()

    def action_help(self) -> None:
        open_help(self, self._competition.summary.config.game.name if self._competition else None)


@work
async def open_competition(page: SessionPage, code: str) -> None:
    """A refusal is shown on `page`."""
    competition = await page.session.use(Competitions).find(code)
    if page.client.screen is page:
        page.client.push_screen(CompetitionScreen(competition.summary.code, competition))
