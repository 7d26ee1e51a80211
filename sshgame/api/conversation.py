"""One program's connection."""

from sshgame.api import messages, reports, requests
from sshgame.api.account_requests import answer_account_request
from sshgame.api.challenges import answer_challenge, challenge_changes, challenged
from sshgame.api.competition.answers import answer_competition_request
from sshgame.api.competition.requests import CompetitionRequest
from sshgame.api.notices import answer_notices_request, list_notices
from sshgame.api.people.answers import PeopleRequests
from sshgame.api.people.requests import PeopleRequest
from sshgame.api.puzzle.answers import answer_puzzle_request
from sshgame.api.puzzle.requests import PuzzleRequest
from sshgame.api.rating.answers import answer_rating_request
from sshgame.api.rating.requests import RatingRequest
from sshgame.api.reading import read_request
from sshgame.api.reviews import answer_review
from sshgame.api.setups.answers import answer_setup_request
from sshgame.api.setups.requests import SetupRequest
from sshgame.api.thinking import answer_thinking
from sshgame.backend.core.codes import CodeKind, identify_code
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.view import MatchView
from sshgame.backend.session.events import (
    Announcement,
    Displaced,
    MatchBegan,
    NoticesArrived,
    ServiceChanged,
    SessionEnded,
    SessionEvent,
    SessionStateChanged,
)
from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.lineio.conversation import Conversation
from sshgame.lineio.stream import LineStream
from sshgame.text import sanitize

FINISHED_SEATS_KEPT = 4
"""A seat outlasts its match, for a last word and a rematch."""


class ApiConversation(Conversation):
    def __init__(self, channel: Channel, session: Session) -> None:
        super().__init__(LineStream(channel, session.settings, person=False), session)
        self._last_begun: str | None = None
        self._finished: list[MatchHandle] = []
        self._has_sought = False
        self._wants_notices = False
        self._following_series: set[str] = set()
        """The ids of watched matches whose rematches are wanted."""
        self._state = session.state
        self._withdrawing = False
        self._people = PeopleRequests(session, self.stream)

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            self._people.close()

    def _send(self, *sent: messages.Message) -> None:
        self.stream.write(map(messages.encode, sent))

    async def begin(self) -> None:
        self._state = self.session.state
        self._send(reports.hello(self.session), *map(challenged, self._state.challenges))
        self.listen()

    def refuse(self, refusal: Refusal) -> None:
        self._send(reports.error(refusal))

    def on_event(self, event: SessionEvent) -> None:
        match event:
            case MatchBegan(handle):
                self._last_begun = handle.id
                self.follow(handle)
            case Displaced(handle):
                self._send(messages.DisplacedMessage(handle.id))
            case NoticesArrived(notices):
                if self._wants_notices:
                    self._send(list_notices(self.session, notices))
                for match_id in self.session.handles.keys() & {each.match_id for each in notices}:
                    self.session.notices.mark_result_seen(match_id)
            case SessionStateChanged():
                before, now = self._state, self.session.state
                self._state = now
                self._send(
                    *challenge_changes(before, now, self.session.id, withdrawing=self._withdrawing)
                )
            case Announcement(text):
                self._send(messages.NoticeMessage(sanitize(text)))
            case ServiceChanged(available):
                self._send(messages.ServiceMessage(available, event.text))
            case SessionEnded(reason):
                self._send(messages.EndedMessage(reason))

    def report(self, handle: MatchHandle, before: MatchView | None, now: MatchView) -> None:
        self._send(*reports.changes(handle, before, now))
        if now.game.outcome and handle.seat is None:
            if handle.id not in self._following_series:
                handle.leave()
            elif now.rematch_id and not (before and before.rematch_id):
                self.session.spawn(self._watch_rematch(handle))
        elif now.game.outcome and handle not in self._finished:
            self._finished.append(handle)
            if len(self._finished) > FINISHED_SEATS_KEPT:
                self._finished.pop(0).leave()

    def _watch(self, handle: MatchHandle, *, rematches: bool) -> None:
        self._following_series &= self.session.watching.keys() - {handle.id}
        if rematches:
            self._following_series.add(handle.id)
        self.follow(handle)

    async def _watch_rematch(self, watched: MatchHandle) -> None:
        try:
            rematch = await self.session.lobby.watch_rematch(watched)
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            if watched.closed:
                rematch.leave()
            else:
                self._watch(rematch, rematches=True)
        watched.leave()

    async def answer(self, line: bytes) -> None:
        request = read_request(line)
        if isinstance(request, requests.Block) and request.name is not None:
            self._send(messages.BlockedMessage(await self.session.people.block(request.name)))
        elif isinstance(request, PeopleRequest):
            await self._people.answer(request)
        elif isinstance(request, requests.MatchRequest):
            await self._act(await self._find_handle(request.match), request)
        elif isinstance(request, CompetitionRequest):
            self._send(await answer_competition_request(self.session, request))
        elif isinstance(request, PuzzleRequest):
            self._send(await answer_puzzle_request(self.session, request))
        elif isinstance(request, SetupRequest):
            self._send(await answer_setup_request(self.session, request))
        elif isinstance(request, requests.AccountRequest):
            self._send(await answer_account_request(self.session, request, self._last_begun))
        elif isinstance(request, requests.Notices):
            first, self._wants_notices = not self._wants_notices, True
            self._send(await answer_notices_request(self.session, request, first=first))
        elif isinstance(request, RatingRequest):
            self._send(await answer_rating_request(self.session, request))
        elif isinstance(request, requests.Review):
            self._send(await answer_review(self.session, request, self._last_begun))
        elif request is not None:
            self._withdrawing = isinstance(request, requests.Cancel | requests.WithMatchConfig)
            try:
                await self._ask_lobby(request)
            finally:
                self._withdrawing = False

    def _config(self, request: requests.WithMatchConfig) -> MatchConfig:
        return self.session.backend.match_config(request.game, request.options, request.clock)

    async def _ask_lobby(self, request: requests.LobbyRequest) -> None:
        session, lobby = self.session, self.session.lobby
        match request:
            case requests.Seek():
                await lobby.seek(self._config(request), rated=request.rated is not False)
                self._has_sought = True
                self._send(messages.WaitingMessage())
            case requests.Host():
                room = await lobby.host(self._config(request), rated=bool(request.rated))
                self._has_sought = True
                assert room.code is not None
                self._send(messages.RoomMessage(room.code))
            case requests.Challenge():
                config = self._config(request)
                await lobby.challenge(request.name, config, rated=bool(request.rated))
                self._has_sought = True
                self._send(messages.WaitingMessage())
            case requests.Accept():
                await answer_challenge(session, request)
            case requests.Refuse():
                await answer_challenge(session, request)
                self._send(messages.CancelledMessage())
            case requests.Cancel():
                # With none of its own, a connection means a slow seek that an earlier one left.
                left_earlier = () if self._has_sought else session.seeks
                await lobby.cancel(left_earlier[-1].id if left_earlier else None)
                self._send(messages.CancelledMessage())
            case requests.Join():
                await lobby.join(request.code, even_if_rated=request.rated is not False)
            case requests.Computer():
                config = self._config(request)
                await lobby.play_computer(config, request.level, rated=bool(request.rated))
            case requests.Resume():
                if request.resume_code is not None:
                    await session.account.resume_as_guest(request.resume_code)
                await lobby.resume(request.match)
            case requests.Watch():
                if request.match is None and request.code is None:
                    raise Refusal(RefusalCode.MALFORMED, "To watch, give a match or a room's code.")
                code = identify_code(request.code or "")
                if request.match and code and code.kind is CodeKind.COMPETITION:
                    watched = await session.competitions.watch(code.text, request.match)
                else:
                    watched = await lobby.watch(request.match, code=request.code)
                self._watch(watched, rematches=bool(request.rematches))

    async def _act(self, handle: MatchHandle, request: requests.MatchRequest) -> None:
        match request:
            case requests.Move():
                await handle.move(request.move, request.turn)
            case requests.Moves():
                self._send(reports.moves(handle.view))
            case requests.Chat():
                await handle.say(request.text)
            case requests.Resign():
                await handle.resign()
            case requests.Draw():
                await handle.offer_draw()
            case requests.Decline():
                await handle.decline_draw()
            case requests.Abort():
                await handle.abort()
            case requests.Claim():
                await handle.claim()
            case requests.Rematch():
                await handle.rematch()
            case requests.Retract():
                await handle.retract()
            case requests.Knowledge() | requests.Pencil():
                self._send(answer_thinking(handle, request))
            case requests.Leave():
                handle.leave()
                self._send(messages.LeftMessage(handle.id))
            case requests.Mute():
                await handle.mute()
            case requests.Unmute():
                await handle.mute(False)
            case requests.Block():
                await handle.block()
                await self.session.refresh()
        if isinstance(request, requests.Actions | requests.Mute | requests.Unmute | requests.Block):
            self._send(messages.ActionsMessage(handle.id, dict(handle.allowed_actions())))

    async def _find_handle(self, named: str | None) -> MatchHandle:
        session = self.session
        if named is None:
            named = self._last_begun or next(reversed(session.watching), None)
        if named is None:
            raise Refusal(
                RefusalCode.NOT_FOUND, "This connection has no match. Begin or resume one."
            )
        return await session.find_handle(named)
