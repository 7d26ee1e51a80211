"""A finished match as text. docs/programming.md describes it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

from sshgame.ai import LEVELS
from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.history.replay import Replay
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.time_control import TimeControl
from sshgame.dates import timestamp
from sshgame.games import SEATS, AnyGame, Outcome, Reason, RulesError, find_game, quoted
from sshgame.games.base import PlaceRandom
from sshgame.text import NotText, decode_file, sanitize

VERSION = 1
MAX_EXPORT_BYTES = 256 * 1024
MAX_NAME_LENGTH = 40

_FIRST_LINE = re.compile(r"sshgame match ([0-9]{1,6})")
_RATING = re.compile(r"(-?[0-9]{1,5})(\?)?(?: ([+-][0-9]{1,5}))?")
_MOVE_KEYS = tuple(map(str, SEATS))
# The winners that each ending from outside the rules can have.
_DECIDED_OUTSIDE = {
    Reason.RESIGNED: SEATS,
    Reason.AGREED: (None,),
    Reason.TIME: (*SEATS, None),
    Reason.ABANDONED: (*SEATS, None),
    Reason.ABORTED: (None,),
}


def format_export(replay: Replay) -> str:
    """Return the text of the exported file."""
    game, options, clock = replay.config.stored()
    lines = [
        f"sshgame match {VERSION}",
        f"id: {replay.id}",
        f"began: {timestamp(replay.began_at)}",
        f"game: {game}",
        f"rules: {replay.rules_version}",
        f"options: {options}",
        f"clock: {clock}",
        f"rated: {'yes' if replay.rated else 'no'}",
    ]
    for seat, player in enumerate(replay.players):
        lines.append(f"name {seat}: {player.name}")
        lines.append(f"kind {seat}: {player.computer or ('bot' if player.bot else 'person')}")
        if player.rating is not None:
            change = "" if player.rating_change is None else f" {player.rating_change:+}"
            lines.append(f"rating {seat}: {player.rating_text}{change}")
    lines.append("")
    lines.extend(f"{seat}: {move}" for seat, move in replay.moves)
    lines.append("")
    lines.append(f"result: {_result_text(replay.outcome)}")
    return "\n".join(lines) + "\n"


def _result_text(outcome: Outcome) -> str:
    return f"{'none' if outcome.winner is None else outcome.winner} {outcome.reason}"


def parse_export(data: bytes) -> Replay:
    """Return the match, with every move checked. Raises a Refusal that names the wrong line."""
    file = _FileLines.of(_decode(data))
    with file.reading("game") as text:
        game = find_game(text)
    with file.reading("rules") as text:
        if text != str(game.rules_version):
            raise _LineError(
                f"This sshgame has version {game.rules_version} of {game.title}'s rules."
            )
    with file.reading("options") as text:
        pairs = (pair.partition("=") for pair in re.sub(" ?= ?", "=", text).split())
        options = game.fill_options({name: value for name, _, value in pairs})
    with file.reading("clock") as text:
        config = MatchConfig(game, options, TimeControl.parse(text))
    with file.reading("id") as match_id:
        if not re.fullmatch("[a-z0-9]{1,32}", match_id):
            raise _LineError("An id is up to 32 letters and digits.")
    with file.reading("began") as text:
        began_at = _read_time(text)
    with file.reading("rated") as rated:
        if rated not in ("yes", "no"):
            raise _LineError("Rated is yes or no.")
    players = tuple(_read_player(file, seat) for seat in SEATS)
    moves, by_the_rules = _play_through(file, game, config)
    with file.reading("result") as text:
        outcome = _read_result(text, by_the_rules)
    return Replay(
        match_id, config, game.rules_version, players, began_at, rated == "yes", moves, outcome
    )


class _LineError(Exception):
    """What is wrong with a line, before its number is added."""


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except (_LineError, RulesError, Refusal) as error:
        raise Refusal(RefusalCode.MALFORMED, f"Line {number}: {error}") from None


def _decode(data: bytes) -> list[str]:
    if len(data) > MAX_EXPORT_BYTES:
        raise Refusal(
            RefusalCode.LIMIT, f"An exported match is at most {MAX_EXPORT_BYTES // 1024} KiB."
        )
    try:
        return decode_file(data).split("\n")
    except NotText as error:
        raise Refusal(RefusalCode.MALFORMED, str(error)) from None


@dataclass(slots=True)
class _FileLines:
    """The file's `key: value` lines, each with its number."""

    fields: dict[str, tuple[int, str]] = field(default_factory=dict)
    moves: list[tuple[int, int, str]] = field(default_factory=list)
    last: int = 0

    @classmethod
    def of(cls, lines: list[str]) -> "_FileLines":
        file = cls()
        for number, line in enumerate((" ".join(line.split()) for line in lines), 1):
            if line and not line.startswith("#"):
                with _on_line(number):
                    if file.last:
                        file._add(number, line)
                    else:
                        _check_first_line(line)
                file.last = number
        with _on_line(file.last or 1):
            if not file.last:
                raise _LineError("The file is empty.")
            if "result" not in file.fields:
                raise _LineError("The file is cut short: it ends without a result.")
        return file

    def _add(self, number: int, line: str) -> None:
        key, colon, value = (part.strip() for part in line.partition(":"))
        key = key.lower()
        if "result" in self.fields:
            raise _LineError("Nothing may follow the result.")
        if not colon or (self.moves and key not in (*_MOVE_KEYS, "result")):
            raise _LineError(f"{quoted(line)} is not like 'game: salvo' or '0: fire B7'.")
        if key in _MOVE_KEYS:
            self.moves.append((number, int(key), value))
        elif key not in _KEYS:
            raise _LineError(f"There is no field {quoted(key)}.")
        elif key in self.fields:
            raise _LineError(f"The field {quoted(key)} is already on line {self.fields[key][0]}.")
        else:
            self.fields[key] = number, value

    @contextmanager
    def reading(self, key: str, *, lower: bool = True) -> Iterator[str]:
        end_of_header = self.moves[0][0] if self.moves else self.last
        number, value = self.fields.get(key, (end_of_header, None))
        with _on_line(number):
            if value is None:
                raise _LineError(f"The field {quoted(key)} is missing above this line.")
            yield value.lower() if lower else value


_KEYS = {f"{key} {seat}" for key in ("name", "kind", "rating") for seat in SEATS} | {
    "id",
    "began",
    "game",
    "rules",
    "options",
    "clock",
    "rated",
    "result",
}


def _check_first_line(line: str) -> None:
    first = _FIRST_LINE.fullmatch(line.lower())
    if first is None:
        raise _LineError(f"This is not an exported match, which begins 'sshgame match {VERSION}'.")
    if int(first[1]) != VERSION:
        raise _LineError(f"This is format {first[1]}, and this sshgame reads format {VERSION}.")


def _read_time(text: str) -> float:
    try:
        time = datetime.strptime(text, "%Y-%m-%dt%H:%M:%Sz").replace(tzinfo=UTC)
    except ValueError:
        raise _LineError("A time is written like 2026-03-01T18:30:00Z.") from None
    if not 1971 <= time.year < 3000:
        raise _LineError(f"No match began in the year {time.year}.")
    return time.timestamp()


def _read_player(file: _FileLines, seat: int) -> PlayerSummary:
    with file.reading(f"name {seat}", lower=False) as text:
        if not 0 < len(name := sanitize(text)) <= MAX_NAME_LENGTH:
            raise _LineError(f"A name has 1 to {MAX_NAME_LENGTH} characters.")
    with file.reading(f"kind {seat}") as kind:
        if kind not in ("person", "bot", *LEVELS):
            raise _LineError(f"The kinds are person, bot, {', '.join(LEVELS)}.")
    if kind in LEVELS:
        return PlayerSummary(kind.capitalize(), computer=kind)
    if f"rating {seat}" not in file.fields:
        return PlayerSummary(name, bot=kind == "bot")
    with file.reading(f"rating {seat}") as text:
        if not (rating := _RATING.fullmatch(text)):
            raise _LineError("A rating is written like 1512, 1500? or 1512 +8.")
    return PlayerSummary(
        name,
        bot=kind == "bot",
        rating=int(rating[1]),
        provisional=bool(rating[2]),
        rating_change=int(rating[3]) if rating[3] else None,
    )


def _play_through(
    file: _FileLines, game: AnyGame, config: MatchConfig
) -> tuple[tuple[tuple[int, str], ...], Outcome | None]:
    state, moves = game.start(config.options), []
    for number, seat, text in file.moves:
        with _on_line(number):
            move = game.parse(text)
            if isinstance(move, PlaceRandom):
                raise _LineError("A set-up must be written out.")
            state = game.apply(state, seat, move)
        moves.append((seat, game.format(move)))
    return tuple(moves), game.outcome(state)


def _read_result(text: str, by_the_rules: Outcome | None) -> Outcome:
    outside = [Outcome(w, reason) for reason, winners in _DECIDED_OUTSIDE.items() for w in winners]
    for outcome in [by_the_rules] if by_the_rules else outside:
        if text == _result_text(outcome):
            return outcome
    if by_the_rules:
        raise _LineError(f"The moves give the result '{_result_text(by_the_rules)}'.")
    raise _LineError(f"The moves do not end the match, so {quoted(text)} cannot be its result.")
