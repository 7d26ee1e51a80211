"""The way in for browsers: a page that is a terminal emulator, and a WebSocket behind it.

Its modules need the extra `web`, so they are imported only when a setting asks for them.
"""

import ssl
import sys
from importlib.util import find_spec

from sshgame.config import Settings, SettingsError

_EXTRAS = {
    "web": {"aiohttp": "aiohttp", "textual_serve": "textual-serve==1.1.3"},
    "metrics": {"aiohttp": "aiohttp", "prometheus_client": "prometheus-client"},
}


def require_extra(name: str) -> None:
    """Raise SettingsError if a library of the extra "web" or "metrics" is missing."""
    missing = [package for module, package in _EXTRAS[name].items() if find_spec(module) is None]
    if missing:
        raise SettingsError(
            f"The {name} port needs a library that is not installed. "
            f"Run: {sys.executable} -m pip install {' '.join(missing)}"
        )


def tls_context(settings: Settings) -> ssl.SSLContext | None:
    """Return None if the server is to speak plain HTTP. Raises SettingsError."""
    if not (settings.web_certificate or settings.web_key):
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        # With no password given, OpenSSL would wait for one at the terminal.
        context.load_cert_chain(settings.web_certificate, settings.web_key or None, password="")
    except OSError as error:
        cause = error.strerror
        if isinstance(error, ssl.SSLError):
            cause = "they are not a PEM certificate and its key, with no passphrase"
        raise SettingsError(f"Cannot use web_certificate and web_key: {cause}.") from None
    return context
