"""Network addresses: as bans and limits count them, and as players are shown them."""

import socket
from collections.abc import Iterable
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

THIS_MACHINE = "this machine"
"""Its users can come from any of its addresses, so these all count as one."""

_NOBODYS = {4: ip_address("203.0.113.254"), 6: ip_address("2001:db8::fffe")}


@lru_cache(maxsize=1024)
def _network(text: str) -> IPv4Network | IPv6Network:
    return ip_network(text.strip(), strict=False)


def _parse(address: str) -> IPv4Address | IPv6Address:
    parsed = ip_address(address.partition("%")[0])
    return (parsed.ipv4_mapped or parsed) if isinstance(parsed, IPv6Address) else parsed


def plain_address(address: str) -> str:
    """Without a zone, and IPv4 as such. Raises ValueError for what is not an address."""
    return str(_parse(address))


def in_networks(address: str, networks: Iterable[str]) -> bool:
    """Return whether the address is in any of them. What is not an address is in none."""
    try:
        parsed = _parse(address)
    except ValueError:
        return False
    return any(parsed in _network(network) for network in networks)


def covered_by(address: str, network: str) -> bool:
    """As `in_networks`, but one of this machine's addresses stands for all of them."""
    own = _group(str(_network(network).network_address)) == _group(address) == THIS_MACHINE
    return (own and _network(network).num_addresses == 1) or in_networks(address, [network])


def address_group(address: str, exempt: Iterable[str]) -> str | None:
    """Return what the limits count an address under, or None if it is exempt.

    That is an IPv4 address, an IPv6 /64, THIS_MACHINE, or a local user.
    """
    return None if in_networks(address, exempt) else _group(address)


@lru_cache(maxsize=4096)
def _group(address: str) -> str:
    try:
        parsed = _parse(address)
    except ValueError:
        return address
    # A machine that is set to bind to anything would take every visitor for itself.
    if parsed.is_loopback or (_can_bind(parsed) and not _can_bind(_NOBODYS[parsed.version])):
        return THIS_MACHINE
    return str(parsed if parsed.version == 4 else IPv6Network((parsed, 64), strict=False))


def _can_bind(address: IPv4Address | IPv6Address) -> bool:
    """Listing the interfaces would need netlink, which the service's sandbox forbids."""
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as unused:
            unused.bind((str(address), 0))
    except OSError:
        return False
    return True


def host_reached(client: str, local: str, own_name: str) -> str:
    """The address that a client dialled, if it can be known and would serve a friend too."""
    near, far = _parse(local), _parse(client)
    behind_nat = far.is_global and not near.is_global
    return own_name if near.is_loopback or near.is_link_local or behind_nat else str(near)
