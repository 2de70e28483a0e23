"""Which devices may watch or control the box, and who holds each seat. Kept in web.json."""

import secrets
import threading
import time
from collections.abc import Iterable
from enum import IntEnum
from hashlib import sha256
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import DecodeError, Meta, Struct, json

from catbox.core.errors import Refusal
from catbox.core.files import write_durably
from catbox.core.language import _
from catbox.core.time import SECOND
from catbox.web import limits
from catbox.web.errors import HttpRefusal, too_soon

FILE = "web.json"
VERSION = 2


class Rights(IntEnum):
    """Each includes those above it."""

    VISITOR = 0  # is shown no name
    GUEST = 1  # may watch one party
    WATCH = 2
    CONTROL = 3


class Device(Struct, frozen=True):
    """A phone, a TV or a program that has been let in."""

    id: str
    kind: str  # such as "iPhone"; never anything that was typed
    address: str
    control: bool
    since: int  # seconds of wall time


class Knock(NamedTuple):
    """A device that is waiting to be let in, and the code that it shows meanwhile."""

    code: str
    kind: str
    address: str
    until: int


class _Stored(Struct):
    code: Annotated[str, Meta(pattern=r"^[0-9]{6}\Z")]
    key: Annotated[str, Meta(min_length=32)]  # for commands that can read this file
    seats: dict[str, dict[str, str]] = {}  # game, then player, to the digest of a token
    devices: dict[str, Device] = {}  # by the digest of a key; the last to be seen comes last
    version: int = 1


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(_digest(given), _digest(secret))


def _digits(count: int) -> str:
    return f"{secrets.randbelow(10**count):0{count}}"


def _new_key() -> str:
    return secrets.token_urlsafe(32)


def _read(folder: Path) -> _Stored | None:
    try:
        return json.decode((folder / FILE).read_bytes(), type=_Stored)
    except (OSError, DecodeError, UnicodeError, RecursionError):
        return None


def own_key(folder: Path) -> str | None:
    """The key of the box that keeps its games in this folder, for whoever may read it."""
    stored = _read(folder)
    return stored.key if stored else None


class Access:
    """Each device has a key of its own, which it gets by the box's code or by knocking."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        self._saving = threading.Lock()
        self._wrong: dict[str, tuple[int, int]] = {}  # address: how many, and when it may go again
        self._all_wrong = limits.Allowance(limits.GUESSES_A_MINUTE / 60, limits.GUESSES_A_MINUTE)
        self._knocks: dict[str, Knock] = {}  # by the digest of a key
        stored = _read(folder)
        self._stored = stored or _Stored(_digits(6), _new_key(), version=VERSION)
        if stored and stored.version < VERSION:  # every phone had the one key
            self._add(_digest(stored.key), "earlier", "", control=True)
            stored.key, stored.version = _new_key(), VERSION
            self.save()
        elif not stored:
            self.save()

    @property
    def code(self) -> str:
        return self._stored.code

    @property
    def devices(self) -> list[Device]:
        return sorted(self._stored.devices.values(), key=lambda device: (device.since, device.id))

    def device(self, key: str) -> Device | None:
        devices = self._stored.devices
        if found := devices.pop(digest := _digest(key), None):
            devices[digest] = found
        return found

    def rights(self, key: str) -> Rights:
        if device := self.device(key):
            return Rights.CONTROL if device.control else Rights.WATCH
        return Rights.CONTROL if matches(key, self._stored.key) else Rights.VISITOR

    def check_code(self, code: str, address: str, now: int) -> None:
        """Each wrong guess doubles that address's wait."""
        wrong, free_at = self._wrong.get(address, (0, 0))
        if (wait := max(free_at - now, self._all_wrong.wait(now))) > 0:
            raise too_soon(_("Too many wrong codes."), wait)
        self._wrong.pop(address, None)
        if matches("".join(code.split()), self.code):
            return
        self._all_wrong.take(now)
        over = min(wrong + 1 - limits.FREE_GUESSES, 10)
        pause = 0 if over < 0 else min(2 * SECOND << over, limits.LONGEST_GUESS_WAIT)
        self._wrong[address] = (wrong + 1, now + pause)
        limits.trim(self._wrong, limits.REMEMBERED_ADDRESSES)
        raise HttpRefusal(
            403, _("That is not the code. Look at the box's screen, or have it say it.")
        )

    def give_key(self, kind: str, address: str, *, control: bool, had: str = "") -> str:
        """A device that `had` a key keeps it, with the new rights."""
        key = had if self.device(had) else _new_key()
        self._add(_digest(key), kind, address, control=control)
        return key

    def knock(self, kind: str, address: str, now: int) -> tuple[str, str]:
        """Returns a key that opens nothing yet, and the code by which a parent lets it in."""
        waiting = self._waiting(now)
        alike = [digest for digest, knock in waiting.items() if knock.address == address]
        if len(alike) >= limits.KNOCKS_AT_ONE_ADDRESS:
            del waiting[alike[0]]
        limits.trim(waiting, limits.MOST_KNOCKS - 1)
        while (code := _digits(4)) in {knock.code for knock in waiting.values()}:
            pass
        key = _new_key()
        waiting[_digest(key)] = Knock(code, kind, address, now + limits.LONGEST_KNOCK)
        return key, code

    def knock_of(self, key: str, now: int) -> Knock | None:
        return self._waiting(now).get(_digest(key))

    def let_in(self, code: str, now: int) -> None:
        """The device that shows this code may watch."""
        for digest, knock in self._waiting(now).items():
            if knock.code == "".join(code.split()):
                del self._knocks[digest]
                return self._add(digest, knock.kind, knock.address, control=False)
        raise Refusal(_("No screen is showing that code. Look at it again."))

    def shut_out(self, device_id: str) -> None:
        """One that had control knows the box's code, so that changes too."""
        for digest, device in list(self._stored.devices.items()):
            if device.id == device_id:
                del self._stored.devices[digest]
                if device.control:
                    self._stored.code = _digits(6)

    def is_claimed(self, game: str, player: str) -> bool:
        return player in self._stored.seats.get(game, {})

    def claim(self, game: str, player: str) -> str:
        if self.is_claimed(game, player):
            raise HttpRefusal(409, _("That seat is taken. Choose another."))
        token = secrets.token_urlsafe(24)
        self._stored.seats.setdefault(game, {})[player] = _digest(token)
        return token

    def free(self, game: str, player: str) -> None:
        self._stored.seats.get(game, {}).pop(player, None)

    def seats_of(self, game: str, tokens: Iterable[str]) -> list[str]:
        digests = set(map(_digest, tokens))
        return [who for who, held in self._stored.seats.get(game, {}).items() if held in digests]

    def save(self) -> bool:
        """On a disk that refuses, the keys last until the box stops."""
        with self._saving:
            try:
                write_durably(self._path, json.encode(self._stored), mode=0o600)
            except OSError:
                return False
        return True

    def _waiting(self, now: int) -> dict[str, Knock]:
        self._knocks = {digest: each for digest, each in self._knocks.items() if each.until > now}
        return self._knocks

    def _add(self, digest: str, kind: str, address: str, *, control: bool) -> None:
        devices = self._stored.devices
        devices[digest] = Device(secrets.token_hex(4), kind, address, control, int(time.time()))
        limits.trim(devices, limits.MOST_DEVICES)
