"""Where the dashboard listens, and the addresses under which a phone may find it."""

import errno
import ipaddress
import re
import socket
from contextlib import suppress
from typing import NamedTuple

from advisor.errors import AdvisorError
from advisor.text.grammar import quoted

LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # the addresses that mean every interface
_USUAL_PORTS = range(8501, 8521)  # the same one each time keeps a phone's bookmark working

# Adapters as Linux, macOS and Windows name them, in lower case.
_WIRELESS_NAME = re.compile(r"^wl|wi-?fi|wireless")
_VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|cni|feth|ipsec|lx[cd]|ppp|tap|tun|utun|vbox|veth|virbr|vnic|wg|zt)"
    r"|docker|hamachi|nordlynx|podman|tailscale|virtual|vmnet|vmware|vpn|warp|wireguard|zerotier"
)


class Adapter(NamedTuple):
    """One address of this computer."""

    address: str
    name: str = ""


def address_of(host: str) -> str:
    with suppress(ValueError):
        return str(ipaddress.ip_address(host.strip("[]")))
    if host and not set(host) & set(":/ "):
        with suppress(OSError, ValueError):
            return socket.gethostbyname(host)
    raise AdvisorError(
        f"{quoted(host)} is not a host name or address",
        remedy="give one such as 127.0.0.1 or 0.0.0.0",
    )


def _bound(host: str, port: int) -> int:
    """The port, once it has proved free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as trial:
        return int(trial.getsockname()[1])


def free_port(host: str, wanted: int | None) -> int:
    if wanted is not None and not 0 < wanted < 65536:
        raise AdvisorError(f"There is no port {wanted}", remedy="choose one from 1024 to 65535")
    for port in _USUAL_PORTS if wanted is None else ():
        with suppress(OSError):
            return _bound(host, port)
    try:
        return _bound(host, wanted or 0)
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            cause = "in use" if error.errno == errno.EADDRINUSE else "reserved"
            raise AdvisorError(
                f"Port {wanted} is {cause}", remedy="choose another, or leave out --port"
            ) from None
        raise AdvisorError(
            f"{host} is not an address of this computer",
            remedy="choose another, or leave out --host",
        ) from None


def phone_adapters(host: str) -> list[Adapter]:
    """Where a phone may find a server that listens on `host`, the likeliest first."""
    if ipaddress.ip_address(host).is_loopback:
        raise AdvisorError(f"A phone cannot reach {host}", remedy="leave out --host with --phone")
    found = sorted(_adapters(), key=_rank) if host in LOOPBACK_FOR else [Adapter(host)]
    if not found:
        raise AdvisorError("This computer is on no network", remedy="join the phone's Wi-Fi first")
    return found


def _adapters() -> list[Adapter]:
    """Read from the interfaces, so nothing is sent."""
    import psutil

    is_up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (ipaddress.ip_address(entry.address), name)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in is_up and entry.family == socket.AF_INET
    ]
    return [
        Adapter(str(ip), name) for ip, name in found if not (ip.is_loopback or ip.is_link_local)
    ]


def _rank(adapter: Adapter) -> tuple[bool, ...]:
    """Each sign that the phone is on another network, the surest first."""
    name = adapter.name.lower()
    return (
        bool(_VIRTUAL_NAME.search(name)),
        not _WIRELESS_NAME.search(name),
        # This computer is the router, as for a VirtualBox network that Windows calls "Ethernet 2".
        adapter.address.endswith(".1"),
        not ipaddress.ip_address(adapter.address).is_private,  # Tailscale's 100.x.x.x is not
        not adapter.address.startswith("192.168."),
    )
