"""What the trial does, in order. A step may return a remark with what it measured."""

import json
import re
import statistics
import time
from contextlib import contextmanager, suppress

import psutil

from scripts.debian_trial.container import CHECKOUT, RELEASE
from sshgame.relay import RESTARTING
from tests.support.openssh import Piped, Terminal
from tests.support.server import wait_until
from tests.support.ssh_matches import LOBBY, PLACE, await_turn, fire_at_the_computer

SSH = "ssh -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o LogLevel=ERROR"
OWN_PORT = f"{SSH} -p 2222 play@127.0.0.1"
THROUGH_SSHD = f"{SSH} play@127.0.0.1"
SPARE_ADDRESS = f"{SSH} play@192.0.2.10"
PLAY = "sshgame play"
SSHD_FILES = "cat /etc/ssh/sshd_config /etc/pam.d/sshd; systemctl show -p MainPID ssh"
TIME_STATUS = """
for _ in $(seq 21); do
    began=$EPOCHREALTIME; sshgame play status >/dev/null; echo $began $EPOCHREALTIME
done
"""

BROWSE = """
import asyncio, aiohttp

async def browse(site):
    async with aiohttp.ClientSession() as client:
        socket = await client.ws_connect(f"{site}/socket", origin=site)
        await socket.send_json(["hello", "/plain", [0, 0]])
        while not isinstance(data := (await socket.receive()).data, bytes):
            assert data.startswith('["bookmark"'), data
        print(data.decode())

asyncio.run(browse("https://play.example.org"))
"""

STEPS = []


def step(function):
    STEPS.append(function)
    return function


@contextmanager
def with_descendants(client):
    """End what the client has started too: nsenter and runuser pass no SIGKILL on."""
    with client:
        try:
            yield client
        finally:
            with suppress(psutil.NoSuchProcess):
                for process in reversed(psutil.Process(client.process.pid).children(True)):
                    with suppress(psutil.NoSuchProcess):
                        process.kill()


def program(box, way, user="root"):
    return with_descendants(Piped(None, argv=box.argv(f"exec {way} api", user)))


def terminal(box, command, user="root"):
    return with_descendants(Terminal(None, argv=box.argv(f"exec {command}", user)))


def hello(box, way, user="root"):
    return json.loads(box.run(f"{way} api", user=user).splitlines()[0])


def begin_match(box, way, user="root"):
    """Return the id of a match against the computer, with a shot fired."""
    with program(box, way, user) as bot:
        fire_at_the_computer(bot)
        return await_turn(bot)["match"]


def play_on(box, way, match, square, user="root"):
    with program(box, way, user) as bot:
        bot.send({"type": "resume", "match": match})
        turn = await_turn(bot)["turn"]
        assert turn > 1, "the earlier shots are lost"
        bot.send({"type": "move", "move": f"fire {square}"})
        assert await_turn(bot)["turn"] > turn


def exposure(box):
    report = box.run("systemd-analyze security sshgame.service")
    return "exposure " + re.search(r"Overall exposure level .*: ([\d.]+)", report)[1]


def install_built_package(box):
    lines = box.block("operating.md", "Install").splitlines()
    box.run("\n".join(line for line in lines if "debian_package" not in line), folder=CHECKOUT)


@step
def users_and_addresses(box):
    box.run("""
        useradd -m -s /bin/bash ada; useradd -m -s /bin/bash bob
        ssh-keygen -q -t ed25519 -N '' -f /root/.ssh/id_ed25519
        ip address add 192.0.2.10/32 dev lo
        echo 'ListenAddress 127.0.0.1' > /etc/ssh/sshd_config.d/address.conf
        systemctl restart ssh
        cp /etc/ssh/sshd_config /etc/pam.d/sshd /root
    """)


@step
def install_the_package(box):
    before = box.run(SSHD_FILES)
    box.follow("operating.md", "Install")
    assert box.run(SSHD_FILES) == before
    assert "sshgame admin backup" in box.run("man sshgame", user="ada")
    completing = """
        source /usr/share/bash-completion/completions/sshgame
        COMP_WORDS=(sshgame pl) COMP_CWORD=1; _sshgame_completion sshgame; echo $COMPREPLY
    """
    assert box.run(completing, user="ada") == "play\n"
    return f"{exposure(box)}, {box.run(f'du -h {CHECKOUT}/dist/*.deb').split()[0]}"


@step
def at_rest(box):
    status = "cat /proc/$(systemctl show -p MainPID --value sshgame)/"
    ticks = [sum(map(int, box.run(status + "stat").split()[13:15]))]
    time.sleep(20)
    ticks.append(sum(map(int, box.run(status + "stat").split()[13:15])))
    megabytes = int(re.search(r"VmRSS:\s*(\d+)", box.run(status + "status"))[1]) / 1024
    return f"{megabytes:.1f} MB, {(ticks[1] - ticks[0]) * 10} ms of CPU in 20 s"


@step
def local_users_and_own_port(box):
    assert [hello(box, PLAY, user)["name"] for user in ("ada", "bob")] == ["ada", "bob"]
    assert hello(box, f"{SSH} -p 2222 ada@127.0.0.1")["name"] == "ada2"
    with terminal(box, PLAY, "bob") as bob:
        bob.sees(LOBBY)
    times = [line.split() for line in box.run(TIME_STATUS, user="ada").splitlines()]
    median = statistics.median(float(ended) - float(began) for began, ended in times)
    return f"sshgame play status takes {median:.3f} s"


@step
def a_moderator_needs_no_root(box):
    box.run("""
        groupadd crew; usermod -aG crew ada
        sed -i 's/^#moderator_group = .*/moderator_group = "crew"/' /etc/sshgame.toml
        systemctl restart sshgame; systemctl reload sshgame
    """)
    box.run("sshgame admin mute bob --for 1h; sshgame admin unmute bob", user="ada")
    for user, command in (
        ("bob", "sshgame admin who"),
        ("ada", "sshgame admin forget --yes bob"),
        ("ada", "sshgame admin backup /tmp"),
        ("ada", "ls /var/lib/sshgame/keys"),
    ):
        assert box.attempt(command, user=user).returncode != 0, command


@step
def a_server_with_no_root(box):
    script = box.block("operating.md", "With no root").strip() + " & echo $! > ~/pid; wait"
    with Piped(None, argv=box.argv(script, "ada")) as server:
        line = server.sees("As a user of this machine").partition(": ")[2]
        assert hello(box, line, "bob")["name"] == "bob"
        box.run("kill $(cat ~/pid)", user="ada")
        server.wait()


@step
def a_port_in_use_is_named_and_keeps_no_local_user_out(box):
    box.run("""
        systemctl stop 'sshgame*'
        systemd-run --unit other python3 -m http.server 2222 --directory /mnt
        until curl -fs http://127.0.0.1:2222; do sleep 0.1; done
        systemctl start sshgame
    """)
    assert hello(box, PLAY, "ada")["name"] == "ada"
    doctor = box.attempt("sshgame doctor")
    assert doctor.returncode == 1 and "sshgame.socket has failed" in doctor.stdout, doctor.stdout
    box.run("systemctl stop other; systemctl restart sshgame; sshgame doctor")


@step
def beside_sshd(box):
    box.follow("operating.md", "Beside sshd, on one address")
    line = box.block("operating.md", "Beside sshd, on one address", 1).strip()
    box.run(f"sed -i '1i {line}' /etc/pam.d/sshd")
    assert hello(box, THROUGH_SSHD)["name"] == "ada2"
    assert hello(box, THROUGH_SSHD, "bob")["name"].startswith("Guest")


@step
def upgrade_under_a_local_user_and_a_guest(box):
    box.run(f"sed -i '/^__version__/s/\"$/.1\"/' {CHECKOUT}/sshgame/__init__.py")
    box.follow("operating.md", "Upgrade")
    box.run("sshgame admin drain --cancel")
    with terminal(box, f"{PLAY} plain", "ada") as ada:
        ada.send("host battleship 10+5\r")
        code = ada.until(lambda: re.search(r"sshgame play join (\S+)", ada.text))[1]
        with terminal(box, f"{SSH} -t play@127.0.0.1 join {code}", "bob") as guest:
            guest.sees("ada")
            ada.send(PLACE["move"] + "\r")
            ada.sees("Waiting for Guest")
            for interruption in (
                lambda: box.follow("operating.md", "Upgrade", 1),
                lambda: box.run("systemctl kill --signal KILL sshgame"),
                lambda: box.run("systemctl restart sshgame"),
            ):
                returns = ada.output.count(b"Back to your unfinished match")
                pauses = guest.output.count(RESTARTING.encode())
                interruption()
                ada.until(lambda n=returns: ada.output.count(b"Back to your unfinished") > n)
                guest.until(lambda n=pauses: guest.output.count(RESTARTING.encode()) > n)
                guest.sees("ada")
            box.run("systemctl stop sshgame")
            guest.sees(RESTARTING)
            assert "inactive" in box.attempt("sleep 1; systemctl is-active sshgame").stdout
            box.run("systemctl start sshgame")
            guest.sees("ada")
    return box.run("sshgame --version").strip()


@step
def a_host_that_systemd_does_not_keep_to_stops_the_start(box):
    box.run("""sed -i 's/^#host = .*/host = "127.0.0.1"/' /etc/sshgame.toml""")
    doctor = box.attempt("sshgame doctor")
    assert doctor.returncode == 1 and "template port-socket" in doctor.stdout, doctor.stdout
    assert box.attempt("systemctl restart sshgame").returncode != 0
    box.run(re.search(r"Run: (sshgame template port-socket.*)", doctor.stdout)[1])
    assert box.run("ss -Hltn sport = 2222").split()[3] == "127.0.0.1:2222"
    box.run("sshgame doctor; sed -i 's/^host = /#&/' /etc/sshgame.toml")


@step
def warnings_reach_the_journal_as_warnings(box):
    box.attempt(f"{OWN_PORT} resume AAAA-BBBB-CCCC", user="bob")
    wait_until(lambda: "wrong_code" in box.run("journalctl -u sshgame -p warning"))
    assert "INFO" not in box.run("journalctl -u sshgame -p warning")


@step
def spare_address(box):
    box.follow("operating.md", "On a spare address")
    assert hello(box, SPARE_ADDRESS)["name"] == "ada2"


@step
def metrics(box):
    box.follow("operating.md", "Metrics and health")
    assert "sshgame_store_up 1" in box.run("curl -fsS http://127.0.0.1:9722/metrics")


def browser_hears(box):
    """Return plain mode's first line, as a browser at another address gets it through nginx."""
    return box.run("/usr/lib/sshgame/bin/python -", stdin=BROWSE)


@step
def browsers_behind_nginx(box):
    box.run("""
        echo 192.0.2.10 play.example.org >> /etc/hosts
        mkdir -p /etc/letsencrypt/live/play.example.org; cd /etc/letsencrypt/live/play.example.org
        openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem \\
            -subj /CN=play.example.org -addext subjectAltName=DNS:play.example.org
        cp fullchain.pem /usr/local/share/ca-certificates/trial.crt; update-ca-certificates
    """)
    box.follow("operating.md", "Let browsers in", 1)
    wait_until(lambda: "A browser can play at https://" in box.run("sshgame doctor"))
    assert "Take your seat" in box.run("curl -fsS https://play.example.org/join/ABC-234")
    assert re.match(r"Welcome to sshgame. You are (?!Guest)", browser_hears(box))
    wait_until(lambda: re.search(r"address=192.0.2.10 .*front=plain", box.run("journalctl -n 20")))
    assert box.attempt("grep -r ABC-234 /var/log").returncode == 1
    return exposure(box)


@step
def daily_backups_are_bounded(box):
    box.run("systemctl is-active sshgame-backup.timer")
    folder = "/var/backups/sshgame"
    box.run(f"""
        sshgame admin backup {folder}/mine.tar.gz
        for day in {{1..9}}; do
            install -o sshgame {folder}/mine.tar.gz {folder}/sshgame-2001010${{day}}T000000Z.tar.gz
        done
    """)
    box.run("systemctl start sshgame-backup")
    kept = box.run(f"ls {folder}").split()
    assert (len(kept), kept[0]) == (8, "mine.tar.gz") and "sshgame-2001" not in kept[-1], kept


@step
def a_backup_with_no_room_is_reported(box):
    box.run("mount -t tmpfs -o size=8k,uid=$(id -u sshgame) none /var/backups/sshgame")
    assert box.attempt("systemctl start sshgame-backup").returncode != 0
    doctor = box.attempt("sshgame doctor")
    assert doctor.returncode == 1 and "The last backup failed" in doctor.stdout, doctor.stdout
    assert "sshgame_last_backup_failed 1" in box.run("curl -fsS http://127.0.0.1:9722/metrics")
    assert box.run("ls -A /var/backups/sshgame") == ""
    box.run("umount /var/backups/sshgame; systemctl start sshgame-backup; sshgame doctor")


def restore_newest(box, folder="/root"):
    newest = box.run(f"ls {folder}/sshgame-*.tar.gz").split()[-1]
    block = box.block("operating.md", "Back up and restore", 1)
    box.run(re.sub(r"/root/sshgame-\S+", newest, block))


@step
def backup_and_restore(box):
    match = begin_match(box, PLAY, "bob")
    box.follow("operating.md", "Back up and restore")
    box.run("sshgame admin forget --yes bob")
    restore_newest(box)
    play_on(box, PLAY, match, "A1", "bob")
    box.run("systemctl is-active sshgame-backup.timer")


@step
def the_state_folder_and_the_settings_are_lost(box):
    def found():
        key = box.run("ssh-keyscan -t ed25519 192.0.2.10 2>/dev/null")
        return key, hello(box, PLAY, "bob")["matches"], box.run("cat /etc/sshgame.toml")

    _, (match,), _ = before = found()
    box.run("systemctl start sshgame-backup; rm -r /var/lib/sshgame /etc/sshgame.toml")
    restore_newest(box, "/var/backups/sshgame")
    assert found() == before
    play_on(box, PLAY, match, "A2", "bob")
    box.run("test ! -e /root/.local/state/sshgame; sshgame doctor")


@step
def workers_on_postgresql(box):
    match = begin_match(box, SPARE_ADDRESS)
    box.follow("operating.md", "PostgreSQL")
    assert box.run("journalctl -u sshgame").count("worker_ready") == 2
    play_on(box, SPARE_ADDRESS, match, "A1")
    play_on(box, THROUGH_SSHD, match, "A2")
    assert hello(box, PLAY, "bob")["name"] == "bob"
    assert "Welcome" in browser_hears(box)
    box.run("curl -fsS http://127.0.0.1:9722/health; systemctl start sshgame-backup")
    assert "postgres.dump" in box.run("tar -tf $(ls /var/backups/sshgame/ssh* | tail -1)")
    box.follow("operating.md", "Back up and restore")
    box.run("""
        systemctl stop 'sshgame*'
        runuser -u postgres -- dropdb sshgame
        runuser -u postgres -- createdb --owner sshgame --encoding UTF8 --template template0 sshgame
    """)
    restore_newest(box)
    play_on(box, SPARE_ADDRESS, match, "A3")
    box.run("sshgame doctor")


@step
def removal_keeps_the_data(box):
    matches = hello(box, PLAY, "bob")["matches"]
    box.follow("operating.md", "Uninstall")
    assert box.attempt("pgrep --uid sshgame").stdout == ""
    box.run("test ! -e /usr/lib/sshgame; test -e /var/lib/sshgame/keys")
    install_built_package(box)
    assert hello(box, PLAY, "bob")["matches"] == matches != []
    box.follow("operating.md", "Uninstall")
    box.run("cp /root/sshd_config /etc/ssh; cp /root/sshd /etc/pam.d; systemctl reload ssh")
    wait_until(lambda: box.attempt("userdel play").returncode == 0)
    box.follow("operating.md", "Uninstall", 1)
    left = box.run("find /etc /usr /run -name '*sshgame*' -not -path '/run/systemd/*'")
    assert left == "", left


@step
def upgrade_from_the_first_release_in_mid_match(box):
    box.follow("operating.md", "Install", checkout=RELEASE)
    box.run(
        "sed -i 's|^#relay_socket.*|relay_socket = \"/run/sshgame-relay.sock\"|' /etc/ssh*.toml"
    )
    box.follow("operating.md", "Beside sshd, on one address", checkout=RELEASE)
    match = begin_match(box, THROUGH_SSHD)
    with terminal(box, f"{SSH} -t play@127.0.0.1") as player:
        player.sees("Cadet")
        box.run("sed -i 's/ClientAliveInterval 30/ClientAliveInterval 20/' /etc/ssh/sshd_config")
        box.follow("operating.md", "Install with pip", 1)
        player.sees("The server is restarting")
    play_on(box, THROUGH_SSHD, match, "A1")
    return "with its own units and sshd block"


@step
def install_with_pip(box):
    (match,) = hello(box, THROUGH_SSHD)["matches"]
    box.follow("operating.md", "Move to the package")
    box.run("cp /root/sshd_config /etc/ssh; systemctl reload ssh; userdel sshgame")
    box.follow("operating.md", "Install with pip")
    play_on(box, OWN_PORT, match, "A2")
    assert hello(box, PLAY, "ada")["name"] == "ada"
    wait_until(lambda: box.attempt("userdel play").returncode == 0)
    box.follow("operating.md", "Beside sshd, on one address")
    play_on(box, THROUGH_SSHD, match, "A3")
    return exposure(box)


@step
def move_from_pip_to_the_package(box):
    (match,) = hello(box, THROUGH_SSHD)["matches"]
    box.follow("operating.md", "Move to the package")
    box.run("cp /root/sshd_config /etc/ssh; systemctl reload ssh")
    install_built_package(box)
    play_on(box, OWN_PORT, match, "A4")
    assert hello(box, PLAY, "ada")["name"] == "ada"
