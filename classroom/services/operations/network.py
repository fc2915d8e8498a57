"""The address at which tablets can reach this computer."""

import ipaddress
import re
import socket
import sys
from pathlib import Path

import ifaddr

EVERY_ADDRESS = ("0.0.0.0", "::", "")
_NOT_THE_SCHOOLS = re.compile(
    r"docker|veth|virtual|vbox|vmnet|vmware|virbr|br-|bridge|tun|tap|vpn|wg\d|tailscale|zerotier|bluetooth",
    re.IGNORECASE,
)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be on the school's network first. Sends nothing."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if isinstance(each.ip, str):
                address = ipaddress.ip_address(each.ip)
                if not (address.is_loopback or address.is_link_local):
                    ranked.append((bool(_NOT_THE_SCHOOLS.search(adapter.nice_name)), each.ip))
    return [address for _is_virtual, address in sorted(ranked, key=lambda pair: pair[0])]


def network_name() -> str | None:
    """The name that this computer announces on its network. macOS and Windows do; Linux does with Avahi."""
    is_announced = sys.platform in ("darwin", "win32") or Path("/run/avahi-daemon/socket").exists()
    name = socket.gethostname().split(".")[0].lower()
    return (
        f"{name}.local"
        if is_announced and name != "localhost" and re.fullmatch(r"[a-z0-9-]+", name)
        else None
    )


def url_of(host: str, port: int) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"


def tablets_url(host: str, port: int) -> str | None:
    """For a server that listens on `host`. None where no other device can reach it."""
    if host not in EVERY_ADDRESS:
        return None if is_loopback(host) else url_of(host, port)
    addresses = local_addresses()
    return url_of(addresses[0], port) if addresses else None
