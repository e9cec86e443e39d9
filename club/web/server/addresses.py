"""Where to listen: one address that the phones on the same network can reach."""

import errno
import ipaddress
import socket
from collections.abc import Iterable
from typing import NamedTuple

import ifaddr

from club.domain.players.names import printable
from engine import Refusal
from engine.wording.messages import msg

DEFAULT_PORT = 8013
_PRIVATE = [ipaddress.ip_network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Containers, virtual machines and tunnels have private addresses too, which no phone can reach.
_VIRTUAL = (
    *("docker", "podman", "lxc", "lxd", "br-", "bridge", "veth", "vir", "vmnet", "vmware", "vbox", "vnic", "hyper-v"),
    *("tun", "tap", "wg", "vpn", "zt", "zerotier", "ppp", "ipsec", "nordlynx", "proton"),
)
_BUSY = (errno.EADDRINUSE, errno.EACCES)  # Windows says the second of a port that it has reserved
_ELSEWHERE = "192.0.2.1"  # reserved for examples, so only the default route leads there


class _Adapter(NamedTuple):
    name: str
    interface: ipaddress.IPv4Interface

    @property
    def address(self) -> str:
        return str(self.interface.ip)

    @property
    def is_virtual(self) -> bool:
        """Whether it is a container's, a virtual machine's or a tunnel's, as is any with no room for a phone."""
        return self.interface.network.prefixlen > 30 or any(word in self.name.lower() for word in _VIRTUAL)

    @property
    def is_connected(self) -> bool:
        """Whether its own network is reached through it. An unplugged adapter can keep its address."""
        neighbour = next((host for host in self.interface.network.hosts() if host != self.interface.ip), _ELSEWHERE)
        return _source_for(str(neighbour)) == self.address


def private_addresses() -> dict[str, str]:
    """Returns this computer's private addresses, each with its adapter's name.

    The likeliest is first: a real adapter's, and of those the default route's.
    """
    ranks = {
        adapter: rank
        for adapter in _adapters()
        for rank, network in enumerate(_PRIVATE)
        if adapter.interface.ip in network
    }
    found = [adapter for adapter in ranks if adapter.is_connected]
    if all(adapter.is_virtual for adapter in found):  # a VPN or a firewall may be hiding the routes
        found = list(ranks)
    default = _source_for(_ELSEWHERE)
    found.sort(key=lambda adapter: (adapter.is_virtual, adapter.address != default, ranks[adapter], adapter.address))
    return {adapter.address: adapter.name for adapter in found}


def _adapters() -> list[_Adapter]:
    return [
        # Windows may give 255 for a prefix that it does not know.
        _Adapter(card.nice_name, ipaddress.IPv4Interface((ip.ip, min(ip.network_prefix, 32))))
        for card in ifaddr.get_adapters()
        for ip in card.ips
        if isinstance(ip.ip, str)
    ]


def _source_for(destination: str) -> str | None:
    """The address that this computer would send from. Connecting a UDP socket finds the route, and sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((destination, 9))
            return str(probe.getsockname()[0])
    except OSError:
        return None


def choose_host(addresses: Iterable[str], last: str) -> str:
    """Returns the address last used, so that its link still works, or else the first. Refuses if there is none."""
    known = list(addresses)
    if not known:
        raise Refusal(msg("this computer is on no private network; join a Wi-Fi or a phone's hotspot, or give --host"))
    return last if last in known else known[0]


def listen(host: str, port: int | None, last: int) -> socket.socket:
    """Opens the listening socket. A `port` that is given must be free; else it tries the last, the default, and any."""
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
