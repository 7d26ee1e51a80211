"""Asking sshd what is in force for the relay's account, and comparing that with our block."""

import grp
import os
import pwd
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from sshgame.config import StateFolder
from sshgame.installation.doctor.access import exists
from sshgame.installation.doctor.findings import Findings, ok, problem, warning
from sshgame.installation.doctor.sshd import pam
from sshgame.installation.doctor.sshd.connections import (
    MOST_CONNECTIONS,
    SSHD_CONFIG,
    Connection,
    connections_to_try,
)
from sshgame.installation.service import ServiceUser
from sshgame.installation.system_files import (
    Installation,
    find_sshd,
    sshd_closes_unused,
    system_file,
)

_CURE = "Put the output of `sshgame template sshd` at the end of sshd_config, and reload sshd."

Keywords = dict[str, list[str]]


def check_sshd(
    installation: Installation, state: StateFolder, sshd_config: Path | None
) -> Findings:
    user = installation.settings.relay_user
    yield from _check_account(user, state)
    sshd = find_sshd()
    if sshd is None:
        yield problem("The relay needs sshd. Install it, or unset relay_socket.")
        return
    usual, *special = connections_to_try(sshd_config or SSHD_CONFIG, user)
    wanted = _keywords(system_file("sshd", installation))
    try:
        in_force = _ask(sshd, sshd_config, usual)
        faults = [problem(text) for text in _differences(wanted, in_force, user)]
        if not faults:
            for connection in special[:MOST_CONNECTIONS]:
                faults += _check_connection(
                    connection, wanted, _ask(sshd, sshd_config, connection), user
                )
    except subprocess.CalledProcessError as error:
        cause = " ".join(error.stderr.split()).rstrip(".")
        if os.geteuid() == 0:
            yield problem(f"sshd refuses its configuration: {cause}. Mend that first.")
        else:
            yield warning(f"sshd could not be asked: {cause}. Run this with sudo.")
        return
    if len(special) > MOST_CONNECTIONS:
        faults.append(warning("sshd has too many Match lines to try. Put our block above them."))
    yield from dict.fromkeys(faults) or [
        ok(
            f"sshd hands {user} to the relay, and allows nothing else. "
            "It shows players' addresses to this machine's users, in who and last."
        )
    ]
    if in_force["usepam"] == ["yes"]:
        yield from _check_login_limit(user, installation.settings.limits.connections)
    if not sshd_closes_unused():
        yield warning(
            "Before OpenSSH 9.2, a connection that starts no game can stay open for ever. "
            "Upgrade it and print the block again, or give the game a spare address."
        )
    if installation.settings.guests and not (
        in_force["usepam"] == ["yes"] and pam.admits_guests(user)
    ):
        yield warning(
            f"People without a key cannot come through sshd. Set UsePAM yes, and begin "
            f"{pam.PAM_FILE} with: auth sufficient pam_succeed_if.so quiet user = {user}"
        )


def _check_account(user: str, state: StateFolder) -> Findings:
    try:
        account = pwd.getpwnam(user)
    except KeyError:
        yield problem(f"There is no account {user}. Make it, or correct relay_user.")
        return
    if Path(account.pw_shell).name in ("nologin", "false"):
        yield problem(f"sshd starts the relay through a shell. Run: usermod --shell /bin/sh {user}")
    if account.pw_uid == 0 or (exists(state.data) and state.data.stat().st_uid == account.pw_uid):
        yield problem(f"{user} can read the host key. Give the relay an account of its own.")


def _keywords(configuration: str) -> Keywords:
    found: Keywords = defaultdict(list)
    for keyword, *words in map(str.split, configuration.splitlines()):
        found[keyword.lower()] += words
    return found


def _resolved(words: list[str]) -> list[str]:
    """One Python has several names, and the block may have been printed under another."""
    return [os.path.realpath(word) if word.startswith("/") else word for word in words]


def _ask(sshd: str, config: Path | None, connection: Connection) -> Keywords:
    """Return what is in force for the connection. Raises CalledProcessError."""
    file = ["-f", str(config)] if config else []
    command = [sshd, "-T", *file, "-C", connection.specification]
    ran = subprocess.run(command, capture_output=True, text=True, errors="replace", check=True)
    return _keywords(ran.stdout)


def _check_connection(
    connection: Connection, wanted: Keywords, in_force: Keywords, user: str
) -> Findings:
    if differing := _differing_keywords(wanted, in_force):
        settings = ", ".join(f"{keyword} '{' '.join(in_force[keyword])}'" for keyword in differing)
        yield problem(
            f"Under {connection.match_line}, {user} has {settings}. The first block that applies "
            f"wins: add `User *,!{user}` to that line, or move our block above it."
        )
    for refusal in _refusals(in_force, user):
        yield warning(f"Under {connection.match_line}, {refusal}")


def _differing_keywords(wanted: Keywords, in_force: Keywords) -> list[str]:
    keywords = (keyword for keyword in wanted if keyword != "match")
    return [each for each in keywords if _resolved(in_force[each]) != _resolved(wanted[each])]


def _differences(wanted: Keywords, in_force: Keywords, user: str) -> Iterator[str]:
    if in_force["forcecommand"] in ([], ["none"]):
        yield f"sshd has no block for {user}. {_CURE}"
        return
    for keyword in _differing_keywords(wanted, in_force):
        yield (
            f"For {user}, sshd has {keyword} '{' '.join(in_force[keyword])}', "
            f"not '{' '.join(wanted[keyword])}'. {_CURE} An earlier Match block wins over it."
        )
    yield from _refusals(in_force, user)


def _refusals(in_force: Keywords, user: str) -> Iterator[str]:
    def lists(keyword: str, names: list[str]) -> bool:
        patterns = [entry.partition("@")[0] for entry in in_force[keyword]]
        return any(fnmatchcase(name, pattern) for name in names for pattern in patterns)

    if lists("denyusers", [user]) or (in_force["allowusers"] and not lists("allowusers", [user])):
        yield f"sshd keeps {user} out. Add it to AllowUsers, or take it from DenyUsers."
    groups = _groups(user)
    if lists("denygroups", groups) or (
        in_force["allowgroups"] and not lists("allowgroups", groups)
    ):
        yield (
            f"sshd keeps {user} out by its groups ({', '.join(groups)}). "
            "Add one to AllowGroups, or take them from DenyGroups."
        )


def _groups(user: str) -> list[str]:
    names = []
    account = ServiceUser.find(user)
    for gid in account.groups if account else ():
        with suppress(KeyError):
            names.append(grp.getgrgid(gid).gr_name)
    return names


def _check_login_limit(user: str, connections: int) -> Findings:
    account = ServiceUser.find(user)
    limit = pam.login_limit(user, account.uid if account else None, _groups(user))
    if limit and limit.logins < connections:
        yield problem(
            f"PAM allows {limit.logins} logins at once ({limit.place}), and every player "
            f"is {user}. Add this at the end of that file: {user} - maxlogins unlimited"
        )
