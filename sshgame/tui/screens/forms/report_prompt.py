"""Asking why a player is to be reported."""

from collections.abc import Callable, Coroutine
from typing import Any

from sshgame.backend.moderation.reports import MAX_REASON_LENGTH, REPORT_NOTICE, REPORT_SENT
from sshgame.tui.screens.base import Prompt, SessionPage


def ask_for_report(
    page: SessionPage, name: str, send: Callable[[str], Coroutine[Any, Any, int]]
) -> None:
    """`send` gets the reason."""
    prompt = Prompt(
        f"Report {name}",
        f"What happened? {REPORT_NOTICE}",
        send,
        lambda _number: page.say(REPORT_SENT),
        limit=MAX_REASON_LENGTH,
    )
    page.app.push_screen(prompt)
