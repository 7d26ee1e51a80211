"""People and the lobby's talk as lines of text."""

from collections.abc import Iterator, Sequence

from sshgame.backend.people.roster import Activity, Person
from sshgame.backend.talk.feed import TalkLine
from sshgame.durations import MINUTE, duration
from sshgame.plain.text.wrapping import quotation

_DOING = {
    Activity.IDLE: "is here",
    Activity.WAITING: "is waiting for a match",
    Activity.PLAYING: "is playing",
    Activity.AWAY: "is away",
}


def doing(person: Person) -> str:
    return f"{person.label} {_DOING[person.status]}."


def describe(person: Person) -> str:
    sentences = [doing(person)]
    if person.followed:
        sentences.append("You follow them.")
    if score := person.score:
        drawn = f", drawn {score.draws}" if score.draws else ""
        sentences.append(f"You have won {score.wins}{drawn} and lost {score.losses}.")
    return " ".join(sentences)


def talk_lines(lines: Sequence[TalkLine], now: float) -> Iterator[str]:
    """Every row says that it is the lobby's, so that nobody's words can pass for the game's."""
    for line in lines:
        when = _ago(now - line.at)
        source = f"{line.speaker} in the lobby" if line.is_chat else "Lobby news"
        yield from quotation(f"{source}{when}", line.text)


def _ago(seconds: float) -> str:
    return f", {duration(int(seconds), units=1)} ago" if seconds >= MINUTE else ""
