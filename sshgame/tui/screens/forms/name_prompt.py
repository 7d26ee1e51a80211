"""Asking for a player's name, which completes as it is typed."""

import asyncio
from contextlib import suppress
from typing import TypeVar, cast

from textual.binding import Binding
from textual.suggester import Suggester

from sshgame.backend.core.errors import Refusal
from sshgame.backend.session.session import Session
from sshgame.tui.screens.base import Prompt, SessionApp

T = TypeVar("T")


async def _first_name(session: Session, start: str) -> str | None:
    found = await session.people.find(start) if start.strip() else []
    return next((person.name for person in found if not person.guest), None)


class _NameSuggester(Suggester):
    def __init__(self, session: Session) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._session = session
        self._latest = ""
        self._one_at_a_time = asyncio.Lock()

    async def get_suggestion(self, value: str) -> str | None:
        self._latest = value
        async with self._one_at_a_time:
            if value == self._latest:
                with suppress(Refusal):
                    return await _first_name(self._session, value)
        return None


class NamePrompt(Prompt[T]):
    BINDINGS = [Binding("tab", "complete", "finish the name", priority=True)]

    def on_mount(self) -> None:
        self.field.suggester = _NameSuggester(cast(SessionApp, self.client).session)

    def action_complete(self) -> None:
        typed = self.field.value

        def show(name: str | None) -> None:
            if name and self.field.value == typed:
                self.field.value = name
                self.field.action_end()

        if not self.acting:
            self.act(_first_name(cast(SessionApp, self.client).session, typed), show)
