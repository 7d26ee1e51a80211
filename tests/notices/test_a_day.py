"""Whole stories, on the real server with the real clients."""

import json
import os
import pwd
import subprocess
import sys
from email import message_from_string, policy

from tests.support.fake_programs import put_in_path
from tests.support.line_clients import DOCS, FLEET
from tests.support.openssh import Piped, Terminal, make_key, run_ssh
from tests.support.server import PATIENCE, Server, wait_until

SSHGAME = [sys.executable, "-m", "sshgame"]


def test_three_people_are_each_told_of_everything_once(tmp_path):
    keys = {name: make_key(tmp_path / name) for name in ("Ada", "Bob", "Cy")}
    heard = dict.fromkeys(keys, "")

    def visit(name, *lines):
        typed = "".join(f"{line}\n" for line in lines)
        said = " ".join(run_ssh(server, key=keys[name], user=name, stdin=typed).stdout.split())
        heard[name] += f" {said}"
        return said

    def status(name):
        return run_ssh(server, "status", key=keys[name]).stdout

    with Server(tmp_path) as server:
        # Morning: each comes alone.
        visit("Ada")
        visit("Cy")
        visit("Bob", "talk anyone for a slow game, @Ada?", "challenge Cy salvo 3d")
        assert "anyone for a slow game" in visit("Ada", "challenge Bob battleship 1d")
        visit("Cy", "decline")
        assert status("Bob").splitlines() == [
            "Ada challenges you to Battleship, 1 day a move.",
            "Cy declined your challenge: Salvo, 3 days a move.",
        ]

        # Noon: Ada waits from her shell, and Bob answers.
        since = len(server.log())
        with Piped(server, "wait", key=keys["Ada"]) as waiting:
            waiting.end_input()
            server.logs("connected .*player=Ada front=command", since)
            visit("Bob", "accept", FLEET)
            assert waiting.wait() == 0
            assert waiting.output.decode() == status("Ada")
            match_id = waiting.output.decode().split()[-1]
        visit("Ada", "resume", FLEET)
        first, second = ("Ada", "Bob") if status("Ada") else ("Bob", "Ada")
        for mover, other in ((first, second), (second, first)):
            visit(mover, "resume", "fire J9")
            woken = run_ssh(server, "wait", key=keys[other])
            line = f"Your move: Battleship, 1 day a move, against {mover}. Match {match_id}\n"
            assert (woken.returncode, woken.stdout, status(mover)) == (0, line, "")

        # Afternoon: Bob gives up, and the power fails.
        visit("Bob", "resume", "resign", "yes", "rematch")
        server.kill()
        server.start()

        # Evening: Ada is reading the rules when Cy calls her.
        with Terminal(server, key=keys["Ada"]) as ada:
            ada.until(lambda: ada.screen.title.startswith("(2) Bob wants a rematch"))
            ada.press("?")
            ada.loses_sight_of("Quick match")
            visit("Cy", "talk well played, @Ada")
            ada.sees("Cy mentioned you")
            ada.press("ctrl+c")
            ada.wait()
            assert ada.output.count(b"\x1b]9;") == 1 and ada.screen.title == ""
        assert "Series: you 1, Bob 0." in visit("Ada", "accept", FLEET)
        assert "Series: you 0, Ada 1." in visit("Bob", "resume", FLEET)
        for name in keys:
            visit(name)

    news = {
        "Ada": [
            "Bob mentioned you",
            "You won: Bob resigned. That",
            "Bob wants a",
            "Cy mentioned",
        ],
        "Bob": ["Ada challenges you", "Cy declined your challenge"],
        "Cy": ["Bob challenges you"],
    }
    for name, text in heard.items():
        counts = {item: text.count(item) for items in news.values() for item in items}
        assert counts == {item: int(item in news[name]) for item in counts}, text


def test_a_user_of_the_machine_is_woken_and_gets_mail_as_the_manual_says(tmp_path, monkeypatch):
    login, mailbox = pwd.getpwuid(os.getuid()).pw_name, tmp_path / "mailbox"
    put_in_path(monkeypatch, tmp_path / "bin", "sendmail", f'(echo "$@"; cat) >> {mailbox}')
    # The script as it is, but with the user's home here.
    (tmp_path / ".sshgame-mail").touch()
    user = f"types.SimpleNamespace(pw_dir={str(tmp_path)!r})"
    home = f"import pwd, types; pwd.getpwnam = lambda _: {user}"
    script = f"{home}\n{(DOCS / 'example_mail.py').read_text()}"
    socket = str(tmp_path / "play.sock")
    play = [*SSHGAME, "play", "--socket", socket]
    with Server(tmp_path, settings={"local_socket": socket}) as server:
        events = [*SSHGAME, "admin", "events", "--state-dir", str(server.state)]
        hello = subprocess.run([*play, "api"], input=b"", capture_output=True, timeout=PATIENCE)
        name = json.loads(hello.stdout)["name"]
        with Piped(server, argv=events) as follower, Piped(server, argv=[*play, "wait"]) as waiting:
            follower.sees("following")
            typed = f"challenge {name} salvo 3d\n"
            run_ssh(server, key=make_key(tmp_path / "key"), user="Grace", stdin=typed)
            text = "Grace challenges you to Salvo, 3 days a move."
            assert (waiting.wait(), waiting.line()) == (0, text)
            wait_until(lambda: b'"notice"' in follower.output and follower.output.endswith(b"\n"))
            # Eleven times over, to reach the limit for an hour.
            lines = bytes(follower.output) * 11
        status = subprocess.run([*play, "status"], capture_output=True, text=True, timeout=PATIENCE)
        assert status.stdout == f"{text}\n"
    frozen = "import time; time.time = lambda: 0.0\n"
    subprocess.run([sys.executable, "-I", "-c", frozen + script], input=lines, check=True)
    mails = mailbox.read_text().split(f"-i -- {login}\n")[1:]
    mail = message_from_string(mails[0], policy=policy.default)
    assert (len(mails), mail["To"], mail["Subject"]) == (10, login, text)
