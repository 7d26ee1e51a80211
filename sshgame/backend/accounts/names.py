"""Players' names: what is allowed, and which two count as the same."""

import re
import string
import unicodedata
from collections.abc import Iterator
from random import Random

from sshgame.ai import LEVELS
from sshgame.backend.core.errors import Refusal, RefusalCode

MIN_NAME_LENGTH, MAX_NAME_LENGTH = 2, 16

_SEPARATORS = "-_. "
_UNACCENTED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "ß": "ss", "þ": "p"}
)
_LOOK_ALIKE = str.maketrans({"i": "l", "1": "l", "0": "o", "m": "rn", "w": "vv"})

_ADJECTIVES = (
    "Amber Bold Brave Bright Brisk Calm Clever Coral Daring Deep Eager Fair Fleet Gallant Gentle "
    "Golden Hardy Jolly Keen Lively Lucky Merry Misty Nimble Noble Quiet Salty Silver Steady Swift"
)
_CREATURES = (
    "Auk Beluga Crab Dolphin Eel Fulmar Gannet Gull Heron Kraken Limpet Manta Marlin Narwhal "
    "Octopus Orca Osprey Otter Oyster Pelican Penguin Petrel Puffin Seal Skua Squid Tern Turtle "
    "Walrus Whale"
)


def _without_accents(name: str) -> str:
    decomposed = unicodedata.normalize("NFD", name.lower().translate(_UNACCENTED))
    return "".join(c for c in decomposed if not unicodedata.combining(c))


def folded(name: str) -> str:
    """Return the name as someone might type it: in lower case, with no accents."""
    return _without_accents(unicodedata.normalize("NFKC", name[:100]))


def starts_with(name: str, typed: str) -> bool:
    return folded(name).replace(" ", "").startswith(folded(typed).replace(" ", ""))


def name_key(name: str) -> str:
    """Names with one key look alike, and only one player may have any of them."""
    return "".join(c for c in folded(name) if c.isascii() and c.isalnum()).translate(_LOOK_ALIKE)


_RESERVED_WORDS = "play root server you opponent bot computer"
_RESERVED = {name_key(word) for word in (*_RESERVED_WORDS.split(), *LEVELS)}
_RESERVED_STARTS = tuple(
    name_key(start) for start in ("guest", "computer", "former player", "hidden player")
)
_AUTHORITY = (
    "admin admins mod mods operator sysop staff official support system referee arbiter owner"
)
_AUTHORITY_WORDS = {name_key(word) for word in _AUTHORITY.split()}
_AUTHORITY_ANYWHERE = [name_key(part) for part in ("moderat", "administrat", "sysadmin", "sshgame")]


def _claims_authority(name: str) -> bool:
    """As "Moderator2" and "TheAdmin" do, and "Badminton" does not."""
    key = name_key(name)
    words = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name))
    if not _AUTHORITY_WORDS.isdisjoint([key, *map(name_key, words)]):
        return True
    return any(part in key for part in _AUTHORITY_ANYWHERE)


def check_name(typed: str, held: str = "") -> str:
    """Return the name as it will be shown, or raise Refusal.

    Only Latin letters are allowed, since every other alphabet has some that pass for them.
    `held` is the player's present name, which stays theirs even if it has since been reserved.
    """
    name = " ".join(unicodedata.normalize("NFKC", typed.removeprefix("\ufeff")).split())
    if not MIN_NAME_LENGTH <= len(name) <= MAX_NAME_LENGTH:
        raise Refusal(
            RefusalCode.MALFORMED, f"A name has {MIN_NAME_LENGTH} to {MAX_NAME_LENGTH} characters."
        )
    allowed = set(string.ascii_lowercase + string.digits + _SEPARATORS)
    unaccented = [_without_accents(character) for character in name]
    if not all(plain and allowed.issuperset(plain) for plain in unaccented):
        raise Refusal(
            RefusalCode.MALFORMED, "A name may have Latin letters, digits, spaces and - _ ."
        )
    if not (name[0].isalpha() and name[-1].isalnum()):
        raise Refusal(
            RefusalCode.MALFORMED, "A name starts with a letter and ends in a letter or digit."
        )
    key = name_key(name)
    reserved = key in _RESERVED or key.startswith(_RESERVED_STARTS) or _claims_authority(name)
    if reserved and key != name_key(held):
        raise Refusal(RefusalCode.FORBIDDEN, "That name is reserved.")
    return name


def suggest_names(user_name: str, random: Random) -> Iterator[str]:
    """Names for a new account, best first, without end."""
    try:
        own = check_name(user_name)
    except Refusal:
        pass
    else:
        yield own
        yield from (f"{own[: MAX_NAME_LENGTH - 1]}{number}" for number in range(2, 10))
    suffix = ""
    while True:
        name = random.choice(_ADJECTIVES.split()) + random.choice(_CREATURES.split())
        yield name[: MAX_NAME_LENGTH - len(suffix)] + suffix
        suffix = str(random.randrange(2, 10 ** min(len(suffix) + 1, 6)))


def guest_name(random: Random) -> str:
    return f"Guest {random.randrange(1000, 10000)}"


def is_guest_name(name: str) -> bool:
    return re.fullmatch("Guest [0-9]+", name) is not None
