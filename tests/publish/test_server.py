import errno
import socket
from types import SimpleNamespace

import pytest

from evolarium.errors import InputError
from evolarium.publish import server, site_server


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="it is in use"):
        site_server(tmp_path, taken.getsockname()[1])


@pytest.mark.parametrize("given", [{}, {"host": "localhost"}])
def test_it_listens_to_this_computer_alone_unless_told(tmp_path, given):
    with site_server(tmp_path, **given) as listening:
        assert listening.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize("host", ["", "my laptop", "127.0.0.1:8000", "http://127.0.0.1", "127.0.0.256"])
def test_a_host_that_is_no_address_is_refused(tmp_path, host):
    with pytest.raises(InputError, match=r"is not an IP address.*0\.0\.0\.0"):
        site_server(tmp_path, host=host)


def test_an_address_that_the_system_refuses_is_named(tmp_path, monkeypatch):
    def refuse(_):
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    monkeypatch.setattr(server.SiteServer, "server_bind", refuse)
    with pytest.raises(InputError, match=r"Cannot serve on 127\.0\.0\.2: .*this computer's IP addresses"):
        site_server(tmp_path, host="127.0.0.2")


def test_a_server_on_every_address_names_those_that_others_can_type(monkeypatch):
    addresses = ["127.0.0.1", "192.0.2.7", "169.254.3.4", ("fe80::1", 0, 2), ("2001:db8::7", 0, 0)]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=one) for one in addresses])
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [adapter])
    assert server.urls("0.0.0.0", 80) == ["http://127.0.0.1:80/", "http://192.0.2.7:80/"]
    assert server.urls("::", 80) == ["http://[::1]:80/", "http://[2001:db8::7]:80/"]
    assert server.urls("192.0.2.7", 80) == ["http://192.0.2.7:80/"]
