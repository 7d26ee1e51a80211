"""One player's connection."""

import asyncio

from sshgame.backend.core.errors import Refusal, rules_errors_as_refusals
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.view import MatchView
from sshgame.backend.session.events import (
    Announcement,
    Displaced,
    MatchBegan,
    ServiceChanged,
    SessionEvent,
)
from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.lineio.conversation import Conversation, new_chat
from sshgame.lineio.stream import LineStream
from sshgame.plain.client import PlainClient
from sshgame.plain.dispatch import run_line
from sshgame.plain.features import competitions, lobby
from sshgame.plain.features.account import resume_advice
from sshgame.plain.match import narration
from sshgame.plain.match.current import CurrentMatch
from sshgame.plain.registry import (
    GREETED,
    MATCH_CHANGED,
    ON_EVENT,
)
from sshgame.plain.text.words import quotation
from sshgame.text import sanitize

COMPUTER_PATIENCE_SECONDS = 10


class PlainConversation(Conversation):
    def __init__(
        self,
        channel: Channel,
        session: Session,
        join: str | None,
        watch: str | None,
        competition: str | None,
        first_lines: list[str],
    ) -> None:
        super().__init__(LineStream(channel, session.settings, person=True), session)
        self._client = PlainClient(self.stream, session)
        self._client.competition = competition
        self._join, self._watch = join, watch
        self._first_lines = first_lines
        self._changed_at = 0.0
        self._resume_code_shown: str | None = None
        self._rules_offered: set[str] = set()

    async def run(self) -> None:
        client = self._client
        client.on_watch = self._open_match
        try:
            await super().run()
        finally:
            client.on_close.close()
            client.on_watch = client.on_yes = client.on_more = None
            if client.current:
                client.current.close()

    async def begin(self) -> None:
        client, session, settings = self._client, self.session, self.session.settings
        client.say(f"Welcome to {sanitize(settings.name)}. You are {session.player.name}.")
        client.say(sanitize(settings.greeting))
        for subscriber in GREETED:
            subscriber(client)
        self.listen()
        try:
            if self._first_lines:
                for line in self._first_lines:
                    await self.answer(line.encode())
                return
            if self._join:
                await lobby.join(client, self._join)
            elif self._watch:
                await lobby.watch(client, self._watch)
            elif session.live_match:
                client.say("Back to your unfinished match.")
                await session.lobby.resume(session.live_match.id)
        except Refusal as refusal:
            self.refuse(refusal)
        self._client.asked = False
        if client.current or client.on_yes:
            await lobby.arrive(client, in_lobby=False)
        elif client.competition:
            await competitions.standings(client, "")
            await lobby.arrive(client, in_lobby=True)
        else:
            await lobby.read_lobby(client, arriving=True)

    def refuse(self, refusal: Refusal) -> None:
        self._client.say(str(refusal))

    async def answer(self, line: bytes) -> None:
        await self._let_the_computer_move()
        if self.session.end_reason is not None:
            return
        self._client.asked = True
        try:
            with rules_errors_as_refusals():
                await run_line(self._client, " ".join(line.decode().split()))
        finally:
            self._client.asked = False

    async def _let_the_computer_move(self) -> None:
        """So that a line typed ahead, or piped in, is not refused as out of turn."""
        client, now = self._client, asyncio.get_running_loop().time
        while (
            client.current
            and client.current.view.computer_is_thinking
            and self.session.end_reason is None
            and (patience := self._changed_at + COMPUTER_PATIENCE_SECONDS - now()) > 0
        ):
            await self.stream.wait(patience)

    def on_event(self, event: SessionEvent) -> None:
        client = self._client
        match event:
            case MatchBegan(handle):
                self._match_began(handle)
            case Displaced(handle) if client.current and client.current.handle is handle:
                client.leave_match()
                client.say("Another connection of yours has taken this match.")
            case Announcement(text):
                self.stream.write(quotation("From the operator", sanitize(text)))
            case ServiceChanged():
                client.say(event.text)
                if client.current:
                    client.current.remind(client.say)
        for subscriber in ON_EVENT:
            subscriber(client, event)

    async def _watch_rematch(self, watched: MatchHandle) -> None:
        client = self._client
        rematch = await self.session.lobby.watch_rematch(watched)
        if client.current and client.current.handle is watched:
            self._open_match(rematch)
        else:
            rematch.leave()

    def _match_began(self, handle: MatchHandle) -> None:
        client, session = self._client, self.session
        shown = client.current.view if client.current else None
        if not handle.view.takes_over_from(shown, requested=self._client.asked):
            handle.leave()
            kind = "A slow game" if handle.view.config.clock.slow else "Another match"
            if opponent := handle.view.opponent:
                kind += f" against {opponent.label}"
            client.say(f"{kind} has begun. Type matches when you are ready for it.")
            return
        client.ring()
        if session.resume_code and session.resume_code != self._resume_code_shown:
            self._resume_code_shown = session.resume_code
            client.say(resume_advice(session.resume_code))
        game = handle.view.config.game
        known = {*session.player.preferences.learnt, *self._rules_offered}
        if game.name not in known and not (client.wants_tips or handle.view.game.turn):
            self._rules_offered.add(game.name)
            client.say(f"If {game.title} is new to you, type rules.")
        self._open_match(handle)

    def _open_match(self, handle: MatchHandle) -> None:
        client, earlier = self._client, self._client.current
        if earlier and earlier.handle is handle:
            earlier.close()
            client.current = None
        elif earlier and earlier.view.playing:
            client.say("Your other match is kept. Type matches to go back to it.")
        client.leave_match()
        guided = client.wants_tips and handle.view.against_computer
        client.current = CurrentMatch(handle, self.session.backend.random, guided=guided)
        self.follow(handle)

    def report(self, handle: MatchHandle, before: MatchView | None, now: MatchView) -> None:
        client = self._client
        for line in new_chat(before, now):
            speaker = narration.description_of(now).does(line.seat, "say")
            self.stream.write(quotation(speaker, line.text))
        client.say(*narration.narrate(handle, before, now), *client.require_match().tips())
        client.require_match().remind(client.say)
        for subscriber in MATCH_CHANGED:
            subscriber(client, before, now)
        if before and now.rematch_id and not before.rematch_id and handle.seat is None:
            if client.replaying or client.practising:
                client.say("A rematch has begun. Type rematch to watch it.")
            else:
                self.session.spawn(self._watch_rematch(handle))
        self._changed_at = asyncio.get_running_loop().time()
        self.stream.wake()
