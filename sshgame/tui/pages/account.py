"""A player's name, keys, blocks and settings."""

from functools import partial

import msgspec

from sshgame.backend import KEY_BENEFITS, LINK_CODE_MINUTES, AccountKey, Refusal
from sshgame.tui.kit import BAD, DIM, GOOD, TEXT, Hints, Item, Line, Menu, confirm, fit
from sshgame.tui.pages.base import ListPage
from sshgame.tui.pages.forms import Dial
from sshgame.tui.pages.meeting import ask_for_code, ask_until_accepted
from sshgame.tui.pages.parts import SIDEWAYS, day

_COLOURS = {"auto": "automatic", "truecolor": "millions", "256": "256", "16": "16", "none": "none"}
_GLYPHS = {"auto": "automatic", "unicode": "Unicode", "ascii": "ASCII only"}
_SWITCH = {"on": "on", "off": "off"}
_SWITCHES = (
    ("bell", "Bell", "Rings when an opponent is found, and after a long wait for your turn."),
    ("motion", "Motion", "A brief splash where a shot lands."),
    ("allow_bots", "Allow bots", "Lets quick match pair you with other people's programs."),
)
_WHY_A_GUEST = (
    f"{KEY_BENEFITS}\n\nIf you have a key, ssh did not use it: "
    "leaving its passphrase unanswered makes you a guest."
)


class AccountPage(ListPage):
    heading = "Account and settings"
    widest = 52

    def __init__(self) -> None:
        super().__init__()
        self._wanted = self.session.player.preferences
        """What is shown, so that quick changes build on each other before they are stored."""

    def _set(self, field: str, value: str) -> None:
        async def store() -> None:
            try:
                await self.session.account.set_preferences(self._wanted)
            except Refusal:
                self._wanted = self.session.player.preferences
                raise

        change = {field: value == "on" if value in _SWITCH else value}
        self._wanted = msgspec.structs.replace(self._wanted, **change)
        self.act(store())

    def _dials(self) -> list[Dial]:
        wanted, setter = self._wanted, partial(partial, self._set)
        depth = "How many colours your terminal can show."
        glyphs = "Choose ASCII if the boards look crooked."
        return [
            Dial("Colours", wanted.colours, _COLOURS, setter("colours"), depth),
            Dial("Characters", wanted.glyphs, _GLYPHS, setter("glyphs"), glyphs),
            *(
                Dial(label, "on" if getattr(wanted, name) else "off", _SWITCH, setter(name), note)
                for name, label, note in _SWITCHES
            ),
        ]

    def _tell(self, title: str, text: str) -> None:
        self.ask(Menu(title, [Item("Done")], text))

    def _rename(self) -> None:
        rename, name = self.session.account.rename, self.session.player.name
        ask_until_accepted(self, "Your name", "What others see:", rename, name)

    def _show_link_code(self, code: str) -> None:
        how = "Connect with your other key, press e in the lobby and type this code."
        self._tell("Link a key", f"{code}\n\n{how} It works once, for {LINK_CODE_MINUTES} minutes.")

    def _delete(self) -> None:
        question = "Your name, keys and ratings go for good, and unfinished matches are resigned."
        delete = self.session.account.delete
        self.ask(confirm("Delete account", question, "Yes, delete it", lambda: self.act(delete())))

    def _identity_items(self) -> list[Item]:
        session = self.session
        if session.player.guest:
            back = session.ssh_command(f"resume {session.resume_code}")
            resume = partial(
                self._tell, "Resume code", f"Keep it private. Come back with:\n\n{back}"
            )
            return [
                Item("Why am I a guest?", partial(self._tell, "Guest", _WHY_A_GUEST), "g"),
                Item("Resume code", resume, "r", session.resume_code or ""),
            ]
        link = session.account.new_link_code
        return [
            Item("Name", self._rename, "n", [(session.player.name, GOOD)]),
            Item("Your keys", lambda: self.open(KeysPage()), "y"),
            Item("Link another key", lambda: self.act(link(), self._show_link_code), "a"),
        ]

    def items(self, width: int) -> list[Item]:
        return [
            *(dial.item() for dial in self._dials()),
            *self._identity_items(),
            Item("Enter a code", partial(ask_for_code, self), "e"),
            Item("Blocked players", lambda: self.open(BlockedPage()), "b"),
            *[Item([("Delete account", BAD)], self._delete, "d")] * (not self.session.player.guest),
        ]

    def _current_dial(self) -> Dial | None:
        dials = self._dials()
        return dials[self.choices.index] if self.choices.index < len(dials) else None

    def status(self) -> Line:
        dial = self._current_dial()
        return [(dial.note, DIM)] if dial else ""

    def press(self, key: str) -> None:
        if (key in SIDEWAYS or key == "space") and (dial := self._current_dial()):
            dial.turn(SIDEWAYS.get(key, 1))
        else:
            super().press(key)

    def more_hints(self) -> Hints:
        return [("←→", "change")] if self._current_dial() else []


class KeysPage(ListPage):
    heading = "Your keys"
    verb = "remove"

    def __init__(self) -> None:
        super().__init__()
        self._keys: list[AccountKey] = []

    def entered(self) -> None:
        async def read() -> None:
            self._keys = await self.session.account.keys()

        self.act(read())

    def _ask_to_remove(self, key: AccountKey) -> None:
        def remove() -> None:
            self.act(self.session.account.remove_key(key.fingerprint), lambda _: self.entered())

        warning = " You are using it now, and will be disconnected." * key.in_use
        question = f"{key.fingerprint}\n\nThis key will no longer open your account.{warning}"
        self.ask(confirm("Remove key", question, "Yes, remove it", remove))

    def items(self, width: int) -> list[Item]:
        return [
            Item(
                fit(key.fingerprint, width - 12),
                partial(self._ask_to_remove, key),
                detail=[("in use", GOOD) if key.in_use else (day(key.added_at), DIM)],
            )
            for key in self._keys
        ]

    def status(self) -> Line:
        if not self._keys:
            return ""
        key = self._keys[min(self.choices.index, len(self._keys) - 1)]
        return [(key.algorithm, TEXT), (f", added {day(key.added_at)}", DIM)]


class BlockedPage(ListPage):
    heading = "Blocked players"
    verb = "unblock"
    widest = 52

    def __init__(self) -> None:
        super().__init__()
        self._blocked: dict[int, str] = {}

    def entered(self) -> None:
        async def read() -> None:
            self._blocked = await self.session.account.blocked()
            self.empty = "You block nobody. To block an opponent, press Esc during the match."

        self.act(read())

    def _unblock(self, player_id: int) -> None:
        self.act(self.session.account.unblock(player_id), lambda _: self.entered())

    def items(self, width: int) -> list[Item]:
        return [Item(name, partial(self._unblock, each)) for each, name in self._blocked.items()]
