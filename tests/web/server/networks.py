"""A made-up laptop's network adapters and routes."""

import errno
import socket
from ipaddress import ip_address, ip_interface

import ifaddr


def plug_in(monkeypatch, adapters, default=None, unplugged=()):
    """`default` names the adapter with the default route. Those unplugged keep their address, but no route.

    A UDP socket only looks its route up here, and is never connected.
    """
    own = {name: ip_interface(address) for name, address in adapters.items()}

    class Socket(socket.socket):
        source = None

        def connect(self, to):
            if self.type != socket.SOCK_DGRAM:
                return super().connect(to)
            near = (name for name in own if name not in unplugged and ip_address(to[0]) in own[name].network)
            if not (name := next(near, default)):
                raise OSError(errno.ENETUNREACH, "Network is unreachable")
            self.source = str(own[name].ip), 50000
            return None

        def getsockname(self):
            return self.source or super().getsockname()

    cards = [ifaddr.Adapter(n, n, [ifaddr.IP(str(at.ip), at.network.prefixlen, n)]) for n, at in own.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: cards)
    monkeypatch.setattr(socket, "socket", Socket)
