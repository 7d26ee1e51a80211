"""Reading a TOML file, however an editor saved it."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from sshgame.config.schema import SettingsError

LARGEST_FILE = 1_048_576

# UTF-32's marks come first, because one of them starts with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ADVICE = (
    ("[“”„‘’«»]", 'Use straight quotes ("), not curly ones.'),
    ("[\u00a0\u2000-\u200b\u202f\u3000\ufeff]", "It has an invisible character: type it again."),
    (r"=\s*(?i:true|false|yes|no|on|off)\s*(#|$)", "Write true or false, in lower case."),
    (r'=\s*[^\s"\'\[]*[^\s\d"\'\[][^"\'\[]*$', 'Put text in quotes, as in name = "Harbour".'),
    ("", 'A line looks like port = 2222 or name = "Harbour", and sets each name once.'),
)


def read_toml(path: Path) -> dict[str, Any]:
    """Return the document. Raises SettingsError, with advice on the line at fault."""
    text = re.sub(r"\r\n?", "\n", _read_text(path))
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise SettingsError(f"{path} nests its brackets too deeply. Remove some.") from None
    except ValueError as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"at line (\d+)", str(error))
        line = lines[min(int(place[1]), len(lines)) - 1] if place else lines[-1]
        advice = next(advice for pattern, advice in _ADVICE if re.search(pattern, line[:1000]))
        raise SettingsError(f"{path} is not valid TOML: {error}. {advice}") from None


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise SettingsError(
            f"Cannot read the settings file {path}: {error.strerror}. "
            "Check its path and permissions."
        ) from None
    if len(data) > LARGEST_FILE:
        raise SettingsError(f"{path} is over 1 MB, too large for settings. Check the path.")
    encoding = next(
        (name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "utf-8-sig"
    )
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise SettingsError(f"{path} is not UTF-8 text at line {line}. Save it as UTF-8.") from None
    if "\0" in text or text.startswith("{\\rtf"):
        raise SettingsError(f"{path} is not plain UTF-8 text. Save it as plain text, in UTF-8.")
    return text
