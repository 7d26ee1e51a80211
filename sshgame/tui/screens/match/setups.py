"""The menus of saved set-ups. A chosen one goes on the board, for the player to accept."""

from functools import partial

from textual import work

from sshgame.backend.core.errors import Refusal
from sshgame.backend.setups import (
    LAST_SETUP,
    MAX_SETUP_NAME_LENGTH,
    NamedSetup,
    SetupKind,
    SetupNameTaken,
    Setups,
)
from sshgame.tui.drawing import ACCENT, DIM
from sshgame.tui.games.base import SetupEditor
from sshgame.tui.games.base.panel import Row
from sshgame.tui.screens.base import CautiousMenu, Prompt, confirm
from sshgame.tui.screens.match.boards import BoardsScreen
from sshgame.tui.widgets import Item

_LAST_SETUP_KEY = [("u", ACCENT), (" as last time  ", DIM)]
_SETUPS_KEY = [("v", ACCENT), (" saved set-ups", DIM)]
_LAST_LABEL = "As last time"
_NUMBER_KEYS = "123456789"


class SetupsScreen(BoardsScreen):
    """A subclass binds the keys."""

    _has_last_setup = False

    @property
    def editor(self) -> SetupEditor | None:
        """The panel, while the player is arranging a fleet on it."""
        arranging = self.view.your_move and not self.view.game.turn
        return self.panel if arranging and isinstance(self.panel, SetupEditor) else None

    @property
    def _setups(self) -> Setups:
        return self.session.use(Setups)

    def on_mount(self) -> None:
        if self.editor:
            self._look_for_last_setup()

    @work
    async def _look_for_last_setup(self) -> None:
        available = await self._setups.available(self.view.config, self.panel.near)
        self._has_last_setup = any(setup.kind is SetupKind.LAST for setup in available)
        self.show_status()

    def rows_below_events(self) -> list[Row]:
        keys = [*_LAST_SETUP_KEY, *_SETUPS_KEY] if self._has_last_setup else _SETUPS_KEY
        return [Row(keys)] if self.editor else []

    @work
    async def action_last_setup(self) -> None:
        move = await self._setups.find(self.view.config, self.panel.near, LAST_SETUP)
        self._show(_LAST_LABEL, move)

    @work
    async def action_setups(self) -> None:
        available = await self._setups.available(self.view.config, self.panel.near)
        if (editor := self.editor) is None or self.app.screen is not self:
            return
        items, numbers = [], iter(_NUMBER_KEYS)
        for setup in sorted(available, key=lambda each: each.fault is not None):
            if setup.kind is SetupKind.LAST:
                items.append(Item(_LAST_LABEL, partial(self._show, _LAST_LABEL, setup.move), "u"))
            else:
                detail = "no fit" if setup.fault else setup.summary
                items.append(Item(setup.name, partial(self._use, setup), next(numbers, ""), detail))
        items.append(Item("Save this one…", partial(self._ask_name, editor.current_setup()), "s"))
        if saved := [setup.name for setup in available if setup.kind is SetupKind.SAVED]:
            items.append(Item("Forget one…", partial(self._ask_which_to_forget, saved), "f"))
        self.app.push_screen(CautiousMenu("Set-ups", items))

    def _use(self, setup: NamedSetup) -> None:
        try:
            self._show(setup.name, setup.fitting_move())
        except Refusal as refusal:
            self.refuse(str(refusal))

    def _show(self, name: str, move: str) -> None:
        if editor := self.editor:
            editor.show_setup(move)
            self.notify(f"{name}. Enter when ready.")

    def _ask_name(self, setup: str) -> None:
        config, to_replace = self.view.config, None

        async def save(name: str) -> str:
            nonlocal to_replace
            try:
                return await self._setups.save(config, name, setup, replace=name == to_replace)
            except SetupNameTaken as taken:
                to_replace = name
                raise Refusal(taken.code, "That name is in use. Enter replaces it.") from None

        def saved(name: str) -> None:
            self.notify(f"Saved as {name}.")

        text = "Give it a name. Only you will see it."
        prompt = Prompt("Save this set-up", text, save, saved, limit=MAX_SETUP_NAME_LENGTH)
        self.app.push_screen(prompt)

    def _ask_which_to_forget(self, names: list[str]) -> None:
        items = [Item(name, partial(self._confirm_forgetting, name)) for name in names]
        self.app.push_screen(CautiousMenu("Forget a set-up", items))

    def _confirm_forgetting(self, name: str) -> None:
        forget = partial(self._forget, name)
        self.app.push_screen(confirm("Forget", f"Delete {name}?", "Yes, delete it", forget))

    @work
    async def _forget(self, name: str) -> None:
        await self._setups.forget(self.view.config.game, name)
        self.notify(f"{name} is deleted.")
