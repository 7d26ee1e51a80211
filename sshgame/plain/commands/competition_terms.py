"""Reading what follows `organise`: "arena salvo 3+2 for 30 min in 10 min named Friday"."""

import re

from sshgame.backend.competition.terms import CompetitionFormat, CompetitionTerms
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.session.session import Session
from sshgame.plain.commands.match_config import read_match_config, split_words

HOW_TO_ORGANISE = (
    "Type organise arena or organise league, then any of: a game, its options and a clock; "
    "for 30 min; in 10 min, at 12:30 in UTC, or now; private, unrated or bots. "
    "End with named and a name. For example: organise arena salvo for 30 min named Lunch"
)
_NAME = re.compile(r"(?i)(?:^| )(?:named|called)(?: |$)")
_START = re.compile(r"\b(?:now\b|in [0-9]+ ?[a-z]+|at(?: [0-9][0-9:tz+-]*)+(?: utc)?)")
_LENGTH = re.compile(r"\b(?:for )?([0-9]{1,5}(?:\.[0-9]{1,2})?) ?(min(?:ute)?s?|h(?:ours?)?)\b")
_SWITCHES = ("private", "public", "rated", "unrated", "bots")


def read_terms(session: Session, typed: str) -> CompetitionTerms:
    """Raises Refusal."""
    text, *name = _NAME.split(typed, maxsplit=1)
    text = text.lower()
    start = _START.search(text)
    text = _START.sub(" ", text, count=1)
    length = _LENGTH.search(text)
    words = split_words(_LENGTH.sub(" ", text, count=1))
    if not words or words[0] not in tuple(CompetitionFormat):
        raise Refusal(RefusalCode.MALFORMED, HOW_TO_ORGANISE)
    try:
        config = read_match_config(session.backend, [w for w in words[1:] if w not in _SWITCHES])
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{refusal} For the other words, type organise.") from None
    return CompetitionTerms(
        format=CompetitionFormat(words[0]),
        name=name[0] if name else f"{config.game.title} {words[0]}",
        config=config,
        minutes=float(length[1]) * (60 if length[2][0] == "h" else 1) if length else None,
        start=start[0] if start else None,
        public="private" not in words,
        rated="unrated" not in words,
        bots="bots" in words,
    )
