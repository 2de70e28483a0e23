"""The other boxes at a party. Each keeps one retained message on the broker, and reads the rest.

Messages are encrypted and signed with the party's secret, so the broker need not be trusted. It
clears a box's message when the box goes, so a message is also a sign of life.
"""

import os
import secrets
import textwrap
import threading
from collections.abc import Callable
from hashlib import blake2b

from msgspec import Struct, json

from catbox.core.language import _
from catbox.devices.mqtt.link import Link, Listener, missing_extra
from catbox.devices.mqtt.settings import SECRET_LENGTH, SECRET_LETTERS, MqttSettings, plain_secret
from catbox.games.kitty.party.messages import Orders, Report

TOPIC = "catbox-party"
LARGEST = 512 * 1024


class Post(Struct, frozen=True):
    orders: Orders | None = None  # as a host
    report: Report | None = None  # as a mat


class Letter(Struct, frozen=True):
    """A post, numbered so that an earlier one cannot be sent again in its place."""

    run: str
    number: int
    post: Post


def new_secret() -> str:
    letters = "".join(secrets.choice(SECRET_LETTERS) for _letter in range(SECRET_LENGTH))
    return "-".join(textwrap.wrap(letters, 4))


class Cipher:
    """XChaCha20-Poly1305. The topic is signed too, so one mat's message is no good as another's."""

    def __init__(self, secret: str) -> None:
        try:
            from nacl.secret import Aead
        except ModuleNotFoundError:
            raise missing_extra() from None
        plain = (plain_secret(secret) or secret).encode()
        self._aead = Aead(blake2b(plain, digest_size=Aead.KEY_SIZE, person=b"catbox").digest())

    def seal(self, topic: str, letter: Letter) -> bytes:
        return bytes(self._aead.encrypt(json.encode(letter), topic.encode()))

    def open(self, topic: str, payload: bytes) -> Letter | None:
        from nacl.exceptions import CryptoError

        try:
            return json.decode(self._aead.decrypt(payload, topic.encode()), type=Letter)
        except (CryptoError, ValueError):  # the second, if it is too short or not a letter
            return None


class Network(Listener):
    """This box's connection to the others. The box's `Publisher` tells of a lost broker."""

    def __init__(
        self,
        settings: MqttSettings,
        secret: str,
        box_id: str,
        wake: Callable[[], None],
        warn: Callable[[str], None],
    ) -> None:
        self._topic, self._wake, self._warn = f"{TOPIC}/{box_id}", wake, warn
        self._cipher = Cipher(secret)
        self._others: dict[str, Post] = {}
        self._numbers: dict[str, int] = {}  # the highest from each run of each box
        self._letter, self._sealed = Letter(os.urandom(8).hex(), 0, Post()), b""
        self._turn = threading.RLock()
        # A steady id, so that the broker sends the last run's will before this run's first post.
        self._link = Link(settings, f"party{box_id}", (self._topic, b""), [f"{TOPIC}/+"], self)
        self._link.start()

    @property
    def others(self) -> dict[str, Post]:
        """The latest post of each box that is in touch."""
        return self._others.copy()

    def post(self, post: Post) -> None:
        with self._turn:
            if post != self._letter.post:
                self._letter = Letter(self._letter.run, self._letter.number + 1, post)
                self._sealed = self._cipher.seal(self._topic, self._letter)
                self.connected()

    def close(self) -> None:
        with self._turn:
            self._sealed = b""
        self._link.close()

    def connected(self) -> None:
        with self._turn:
            self._link.publish(self._topic, self._sealed, retain=True)

    def disconnected(self) -> None:
        self._others = {}
        self._wake()

    def received(self, topic: str, payload: bytes, retained: bool) -> None:
        box = topic.removeprefix(f"{TOPIC}/")
        letter = self._cipher.open(topic, payload) if 0 < len(payload) <= LARGEST else None
        if letter and letter.number < self._numbers.get(letter.run, 0):
            letter = None
        elif letter:
            self._numbers[letter.run] = letter.number
        if topic == self._topic:
            if self._sealed and not (letter and letter.run == self._letter.run):
                self.connected()  # somebody has cleared it, or put something in its place
        elif letter:
            self._others[box] = letter.post
            self._wake()
        elif not payload and box in self._others:
            del self._others[box]
            self._wake()
        elif payload and box not in self._others:
            self._warn(
                _(
                    "A box at this broker has another secret, so it cannot share a party with "
                    "this one. Give every mat the secret that the host shows."
                )
            )
