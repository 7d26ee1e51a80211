"""One competition, live: its time, its standings, its matches, and what the player can do."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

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
_BACKEND_ACTIONS = {
    "enter": CompetitionAction.ENTER,
    "pause": CompetitionAction.WITHDRAW,
    "withdraw": CompetitionAction.WITHDRAW,
    "start": CompetitionAction.START,
    "cancel": CompetitionAction.CANCEL,
    "finish": CompetitionAction.FINISH,
    "extend": CompetitionAction.EXTEND,
    "remove": CompetitionAction.REMOVE,
}


def _about(summary: CompetitionSummary) -> list[Span]:
    kind, _, terms = summary.terms.partition(", ")
    by = f"\nBy {summary.organiser}" if summary.organiser else ""
    return [(kind, STRONG), (f"\n{terms}{by}", TEXT), (f"\n\n{SCORING[summary.format]}", DIM)]


class _Talk(TalkBox):
    BORDER_TITLE = "Talk and results"
    BINDINGS = [Binding("escape", "screen.stop_talking", "close")]
    CLOSED, OPEN = " Press t to talk", " Say something to everyone here"

    def on_descendant_focus(self) -> None:
        self.field.placeholder = self.OPEN

    def on_descendant_blur(self) -> None:
        self.field.placeholder = self.CLOSED


class CompetitionScreen(SessionPage):
    AUTO_FOCUS = "Standings"
    BINDINGS = [
        Binding("enter", "open_match", "go to it", priority=True),
        Binding("enter", "enter", "take part", tooltip="Enter, or end a pause", priority=True),
        Binding("t", "talk", "talk", tooltip="Talk to the entrants and onlookers"),
        Binding("s", "start", "start", tooltip="Start it now"),
        Binding(
            "tab,shift+tab,w", "switch", "matches", tooltip="The matches in play, or the table"
        ),
        Binding("right,l", "turn(1)", "cross-table", key_display="→", tooltip="The cross-table"),
        Binding("left,h", "turn(-1)", show=False),
        Binding("p", "pause", "pause", tooltip="Take no new match for now"),
        Binding("p", "withdraw", "pull out", tooltip="Withdraw"),
        Binding("f", "finish", "finish", tooltip="End it now, with the standings as they are"),
        Binding("plus", "extend", "add time", key_display="+", tooltip="Make the arena longer"),
        Binding("x", "cancel", "cancel it", tooltip="Cancel the competition"),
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
        self._competition = competition
        self._followed: Seen[Competition] | None = None
        self._table = Standings(self.session.player.id)
        self._matches = ActionList(empty="None just now.", id="matches", classes="panel")
        self._matches.border_title = "In play"
        self._podium: list[Standing] = []
        self._talk: TalkBox | None = None
        self._featured: set[str | None] = {None}
        """Each match is shown once, so that whoever leaves it is left in peace."""
        self._feature_due = False
        self._changed_at = 0.0
        """When the player last changed it."""
        self._keys_shown_for: object = None
        self._texts: dict[str, str] = {}

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Banner(self.session.settings.name)
        yield Static(id="time")
        yield Static(id="terms")
        yield ShellCommand()
        with Container(id="lists"):
            yield Container(self._table, id="main")
            with Vertical(id="side"):
                yield Static(id="about", classes="panel")
                yield self._matches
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
        self._follow(await self.session.use(Competitions).find(self.code))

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
        share(self, f"enter {self.code}", shown=True)

    def close(self) -> None:
        if self.client.screen_stack[:1] == [self]:
            self.session_app.return_to_lobby()
        else:
            super().close()

    # Showing it

    def _follow(self, competition: Competition) -> None:
        self.code = competition.summary.code
        self._followed = self.session.use(Competitions).follow(competition, self._changed)
        talk = self.session.use(Competitions).talk(competition)
        self._talk = _Talk(self.session, talk, _Talk.CLOSED).add_class("panel")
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
            match_id = self.session.use(Competitions).featured(self._competition)
            if match_id and match_id not in self._featured:
                self._open_match(match_id, own=False)

    def _changed(self) -> None:
        # A shared reading may be from before the player's own change, and would undo it on screen.
        if self._followed:
            self.client.call(self._show_if_newer, self._followed.value)

    def _show_if_newer(self, competition: Competition) -> None:
        if competition.summary.reading.wall >= self._changed_at:
            self._show(competition)

    def _show_own_change(self, competition: Competition) -> None:
        self._changed_at = competition.summary.reading.wall
        self._show(competition)

    def _show(self, competition: Competition) -> None:
        self._competition, summary = competition, competition.summary
        if self not in self.client.screen_stack:
            return
        self.title, self.sub_title = summary.name, summary.code
        running = summary.state is CompetitionState.RUNNING
        by = f"By {summary.organiser}. " if summary.organiser else ""
        self._write("terms", [(f"{by}{summary.terms}.", TEXT)])
        self._write("about", _about(summary))
        self._show_time()
        arena = summary.format is CompetitionFormat.ARENA
        open_to_entry = summary.state is CompetitionState.OPEN or (arena and running)
        lines = self.session.invitations(f"enter {summary.code}") if open_to_entry else []
        self.query_one(ShellCommand).show(*lines)
        self._show_podium(competition.podium)
        if running != self.has_class("-running"):
            self.set_class(running, "-running")
        self._table.follow(competition)
        self._show_matches(competition)
        if self.session.use(Competitions).featured(competition) not in self._featured:
            self._feature_soon()
        self.query_one(StatusLine).show(self._advice(competition))
        actions = self.session.use(Competitions).allowed_actions(competition)
        lists = bool(self._matches.items), bool(competition.standings)
        if (keys_depend_on := (actions, lists, summary.state)) != self._keys_shown_for:
            self._keys_shown_for = keys_depend_on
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
        in_play = sorted(competition.in_play, key=is_own, reverse=True)
        matches.set_items([item(pairing) for pairing in in_play])
        if self.focused is matches and matches.marked_label != marked:
            # An Enter that is on its way was meant for the match that has ended.
            self.client.guard_input()
        if self.focused is matches and not in_play:
            self.set_focus(self._table)

    def _write(self, id: str, line: list[Span]) -> None:
        """Laying the page out is dear, so it is done only for a text of another length."""
        old, new = self._texts.get(id, ""), "".join(text for text, _ in line)
        if new != old:
            self._texts[id] = new
            self.query_one(f"#{id}", Static).update(to_content(line), layout=len(new) != len(old))

    def _show_time(self) -> None:
        # While a match covers the page, its clock need not tick.
        if self._competition is None or self not in self.client.screen_stack:
            return
        summary = self._competition.summary
        self._write(
            "time",
            [
                (time_line(summary, self.session.player.zone), ACCENT),
                (f" {count(summary.entrants, 'player')}.", TEXT),
            ],
        )
        if wait := until_time_line_changes(summary):
            self.timers.set("time", wait + 0.05, self._show_time)

    def _advice(self, competition: Competition) -> Line:
        summary, advice = competition.summary, self.session.use(Competitions).advice(competition)
        own = competition.standing_of(self.session.player.id)
        organising = summary.organiser_id == self.session.player.id
        if summary.state is CompetitionState.OPEN and organising:
            actions = self.session.use(Competitions).allowed_actions(competition)
            enough = CompetitionAction.START in actions
            advice += (
                f" {'' if enough else 'It needs three entrants. '}Send the others the ssh line."
            )
        elif self.check_action("enter", ()) and not (own or self.has_class("-narrow")):
            advice += " Press Enter to take part."
        return [(advice, GOOD if own and own.status is EntrantStatus.ACTIVE else TEXT)]

    # What the player can do

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        competition = self._competition
        if competition is None:
            return action in ("close", "help")
        if self.client.typing:
            return action == "stop_talking"
        match action:
            case "zone":
                is_open = competition.summary.state is CompetitionState.OPEN
                unknown = not self.session.player.preferences.time_zone
                return is_open and unknown and competition.summary.starts_at is not None
            case "open_match":
                return self.focused is self._matches
            case "share":
                return self.query_one(ShellCommand).display
            case "switch":
                return bool(self._matches.items)
            case "turn":
                return self._table.has_cross_table
            case "profile" | "remove" if self.focused is self._matches or not self._table.marked:
                return False
            case "pause" | "withdraw" if (action == "pause") != self._can_pause(competition):
                return False
        needed = _BACKEND_ACTIONS.get(action)
        return needed is None or needed in self.session.use(Competitions).allowed_actions(
            competition
        )

    def _can_pause(self, competition: Competition) -> bool:
        summary = competition.summary
        return (
            summary.format is CompetitionFormat.ARENA and summary.state is CompetitionState.RUNNING
        )

    def _do(
        self,
        action: CompetitionAction,
        title: str,
        change: Callable[[str], Coroutine[Any, Any, Competition]],
    ) -> None:
        """Ask first, if the backend has a warning."""
        perform = partial(self._perform, change)
        assert self._competition
        if warning := self.session.use(Competitions).allowed_actions(self._competition).get(action):
            yes = f"Yes, {title.split()[0].lower()}"
            self.client.push_screen(confirm(title, warning, yes, perform, after_letter=True))
        else:
            perform()

    @work
    async def _perform(self, change: Callable[[str], Coroutine[Any, Any, Competition]]) -> None:
        self._show_own_change(await change(self.code))

    def action_enter(self) -> None:
        self._do(CompetitionAction.ENTER, "Enter", self.session.use(Competitions).enter)

    def action_pause(self) -> None:
        self.action_withdraw()

    def action_withdraw(self) -> None:
        self._do(CompetitionAction.WITHDRAW, "Withdraw", self.session.use(Competitions).withdraw)

    def action_start(self) -> None:
        self._do(CompetitionAction.START, "Start it now", self.session.use(Competitions).start)

    def action_cancel(self) -> None:
        self._do(CompetitionAction.CANCEL, "Cancel it", self.session.use(Competitions).cancel)

    def action_finish(self) -> None:
        self._do(CompetitionAction.FINISH, "Finish it now", self.session.use(Competitions).finish)

    def action_extend(self) -> None:
        async def extend(typed: str) -> Competition:
            return await self.session.use(Competitions).extend(self.code, read_minutes(typed))

        text = "How much longer? For example, 10 min or 1h."
        self.client.push_screen(Prompt("Add time", text, extend, self._show_own_change, limit=20))

    def action_remove(self) -> None:
        if marked := self._table.marked:
            remove = partial(self.session.use(Competitions).remove, name=marked.player.name)
            self._do(CompetitionAction.REMOVE, f"Remove {marked.player.name}", remove)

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
        handle = await self.session.use(Competitions).watch(self.code, match_id)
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
