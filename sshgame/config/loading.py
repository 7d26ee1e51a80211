"""Gathering settings from flags, variables and the file."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import msgspec

from sshgame.config import values
from sshgame.config.schema import FIELDS, PATHS, Settings
from sshgame.errors import SettingsError
from sshgame.state_folder import STATE_VARIABLE
from sshgame.text import NotText, decode_file, sanitize

LARGEST_FILE = 1_048_576
PREFIX = "SSHGAME_"
CONFIG_VARIABLE = "SSHGAME_CONFIG"
VARIABLES = {PREFIX + name.upper().replace(".", "_"): name for name in FIELDS}

Given = Iterator[tuple[str, object]]


def settings_file(flag: Path | str | None, environ: Mapping[str, str] = os.environ) -> Path | None:
    """Return the file that the flag or SSHGAME_CONFIG names, if either does."""
    chosen = flag or environ.get(CONFIG_VARIABLE, "").strip()
    return Path(chosen) if chosen else None


def load_settings(
    config_file: Path | str | None = None,
    flags: Mapping[str, object] | None = None,
    environ: Mapping[str, str] = os.environ,
) -> Settings:
    """Return the settings. Raises SettingsError, naming the setting and where it was given.

    A flag beats a variable, which beats the file. A flag that is None was not given.
    """
    path = settings_file(config_file, environ)
    given = dict(_from_file(path) if path else ())
    given.update(_from_variables(environ))
    for name, value in (flags or {}).items():
        if value is not None:
            given[name] = _checked(name, value, f"--{name.replace('_', '-')}")
    tables: dict[str, Any] = {"limits": {}}
    for name, value in given.items():
        table, _, key = name.rpartition(".")
        if table:
            tables[table][key] = value
        else:
            tables[key] = value
    return msgspec.convert(tables, Settings)


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise SettingsError(f"{path} is over 1 MB, too large for settings. Check the path.")
        # Without a last line end, an error there would have no line number.
        return tomllib.loads(decode_file(data) + "\n")
    except OSError as error:
        raise SettingsError(f"Cannot read the settings file {path}: {error.strerror}.") from None
    except NotText as error:
        raise SettingsError(f"{path}: {error}") from None
    except RecursionError:
        raise SettingsError(f"{path} nests its brackets too deeply. Remove some.") from None
    except ValueError as error:
        raise SettingsError(
            f'{path} is not valid TOML: {error}. A line looks like name = "Ahoy" or chat = false.'
        ) from None


def _from_file(path: Path) -> Given:
    seen = set()
    for typed, value in _flatten(_read_toml(path)):
        name = re.sub(r"[-\s]", "_", typed.strip().lower())
        if name not in FIELDS:
            raise SettingsError(f"{path}: {_shown(typed)} is not a setting. {_nearest(name)}")
        if name in seen:
            raise SettingsError(f"{path}: {name} is set twice. Remove one.")
        seen.add(name)
        value = _checked(name, value, f"{path}: {name}")
        if name in PATHS and value:
            value = str(path.absolute().parent / str(value))
        yield name, value


def _flatten(document: Mapping[str, object]) -> Given:
    for key, value in document.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", item) for inner, item in value.items())
        else:
            yield key, value


def _nearest(name: str) -> str:
    by_last_word = {full.rpartition(".")[2]: full for full in FIELDS}
    table, _, word = name.rpartition(".")
    (closest,) = get_close_matches(word, by_last_word, n=1, cutoff=0)
    right_table = by_last_word[closest].rpartition(".")[0]
    if table == right_table:
        return f"Did you mean {closest}?"
    place = f"under [{right_table}]" if right_table else "above any [heading]"
    return f"Did you mean {closest}, {place}?"


def _from_variables(environ: Mapping[str, str]) -> Given:
    for variable, text in environ.items():
        spelled = variable.upper().replace("__", "_")
        if not spelled.startswith(PREFIX) or variable in (CONFIG_VARIABLE, STATE_VARIABLE):
            continue
        if spelled not in VARIABLES:
            known = [*VARIABLES, CONFIG_VARIABLE, STATE_VARIABLE]
            (closest,) = get_close_matches(spelled, known, n=1, cutoff=0)
            raise SettingsError(f"{_shown(variable)} is not a setting. Did you mean {closest}?")
        name = VARIABLES[spelled]
        # Files of variables often leave one empty to mean that it is not set.
        if text.strip():
            yield name, _checked(name, values.from_variable(name, text), variable)


def _checked(name: str, value: object, source: str) -> object:
    try:
        return values.checked(name, value)
    except ValueError:
        given = ""
        # A database's URL may hold a password, and Python will not print a huge number.
        with suppress(ValueError):
            given = "" if name == "database" else f", not {_shown(repr(value))}"
        raise SettingsError(f"{source} must be {values.expected(name)}{given}.") from None


def _shown(text: str) -> str:
    return sanitize(text[:60]) + ("..." if len(text) > 60 else "")
