"""Where to listen: one address that the phones on the same network can reach."""

import errno
import ipaddress
import socket
from collections.abc import Iterable

import ifaddr

from club.domain.players.names import printable
from engine import Refusal
from engine.messages import msg

DEFAULT_PORT = 8013
_PRIVATE = [ipaddress.ip_network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Containers, virtual machines and tunnels have private addresses too, which no phone can reach.
_VIRTUAL = ("docker", "br-", "veth", "vir", "vmnet", "vmware", "vbox", "hyper-v", "tun", "tap", "wg", "vpn", "zt")
_BUSY = (errno.EADDRINUSE, errno.EACCES)  # Windows says the second of a port that it has reserved


def interfaces() -> list[tuple[str, str]]:
    """The name and the address of each."""
    return [(card.nice_name, ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)]


def private_addresses(found: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Each with its interface's name, the likeliest first."""
    ranked = [
        (any(word in name.lower() for word in _VIRTUAL), rank, address, name)
        for name, address in found
        for rank, network in enumerate(_PRIVATE)
        if ipaddress.ip_address(address) in network
    ]
    return {address: name for *_, address, name in sorted(ranked)}


def choose_host(addresses: Iterable[str], last: str) -> str:
    """The one last used, so that its link still works, or else the likeliest."""
    known = list(addresses)
    if not known:
        raise Refusal(msg("this computer is on no private network; join a Wi-Fi or a phone's hotspot, or give --host"))
    return last if last in known else known[0]


def listen(host: str, port: int | None, last: int) -> socket.socket:
    """A port that was asked for must be free. Otherwise it is the last one, the default, or any."""
    family, address = _resolve(host)
    for tried in [port] if port is not None else [last or DEFAULT_PORT, DEFAULT_PORT, 0]:
        try:
            listener = socket.create_server((address, tried), family=family)
        except OSError as error:
            if error.errno not in _BUSY:
                raise _no_such_host(host) from error
        else:
            # Connections inherit it. Without it, a result can wait 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Refusal(msg("port {port} is in use or reserved; give another --port, or none", port=port))


def _resolve(host: str) -> tuple[socket.AddressFamily, str]:
    try:
        address = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        raise _no_such_host(host) from None
    if address.is_unspecified:
        raise Refusal(msg("{host} is every address, and a link needs one; give --host this computer's own", host=host))
    return socket.AF_INET6 if address.version == 6 else socket.AF_INET, str(address)


def _no_such_host(host: str) -> Refusal:
    shown = printable(host)[:50]
    return Refusal(msg("{host} is not an address of this computer; give --host one that is, or none", host=shown))
