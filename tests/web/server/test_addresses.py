"""Which address is chosen, on made-up laptops. No socket is connected."""

import pytest

from club.web.server import addresses
from engine import Refusal
from tests.web.server.networks import plug_in

WIFI, HOTSPOT = "10.0.0.7/24", "172.20.10.2/28"


@pytest.fixture
def laptop(monkeypatch):
    def offered(*network, **options):
        plug_in(monkeypatch, *network, **options)
        return addresses.private_addresses()

    return offered


@pytest.mark.parametrize(
    ("adapters", "default", "order"),
    [
        ({"bridge100": "192.168.64.1/24", "en0": WIFI}, "en0", ["en0", "bridge100"]),
        ({"bridge100": "192.168.64.1/24", "en0": HOTSPOT}, None, ["en0", "bridge100"]),
        ({"eth0": "192.168.0.5/24", "wlan0": WIFI}, "wlan0", ["wlan0", "eth0"]),
        ({"utun3": "192.168.9.2/24", "en0": WIFI}, "utun3", ["en0", "utun3"]),
        ({"Office": "192.168.9.2/32", "Intel Wi-Fi 6": WIFI}, "Office", ["Intel Wi-Fi 6", "Office"]),
        ({"eth0": "203.0.113.9/24", "docker0": "172.17.0.1/16", "wlan0": HOTSPOT}, "eth0", ["wlan0", "docker0"]),
        ({"VirtualBox": "192.168.56.1/24", "Hyper-V": WIFI}, "Hyper-V", ["Hyper-V", "VirtualBox"]),
        ({"lo": "127.0.0.1/8", "en5": "169.254.3.3/16", "en0": HOTSPOT, "en1": WIFI}, None, ["en1", "en0"]),
    ],
)
def test_the_likeliest_address_comes_first(laptop, adapters, default, order):
    assert list(laptop(adapters, default).values()) == order


@pytest.mark.parametrize("default", ["Wi-Fi", None])
@pytest.mark.parametrize("dead", ["192.168.1.5", "10.0.0.5"])
def test_an_unplugged_adapter_is_not_offered_even_if_it_was_used_last(laptop, default, dead):
    found = laptop({"Ethernet": f"{dead}/24", "Wi-Fi": WIFI}, default, unplugged=["Ethernet"])
    assert (found, addresses.choose_host(found, dead)) == ({"10.0.0.7": "Wi-Fi"}, "10.0.0.7")


def test_the_last_address_is_kept_while_it_is_connected(laptop):
    found = laptop({"en0": WIFI, "bridge100": "192.168.2.1/24"}, "en0")
    assert addresses.choose_host(found, "192.168.2.1") == "192.168.2.1"


def test_a_vpn_that_takes_every_route_does_not_hide_the_wi_fi(laptop):
    assert list(laptop({"tun0": "10.8.0.2/24", "wlan0": WIFI}, "tun0", ["wlan0"]).values()) == ["wlan0", "tun0"]


def test_without_a_private_address_it_refuses(laptop):
    with pytest.raises(Refusal, match="no private network"):
        addresses.choose_host(laptop({"lo": "127.0.0.1/8"}), "")
