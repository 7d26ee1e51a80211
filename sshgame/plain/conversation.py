"""One reader's connection."""

import asyncio

from sshgame.backend import (
    Announcement,
    Displaced,
    MatchBegan,
    MatchHandle,
    MatchView,
    Refusal,
    ServiceChanged,
    Session,
    SessionEvent,
    SessionStateChanged,
    rules_errors_as_refusals,
)
from sshgame.channel import Channel
from sshgame.lineio.conversation import Conversation, new_chat
from sshgame.lineio.wire import Wire
from sshgame.plain import commands, narration
from sshgame.plain.commands import lobby
from sshgame.plain.commands.account import resume_advice
from sshgame.plain.console import Console
from sshgame.plain.desk_news import desk_news
from sshgame.plain.sitting import Sitting
from sshgame.plain.speech import quotation
from sshgame.text import sanitize

COMPUTER_PATIENCE_SECONDS = 10
BELL = b"\a"


class PlainConversation(Conversation):
    def __init__(
        self, channel: Channel, session: Session, join: str | None, watch: str | None
    ) -> None:
        super().__init__(Wire(channel, session.settings, person=True), session)
        self._console = Console(self.wire, session)
        self._join, self._watch = join, watch
        self._desk = session.state
        self._asked = True
        self._changed_at = 0.0
        self._code_told: str | None = None
        self._rules_offered: set[str] = set()

    async def run(self) -> None:
        self._console.on_watch = self._sit
        try:
            await super().run()
        finally:
            self._console.on_watch = self._console.on_yes = self._console.on_more = None
            if self._console.sitting:
                self._console.sitting.close()

    async def begin(self) -> None:
        console, session, settings = self._console, self.session, self.session.settings
        console.say(f"Welcome to {sanitize(settings.name)}. You are {session.player.name}.")
        console.say(sanitize(settings.greeting))
        self.listen()
        try:
            if self._join:
                await lobby.join(console, self._join)
            elif self._watch:
                await lobby.watch(console, self._watch)
            elif session.live_match:
                console.say("Back to your unfinished match.")
                await session.lobby.resume(session.live_match.id)
        except Refusal as refusal:
            self.refuse(refusal)
        self._asked = False
        if console.sitting is None:
            await lobby.lobby(console, "")

    def refuse(self, refusal: Refusal) -> None:
        self._console.say(str(refusal))

    async def answer(self, line: bytes) -> None:
        await self._let_the_computer_move()
        if self.session.end_reason is not None:
            return
        self._asked = True
        try:
            with rules_errors_as_refusals():
                await commands.obey(self._console, " ".join(line.decode().split()))
        finally:
            self._asked = False

    async def _let_the_computer_move(self) -> None:
        """So that a line typed ahead, or piped in, is not refused as out of turn."""
        console, now = self._console, asyncio.get_running_loop().time
        while (
            console.sitting
            and console.sitting.waits_for_computer
            and self.session.end_reason is None
            and (patience := self._changed_at + COMPUTER_PATIENCE_SECONDS - now()) > 0
        ):
            await self.wire.wait(patience)

    def hear(self, news: SessionEvent) -> None:
        console = self._console
        match news:
            case MatchBegan(handle):
                self._match_began(handle)
            case Displaced(handle) if console.sitting and console.sitting.handle is handle:
                console.get_up()
                console.say("Another connection of yours has taken this match.")
            case SessionStateChanged():
                before, self._desk = self._desk, self.session.state
                at_hand = console.handle.id if console.sitting else None
                console.say(*desk_news(before, self._desk, at_hand, asked=self._asked))
            case Announcement(text):
                self.wire.write(quotation("From the operator", sanitize(text)))
            case ServiceChanged():
                console.say(news.text)
                if console.sitting:
                    console.sitting.remind(console.say)

    def _match_began(self, handle: MatchHandle) -> None:
        console, session = self._console, self.session
        busy = console.sitting is not None and console.sitting.unfinished
        if busy and handle.view.config.clock.slow and not self._asked:
            handle.leave()
            console.say("A slow game has begun. Type matches when you are ready for it.")
            return
        if self.wire.channel.terminal and session.player.preferences.bell and not self._asked:
            self.wire.channel.write(BELL)
        if session.resume_code and session.resume_code != self._code_told:
            self._code_told = session.resume_code
            console.say(resume_advice(session.resume_code))
        game = handle.view.config.game
        known = {*session.player.preferences.learnt, *self._rules_offered}
        if game.name not in known and not (console.wants_guide or handle.view.game.turn):
            self._rules_offered.add(game.name)
            console.say(f"If {game.title} is new to you, type rules.")
        self._sit(handle)

    def _sit(self, handle: MatchHandle) -> None:
        console, earlier = self._console, self._console.sitting
        if earlier and earlier.handle is handle:
            earlier.close()
            console.sitting = None
        elif earlier and earlier.unfinished:
            console.say("Your other match is kept. Type matches to go back to it.")
        console.get_up()
        guided = console.wants_guide and any(player.computer for player in handle.view.players)
        console.sitting = Sitting(handle, self.session.backend.random, guided=guided)
        self.follow(handle)

    def report(self, handle: MatchHandle, before: MatchView | None, now: MatchView) -> None:
        console = self._console
        for line in new_chat(before, now):
            speaker = narration.description_of(now).does(line.seat, "say")
            self.wire.write(quotation(speaker, line.text))
        console.say(*narration.narrate(handle, before, now), *console.seated.tips())
        console.seated.remind(console.say)
        self._changed_at = asyncio.get_running_loop().time()
        self.wire.stir()
