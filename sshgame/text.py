"""Making users' text safe to show on someone else's terminal."""

import unicodedata

_MAX_MARKS = 2
# Fillers that draw nothing, though Unicode files them as letters or symbols.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800")


def _changes_width(character: str) -> bool:
    """Variation selectors, skin tones and the keycap: terminals disagree on their width."""
    code = ord(character)
    return (
        0xFE00 <= code <= 0xFE0F
        or 0xE0100 <= code <= 0xE01EF
        or 0x1F3FB <= code <= 0x1F3FF
        or code == 0x20E3
    )


def sanitize(text: str) -> str:
    """One line with no control, direction or invisible characters, and no towers of accents."""
    kept = []
    marks = _MAX_MARKS
    for character in unicodedata.normalize("NFC", text):
        category = unicodedata.category(character)
        if character.isspace() or character in _BLANKS:
            kept.append(" ")
            marks = _MAX_MARKS
        elif category == "Cf" or _changes_width(character):
            continue
        elif category in ("Mn", "Me"):
            marks += 1
            if marks <= _MAX_MARKS:
                kept.append(character)
        else:
            kept.append("?" if category in ("Cc", "Cs", "Co") else character)
            marks = 0
    return " ".join("".join(kept).split())
