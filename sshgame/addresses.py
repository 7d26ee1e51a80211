"""Network addresses, as bans and per-address limits see them."""

from collections.abc import Iterable
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network


@lru_cache(maxsize=1024)
def _network(text: str) -> IPv4Network | IPv6Network:
    return ip_network(text.strip(), strict=False)


def _parse(address: str) -> IPv4Address | IPv6Address | None:
    try:
        parsed = ip_address(address.partition("%")[0])
    except ValueError:
        return None
    if isinstance(parsed, IPv6Address) and parsed.ipv4_mapped:
        return parsed.ipv4_mapped
    return parsed


def in_networks(address: str, networks: Iterable[str]) -> bool:
    """Return whether the address is in any of them. What is not an address is in none."""
    parsed = _parse(address)
    return parsed is not None and any(parsed in _network(network) for network in networks)


def address_group(address: str, exempt: Iterable[str]) -> str | None:
    """What per-address limits count under: an IPv4 address or an IPv6 /64. None if exempt."""
    if in_networks(address, exempt):
        return None
    parsed = _parse(address)
    if isinstance(parsed, IPv6Address):
        return str(IPv6Network((parsed, 64), strict=False))
    return str(parsed or address)
