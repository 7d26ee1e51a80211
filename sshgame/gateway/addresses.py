"""A client's address, and the host to put in the lines that it is shown."""

from ipaddress import IPv4Address, IPv6Address, ip_address


def _parse(address: str) -> IPv4Address | IPv6Address:
    parsed = ip_address(address.partition("%")[0])
    return (parsed.ipv4_mapped or parsed) if isinstance(parsed, IPv6Address) else parsed


def plain_address(address: str) -> str:
    """Without a zone, and IPv4 as such. Raises ValueError for what is not an address."""
    return str(_parse(address))


def host_reached(client: str, local: str, own_name: str) -> str:
    """The address that a client dialled, if it can be known and would serve a friend too."""
    near, far = _parse(local), _parse(client)
    behind_nat = far.is_global and not near.is_global
    return own_name if near.is_loopback or near.is_link_local or behind_nat else str(near)
