"""The page in a real browser, against real ssh."""

import json
import re

import pytest

from tests.support.browser import PHONE, Tab, WebServer, chromium
from tests.support.openssh import Terminal, make_key, run_ssh
from tests.support.ssh_matches import LOBBY
from tests.support.tui.over_ssh import fire, open_water, own_ships

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def server(tmp_path):
    with WebServer(tmp_path, settings={"name": "</title><i>Club"}) as server:
        yield server


def square_on(tab, name):
    """Return the cell of a square of the board that is in sight."""
    column, row = tab.until(
        lambda: next(
            (
                (line.rindex(f" {name[0]}") + 1, y)
                for y, line in enumerate(tab.lines)
                if re.search(" A +B +C ", line)
            ),
            None,
        )
    )
    label = re.compile(rf" *{name[1:]}\b")
    return column, next(y for y, line in enumerate(tab.lines) if y > row and label.match(line))


def aim_by_keys(tab, name):
    tab.press(name, "Enter")


def aim_by_taps(tab, name):
    tab.tap(square_on(tab, name))
    tab.sees(f"{name} ")
    tab.button("#return")


@pytest.mark.parametrize(
    ("device", "aim"),
    [({"viewport": {"width": 800, "height": 540}}, aim_by_keys), (PHONE, aim_by_taps)],
    ids=["keyboard", "touch"],
)
def test_a_match_against_ssh_through_a_reload_and_a_restart(browser, server, tmp_path, device, aim):
    key = make_key(tmp_path / "key")
    with Tab(browser, device) as tab:
        with Terminal(server, key=key, user="ada") as ada:
            ada.sees(LOBBY)
            ada.press("f")
            ada.sees("New match")
            ada.press("enter")
            link = ada.until(lambda: re.search(r"http://\S+", ada.text))[0]
            tab.page.goto(link)
            tab.page.wait_for_timeout(300)
            assert not (tab.sockets or tab.context.cookies()), "A preview took the seat."
            tab.button("#start")
            for player in (tab, ada):
                player.sees("Enter when ready")
            tab.page.reload()
            tab.until(lambda: tab.sockets == 2)
            tab.sees("Enter when ready")
            tab.tap("enter ready") if tab.touch else tab.press("Enter")
            ada.press("enter")
            targets, misses = list(own_ships(ada)), open_water(ada)
            server.stop()
        tab.says("Reconnecting", "#notice")
        server.start()
        with Terminal(server, key=key) as ada:
            ada.sees("Enemy waters")
            ada_began = tab.until(
                lambda: ["Your shot" in ada.text] if "Your shot" in ada.text + tab.text else None
            )[0]
            for target in targets:
                if ada_began or target != targets[0]:
                    fire(ada, misses.pop())
                    tab.until(lambda: "Your move" in tab.page.title() or "Rematch" in tab.text)
                tab.sees("Your shot")
                aim(tab, target)
                tab.until(lambda at=target: re.search(f"You fired at {at}:|Rematch", tab.text))
            ada.sees("Rematch")
        tab.sees("y share")
        assert tab.page.title().endswith("</title><i>Club")
        if tab.touch:
            assert tab.page.get_attribute(".xterm textarea", "inputmode") == "none"
            tab.tap("y share")
            tab.page.wait_for_selector("#sharing[open]")
            assert tab.page.input_value("#shared").startswith(f"{server.url}/replay/")


def test_a_room_outlasts_a_reload_and_a_visit_to_another_app(browser, server):
    with Tab(browser, PHONE) as host, Tab(browser, PHONE) as friend:
        host.open(server.url)
        host.sees(LOBBY)
        host.press("f")
        host.sees("New match")
        host.press("Enter")
        code = host.until(lambda: re.search(r"Room (\w+-\w+)", host.text))[1]
        host.page.reload()
        host.until(lambda: host.sockets == 2)
        host.sees(f"Room {code}")
        host.page.evaluate("disconnect()")
        host.until(lambda: server.log().count("disconnected") == 2)
        friend.open(f"{server.url}/join/{code}")
        friend.says("has stepped away")
        host.page.evaluate("connect()")
        host.until(lambda: host.sockets == 3)
        host.sees(f"Room {code}")
        friend.button("#start")
        for tab in (host, friend):
            tab.sees("Enter when ready")


def test_chat_stays_text_on_a_phone_and_in_plain_mode(browser, server):
    with Tab(browser) as reader, Tab(browser, PHONE) as phone:
        reader.page.goto(server.url)
        reader.button("#other-mode")
        reader.page.wait_for_url("**/plain")
        reader.button("#start")
        reader.says("Welcome", "#lines")
        reader.press("host battleship", "Enter")
        link = reader.until(lambda: re.search(r"http://\S+", reader.page.inner_text("#lines")))[0]
        phone.open(link)
        phone.sees("Enter when ready")
        assert phone.page.is_hidden("#typed")
        phone.button("#letter")
        phone.page.keyboard.insert_text("t")
        phone.page.fill("#typed", "tpyo")
        phone.sees("tpyo")
        phone.page.fill("#typed", f"té {MARKUP}")
        phone.button("#return")
        reader.says(f"té {MARKUP}", "#lines")
        phone.page.wait_for_selector("#typed", state="hidden")
        for tab in (reader, phone):
            assert tab.page.locator("img, i").count() == 0
            assert tab.page.title() == "</title><i>Club"

        reader.page.goto(f"{server.url}/data")
        with reader.page.expect_download() as download:
            reader.button("#start")
        assert "browser" in json.dumps(json.loads(download.value.path().read_text()))


def test_other_origins_old_links_bans_and_strangers_get_nothing(browser, server, tmp_path):
    with Tab(browser, bypass_csp=True) as tab:
        tab.page.goto(f"http://localhost:{server.web_port}/other")
        opens = """url => new Promise(done => {
            const socket = new WebSocket(url);
            socket.onopen = socket.onerror = event => done(event.type);
        })"""
        assert tab.page.evaluate(opens, f"ws://127.0.0.1:{server.web_port}/socket") == "error"
        server.logs("reason=web_origin")

        tab.page.goto(f"{server.url}/join/ABC")
        tab.says("This link leads nowhere")
        tab.button("#lobby")
        tab.page.wait_for_url(f"{server.url}/")
        for path, words in {
            "join/ABC-234": "No room has that code",
            "watch/abcdefghjk": "no match with that id",
            "replay/abcdefghjk": "no match with that id",
            "enter/ABCD-2345": "No competition",
        }.items():
            tab.open(f"{server.url}/{path}")
            tab.says(words)
        tab.button("#lobby")
        tab.page.wait_for_url(f"{server.url}/")
        tab.button("#start")
        tab.sees(LOBBY)

        server.command("admin", "ban", re.search(r"player=(\S+)", server.log())[1])
        tab.says("banned")
        tab.button("#start")
        server.logs("refused .*reason=(?!web_origin)")
        tab.says("banned")

        server.reload({"guests": False})
        tab.context.clear_cookies()
        tab.open(server.url)
        tab.says("This server is private")
        said = run_ssh(server, key=make_key(tmp_path / "key"), user="ada", stdin="link\n").stdout
        tab.press(re.search(r"(?m)^link (\S+)$", said)[1], "Enter")
        tab.sees(LOBBY, "ada")
