"""The talk of the lobby, of the competition last spoken of, and of a match's watchers."""

from collections.abc import Sequence
from functools import partial

from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.view import Competition
from sshgame.backend.core.codes import ALPHABET, CodeKind, format_code, identify_code
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.view import MatchView
from sshgame.backend.session.session import Session
from sshgame.backend.talk.feed import LINES_SHOWN, TalkLine
from sshgame.backend.talk.places import kind_of, match_place
from sshgame.backend.talk.talk import Talk, TalkListener
from sshgame.durations import MINUTE, duration
from sshgame.plain.client import PlainClient
from sshgame.plain.features.people import PEOPLE
from sshgame.plain.registry import ARRIVED, MATCH_CHANGED
from sshgame.plain.text.words import quotation

LINES_AT_ARRIVAL = 3
LINES_READ = 20
_SOURCES = {
    "lobby": ("in the lobby", "Lobby news"),
    "competition": ("in the competition", "Competition news"),
    "match": ("among the watchers", ""),
}


class _Listening(dict[str, TalkListener]):
    """One for each kind of place."""

    def __init__(self, _session: Session) -> None:
        super().__init__()

    def stop(self) -> None:
        for listener in self.values():
            listener.stop()


async def listen(client: PlainClient, source: Talk, most: int = LINES_AT_ARRIVAL) -> TalkListener:
    """In a place that is new, read out its last lines, and then each as it comes."""
    listening, kind = client.kept(_Listening), kind_of(source.feed.place)
    if not listening:
        client.on_close.callback(listening.stop)
    if kind in listening:
        if listening[kind].talk.feed is source.feed and kind != "match":
            return listening[kind]
        listening[kind].stop()
    listener = listening[kind] = TalkListener(source)
    try:
        _quote(client, source, (await source.read())[::-1][:most][::-1])
    finally:
        if listening[kind] is listener and client.session.end_reason is None:
            listener.start(partial(_hear, client, source))
    return listener


@ARRIVED.subscribe
async def _begin_to_listen(client: PlainClient, in_lobby: bool) -> None:
    await listen(client, client.session.use(Talk), LINES_AT_ARRIVAL if in_lobby else 0)


def _hear(client: PlainClient, source: Talk, lines: list[TalkLine]) -> None:
    current = client.current
    match kind_of(source.feed.place):
        case "lobby":
            wanted = not client.absorbed
        case "competition":
            wanted = not (
                client.replaying or client.practising or (current and current.view.playing)
            )
        case _:
            wanted = current is not None and source.feed.place == match_place(current.handle.id)
    if wanted and not client.stream.channel.congested:
        _quote(client, source, lines)


@MATCH_CHANGED.subscribe
def _join_the_watchers(client: PlainClient, before: MatchView | None, now: MatchView) -> None:
    """A spectator does so on arriving, and a player at the end."""
    own = any(each.player_id == client.session.player.id for each in now.players)
    just_ended = now.game.outcome and not (before and before.game.outcome)
    if just_ended if own else before is None:
        most = LINES_SHOWN if own else LINES_AT_ARRIVAL
        client.session.spawn(_listen_to_watchers(client, client.handle, most))


async def _listen_to_watchers(client: PlainClient, handle: MatchHandle, most: int) -> None:
    await listen(client, client.session.use(Talk).of_watchers(handle), most)


@PEOPLE.command(
    "talk [CODE] [TEXT]", "say it in the lobby or a competition; @NAME calls; alone, it reads"
)
async def talk(client: PlainClient, rest: str) -> None:
    session = client.session
    competition, text = await _addressed(client, rest)
    source = session.use(Competitions).talk(competition) if competition else session.use(Talk)
    if text:
        await _say(client, source, text)
        return
    listener = await listen(client, source, 0)
    lines = (await source.read())[-LINES_READ:]
    listener.skip()
    _quote(client, source, lines)
    if not lines:
        client.say("Nothing has been said lately.")
    if competition:
        session.notices.mark_competition_seen(competition.summary.code)
    else:
        await session.notices.mark_seen(session.notices.mentions)
    command = f"talk {competition.summary.code}" if competition else "talk"
    client.say(source.objection or f"To say something, type {command} and your words.")


async def say_without_a_seat(client: PlainClient, rest: str) -> None:
    """Speak in the competition named, or to the other watchers, or in the one last spoken of."""
    session, competitions = client.session, client.session.use(Competitions)
    competition, text = await _addressed(client, rest)
    if competition:
        source = competitions.talk(competition)
    elif client.current:
        source = session.use(Talk).of_watchers(client.handle)
    elif client.competition:
        source = competitions.talk(await competitions.find(client.competition))
    else:
        text = "You are not in a match. Type talk to speak in the lobby."
        raise Refusal(RefusalCode.ILLEGAL, text)
    await _say(client, source, text)


async def _addressed(client: PlainClient, rest: str) -> tuple[Competition | None, str]:
    """Return the competition whose code comes first, if one does, and the words."""
    first, _, text = rest.partition(" ")
    if _looks_like_a_code(first.upper()):
        try:
            return await client.session.use(Competitions).find(first), text
        except Refusal as refusal:
            # After a mistyped code the words must not reach the lobby. "Well-done" is no code.
            is_word = first[1:].islower() and first.replace("-", "").isalpha()
            if not (is_word and refusal.code is RefusalCode.NOT_FOUND):
                raise
    return None, rest


def _looks_like_a_code(word: str) -> bool:
    """Many a word or number is as long as a code, so it needs its hyphen, or letters and digits."""
    code = identify_code(word)
    if code is None or code.kind is not CodeKind.COMPETITION:
        return False
    mixed = set(word) <= set(ALPHABET) and not (word.isalpha() or word.isdigit())
    return mixed or word == format_code(code.text)


async def _say(client: PlainClient, source: Talk, text: str) -> None:
    kind = kind_of(source.feed.place)
    listener = client.kept(_Listening).get(kind)
    if listener is None or listener.talk.feed is not source.feed:
        listener = await listen(client, source, 0)
    await source.say(text)
    if client.current and (kind == "lobby" or client.current.view.playing):
        client.say(f"Said {_SOURCES[kind][0]}.")
    listener.catch_up()


def _quote(client: PlainClient, source: Talk, lines: Sequence[TalkLine]) -> None:
    """Every row says where it is from, so that nobody's words can pass for the game's."""
    where, news = _SOURCES[kind_of(source.feed.place)]
    now = client.session.backend.wall()
    for line in lines:
        who = f"{line.speaker} {where}" if line.is_chat else news
        client.stream.write(quotation(f"{who}{_ago(now - line.at)}", line.text))


def _ago(seconds: float) -> str:
    return f", {duration(int(seconds), units=1)} ago" if seconds >= MINUTE else ""
