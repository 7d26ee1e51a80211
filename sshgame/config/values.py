"""Checking one setting's value, as a person wrote it."""

import os
import re
from collections.abc import Callable
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

import msgspec
from msgspec import inspect

from sshgame.config.schema import FIELDS, PATHS
from sshgame.text import sanitize

_TRUTH = dict.fromkeys(("true", "yes", "on", "1"), True)
_TRUTH |= dict.fromkeys(("false", "no", "off", "0"), False)


def _host(text: str) -> str:
    host = text.removeprefix("[").removesuffix("]")
    if not re.fullmatch(r"(\w[\w-]{0,62}(\.[\w-]{1,63})*\.?)?", host):
        ip_address(host)
    return host


def _url(text: str) -> str:
    if not text:
        return text
    parts = urlsplit(_printable(text).lower())
    origin = f"{parts.scheme}://{parts.netloc}"
    is_bare = text.lower().removesuffix("/") == origin and "@" not in origin and parts.port != 0
    if parts.scheme not in ("http", "https") or not _host(parts.hostname or "") or not is_bare:
        raise ValueError(text)
    return origin


def _network(text: str) -> str:
    return str(ip_network(text, strict=False))


def _printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError(text)
    return text


def _path(text: str) -> str:
    return os.path.expanduser(_printable(text))  # noqa: PTH111 - Path's raises for an unknown user


_HOST = "one host name or IP address, with no port"
_NETWORKS = 'a list of addresses or networks, like ["10.0.0.0/8"]'
_TEXTS: dict[str, tuple[Callable[[str], str], str]] = {
    "host": (_host, _HOST),
    "public_host": (_host, _HOST),
    "metrics_host": (_host, _HOST),
    "web_host": (_host, _HOST),
    "web_url": (_url, 'an address like "https://play.example.org", with no path'),
    **dict.fromkeys(PATHS, (_path, "")),
    "name": (sanitize, ""),
    "greeting": (sanitize, ""),
    "games": (str.lower, 'a list of one or more texts, like ["a", "b"]'),
    "clocks": (lambda text: "".join(text.lower().split()), ""),
    "competitions": (sanitize, ""),
    "log_format": (str.lower, ""),
    "proxies": (_network, _NETWORKS),
    "limits.exempt_addresses": (_network, _NETWORKS),
}
"""How to tidy a text, or each text of a list, and what to ask for where its type does not say."""


def from_variable(name: str, text: str) -> object:
    """Leaves what it cannot read as text, for `checked` to refuse."""
    text = text.strip()
    try:
        match inspect.type_info(FIELDS[name].type):
            case inspect.BoolType():
                return _TRUTH[text.lower()]
            case inspect.IntType():
                return int(text)
            case inspect.FloatType():
                return float(text)
            case inspect.VarTupleType() if name == "competitions":
                return [entry for entry in text.split(";") if entry.strip()]
            case inspect.VarTupleType():
                return re.findall(r"""[^\s,\[\]"']+""", text)
    except (KeyError, ValueError):
        pass
    return text


def checked(name: str, value: object) -> object:
    """Return the value, tidied and of the setting's type. Raises ValueError."""
    tidy, _ = _TEXTS.get(name, (_printable, ""))
    if isinstance(value, str):
        value = tidy(value.strip())
    elif isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = list(dict.fromkeys(tidy(item.strip()) for item in value))
    if name == "games" and not value:
        # Empty stands for every game, which is not what someone who wrote [] asked for.
        raise ValueError(name)
    try:
        return msgspec.convert(value, FIELDS[name].type)
    except msgspec.ValidationError as error:
        raise ValueError(name) from error


def expected(name: str) -> str:
    """What a setting must be, in words."""
    if name in _TEXTS and _TEXTS[name][1]:
        return _TEXTS[name][1]
    match kind := inspect.type_info(FIELDS[name].type):
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType():
            return f"a whole number from {kind.ge} to {kind.le}"
        case inspect.FloatType():
            least = f"from {kind.ge}" if kind.gt is None else f"above {kind.gt} and up"
            return f"a number {least} to {kind.le}"
        case inspect.LiteralType():
            return " or ".join(f'"{choice}"' for choice in kind.values)
        case inspect.VarTupleType():
            return 'a list of texts, like ["a", "b"]'
        case inspect.StrType() if kind.max_length:
            return f"text of {kind.min_length or 0} to {kind.max_length} characters"
    return "one line of text"
