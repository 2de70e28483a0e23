"""The other boxes at a party. Each keeps one retained message on the broker, and reads the rest.

The broker clears a box's message when the box goes, so a message is also a sign of life.
"""

import logging
import threading
from collections.abc import Callable

from msgspec import DecodeError, Struct, json

from catbox.devices.mqtt.link import Link, Listener
from catbox.devices.mqtt.settings import MqttSettings
from catbox.games.kitty.party.messages import Orders, Report

TOPIC = "catbox-party"
LARGEST = 512 * 1024
MOST_BOXES = 100

_log = logging.getLogger(__name__)


class Post(Struct, frozen=True, omit_defaults=True):
    orders: Orders | None = None  # as a host
    report: Report | None = None  # as a mat


class Network(Listener):
    """It keeps quiet about a lost broker, since the box's `Publisher` tells of that."""

    def __init__(self, settings: MqttSettings, box_id: str, wake: Callable[[], None]) -> None:
        self._topic, self._wake = f"{TOPIC}/{box_id}", wake
        self._others: dict[str, Post] = {}
        self._own = b""
        self._turn = threading.Lock()
        # A steady id, so that the broker sends the last run's will before this run's first post.
        self._link = Link(settings, f"party{box_id}", (self._topic, b""), [f"{TOPIC}/+"], self)
        self._link.start()

    @property
    def others(self) -> dict[str, Post]:
        """By box, of those that are in touch."""
        return self._others.copy()

    def post(self, post: Post) -> None:
        with self._turn:
            if (payload := json.encode(post)) != self._own:
                self._own = payload
                self._link.publish(self._topic, payload, retain=True)

    def close(self) -> None:
        self._link.close()

    def connected(self) -> None:
        with self._turn:
            self._link.publish(self._topic, self._own, retain=True)

    def disconnected(self) -> None:
        self._others = {}
        self._wake()

    def received(self, topic: str, payload: bytes, retained: bool) -> None:
        box = topic.removeprefix(f"{TOPIC}/")
        if topic == self._topic or len(payload) > LARGEST:
            return
        if not payload:
            self._others.pop(box, None)
        elif box in self._others or len(self._others) < MOST_BOXES:
            try:
                self._others[box] = json.decode(payload, type=Post)
            except (DecodeError, UnicodeError, RecursionError) as error:
                _log.debug("A message on %r is not a party's: %s", topic, error)
        self._wake()
