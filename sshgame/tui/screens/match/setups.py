"""The menus of saved set-ups. A chosen one goes on the board, for the player to accept."""

from functools import partial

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
from sshgame.tui.screens.base import CautiousMenu, Prompt, confirm
from sshgame.tui.screens.match.boards import BoardsScreen
from sshgame.tui.widgets import Item

LAST_SETUP_KEY = [("u", ACCENT), (" as last time  ", DIM)]
SETUPS_KEY = [("v", ACCENT), (" saved set-ups", DIM)]
_LAST_LABEL = "As last time"
_NUMBER_KEYS = "123456789"


def setup_editor(screen: BoardsScreen) -> SetupEditor | None:
    """Return the screen's panel, while the player is arranging a fleet on it."""
    arranging = screen.view.your_move and not screen.view.game.turn
    return screen.panel if arranging and isinstance(screen.panel, SetupEditor) else None


class SetupMenus:
    def __init__(self, screen: BoardsScreen) -> None:
        self._screen = screen
        self._setups = screen.session.use(Setups)
        self._config, self._seat = screen.view.config, screen.view.seat or 0

    async def has_last(self) -> bool:
        available = await self._setups.available(self._config, self._seat)
        return any(setup.kind is SetupKind.LAST for setup in available)

    async def use_last(self) -> None:
        self._show(_LAST_LABEL, await self._setups.find(self._config, self._seat, LAST_SETUP))

    async def open(self) -> None:
        available = await self._setups.available(self._config, self._seat)
        editor = setup_editor(self._screen)
        if editor is None or self._screen.app.screen is not self._screen:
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
        self._screen.app.push_screen(CautiousMenu("Set-ups", items))

    def _use(self, setup: NamedSetup) -> None:
        try:
            self._show(setup.name, setup.fitting_move())
        except Refusal as refusal:
            self._screen.refuse(str(refusal))

    def _show(self, name: str, move: str) -> None:
        if editor := setup_editor(self._screen):
            editor.show_setup(move)
            self._screen.notify(f"{name}. Enter when ready.")

    def _ask_name(self, setup: str) -> None:
        to_replace = None

        async def save(name: str) -> str:
            nonlocal to_replace
            try:
                return await self._setups.save(
                    self._config, name, setup, replace=name == to_replace
                )
            except SetupNameTaken as taken:
                to_replace = name
                raise Refusal(taken.code, "That name is in use. Enter replaces it.") from None

        def saved(name: str) -> None:
            self._screen.notify(f"Saved as {name}.")

        text = "Give it a name. Only you will see it."
        prompt = Prompt("Save this set-up", text, save, saved, limit=MAX_SETUP_NAME_LENGTH)
        self._screen.app.push_screen(prompt)

    def _ask_which_to_forget(self, names: list[str]) -> None:
        items = [Item(name, partial(self._confirm_forgetting, name)) for name in names]
        self._screen.app.push_screen(CautiousMenu("Forget a set-up", items))

    def _confirm_forgetting(self, name: str) -> None:
        screen = self._screen

        async def forget() -> None:
            await self._setups.forget(self._config.game, name)
            screen.notify(f"{name} is deleted.")

        def start() -> None:
            screen.run_worker(forget())

        screen.app.push_screen(confirm("Forget", f"Delete {name}?", "Yes, delete it", start))
