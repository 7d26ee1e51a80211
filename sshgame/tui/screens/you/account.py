"""A player's settings, name, keys and blocks."""

from collections.abc import Callable
from functools import partial

import msgspec
from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList

from sshgame.backend.accounts.keys import AccountKey
from sshgame.backend.accounts.linking import LINK_CODE_MINUTES
from sshgame.backend.accounts.player import KEY_BENEFITS, Preferences
from sshgame.backend.core.errors import Refusal
from sshgame.backend.people.people import People
from sshgame.backend.session.session import Session
from sshgame.dates import WHICH_ZONE, short_date
from sshgame.tui.drawing import BAD, GOOD, STRONG, fit
from sshgame.tui.screens.base import Menu, Prompt, SessionPage, confirm
from sshgame.tui.screens.play import Setting, SettingList, ask_for_code
from sshgame.tui.screens.tabs import Pane, lobby_tab
from sshgame.tui.screens.you.theme import ThemeScreen, saved_palette
from sshgame.tui.widgets import ActionList, Item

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
    ("talk", "Talk", "Shows what the lobby, entrants and watchers say, and mentions."),
    ("invisible", "Invisible", "Leaves you out of who is here, and of the lobby's news."),
    ("allow_bots", "Allow bots", "Lets quick match pair you with other people's programs."),
)
_WHY_A_GUEST = (
    f"{KEY_BENEFITS}\n\nIf you have a key, ssh did not use it: "
    "leaving its passphrase unanswered makes you a guest."
)
_WHY_A_GUEST_HERE = "A browser keeps an account only at an https:// address, and this is not one."
_HOW_TO_LINK = (
    "To link this key to your account, connect with your other key, press a, and choose Link "
    "another key. Then give its code here."
)


def ask_for_name(page: SessionPage, start: str = "") -> None:
    rename = page.session.account.rename
    page.app.push_screen(Prompt("Your name", "What others see:", rename, value=start))


def zone_prompt(session: Session, then: Callable[[None], object] | None = None) -> Prompt[None]:
    return Prompt("Time zone", WHICH_ZONE, session.account.set_time_zone, then, limit=60)


def welcome(page: SessionPage) -> None:
    """Offer a new account a name of its own, or the account that it had with another key."""
    account, name = page.session.account, page.session.player.name
    items = [
        Item(f"Stay {name}", lambda: page.run_worker(account.rename(name)), "s"),
        Item("Choose a name", partial(ask_for_name, page), "n"),
        Item("I have played here before", partial(ask_for_code, page, _HOW_TO_LINK), "e"),
    ]
    page.app.push_screen(Menu("What shall we call you?", items, f"Others see you as {name}."))


@lobby_tab
class AccountPane(Pane):
    PAGE, TITLE, ORDER, KEY = "You", "Account", 4, "a"
    SUMMARY = "Account and settings"
    BINDINGS = [
        Binding("enter", "choose", "choose", tooltip="Do what is marked", priority=True),
        Binding("tab", "app.focus_next", "other list", tooltip="Go to the other list"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._unsaved: dict[str, str | bool] = {}
        """So that quick changes build on each other before they are stored."""

    def compose(self) -> ComposeResult:
        self._settings = SettingList(self._read_settings, label_width=16).add_class("panel")
        self._settings.border_title = "Settings"
        self._actions = ActionList(self._items()).add_class("panel")
        self._actions.border_title = "Account"
        yield self._settings
        yield self._actions

    def catch_up(self) -> None:
        self._settings.refill()
        self._actions.set_items(self._items())
        self._show_note()

    @on(OptionList.OptionHighlighted)
    @on(events.DescendantFocus)
    def _show_note(self) -> None:
        self.show_hint(self._settings.marked.note if self.page.focused is self._settings else "")

    def action_choose(self) -> None:
        (self._actions if self._actions.has_focus else self._settings).action_select()

    def on_key(self, event: events.Key) -> None:
        """The second list's letters work from the first too."""
        if event.is_printable and self._actions.choose_by_key(event.character or ""):
            event.stop()

    # Settings

    def _wanted(self) -> Preferences:
        return msgspec.structs.replace(self.session.player.preferences, **self._unsaved)

    def _read_settings(self) -> list[Setting]:
        wanted = self._wanted()
        settings = [
            Setting(label, getattr(wanted, field), values, partial(self._set, field), note)
            for field, label, values, note in _CHOICES
        ]
        for field, label, note in _SWITCHES:
            value = "on" if getattr(wanted, field) else "off"
            settings.append(Setting(label, value, _SWITCH, partial(self._set, field), note))
        return settings

    def _set(self, field: str, value: str) -> None:
        self._unsaved[field] = {"on": True, "off": False}.get(value, value)
        self._save(self._wanted())

    @work
    async def _save(self, wanted: Preferences) -> None:
        try:
            await self.session.account.set_preferences(wanted)
        except Refusal:
            self._unsaved.clear()
            self._settings.refill()
            raise
        if self._wanted() == self.session.player.preferences:
            self._unsaved.clear()

    # The account

    def _items(self) -> list[Item]:
        theme, guest = saved_palette(self.session).title, self.session.player.guest
        zone = self.session.player.preferences.time_zone.rpartition("/")[2].replace("_", " ")
        items = [
            *(self._guest_items() if guest else self._account_items()),
            Item("Theme", lambda: self.app.push_screen(ThemeScreen()), "t", [(theme, STRONG)]),
            Item("Time zone", lambda: self.app.push_screen(zone_prompt(self.session)), "z", zone),
            Item("Enter a code", partial(ask_for_code, self.page), "e"),
            Item("Blocked players", self._list_blocked, "b"),
        ]
        if not guest:
            items.append(Item([("Delete account", BAD)], self._ask_to_delete, "d"))
        return items

    def _guest_items(self) -> list[Item]:
        code = self.session.resume_code or ""
        way_back = self.session.own_way(f"resume {code}")
        advice = f"Keep it private. Come back with:\n\n{way_back}"
        why = _WHY_A_GUEST_HERE if self.session.visitor.in_browser else _WHY_A_GUEST
        return [
            Item("Why am I a guest?", partial(self._tell, "Guest", why), "g"),
            Item("Resume code", partial(self._tell, "Resume code", advice), "r", code),
        ]

    def _account_items(self) -> list[Item]:
        name = self.session.player.name
        return [
            Item("Name", partial(ask_for_name, self.page, name), "n", [(name, GOOD)]),
            Item("Your keys", self._list_keys, "y"),
            Item("Link another key", self._show_link_code, "a"),
            Item("Your data", self._show_data_command, "o"),
        ]

    def _tell(self, title: str, text: str) -> None:
        self.app.push_screen(Menu(title, [Item("Done")], text))

    @work
    async def _show_link_code(self) -> None:
        code = await self.session.account.new_link_code()
        how = "Connect with your other key, press e in the lobby and type this code."
        self._tell("Link a key", f"{code}\n\n{how} It works once, for {LINK_CODE_MINUTES} minutes.")

    def _show_data_command(self) -> None:
        way = self.session.own_way("data") + (
            "" if self.session.visitor.in_browser else " > me.json"
        )
        self._tell("Your data", f"To save all that is stored about you:\n\n{way}")

    @work
    async def _list_keys(self) -> None:
        items = [
            Item(
                fit(key.fingerprint, self.size.width - 20),
                partial(self._ask_to_remove, key),
                detail=[("in use", GOOD)]
                if key.in_use
                else short_date(key.added_at, self.session.player.zone),
            )
            for key in await self.session.account.keys()
        ]
        self.app.push_screen(Menu("Your keys", items, "Choose one to remove it."))

    def _ask_to_remove(self, key: AccountKey) -> None:
        added = short_date(key.added_at, self.session.player.zone)
        question = f"{key.fingerprint}\n{key.algorithm}, added {added}"
        question += "\n\nThis key will no longer open your account."
        if key.in_use:
            question += " You are using it now, and will be disconnected."
        remove = partial(self._remove, key)
        self.app.push_screen(confirm("Remove key", question, "Yes, remove it", remove))

    @work
    async def _remove(self, key: AccountKey) -> None:
        await self.session.account.remove_key(key.fingerprint)
        self.notify("That key is removed.")

    @work
    async def _list_blocked(self) -> None:
        blocked = await self.session.use(People).blocked()
        items = [Item(name, partial(self._unblock, each, name)) for each, name in blocked.items()]
        if items:
            self.app.push_screen(Menu("Blocked players", items, "Choose one to unblock them."))
        else:
            self.notify("You block nobody.")

    @work
    async def _unblock(self, player_id: int, name: str) -> None:
        await self.session.use(People).unblock(player_id)
        self.notify(f"{name} is no longer blocked.")

    def _ask_to_delete(self) -> None:
        question = "Your name, keys and ratings go for good, and unfinished matches are resigned."
        dialog = confirm(
            "Delete account", question, "Yes, delete it", self._delete, after_letter=True
        )
        self.app.push_screen(dialog)

    @work
    async def _delete(self) -> None:
        await self.session.account.delete()
