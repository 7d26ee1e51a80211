"""Waiting for an opponent: in a quick match, a private room or a challenge."""

from base64 import b64encode
from functools import partial

from sshgame.backend import PLAY_YOURSELF_HINT, Seek, SeekKind, SessionEvent
from sshgame.tui.kit import (
    ACCENT,
    DIM,
    GOOD,
    STRONG,
    TEXT,
    Canvas,
    Choices,
    Hints,
    Ink,
    Item,
    Line,
    Page,
    Region,
    wrap,
)
from sshgame.tui.pages.base import BoardPage
from sshgame.tui.pages.forms import ComputerForm, play_the_easiest
from sshgame.tui.pages.notices import challenge_item, numbered, seek_item
from sshgame.tui.pages.parts import column, rows_of
from sshgame.tui.pages.rules import RulesPage
from sshgame.tui.pages.scenery import LARGE_SHIP_ROWS, SHIP_ROWS, draw_scenery
from sshgame.tui.pages.watch import WatchPage

PATIENCE_SECONDS = 8.0
"""After this long, seeks for other games are offered."""


def command_rows(command: str, width: int) -> list[str]:
    """A shell reads these as one line, even if the terminal copies the blanks around them."""
    if len(command) <= width:
        return [command.center(width)]
    rows = []
    while len(command) > width:
        end = command.rfind(" ", 0, width - 1) + 1 or width - 1
        rows.append(command[:end].ljust(width - 1) + "\\")
        command = command[end:]
    return [*rows, command.ljust(width)]


class WaitingPage(BoardPage):
    def __init__(self, seek: Seek) -> None:
        super().__init__()
        self.seek = seek
        self.heading = {"quick": "Quick match", "room": "Private room"}.get(seek.kind, "Challenge")
        self._lasting = seek.config.clock.slow and not self.session.player.guest
        self._choices = Choices()
        self._impatient = self._cancelled = False
        self._held_before: set[str] = set()
        self.after(PATIENCE_SECONDS, self._lose_patience)

    def _lose_patience(self) -> None:
        self._impatient = True

    @property
    def _command(self) -> str:
        return self.session.ssh_command(f"join {self.seek.code}")

    def _over(self) -> bool:
        """The seek is gone, and no match is on its way to this screen."""
        session = self.session
        waiting = any(seek.id == self.seek.id for seek in session.seeks)
        return not waiting and session.handles.keys() >= set(session.state.held) - self._held_before

    def entered(self) -> None:
        super().entered()
        self._held_before = set(self.session.state.held)
        if self._over():
            self.close()

    def news(self, news: SessionEvent) -> None:
        if self.shell.top is self and self._over():
            self.close()
            beneath = self.shell.top
            if self.seek.challenged and not self._cancelled and isinstance(beneath, Page):
                beneath.say(f"{self.seek.challenged} did not take up your challenge.")

    def _cancel(self) -> None:
        self._cancelled = True
        self.act(self.session.lobby.cancel(self.seek.id))

    def _copy(self) -> None:
        self.shell.channel.write(b"\x1b]52;c;" + b64encode(self._command.encode()) + b"\x1b\\")
        self.say("Copied, if your terminal allows it.")

    def _lines(self, width: int) -> list[tuple[str, Ink]]:
        seek, text_width = self.seek, min(width - 2, 76)
        if seek.kind is SeekKind.ROOM:
            title, note = f"Room {seek.code}", "Send a friend this line:"
        elif seek.kind is SeekKind.CHALLENGE:
            title, note = f"Waiting for {seek.challenged} to answer", ""
        else:
            title, note = "Looking for an opponent", "You are called when someone arrives."
        if self.session.lobby.waiting_for_self:
            note = f"You are waiting for yourself. {PLAY_YOURSELF_HINT}"
        parts = ((title, ACCENT), (str(seek.config), GOOD), (note, TEXT))
        lines = [(line, ink) for text, ink in parts if text for line in wrap(text, text_width)]
        command = self._command if seek.code else ""
        if self.session.lobby.waiting_for_self and not seek.code:
            command = self.session.ssh_command(user="guest")
        if command:
            lines += [("", DIM), *((row, STRONG.on("bar")) for row in command_rows(command, width))]
        return lines

    def _items(self, width: int) -> list[Item]:
        session, config = self.session, self.seek.config
        items = [
            Item("Play the computer meanwhile", partial(play_the_easiest, self, config)),
            Item("Choose a stronger computer", lambda: self.ask(ComputerForm(self, config)), "c"),
            Item("Watch a match meanwhile", lambda: self.open(WatchPage()), "w"),
            *([Item("Copy the line", self._copy, "y")] if self.seek.code else []),
            Item("Cancel", self._cancel, "x"),
        ]
        if self._lasting:
            items.insert(0, Item("Leave it open, and go back", self.close, "b"))
        others = [challenge_item(self, challenge, width) for challenge in session.challenges]
        if self._impatient:
            others += [seek_item(self, seek, width) for seek in session.lobby.open_seeks[:9]]
        return items + numbered(others)

    def draw(self, canvas: Canvas, area: Region) -> None:
        panel, lines = column(area, 60), self._lines(area.width)
        items = self._choices.items = self._items(panel.width - 9)
        spare = area.height - len(lines) - min(len(items), 7) - 4
        picture = next((rows for rows in (LARGE_SHIP_ROWS, SHIP_ROWS, 5) if rows <= spare), 0)
        if picture:
            draw_scenery(canvas, rows_of(area, 0, picture), self.session.settings.name)
        for row, (text, ink) in enumerate(lines, picture + 1):
            canvas.line(area, row, text, ink, align="center")
        panel = rows_of(panel, picture + len(lines) + 2)
        inside = canvas.box(rows_of(panel, 0, min(len(items) + 2, panel.height)), "", "panel")
        self._choices.draw(canvas, inside.grow((0, 1, 0, 1)), "panel")

    def corner(self) -> Line:
        return self.session.player.name

    def status(self) -> Line:
        return [("It stays open when you disconnect.", DIM)] if self._lasting else ""

    def press(self, key: str) -> None:
        if key == "escape":
            (self.close if self._lasting else self._cancel)()
        elif key == "?":
            self.open(RulesPage(self.seek.config.game.name))
        else:
            self._choices.press(key)

    def hints(self) -> Hints:
        return [("enter", "select"), ("?", "rules"), ("esc", "back" if self._lasting else "cancel")]
