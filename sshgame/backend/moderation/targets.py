"""Whom the operator means by a name, an id, a key's fingerprint, an address or a network."""

import re
from dataclasses import dataclass
from ipaddress import IPv6Network, ip_network
from typing import NamedTuple

from sshgame.addresses import covered_by
from sshgame.backend.accounts.logins import Login
from sshgame.backend.accounts.names import name_key
from sshgame.backend.accounts.queries import players
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.accounts.queries.sessions import SessionRow
from sshgame.backend.accounts.visitor import LOGIN_PREFIX
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.visibility import bans
from sshgame.store import Transaction
from sshgame.text import sanitize


@dataclass(frozen=True, slots=True)
class ModerationTarget:
    kind: str
    subject: str
    """As a ban stores it."""
    label: str

    def covers(self, session: SessionRow) -> bool:
        if self.kind == bans.NETWORK:
            return covered_by(session.address, self.subject)
        own = session.fingerprint if self.kind == bans.KEY else str(session.player_id)
        return own == self.subject


class ConnectedSession(NamedTuple):
    session: SessionRow
    name: str
    guest: int
    silenced: int
    site: str


def connected(tx: Transaction) -> list[ConnectedSession]:
    """Every session on every server, but for those already told to go."""
    rows = tx.rows(
        "SELECT s.*, p.name, p.guest, p.silenced, COALESCE(v.site, '') FROM sessions s"
        " JOIN players p ON p.id = s.player_id LEFT JOIN servers v ON v.id = s.server_id"
        " WHERE s.farewell IS NULL ORDER BY s.began_at"
    )
    return [ConnectedSession(SessionRow(*row[:-4]), *row[-4:]) for row in rows]


def find_target(tx: Transaction, typed: str) -> ModerationTarget:
    """Raises Refusal for an unknown player, or a malformed fingerprint or address."""
    text = sanitize(typed[:200])
    if fingerprint := _fingerprint(text):
        return ModerationTarget(bans.KEY, fingerprint, _key_label(tx, text, fingerprint))
    # A name starts with a letter, and has neither a colon nor a slash.
    if re.search(r"^\d+\.|[:/]", text):
        network = _network(text)
        return ModerationTarget(bans.NETWORK, network, network)
    player = find_player(tx, text)
    return ModerationTarget(bans.ACCOUNT, str(player.id), player.name)


def find_player(tx: Transaction, typed: str) -> PlayerRow:
    """Find by exact name, id or fingerprint. Raises Refusal unless there is exactly one."""
    text = sanitize(typed[:200])
    if fingerprint := _fingerprint(text):
        player = players.by_key(tx, fingerprint)
    elif re.fullmatch("[0-9]{1,19}", text) and int(text) < 2**63:
        player = players.by_id(tx, int(text))
    elif guest := re.fullmatch(r"guest[-_ ]?([0-9]+)", text.lower()):
        player = _only_guest(tx, f"Guest {guest[1]}")
    else:
        player = players.by_name_key(tx, name_key(text))
        # Names that only look alike share a key, and a ban or an erasure must not be a guess.
        if player and player.name.casefold() != text.casefold():
            raise Refusal(
                RefusalCode.NOT_FOUND, f"Nobody is called {text}. Did you mean {player.name}?"
            )
    if player is None:
        raise Refusal(
            RefusalCode.NOT_FOUND, f'There is no player "{text}". See: sshgame admin players'
        )
    return player


def find_key(tx: Transaction, typed: str) -> tuple[PlayerRow, str]:
    """Return a key's account and its fingerprint. Raises Refusal if no account has it."""
    fingerprint = _fingerprint(sanitize(typed[:200]))
    if fingerprint is None:
        raise Refusal(
            RefusalCode.MALFORMED, "Give a key's fingerprint, as in: sshgame admin player NAME"
        )
    player = players.by_key(tx, fingerprint)
    if player is None:
        raise Refusal(RefusalCode.NOT_FOUND, "No account has that key.")
    return player, fingerprint


def _only_guest(tx: Transaction, name: str) -> PlayerRow | None:
    guests = tx.select(PlayerRow, "SELECT * FROM players WHERE name_key IS NULL AND name = ?", name)
    here = {each.session.player_id for each in connected(tx)}
    guests = [guest for guest in guests if guest.id in here] or guests
    if len(guests) > 1:
        ids = ", ".join(str(guest.id) for guest in guests[:20])
        raise Refusal(RefusalCode.MALFORMED, f"Several guests are called {name}. Give an id: {ids}")
    return next(iter(guests), None)


def _key_label(tx: Transaction, text: str, fingerprint: str) -> str:
    """Return the login that the key stands for, or else its fingerprint."""
    if login := _login(text):
        return login.address
    kind = tx.value("SELECT algorithm FROM player_keys WHERE fingerprint = ?", fingerprint) or ""
    return kind if kind.startswith(LOGIN_PREFIX) else fingerprint


def _login(text: str) -> Login | None:
    if not text.lower().startswith(LOGIN_PREFIX):
        return None
    name = text[len(LOGIN_PREFIX) :].strip()
    if login := Login.named(name) or Login.named(name.lower()):
        return login
    raise Refusal(RefusalCode.NOT_FOUND, f'This machine has no user "{name}".')


def _fingerprint(text: str) -> str | None:
    if login := _login(text):
        return login.key.fingerprint
    if not text.upper().startswith("SHA256:"):
        return None
    digest = text[len("SHA256:") :].strip().rstrip("=")
    if not re.fullmatch("[A-Za-z0-9+/]{43}", digest):
        raise Refusal(
            RefusalCode.MALFORMED,
            "A fingerprint is SHA256: and 43 characters, as ssh-keygen -l prints.",
        )
    return f"SHA256:{digest}"


def _network(text: str) -> str:
    try:
        network = ip_network(re.sub(r"[\[\] ]|%[^/]*", "", text), strict=False)
    except ValueError:
        raise Refusal(
            RefusalCode.MALFORMED, f'"{text}" is not an address or a network, such as 192.0.2.0/24.'
        ) from None
    if isinstance(network, IPv6Network):
        if mapped := network.network_address.ipv4_mapped:
            return str(ip_network((mapped, network.prefixlen - 96)))
        # One IPv6 customer has a whole /64, and moves about in it.
        if "/" not in text and not network.is_loopback:
            return str(network.supernet(new_prefix=64))
    return str(network)
