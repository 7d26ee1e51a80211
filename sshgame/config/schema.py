"""Every setting, with its type, bounds and default. docs/settings.md describes each."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Port = Annotated[int, Meta(ge=0, le=65535)]
Count = Annotated[int, Meta(ge=1, le=1_000_000_000)]
CountOrZero = Annotated[int, Meta(ge=0, le=1_000_000_000)]


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    connections: Count = 2500
    connections_per_address: Count = 256
    bot_connections: CountOrZero = 0
    pending_logins: Count = 512
    new_connections_per_minute: Count = 600
    new_accounts_per_hour: Count = 200
    wrong_codes_per_minute: Count = 20
    channels_per_connection: Count = 4
    line_bytes: Count = 4096
    paste_bytes: Count = 4096
    output_bytes: Count = 1_048_576
    keys_per_second: Count = 100
    messages_per_second: Count = 200
    idle_minutes: Annotated[float, Meta(ge=0, le=1_000_000)] = 60
    login_seconds: Count = 30
    prompt_seconds: Count = 180
    keepalive_seconds: Count = 20
    rooms_per_player: Count = 10
    matches_per_player: Count = 30
    open_competitions: Count = 100
    competitions_per_player: CountOrZero = 3
    requests_per_connection: Count = 8
    requests_per_player: Count = 32
    requests_per_address: Count = 512
    reviews_per_player: Count = 4
    reviews_per_address: Count = 32
    open_moves_per_address: Count = 150_000
    chat_length: Annotated[int, Meta(ge=1, le=1000)] = 200
    chat_lines_per_minute: Count = 12
    exempt_addresses: tuple[str, ...] = ("127.0.0.0/8", "::1/128")


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    host: str = ""
    port: Port = 2222
    public_host: str = ""
    public_port: Port = 0
    proxies: tuple[str, ...] = ()
    """Balancers, which must begin each connection with the PROXY protocol's header."""
    relay_socket: str = ""
    relay_user: str = "play"
    local_socket: str = ""
    local_group: str = ""
    database: str = ""
    workers: Annotated[int, Meta(ge=1, le=256)] = 1
    name: Annotated[str, Meta(min_length=1, max_length=40)] = "sshgame"
    greeting: Annotated[str, Meta(max_length=200)] = ""
    games: tuple[str, ...] = ()
    """Left unset, it is empty, and every registered game is offered."""
    clocks: tuple[str, ...] = ()
    """The clocks offered. Empty offers the usual ones, and lets a program ask for any."""
    competitions: tuple[str, ...] = ()
    """Those that recur. backend/competition/recurring.py reads them."""
    guests: bool = True
    bots: bool = True
    authorized_keys: str = ""
    chat: bool = True
    talk: Literal["all", "accounts", "off"] = "all"
    """Who may chat in the lobby."""
    grace_seconds: Count = 60
    computer_cores: Annotated[float, Meta(gt=0, le=256)] = 1.0
    keep_matches_days: CountOrZero = 0
    """0 keeps finished matches for ever."""
    keep_addresses_days: CountOrZero = 30
    log_format: Literal["text", "json"] = "text"
    metrics_host: str = "127.0.0.1"
    metrics_port: Port = 0
    """0 turns metrics and the health check off."""
    limits: Limits = field(default_factory=Limits)


PATHS = ("authorized_keys", "relay_socket", "local_socket")
"""In a settings file, these are relative to that file."""

NEED_RESTART = (
    "host",
    "port",
    "relay_socket",
    "relay_user",
    "local_socket",
    "local_group",
    "database",
    "workers",
    "computer_cores",
    "log_format",
    "metrics_host",
    "metrics_port",
)
"""A reload leaves these as they were."""


class SettingsError(Exception):
    """Its text is one line for the operator, with the cause and the cure."""
