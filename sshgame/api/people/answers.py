"""Answering the requests about other players and the lobby's talk."""

from sshgame.api.messages import Message, Score, encode
from sshgame.api.people import messages, requests
from sshgame.backend.people.roster import Person
from sshgame.backend.session.session import Session
from sshgame.backend.talk.feed import TalkLine
from sshgame.backend.talk.talk import TalkListener
from sshgame.lineio.stream import LineStream


class PeopleRequests:
    """A program is sent no talk until it asks."""

    def __init__(self, session: Session, stream: LineStream) -> None:
        self._session = session
        self._stream = stream
        self._listener = TalkListener(session.talk)

    def close(self) -> None:
        self._listener.stop()

    async def answer(self, request: requests.PeopleRequest) -> None:
        """Raises Refusal."""
        session, people = self._session, self._session.people
        match request:
            case requests.Who():
                self._send(messages.WhoMessage([*map(_present, await people.everyone_here())]))
            case requests.Find():
                found = await people.find(request.name or "")
                self._send(messages.FoundMessage([*map(_found, found)]))
            case requests.Follow() | requests.Unfollow():
                wanted = isinstance(request, requests.Follow)
                self._send(
                    messages.FollowedMessage(await people.follow(request.name, wanted), wanted)
                )
            case requests.Visibility():
                await people.set_invisible(request.invisible)
                self._send(messages.VisibilityMessage(request.invisible))
            case requests.Rename():
                await session.account.rename(request.name)
                self._send(messages.RenamedMessage(session.player.name))
            case requests.Say():
                await session.talk.say(request.text)
                self._send(messages.SaidMessage())
            case requests.Talk():
                lines = await session.talk.read()
                self._listener.stop()
                self._send_lines(lines)
                if request.listen:
                    self._listener.start(self._pass_on)

    def _send(self, message: Message) -> None:
        self._stream.write([encode(message)])

    def _pass_on(self, lines: list[TalkLine]) -> None:
        # Others' talk must not fill the buffer of a program that reads slowly, and so end it.
        if not self._stream.channel.congested:
            self._send_lines(lines)

    def _send_lines(self, lines: list[TalkLine]) -> None:
        sent = [
            messages.Line(kind=line.kind, name=line.name, bot=line.bot, text=line.text, at=line.at)
            for line in lines
        ]
        self._send(messages.TalkMessage(sent))


def _present(person: Person) -> messages.Present:
    return messages.Present(person.name, person.status, person.bot, person.match_id)


def _found(person: Person) -> messages.Acquaintance:
    score = Score(*person.score) if person.score else None
    return messages.Acquaintance(
        person.name, person.status, person.bot, person.match_id, person.followed, score
    )
