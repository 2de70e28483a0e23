"""One connection to the broker, which mends itself on a thread of its own and never blocks."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from catbox.core.errors import Refusal, install_hint
from catbox.core.language import N_, _
from catbox.devices.mqtt.settings import MqttSettings

KEEPALIVE = 10  # seconds; the broker gives up on a silent box after one and a half of these
LONGEST_RETRY = 4  # seconds
LONGEST_CLOSE = 0.5  # seconds

_REFUSED = N_(
    "The MQTT broker at {address} refused the box ({why}). "
    "Check user and password under [mqtt]. Play goes on."
)
_UNTRUSTED = N_(
    "The MQTT broker at {address} is not trusted ({why}). "
    "Check broker and ca_file under [mqtt]. Play goes on."
)
_UNREACHED = N_(
    "The MQTT broker at {address} cannot be reached ({why}). "
    "Check that it is on, and the address under [mqtt]. Play goes on."
)
_HUNG_UP = N_(
    "The MQTT broker at {address} has hung up. "
    "Check that it is on, and port and tls under [mqtt]. Play goes on."
)


def missing_extra() -> Refusal:
    why = N_("MQTT needs its libraries. In catbox's own folder, run: {command}.")
    return Refusal(why, command=install_hint("mqtt"))


class Listener:
    """What a `Link` reports to, on the link's own thread."""

    def connected(self) -> None:
        """The broker may have restarted, so publish again all that it is to retain."""

    def disconnected(self) -> None:
        pass

    def received(self, topic: str, payload: bytes, retained: bool) -> None:
        pass

    def trouble(self, text: str) -> None:
        """A line for a grown-up, once for each time that the broker is lost."""


class Link:
    """A connection. `will` is a topic, and what the broker retains there once the box has gone.

    Nothing is queued while the broker is away, and so nothing stale follows what is fresh.
    """

    def __init__(
        self,
        settings: MqttSettings,
        client_id: str,
        will: tuple[str, bytes],
        topics: Sequence[str],
        listener: Listener,
    ) -> None:
        try:
            from paho.mqtt.client import Client
            from paho.mqtt.enums import CallbackAPIVersion
        except ModuleNotFoundError:
            raise missing_extra() from None
        self._settings, self._will, self._topics, self._listener = settings, will, topics, listener
        self._quiet = False  # the trouble has been told, or the link is closing
        client = self._client = Client(CallbackAPIVersion.VERSION2, client_id)
        client.will_set(*will, retain=True)
        client.reconnect_delay_set(1, LONGEST_RETRY)
        if settings.user is not None:
            client.username_pw_set(settings.user, settings.password)
        if settings.tls:
            try:
                client.tls_set(settings.ca_file)
            except OSError as error:
                why = _("[mqtt] ca_file cannot be used: {cause}.", cause=error.strerror)
                raise Refusal(why) from None
        client.on_connect, client.on_connect_fail = self._on_connect, self._on_connect_fail
        client.on_disconnect, client.on_message = self._on_disconnect, self._on_message

    def start(self) -> None:
        self._client.connect_async(*self._settings.address, KEEPALIVE)
        self._client.loop_start()

    def publish(self, topic: str, payload: bytes, *, retain: bool = False) -> None:
        if self._client.is_connected():
            self._client.publish(topic, payload, retain=retain)

    def close(self, last: bytes | None = None) -> None:
        """Leave `last`, or else the will. The thread ends by itself: it may be busy connecting."""
        self._quiet = True
        topic, payload = self._will[0], last or self._will[1]
        if self._client.is_connected():
            with suppress(RuntimeError):  # the broker went just then, and sends the will itself
                self._client.publish(topic, payload, retain=True).wait_for_publish(LONGEST_CLOSE)
        self._client.disconnect()

    def _on_connect(self, _client: Any, _data: Any, _flags: Any, reason: Any, _more: Any) -> None:
        if reason.is_failure:
            self._complain(_REFUSED, reason)
            return
        self._quiet = False
        for topic in self._topics:
            self._client.subscribe(topic)
        self._listener.connected()

    def _on_connect_fail(self, *_given: Any) -> None:
        error = sys.exception()  # paho calls this from its `except`, and passes nothing on
        if why := getattr(error, "verify_message", None):
            self._complain(_UNTRUSTED, why.rstrip("."))
        else:
            self._complain(_UNREACHED, getattr(error, "strerror", None) or error)

    def _on_disconnect(self, *_given: Any) -> None:
        self._complain(_HUNG_UP)
        self._listener.disconnected()

    def _on_message(self, _client: Any, _data: Any, message: Any) -> None:
        self._listener.received(message.topic, message.payload, bool(message.retain))

    def _complain(self, trouble: str, why: object = None) -> None:
        if not self._quiet:
            self._quiet = True
            host, port = self._settings.address
            address = f"{host}:{port}"
            self._listener.trouble(_(trouble, address=address, why=why))
