"""One player's connection."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from sshgame.backend.core.errors import Refusal, rules_errors_as_refusals
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.view import MatchView
from sshgame.backend.notices.notice import Notice, NoticeKind
from sshgame.backend.session.events import (
    Announcement,
    Displaced,
    MatchBegan,
    NoticesArrived,
    ServiceChanged,
    SessionEvent,
    SessionStateChanged,
)
from sshgame.backend.session.session import Session
from sshgame.backend.talk.feed import TalkLine
from sshgame.channel import Channel
from sshgame.lineio.conversation import Conversation, new_chat
from sshgame.lineio.stream import LineStream
from sshgame.plain.client import PlainClient
from sshgame.plain.commands import competitions, lobby, people
from sshgame.plain.commands.account import resume_advice
from sshgame.plain.commands.dispatch import run_line
from sshgame.plain.lobby_changes import describe_lobby_changes
from sshgame.plain.match import narration
from sshgame.plain.match.current import CurrentMatch
from sshgame.plain.notices import not_in_lobby_list, with_advice
from sshgame.plain.text.wrapping import quotation
from sshgame.text import sanitize

COMPUTER_PATIENCE_SECONDS = 10
BELL = b"\a"


class PlainConversation(Conversation):
    def __init__(
        self,
        channel: Channel,
        session: Session,
        join: str | None,
        watch: str | None,
        competition: str | None,
    ) -> None:
        super().__init__(LineStream(channel, session.settings, person=True), session)
        self._console = PlainClient(self.stream, session)
        self._console.competition = competition
        self._after_match: asyncio.Task[None] | None = None
        self._join, self._watch = join, watch
        self._session_state = session.state
        self._asked = True
        self._told_at_start: set[int] = set()
        self._changed_at = 0.0
        self._resume_code_shown: str | None = None
        self._rules_offered: set[str] = set()

    async def run(self) -> None:
        self._console.on_watch = self._open_match
        self.stream.complete_with(partial(people.complete_name, self.session))
        try:
            await super().run()
        finally:
            self._console.talk_listener.stop()
            self._console.on_watch = self._console.on_yes = self._console.on_more = None
            if self._after_match:
                self._after_match.cancel()
            if self._console.current:
                self._console.current.close()

    async def begin(self) -> None:
        client, session, settings = self._console, self.session, self.session.settings
        client.say(f"Welcome to {sanitize(settings.name)}. You are {session.player.name}.")
        client.say(sanitize(settings.greeting))
        client.say(*map(with_advice, not_in_lobby_list(session)))
        self._told_at_start = {notice.id for notice in session.notices.all}
        self._mark_told(session.notices.all)
        self.listen()
        try:
            if self._join:
                await lobby.join(client, self._join)
            elif self._watch:
                await lobby.watch(client, self._watch)
            elif session.live_match:
                client.say("Back to your unfinished match.")
                await session.lobby.resume(session.live_match.id)
        except Refusal as refusal:
            self.refuse(refusal)
        self._asked = False
        in_lobby = client.current is None and client.on_yes is None
        with suppress(Refusal):
            await (people.greet(client) if in_lobby else session.talk.read())
        client.talk_listener.start(self._hear_talk)
        if in_lobby and client.competition:
            await competitions.standings(client, "")
        elif in_lobby:
            await lobby.lobby(client, "")

    def _hear_talk(self, lines: list[TalkLine]) -> None:
        client = self._console
        busy = client.current or client.replaying or client.practising
        if not (busy or self.stream.channel.congested):
            client.quote_talk(lines)

    def refuse(self, refusal: Refusal) -> None:
        self._console.say(str(refusal))

    async def answer(self, line: bytes) -> None:
        await self._let_the_computer_move()
        if self.session.end_reason is not None:
            return
        self._asked = True
        try:
            with rules_errors_as_refusals():
                await run_line(self._console, " ".join(line.decode().split()))
        finally:
            self._asked = False

    async def _let_the_computer_move(self) -> None:
        """So that a line typed ahead, or piped in, is not refused as out of turn."""
        client, now = self._console, asyncio.get_running_loop().time
        while (
            client.current
            and client.current.view.computer_is_thinking
            and self.session.end_reason is None
            and (patience := self._changed_at + COMPUTER_PATIENCE_SECONDS - now()) > 0
        ):
            await self.stream.wait(patience)

    def on_event(self, event: SessionEvent) -> None:
        client = self._console
        match event:
            case MatchBegan(handle):
                self._match_began(handle)
            case Displaced(handle) if client.current and client.current.handle is handle:
                client.leave_match()
                client.say("Another connection of yours has taken this match.")
            case SessionStateChanged():
                before, self._session_state = self._session_state, self.session.state
                client.say(*describe_lobby_changes(before, self._session_state, asked=self._asked))
            case NoticesArrived(notices):
                self._notices_arrived(notices)
            case Announcement(text):
                self.stream.write(quotation("From the operator", sanitize(text)))
            case ServiceChanged():
                client.say(event.text)
                if client.current:
                    client.current.remind(client.say)

    def _notices_arrived(self, notices: Sequence[Notice]) -> None:
        new = [notice for notice in notices if notice.id not in self._told_at_start]
        self._console.say(*(with_advice(each) for each in new if not self._is_said_anyway(each)))
        self._mark_told(new)
        if new:
            self._ring()

    def _is_said_anyway(self, notice: Notice) -> bool:
        """By the open match, by a match that is about to open, or by the lobby's talk."""
        client, session = self._console, self.session
        if notice.kind is NoticeKind.MENTION:
            return not (client.current or client.replaying or client.practising)
        opening = notice.match_id in session.state.held and notice.match_id not in session.handles
        if opening and notice.kind is NoticeKind.MOVE:
            return True
        return notice.is_shown_by(client.handle.id if client.current else None)

    def _mark_told(self, notices: Sequence[Notice]) -> None:
        """What is printed counts as seen."""
        inbox = self.session.notices
        inbox.mark_seen_later(notices)
        inbox.mark_delivered_later(notice for notice in notices if notice.standing)

    def _ring(self) -> None:
        wanted = self.session.player.preferences.bell and not self._asked
        if wanted and self.stream.channel.terminal:
            self.stream.channel.write(BELL)

    async def _watch_rematch(self, watched: MatchHandle) -> None:
        client = self._console
        rematch = await self.session.lobby.watch_rematch(watched)
        if client.current and client.current.handle is watched:
            self._open_match(rematch)
        else:
            rematch.leave()

    def _match_began(self, handle: MatchHandle) -> None:
        client, session = self._console, self.session
        shown = client.current.view if client.current else None
        if not handle.view.takes_over_from(shown, requested=self._asked):
            handle.leave()
            kind = "A slow game" if handle.view.config.clock.slow else "Another match"
            if opponent := handle.view.opponent:
                kind += f" against {opponent.label}"
            client.say(f"{kind} has begun. Type matches when you are ready for it.")
            return
        self._ring()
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
        client, earlier = self._console, self._console.current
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
        client = self._console
        for line in new_chat(before, now):
            speaker = narration.description_of(now).does(line.seat, "say")
            self.stream.write(quotation(speaker, line.text))
        client.say(*narration.narrate(handle, before, now), *client.require_match().tips())
        client.require_match().remind(client.say)
        if now.in_competition and now.game.outcome and before and before.playing:
            self._after_match = asyncio.create_task(competitions.after_match(client, handle.id))
        if before and now.rematch_id and not before.rematch_id and handle.seat is None:
            if client.replaying or client.practising:
                client.say("A rematch has begun. Type rematch to watch it.")
            else:
                self.session.spawn(self._watch_rematch(handle))
        self._changed_at = asyncio.get_running_loop().time()
        self.stream.wake()
