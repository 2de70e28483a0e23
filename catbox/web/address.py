"""Where the box listens, and which names it answers to."""

import errno
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

from catbox.core.errors import Refusal
from catbox.web.settings import WebSettings

OTHER = "choose another with --port or under [web]"


def _parsed(text: str | None) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text or "")
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_loopback(host: str | None) -> bool:
    address = _parsed(host)
    return address.is_loopback if address else host == "localhost"


class Address:
    def __init__(self, settings: WebSettings, port: int | None = None) -> None:
        self._listen = ip_address(settings.listen)
        self._names = [name.lower() for name in settings.names]
        self._own = socket.gethostname().lower()
        self._socket: socket.socket | None = None
        self.port = settings.port if port is None else port  # 0 becomes a real one when bound

    def bind(self) -> socket.socket:
        """The listening socket, which is opened if need be. Refuses a port that is busy."""
        if self._socket is None:
            self._socket = self._bind(self.port)
            self.port = self._socket.getsockname()[1]
        return self._socket

    def close(self) -> None:
        if self._socket:
            self._socket.close()
            self._socket = None

    @property
    def url(self) -> str:
        """For a browser on this machine."""
        return self._url("127.0.0.1" if self._listen.is_unspecified else str(self._listen))

    @property
    def is_shared(self) -> bool:
        return bool(self._names) or not self._listen.is_loopback

    @property
    def public_url(self) -> str | None:
        """For a phone. Looked up each time: a Pi often joins the Wi-Fi after catbox starts."""
        if not self.is_shared:
            return None
        if self._names:
            return self._url(self._names[0])
        return self._url(self._outward() if self._listen.is_unspecified else str(self._listen))

    @property
    def numbers(self) -> str | None:
        """The IPv4 address at which a phone would find the box just now, if there is one."""
        host = self._outward() if self._listen.is_unspecified else str(self._listen)
        address = _parsed(host)
        return (
            str(address) if isinstance(address, IPv4Address) and not address.is_loopback else None
        )

    def answers_to(self, host: str | None) -> bool:
        """A bare address is safe; a stranger's name that leads here is DNS rebinding."""
        known = ("localhost", self._own, self._mdns, *self._names)
        return _parsed(host) is not None or (host or "").rstrip(".") in known

    @property
    def _mdns(self) -> str:
        return self._own.partition(".")[0] + ".local"

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/"

    def _outward(self) -> str:
        from ifaddr import get_adapters

        try:
            own = [str(each.ip) for card in get_adapters() for each in card.ips if each.is_IPv4]
        except OSError:
            own = []
        usable = [each for each in own if not each.startswith(("127.", "169.254."))]
        # A home network is nearly always 192.168; VPNs and containers take the other ranges.
        return min(usable, key=lambda each: not each.startswith("192.168."), default=self._mdns)

    def _bind(self, port: int) -> socket.socket:
        six = self._listen.version == 6
        try:
            return socket.create_server(
                (str(self._listen), port),
                family=socket.AF_INET6 if six else socket.AF_INET,
                dualstack_ipv6=six and self._listen.is_unspecified and socket.has_dualstack_ipv6(),
            )
        except OverflowError:
            raise Refusal(f"There is no port {port}. Use one from 0 to 65535.") from None
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                why = f"Port {port} is in use, perhaps by another catbox. Stop it, or {OTHER}."
            elif error.errno == errno.EACCES:
                why = f"Port {port} needs special rights. From 1024 up, {OTHER}."
            else:
                why = f'This machine cannot listen on {self._listen}. Try listen = "0.0.0.0".'
            raise Refusal(why) from None
