"""The page and its files. Fetching any of them does nothing, and reads nothing from the store."""

import gzip
import hashlib
import html
from importlib.resources import files
from string import Template

from aiohttp import web

from sshgame.backend.backend import Backend
from sshgame.web.requests import command_of

# xterm.js styles the terminal with elements of its own, which can carry no nonce.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
    "Server": "sshgame",
}

_OURS, _THEIRS = files("sshgame.web") / "static", files("textual_serve") / "static"
_FILES = {
    "page.js": (_OURS / "page.js", "text/javascript"),
    "page.css": (_OURS / "page.css", "text/css"),
    "icon.svg": (_OURS / "icon.svg", "image/svg+xml"),
    "xterm.js": (_THEIRS / "js" / "textual.js", "text/javascript"),
    "xterm.css": (_THEIRS / "css" / "xterm.css", "text/css"),
    "font.ttf": (_THEIRS / "fonts" / "RobotoMono-VariableFont_wght.ttf", "font/ttf"),
}

# By command: what the page says, and its button.
_WORDS = {
    "": ("Naval games for two. Play a friend, a stranger or the computer.", "Play"),
    "join": ("You are invited to a match.", "Take your seat"),
    "enter": ("You are invited to a competition.", "Enter"),
    "watch": ("You are invited to watch a match.", "Watch"),
    "replay": ("Here is a match to replay, move by move.", "Open the replay"),
    "puzzle": ("Today's puzzle is to find the hidden fleet.", "Open the puzzle"),
    "resume": ("Your match waits for you.", "Go back to it"),
    "data": ("This is all that the server stores about you.", "Download"),
}
_WRONG_LINK = ("This link leads nowhere. Part of it may be missing.", "")


class Pages:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._template = Template((_OURS / "page.html").read_text("utf-8"))
        self._zipped = {
            name: gzip.compress(file.read_bytes(), 6, mtime=0) for name, (file, _) in _FILES.items()
        }
        self._version = hashlib.sha256(b"".join(self._zipped.values())).hexdigest()[:12]

    def add_to(self, app: web.Application) -> None:
        app.router.add_get("/static/{version}/{name}", self._file)
        app.router.add_get("/{path:.*}", self._page)
        app.on_response_prepare.append(self._add_headers)

    async def _add_headers(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(HEADERS)

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in _FILES:
            raise web.HTTPNotFound
        headers = {"Cache-Control": "max-age=31536000, immutable", "Content-Encoding": "gzip"}
        return web.Response(body=self._zipped[name], content_type=_FILES[name][1], headers=headers)

    async def _page(self, request: web.Request) -> web.Response:
        command, settings = command_of(request.path), self._backend.settings
        words, button = _WORDS[command.name] if command else _WRONG_LINK
        fields = {
            "name": settings.name,
            "games": " · ".join(game.title for game in self._backend.games),
            "words": words,
            "button": button,
            "command": command.name if command else "",
            "mode": "wrong" if command is None else "plain" if command.plain else "screen",
            "static": f"/static/{self._version}",
        }
        text = self._template.substitute({key: html.escape(each) for key, each in fields.items()})
        return web.Response(
            status=200 if command else 404,
            text=text,
            content_type="text/html",
            headers={"Cache-Control": "no-store"},
        )
