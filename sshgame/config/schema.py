"""Every setting, with its type, bounds, default and meaning.

`sshgame template settings` and docs/reference.md are both made from this file.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field, structs

Port = Annotated[int, Meta(ge=0, le=65535)]
Count = Annotated[int, Meta(ge=1, le=1_000_000_000)]
CountOrZero = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Texts = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Doc:
    meaning: str
    restart: bool = False
    """A reload leaves it as it was."""
    rare: bool = False
    """It is in the reference, and left out of the template."""
    heading: str = ""
    """A new group of settings starts here."""


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    connections: Annotated[Count, Doc("Connections in all.", heading="Limits")] = 2500
    connections_per_address: Annotated[
        Count, Doc("Connections from one address. Each SSH channel counts as one.")
    ] = 256
    bot_connections: Annotated[
        CountOrZero, Doc("Bots connected at once, on all servers. 0 sets no limit of their own.")
    ] = 0
    new_connections_per_minute: Annotated[Count, Doc("New connections from one address.")] = 600
    new_accounts_per_hour: Annotated[Count, Doc("New accounts from one address.")] = 200
    wrong_codes_per_minute: Annotated[Count, Doc("Wrong codes of any kind from one address.")] = 60
    exempt_addresses: Annotated[
        Texts, Doc("Addresses and networks to which the limits for one address do not apply.")
    ] = ()
    idle_minutes: Annotated[
        float, Meta(ge=0, le=1_000_000), Doc("How long a player may send nothing. 0 is for ever.")
    ] = 60
    keepalive_seconds: Annotated[
        Count, Doc("How often a silent client is probed. Keep it below any proxy's idle timeout.")
    ] = 20
    rooms_per_player: Annotated[Count, Doc("One player's open rooms, seeks and challenges.")] = 10
    matches_per_player: Annotated[Count, Doc("One player's unfinished matches.")] = 30
    open_competitions: Annotated[
        Count, Doc("Arenas and leagues that players have organised and that have not ended.")
    ] = 100
    competitions_per_player: Annotated[
        CountOrZero, Doc("Those that one player has organised. 0 leaves only the recurring ones.")
    ] = 3
    chat_length: Annotated[int, Meta(ge=1, le=1000), Doc("Characters in a line of chat.")] = 200
    chat_lines_per_minute: Annotated[Count, Doc("Lines of chat from one player.")] = 12
    pending_logins: Annotated[Count, Doc("Connections that have not logged in.", rare=True)] = 512
    login_seconds: Annotated[
        Count, Doc("The time to exchange keys, and later to start a command.", rare=True)
    ] = 30
    prompt_seconds: Annotated[
        Count, Doc("The time in which ssh may ask about the host key or a passphrase.", rare=True)
    ] = 180
    channels_per_connection: Annotated[Count, Doc("Sessions in one SSH connection.", rare=True)] = 4
    line_bytes: Annotated[Count, Doc("The longest line of plain mode or JSON.", rare=True)] = 4096
    paste_bytes: Annotated[Count, Doc("The longest paste on the screen.", rare=True)] = 4096
    output_bytes: Annotated[
        Count, Doc("Output that may wait for a client that does not read.", rare=True)
    ] = 1_048_576
    keys_per_second: Annotated[Count, Doc("Faster keys are slowed down.", rare=True)] = 100
    messages_per_second: Annotated[Count, Doc("Faster lines are slowed down.", rare=True)] = 200
    requests_per_connection: Annotated[
        Count, Doc("Unfinished look-ups and lobby changes of one connection.", rare=True)
    ] = 8
    requests_per_player: Annotated[Count, Doc("The same, of one player.", rare=True)] = 32
    requests_per_address: Annotated[Count, Doc("The same, of one address.", rare=True)] = 512
    reviews_per_player: Annotated[Count, Doc("Unfinished reviews of one player.", rare=True)] = 4
    reviews_per_address: Annotated[Count, Doc("The same, of one address.", rare=True)] = 48
    open_moves_per_address: Annotated[
        Count, Doc("Moves in all the matches that one address watches or replays.", rare=True)
    ] = 150_000


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    host: Annotated[
        str, Doc("The address to listen on. Empty means all.", restart=True, heading="Addresses")
    ] = ""
    port: Annotated[Port, Doc("The port to listen on. 0 takes any free one.", restart=True)] = 2222
    public_host: Annotated[
        str, Doc("The host name in invitations. Set it behind NAT or a balancer.")
    ] = ""
    public_port: Annotated[
        Port, Doc("The port in invitations. 0 means the one that the player reached.")
    ] = 0
    relay_socket: Annotated[
        str, Doc("The UNIX socket for players who come through sshd.", restart=True)
    ] = ""
    relay_user: Annotated[str, Doc("The only user who may connect to it.", restart=True)] = "play"
    local_socket: Annotated[str, Doc("The UNIX socket for `sshgame play`.", restart=True)] = ""
    local_group: Annotated[
        str, Doc("The UNIX group that may play there. Empty means every user.", restart=True)
    ] = ""
    moderator_group: Annotated[
        str,
        Doc(
            "The UNIX group that may list, mute, kick, ban, rename and handle reports.",
            restart=True,
        ),
    ] = ""
    proxies: Annotated[
        Texts,
        Doc("Balancers' addresses or networks. They send the PROXY protocol, or X-Forwarded-For."),
    ] = ()

    web_port: Annotated[
        Port, Doc("The port for browsers. 0 means off.", restart=True, heading="Browsers")
    ] = 0
    web_host: Annotated[str, Doc("Its address. Empty means all.", restart=True)] = "127.0.0.1"
    web_url: Annotated[str, Doc("The address in links, such as `https://play.example.org`.")] = ""
    web_certificate: Annotated[
        str, Doc("A PEM certificate chain, for TLS with no proxy in front.", restart=True)
    ] = ""
    web_key: Annotated[str, Doc("Its private key.", restart=True)] = ""

    name: Annotated[
        str, Meta(min_length=1, max_length=40), Doc("The server's name.", heading="The game")
    ] = "sshgame"
    greeting: Annotated[str, Meta(max_length=200), Doc("A line that the lobby shows.")] = ""
    games: Annotated[Texts, Doc("The games offered, in order. Left unset, all are.")] = ()
    clocks: Annotated[
        Texts, Doc('The clocks offered, such as `["5+3", "3d", "none"]`. Empty means the usual.')
    ] = ()
    competitions: Annotated[
        Texts, Doc('Those that recur, such as `["fri 12:30 arena salvo 45min named Lunch"]`.')
    ] = ()
    chat: Annotated[bool, Doc("Whether players may chat, in a match or in the lobby.")] = True
    talk: Annotated[
        Literal["all", "accounts", "off"],
        Doc('Who may talk outside their own matches: "all", "accounts" or "off".'),
    ] = "all"
    grace_seconds: Annotated[
        Count, Doc("How long a disconnected player has before the opponent may claim the win.")
    ] = 60
    computer_cores: Annotated[
        float,
        Meta(gt=0, le=256),
        Doc("The CPU for computer players and reviews. It may be a fraction.", restart=True),
    ] = 1.0

    guests: Annotated[
        bool, Doc("Whether people without an SSH key may play.", heading="Who may play")
    ] = True
    bots: Annotated[bool, Doc("Whether programs may play, by the JSON protocol.")] = True
    authorized_keys: Annotated[
        str, Doc("For a private server, a file of the OpenSSH public keys that may enter.")
    ] = ""

    database: Annotated[
        str, Doc("A postgresql:// URL. Empty means SQLite.", restart=True, heading="Storage")
    ] = ""
    workers: Annotated[
        int, Meta(ge=1, le=256), Doc("Server processes. Several need PostgreSQL.", restart=True)
    ] = 1
    keep_matches_days: Annotated[
        CountOrZero, Doc("How long finished matches are kept. 0 means for ever.")
    ] = 0
    keep_addresses_days: Annotated[
        CountOrZero, Doc("How long a player's last address is kept. 0 means not at all.")
    ] = 30

    log_format: Annotated[
        Literal["text", "json"], Doc('"text" or "json".', restart=True, heading="Log and metrics")
    ] = "text"
    metrics_port: Annotated[
        Port, Doc("The port for /metrics, /health and /ready. 0 means off.", restart=True)
    ] = 0
    metrics_host: Annotated[
        str, Doc("Its address. Anyone who can reach it can read it.", restart=True)
    ] = "127.0.0.1"

    limits: Limits = field(default_factory=Limits)


FIELDS = {
    prefix + each.name: each
    for prefix, struct in (("", Settings), ("limits.", Limits))
    for each in structs.fields(struct)
    if each.type is not Limits
}
"""By full name, such as "port" and "limits.connections"."""

DOCS: dict[str, Doc] = {name: get_args(each.type)[-1] for name, each in FIELDS.items()}

NEED_RESTART = tuple(name for name, doc in DOCS.items() if doc.restart)

PATHS = ("authorized_keys", "relay_socket", "local_socket", "web_certificate", "web_key")
"""In a settings file, these are relative to that file."""
