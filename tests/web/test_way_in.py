"""The web's way in, from a bare WebSocket client: who gets in, and what is refused."""

import asyncio
import json
import re
import socket
import ssl
import subprocess
from contextlib import ExitStack, asynccontextmanager, suppress

import aiohttp
import pytest

from sshgame.config import SettingsError, load_settings
from tests.support.browser import WebServer
from tests.support.openssh import make_key, need, run_ssh
from tests.support.server import PATIENCE

SITE = "https://play.example.org"
NOT_EXEMPT = {"exempt_addresses": []}


class Page:
    def __init__(self, websocket, cookies):
        self.websocket = websocket
        self.set_cookie = cookies
        self.cookie = cookies.partition(";")[0]
        self.text = ""
        self.messages = {}

    async def _read(self):
        frame = await self.websocket.receive(PATIENCE)
        if frame.type is aiohttp.WSMsgType.BINARY:
            self.text += frame.data.decode()
        elif frame.type is aiohttp.WSMsgType.TEXT:
            kind, *body = json.loads(frame.data)
            self.messages[kind] = body[0] if body else None
        else:
            self.close_code = frame.data
            return False
        return True

    async def sees(self, pattern):
        # One deadline for the whole wait, since each of the server's pings starts a read's anew.
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not re.search(pattern, self.text) and await self._read():
                    pass
        found = re.search(pattern, self.text)
        assert found, (pattern, self.text, self.messages)
        return found

    async def name(self):
        return (await self.sees(r"You are (.+)\."))[1]

    async def type(self, line):
        await self.websocket.send_json(["stdin", f"{line}\n"])

    async def closes(self):
        """Return the close's code, and the words for the player."""
        while await self._read():
            pass
        return self.close_code, self.messages.get("ended", self.messages.get("wait"))


@asynccontextmanager
async def visit(server, path="/plain", *, bookmark=None, code="", tls=True, **headers):
    """With no path, it does not say hello."""
    answers, tracing = [], aiohttp.TraceConfig()

    async def answered(_client, _context, exchange):
        answers.append(exchange.response.headers.get("Set-Cookie", ""))

    tracing.on_request_end.append(answered)
    headers = {name.replace("_", "-"): text for name, text in headers.items()}
    async with (
        aiohttp.ClientSession(trace_configs=[tracing]) as client,
        client.ws_connect(
            f"{server.url}/socket", headers={"origin": server.url} | headers, ssl=tls
        ) as websocket,
    ):
        if path:
            await websocket.send_json(["hello", path, [80, 24], "Europe/Berlin", bookmark, code])
        yield Page(websocket, answers[0])


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"web_url": SITE, "name": "<b>$Fleet</b>"}
    with WebServer(tmp_path_factory.mktemp("web"), settings=settings) as server:
        yield server


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(WebServer(tmp_path, settings=settings))


async def test_a_page_sets_no_cookie_and_loads_nothing_from_elsewhere(server):
    async with aiohttp.ClientSession(server.url) as client:
        for path in ("/", "/join/abc-234", "/join/ABC-234.", "/plain/enter/ABCD-2345/", "/puzzle"):
            page = await client.get(path)
            text = await page.text()
            assert (page.status, page.cookies) == (200, {})
            assert (
                "default-src 'none'; script-src 'self';" in page.headers["Content-Security-Policy"]
            )
            assert page.headers["Referrer-Policy"] == "no-referrer"
            assert "<h1>&lt;b&gt;$Fleet&lt;/b&gt;</h1>" in text
        for file in re.findall(r'(?:src|href)="([^"]*)"', text):
            assert file.startswith("/") and (await client.get(file)).status == 200
        for path in ("/join", "/join/ABC", "/api", "/status", "/<script>", "/" + "a" * 300):
            page = await client.get(path)
            assert page.status == 404 and "This link leads nowhere" in await page.text()
        assert (await client.get("/static/x/..%2Fserver.py")).status == 404


async def test_a_cookie_keeps_the_account_and_is_neither_stored_nor_logged(server):
    async with visit(server, origin=SITE) as first:
        name = await first.name()
    assert first.cookie.startswith("__Host-")
    assert {"HttpOnly", "Secure", "SameSite=Strict"} <= {*first.set_cookie.split("; ")}
    async with visit(server, origin=SITE, cookie=first.cookie) as again:
        assert await again.name() == name
    async with visit(server, "/data", origin=SITE, cookie=first.cookie) as data:
        assert await data.closes() == (1000, "")
        assert name in data.text and '"browser"' in data.text
    async with visit(server, origin=SITE, cookie="__Host-sshgame=weak") as other:
        assert await other.name() != name and "weak" not in other.cookie
    secret = first.cookie.partition("=")[2]
    assert secret not in server.log()
    assert not any(secret.encode() in f.read_bytes() for f in server.state.glob("data/*.db*"))


async def test_plain_http_from_afar_makes_a_guest_who_returns_by_the_bookmark(server):
    afar = {"origin": "http://192.0.2.1", "host": "192.0.2.1"}
    async with visit(server, **afar) as guest:
        assert (name := await guest.name()).startswith("Guest") and not guest.cookie
        await guest.type("computer cadet")
        await guest.sees("If you are cut off")
    async with visit(server, bookmark=guest.messages["bookmark"], **afar) as back:
        assert await back.name() == name
    async with visit(server, bookmark={"resume_code": "A"}, **afar) as forged:
        assert (await forged.closes())[0] == 1003


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://other.example.org"},
        {"origin": "http://play.example.org"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"origin": ""},
        {"origin": "http://other.example.org", "host": "other.example.org"},
    ],
)
async def test_another_origin_is_refused(server, headers):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        async with visit(server, **headers):
            pass


@pytest.mark.parametrize(
    ("frames", "code"),
    [
        (["not json"], 1003),
        (['["resize", "big"]'], 1003),
        (['["hello", "/", [80, 24]]'], 1003),
        (['["stdin", "\\ud800"]'], 1003),
        (["[" * 20_000], 1003),
        ([b"\0"], 1003),
        ([json.dumps(["stdin", "a" * 40_000])], 1009),
        (['["alive"]'] * 1500, 1008),
    ],
    ids=["text", "type", "hello", "surrogate", "nested", "binary", "large", "fast"],
)
async def test_a_bad_message_closes_only_its_own_connection(server, frames, code):
    async with visit(server) as honest, visit(server, "/") as page:
        await page.sees("Quick match")
        for frame in frames:
            await (
                page.websocket.send_str if isinstance(frame, str) else page.websocket.send_bytes
            )(frame)
        assert (await page.closes())[0] == code
        await honest.type("account")
        await honest.sees("Type profile")


async def test_a_malformed_request_is_not_logged(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.web_port)
    writer.write(b"GET /join/SECRET HTTP/1.1\r\nCookie: \x00SECRET\r\n\r\n")
    assert b" 400 " in await reader.read()
    writer.close()
    async with visit(server) as page:
        server.logs(f"player={await page.name()}")
    assert "SECRET" not in server.log()


async def test_a_banned_player_gets_nothing(server):
    async with visit(server) as page:
        assert server.command("admin", "ban", await page.name()).returncode == 0
        assert "banned" in (await page.closes())[1]
    async with visit(server, cookie=page.cookie) as again:
        assert "banned" in (await again.closes())[1] and not again.text


async def test_a_browser_links_to_an_ssh_key(server, tmp_path):
    said = run_ssh(server, "plain", key=make_key(tmp_path / "key"), user="ada", stdin="link\n")
    async with visit(server) as page:
        await page.type(re.search(r"(?m)^link \S+$", said.stdout)[0] + "\nyes")
        await page.sees("Both keys now open ada")


async def test_limits_count_the_forwarded_address_only_from_a_proxy(start):
    limits = {"connections_per_address": 1, **NOT_EXEMPT}
    server = start(proxies=["127.0.0.1"], limits=limits)
    afar = {"origin": "http://192.0.2.1", "host": "192.0.2.1"}
    async with (
        visit(server, x_forwarded_for="203.0.113.1, 198.51.100.1", **afar) as first,
        visit(server, x_forwarded_for="198.51.100.2") as second,
    ):
        await first.name()
        assert (await second.name()).startswith("Guest"), "Its page only claims to be local."
        async with visit(server, None, x_forwarded_for="203.0.113.2, 198.51.100.1") as third:
            assert await third.closes() == (
                1013,
                "Too many connections from your address. Close one.",
            )
        server.reload({"limits": limits})
        async with visit(server, x_forwarded_for="198.51.100.3") as fourth:
            server.logs(f"address=127.0.0.1 player={await fourth.name()}")


async def test_silent_connections_give_way_and_are_dropped(start):
    server = start(limits={"pending_logins": 4, "login_seconds": 2})
    with ExitStack() as stack:
        place = ("127.0.0.1", server.web_port)
        silent = [stack.enter_context(socket.create_connection(place, PATIENCE)) for _ in range(9)]
        async with visit(server) as page, visit(server, None) as mute:
            await page.name()
            assert "took too long" in (await mute.closes())[1]
            assert [each.recv(1) for each in silent] == [b""] * 9
            await page.type("account")
            await page.sees("Type profile")


async def test_a_private_server_admits_a_browser_only_with_its_account(start, tmp_path):
    key, listed = make_key(tmp_path / "key"), tmp_path / "listed"
    listed.write_text((tmp_path / "key.pub").read_text())
    server = start(authorized_keys=str(listed))
    code = re.search(
        r"(?m)^link (\S+)$", run_ssh(server, key=key, user="ada", stdin="link\n").stdout
    )[1]
    for typed, words in (("", "is private"), ("AAA-BBB-CCC", "unknown, used or too old")):
        async with visit(server, code=typed) as stranger:
            assert words in (await stranger.closes())[1] and not stranger.text
    async with visit(server, code=f" {code.lower()} ") as linked:
        assert await linked.name() == "ada"
    async with visit(server, code=code) as second:
        assert "unknown, used or too old" in (await second.closes())[1]
    async with visit(server, cookie=linked.cookie) as page:
        await page.type("link")
        own_code = (await page.sees(r"(?m)^link (\S+)$"))[1]
        listed.write_text("")
        server.reload()
        assert "no longer admits" in (await page.closes())[1]
    async with visit(server, cookie=linked.cookie, code=own_code) as page:
        assert "not admitted" in (await page.closes())[1] and not page.text


async def test_a_server_that_turns_guests_away_turns_unlinked_browsers_out(start):
    server = start()
    async with visit(server) as page:
        await page.name()
        server.reload({"guests": False})
        assert "no longer admits" in (await page.closes())[1]


async def test_tls_with_no_proxy(start, tmp_path):
    command = [need("openssl"), "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=a"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "k.pem", "-out", "c.pem"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    swapped = WebServer(tmp_path, settings={"web_certificate": "k.pem", "web_key": "c.pem"})
    assert "not a PEM certificate and its key" in swapped.fail_to_start()
    server = start(web_certificate="c.pem", web_key="k.pem")
    server.url = server.url.replace("http", "https")
    assert f"In a browser: {server.url}\n" in server.output()
    async with visit(server, tls=ssl.create_default_context(cafile=tmp_path / "c.pem")) as page:
        await page.name()
        assert page.cookie.startswith("__Host-")
        assert server.stop() == 0
        assert await page.closes() == (1012, None)


async def test_a_browser_returns_to_its_match_among_workers(tmp_path, postgres_url):
    with WebServer(tmp_path, settings={"workers": 2}, database=postgres_url) as server:
        async with visit(server) as page:
            await page.type("computer cadet")
            await page.sees("Cadet")
        async with visit(server, cookie=page.cookie) as back:
            await back.sees("Back to your unfinished match")


def test_the_doctor_opens_the_websocket(start):
    server = start()
    server.configure({"web_port": server.web_port})
    said = server.command("doctor", "--config", str(server.config)).stdout
    assert f"A browser can play at {server.url}" in said and "only a guest" in said
    server.configure({"web_port": server.web_port, "web_url": f"http://127.0.0.1:{server.port}"})
    assert "No WebSocket opens" in server.command("doctor", "--config", str(server.config)).stdout


def test_web_url_is_an_origin():
    assert load_settings(flags={"web_url": " HTTPS://Play.Example.org/ "}).web_url == SITE
    for wrong in ("play.example.org", f"{SITE}/game", "https://a:b@c", "https://", f"{SITE}:x"):
        with pytest.raises(SettingsError, match="with no path"):
            load_settings(flags={"web_url": wrong})


async def test_links_to_a_replay_and_the_puzzle_open_in_plain_mode(server):
    async with visit(server) as player:
        await player.type("computer cadet\nrandom\nready\nB7\nresign\nyes\nshare")
        path = (await player.sees(f"{SITE}(/replay/\\w+)"))[1]
    async with visit(server, f"/plain{path}/1") as friend:
        await friend.sees("Turn 1")
    async with visit(server, "/plain/puzzle") as solver:
        await solver.type("hint")
        await solver.sees("Hint 1")


async def test_a_reload_of_the_puzzle_link_shows_the_puzzle(server):
    async with visit(server, "/plain/puzzle") as first:
        await first.type("hint")
        await first.sees("Hint 1")
    bookmark = first.messages["bookmark"]
    async with visit(server, "/plain/puzzle", cookie=first.cookie, bookmark=bookmark) as again:
        await again.type("hint")
        await again.sees("Hint 2")


async def test_a_reload_of_an_entry_link_shows_the_competition_and_enters_nobody(server):
    async with visit(server) as organiser:
        await organiser.type("organise arena private in 30 min named Tea")
        path = "/plain" + (await organiser.sees(f"{SITE}(/enter/\\S+)"))[1].rstrip(".")
    async with visit(server, path) as first:
        await first.sees("You are in")
        await first.type("withdraw")
        await first.sees("type enter, standings")
    bookmark = first.messages["bookmark"]
    async with visit(server, path, cookie=first.cookie, bookmark=bookmark) as again:
        await again.sees('"Tea" starts in')
        await again.type("withdraw")
        await again.sees("You are not in")


async def test_plain_mode_comes_back_to_its_room_and_shares_its_match(server):
    async with visit(server) as first:
        await first.type("host salvo")
        code = (await first.sees(r"/join/(\S+)"))[1]
    async with visit(server, cookie=first.cookie) as host:
        await host.sees(code)
        async with visit(server, f"/plain/join/{code}") as friend:
            await host.sees(f"You play {await friend.name()}")
            await host.type("share")
            await host.sees(f"{SITE}/watch/{code}")
