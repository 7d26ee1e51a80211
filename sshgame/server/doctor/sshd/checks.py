"""The doctor's checks of the machine's own sshd, where players come through it."""

import os
import pwd
import re
import subprocess
from collections import defaultdict
from fnmatch import fnmatchcase
from pathlib import Path

from sshgame.admin.installation.sshd import find_sshd, sshd_closes_unused
from sshgame.admin.installation.system_files import Installation, system_file
from sshgame.config import StateFolder
from sshgame.server.doctor.findings import Findings, ok, problem, warning

PAM_FILE = Path("/etc/pam.d/sshd")
_CURE = "Put the output of `sshgame template sshd` at the end of sshd_config, and reload sshd."

_EARLIER_BLOCKS = {"clientaliveinterval": ["30"]}
"""What earlier releases printed, and is still good."""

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
    file = ["-f", str(sshd_config)] if sshd_config else []
    connection = f"user={user},host=localhost,addr=127.0.0.1"
    ran = subprocess.run(
        [sshd, "-T", *file, "-C", connection], capture_output=True, text=True, errors="replace"
    )
    if ran.returncode:
        cause = " ".join(ran.stderr.split()).rstrip(".")
        if os.geteuid() == 0:
            yield problem(f"sshd refuses its configuration: {cause}. Mend that first.")
        else:
            yield warning(f"sshd could not be asked: {cause}. Run this with sudo.")
        return
    in_force = _keywords(ran.stdout)
    faults = list(_differences(_keywords(system_file("sshd", installation)), in_force, user))
    yield from faults or [ok(f"sshd hands {user} to the relay, and allows nothing else.")]
    if not sshd_closes_unused():
        yield warning(
            "Before OpenSSH 9.2, a connection that starts no game can stay open for ever. "
            "Upgrade it and print the block again, or give the game a spare address."
        )
    if installation.settings.guests and not _pam_admits(user, in_force):
        yield warning(
            f"People without a key cannot come through sshd. Set UsePAM yes, and begin {PAM_FILE} "
            f"with: auth sufficient pam_succeed_if.so quiet user = {user}"
        )


def _check_account(user: str, state: StateFolder) -> Findings:
    try:
        account = pwd.getpwnam(user)
    except KeyError:
        yield problem(f"There is no account {user}. Make it, or correct relay_user.")
        return
    if Path(account.pw_shell).name in ("nologin", "false"):
        yield problem(f"sshd starts the relay through a shell. Run: usermod --shell /bin/sh {user}")
    if account.pw_uid == 0 or (state.data.exists() and state.data.stat().st_uid == account.pw_uid):
        yield problem(f"{user} can read the host key. Give the relay an account of its own.")


def _keywords(configuration: str) -> Keywords:
    found: Keywords = defaultdict(list)
    for keyword, *words in map(str.split, configuration.splitlines()):
        found[keyword.lower()] += words
    return found


def _resolved(words: list[str]) -> list[str]:
    """One Python has several names, and the block may have been printed under another."""
    return [os.path.realpath(word) if word.startswith("/") else word for word in words]


def _differences(wanted: Keywords, in_force: Keywords, user: str) -> Findings:
    if in_force["forcecommand"] in ([], ["none"]):
        yield problem(f"sshd has no block for {user}. {_CURE}")
        return
    for keyword, words in wanted.items():
        if keyword == "match" or in_force[keyword] == _EARLIER_BLOCKS.get(keyword):
            continue
        if _resolved(in_force[keyword]) != _resolved(words):
            yield problem(
                f"For {user}, sshd has {keyword} '{' '.join(in_force[keyword])}', "
                f"not '{' '.join(words)}'. {_CURE} An earlier Match block wins over it."
            )

    def lists(keyword: str) -> bool:
        return any(fnmatchcase(user, entry.partition("@")[0]) for entry in in_force[keyword])

    if lists("denyusers") or (in_force["allowusers"] and not lists("allowusers")):
        yield problem(f"sshd keeps {user} out. Add it to AllowUsers, or take it from DenyUsers.")


def _pam_admits(user: str, in_force: Keywords) -> bool:
    rules = PAM_FILE.read_text("utf-8", "replace") if os.access(PAM_FILE, os.R_OK) else ""
    admits = re.search(rf"^auth\s.*pam_succeed_if.*\s{re.escape(user)}\b", rules, re.MULTILINE)
    return in_force["usepam"] == ["yes"] and admits is not None
