"""Users' text: reading it from their files, and making it safe for someone else's terminal."""

import json
import re
import unicodedata

MAX_ACCENTS = 2
"""On one letter, of the accents that any script may use."""
MAX_MARKS = 4
"""On one letter, counting a script's own vowels and tones. Tibetan and Hebrew need this many."""

_JOINER = "\u200d"
_NON_JOINER = "\u200c"
_VIRAMA_CLASS = 9

# These draw nothing, though Unicode files them as letters, symbols or marks.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800")
_INVISIBLE_MARK = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_ACCENT = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")

# The blocks that hold emoji, less the skin tones and the letters of which flags are made.
_PICTURE = (
    "[\u00a9\u00ae\u203c\u2049\u2122\u2139\u2194-\u21aa\u231a-\u23fa\u24c2\u25aa-\u25fe"
    "\u2600-\u27bf\u2934\u2935\u2b05-\u2b55\u3030\u303d\u3297\u3299"
    "\U0001f000-\U0001f1e5\U0001f200-\U0001f3fa\U0001f400-\U0001faff]"
)
_SKIN_TONE = "[\U0001f3fb-\U0001f3ff]"
_KEYCAP = "[0-9#*]\ufe0f?\u20e3"
_STYLED_PICTURE = f"{_PICTURE}(?:\ufe0f|{_SKIN_TONE})?"
# No emoji has more than four parts. A longer chain would be measured as one, and drawn as many.
_JOINED_PICTURES = f"{_STYLED_PICTURE}(?:{_JOINER}{_STYLED_PICTURE}){{0,3}}"


def _region_flag(region: str) -> str:
    tags = "".join(chr(0xE0000 + ord(letter)) for letter in region)
    return f"\U0001f3f4{tags}\U000e007f"


# Only the three that exist, since other tags would be hidden text.
_REGION_FLAGS = "|".join(map(_region_flag, ("gbeng", "gbsct", "gbwls")))
_EMOJI = re.compile(f"({_REGION_FLAGS}|{_KEYCAP}|{_JOINED_PICTURES})")
_STRAY_EMOJI_PART = re.compile(f"{_SKIN_TONE}|\u20e3")


def sanitize(text: str) -> str:
    """Return one line with no control, direction or invisible characters, and no towers of accents.

    Every script keeps its marks, and every emoji its parts. A control character becomes "?".
    """
    pieces = _EMOJI.split(unicodedata.normalize("NFC", text))
    # Splitting on a group leaves the emoji at the odd positions.
    pieces[::2] = [_sanitize_words(piece) for piece in pieces[::2]]
    return " ".join("".join(pieces).split())


def _sanitize_words(text: str) -> str:
    kept: list[str] = []
    # The marks on the last letter, or None where there is no letter to carry any.
    marks: list[str] | None = None
    for position, character in enumerate(text):
        category = unicodedata.category(character)
        if character.isspace() or character in _BLANKS:
            kept.append(" ")
            marks = None
        elif character in (_JOINER, _NON_JOINER):
            if kept and _joiner_shapes_letters(kept[-1], text[position + 1 : position + 2]):
                kept.append(character)
        elif category == "Cf" or _draws_nothing_alone(character):
            continue
        elif category in ("Mn", "Me"):
            if marks is not None and _has_room_for(character, marks):
                kept.append(character)
                marks.append(character)
        else:
            kept.append("?" if category in ("Cc", "Cs", "Co") else character)
            marks = []
    return "".join(kept)


def _draws_nothing_alone(character: str) -> bool:
    return bool(_INVISIBLE_MARK.match(character) or _STRAY_EMOJI_PART.match(character))


def _has_room_for(mark: str, marks: list[str]) -> bool:
    if _ACCENT.match(mark):
        return len(marks) < MAX_ACCENTS
    return len(marks) < MAX_MARKS and mark not in marks


def _joiner_shapes_letters(before: str, after: str) -> bool:
    """Persian spelling needs one between letters, and the scripts of India beside a virama."""
    if before in (_JOINER, _NON_JOINER, " "):
        return False
    if _is_virama(before):
        return True
    return bool(after) and (_is_virama(after) or (_is_arabic(before) and _is_arabic(after)))


def _is_virama(character: str) -> bool:
    return unicodedata.combining(character) == _VIRAMA_CLASS


def _is_arabic(character: str) -> bool:
    return character.isalpha() and unicodedata.bidirectional(character) == "AL"


class NotText(ValueError):
    """Its text is a sentence that names the line."""


def decode_file(data: bytes, errors: str = "strict") -> str:
    """Return the text of a file that a user handed in, with Unix line ends. Raises NotText."""
    try:
        return re.sub(r"\r\n?", "\n", data.decode(json.detect_encoding(data), errors))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        raise NotText(f"Line {line}: This is not UTF-8 or UTF-16 text.") from None
