"""A player's settings, and the way to all else about their account."""

from functools import partial

import msgspec
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center

from sshgame.backend.accounts.linking import LINK_CODE_MINUTES
from sshgame.backend.accounts.player import KEY_BENEFITS
from sshgame.backend.accounts.preferences import Preferences
from sshgame.tui.drawing import BAD, DIM, GOOD, STRONG
from sshgame.tui.screens.account.blocked import BlockedScreen
from sshgame.tui.screens.account.keys import KeysScreen
from sshgame.tui.screens.account.theme import ThemeScreen, saved_palette
from sshgame.tui.screens.base import BACK, Menu, Prompt, SessionPage, confirm
from sshgame.tui.screens.forms import Setting
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.screens.meeting import ask_for_code
from sshgame.tui.widgets import ActionList, Item, KeyBar, StatusLine, TitleBar

_COLOURS = {"auto": "automatic", "truecolor": "millions", "256": "256", "16": "16", "none": "none"}
_GLYPHS = {"auto": "automatic", "unicode": "Unicode", "ascii": "ASCII only"}
_SWITCH = {"on": "on", "off": "off"}
_CHOICES = (
    ("colours", "Colours", _COLOURS, "How many colours your terminal can show."),
    ("glyphs", "Characters", _GLYPHS, "Choose ASCII if the boards look crooked."),
)
_SWITCHES = (
    ("bell", "Bell", "Rings for an opponent, a notice, and your turn after a long wait."),
    ("title", "Window title", "Says what waits for you, and is put back afterwards."),
    ("notifications", "Notifications", "Asks your terminal to show notices on the desktop."),
    ("motion", "Motion", "A brief splash where a shot lands."),
    ("talk", "Lobby chat", "Shows what is said in the lobby, and tells you of mentions."),
    ("invisible", "Invisible", "Leaves you out of who is here, and of the lobby's news."),
    ("allow_bots", "Allow bots", "Lets quick match pair you with other people's programs."),
)
_WHY_A_GUEST = (
    f"{KEY_BENEFITS}\n\nIf you have a key, ssh did not use it: "
    "leaving its passphrase unanswered makes you a guest."
)


def _turn(setting: Setting, step: int = 1) -> None:
    setting.change(setting.neighbour(step))


def _setting_item(setting: Setting) -> Item:
    shown = [("◂ ", DIM), (setting.values[setting.value], STRONG), (" ▸", DIM)]
    return Item(setting.label, partial(_turn, setting), detail=shown)


class AccountScreen(SessionPage):
    TITLE = "Account and settings"
    BINDINGS = [
        Binding("enter", "focused.select", "choose", tooltip="Do what is marked", priority=True),
        Binding(
            "left,h",
            "turn(-1)",
            "change",
            key_display="←→",
            tooltip="Change the marked setting",
            priority=True,
        ),
        Binding("right,l,space", "turn(1)", show=False, priority=True),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.sub_title = self.session.player.name
        self._unsaved: dict[str, str | bool] = {}
        """So that quick changes build on each other before they are stored."""
        self._list = ActionList(self._items()).add_class("panel")

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Center(self._list)
        yield StatusLine()
        yield KeyBar()

    def on_session_changed(self) -> None:
        self.sub_title = self.session.player.name
        self._list.set_items(self._items())

    def on_option_list_option_highlighted(self) -> None:
        setting = self._marked_setting()
        self.query_one(StatusLine).show([(setting.note, DIM)] if setting else "")
        self.refresh_bindings()

    def action_help(self) -> None:
        open_help(self)

    # Settings

    def _wanted(self) -> Preferences:
        return msgspec.structs.replace(self.session.player.preferences, **self._unsaved)

    def _set(self, field: str, value: str | bool) -> None:
        self._unsaved[field] = value
        self._list.set_items(self._items())
        self.act(self.session.account.set_preferences(self._wanted()), self._saved)

    def _switch(self, field: str, value: str) -> None:
        self._set(field, value == "on")

    def _saved(self, _: None) -> None:
        if self._wanted() == self.session.player.preferences:
            self._unsaved.clear()

    def refuse(self, text: str) -> None:
        self._unsaved.clear()
        self._list.set_items(self._items())
        super().refuse(text)

    def _settings(self) -> list[Setting]:
        wanted = self._wanted()
        settings = [
            Setting(label, getattr(wanted, field), values, partial(self._set, field), note)
            for field, label, values, note in _CHOICES
        ]
        for field, label, note in _SWITCHES:
            value = "on" if getattr(wanted, field) else "off"
            settings.append(Setting(label, value, _SWITCH, partial(self._switch, field), note))
        return settings

    def _marked_setting(self) -> Setting | None:
        settings, place = self._settings(), self._list.highlighted or 0
        return settings[place] if place < len(settings) else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or self._marked_setting() is not None

    def action_turn(self, step: int) -> None:
        if setting := self._marked_setting():
            _turn(setting, step)

    # The other rows

    def _items(self) -> list[Item]:
        theme, guest = saved_palette(self.session).title, self.session.player.guest
        items = [
            *map(_setting_item, self._settings()),
            Item("Theme", lambda: self.app.push_screen(ThemeScreen()), "t", [(theme, STRONG)]),
        ]
        items += self._guest_items() if guest else self._account_items()
        items += [
            Item("Enter a code", partial(ask_for_code, self), "e"),
            Item("Blocked players", lambda: self.app.push_screen(BlockedScreen()), "b"),
        ]
        if not guest:
            items.append(Item([("Delete account", BAD)], self._ask_to_delete, "d"))
        return items

    def _guest_items(self) -> list[Item]:
        code = self.session.resume_code or ""
        way_back = self.session.ssh_command(f"resume {code}")
        advice = f"Keep it private. Come back with:\n\n{way_back}"
        return [
            Item("Why am I a guest?", partial(self._tell, "Guest", _WHY_A_GUEST), "g"),
            Item("Resume code", partial(self._tell, "Resume code", advice), "r", code),
        ]

    def _account_items(self) -> list[Item]:
        new_code = self.session.account.new_link_code
        return [
            Item("Name", self._ask_for_name, "n", [(self.session.player.name, GOOD)]),
            Item("Your keys", lambda: self.app.push_screen(KeysScreen()), "y"),
            Item("Link another key", lambda: self.act(new_code(), self._show_link_code), "a"),
            Item("Your data", self._show_data_command, "o"),
        ]

    def _tell(self, title: str, text: str) -> None:
        self.app.push_screen(Menu(title, [Item("Done")], text))

    def _ask_for_name(self) -> None:
        rename, name = self.session.account.rename, self.session.player.name
        self.app.push_screen(Prompt("Your name", "What others see:", rename, value=name))

    def _show_link_code(self, code: str) -> None:
        how = "Connect with your other key, press e in the lobby and type this code."
        self._tell("Link a key", f"{code}\n\n{how} It works once, for {LINK_CODE_MINUTES} minutes.")

    def _show_data_command(self) -> None:
        command = self.session.ssh_command("data")
        self._tell("Your data", f"To save all that is stored about you:\n\n{command} > me.json")

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            self.act(self.session.account.delete())

        question = "Your name, keys and ratings go for good, and unfinished matches are resigned."
        dialog = confirm("Delete account", question, "Yes, delete it", delete, after_letter=True)
        self.app.push_screen(dialog)
