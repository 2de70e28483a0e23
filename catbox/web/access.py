"""Who may control the box, and who holds each seat. Kept in web.json to outlive a restart."""

import os
import secrets
import threading
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from msgspec import DecodeError, Meta, Struct, json

from catbox.core.language import _
from catbox.core.time import SECOND
from catbox.web import limits
from catbox.web.errors import HttpRefusal, too_soon

FILE = "web.json"


class _Stored(Struct):
    code: Annotated[str, Meta(pattern=r"^[0-9]{6}\Z")]
    key: Annotated[str, Meta(min_length=32)]  # what the code is traded for: too long to guess
    seats: dict[str, dict[str, str]] = {}  # game, then player, to the digest of a token
    version: int = 1


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")


def _digest(token: str) -> str:
    return sha256(_bytes(token)).hexdigest()


class Access:
    """A short code, typed once, is traded for the key to control. Each seat has a token."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        self._saving = threading.Lock()
        self._wrong: dict[str, tuple[int, int]] = {}  # address: how many, and when it may go again
        self._all_wrong = limits.Allowance(limits.GUESSES_A_MINUTE / 60, limits.GUESSES_A_MINUTE)
        try:
            self._stored = json.decode(self._path.read_bytes(), type=_Stored)
        except (OSError, DecodeError, UnicodeError, RecursionError):
            self._stored = _Stored(f"{secrets.randbelow(10**6):06}", secrets.token_urlsafe(32))
            self.save()

    @property
    def code(self) -> str:
        return self._stored.code

    def unlock(self, code: str, address: str, now: int) -> str:
        """Trade the code for the key. Each wrong guess doubles that address's wait."""
        wrong, free_at = self._wrong.get(address, (0, 0))
        if (wait := max(free_at - now, self._all_wrong.wait(now))) > 0:
            raise too_soon(_("Too many wrong codes."), wait)
        self._wrong.pop(address, None)
        if secrets.compare_digest(_bytes("".join(code.split())), _bytes(self.code)):
            return self._stored.key
        self._all_wrong.take(now)
        over = min(wrong + 1 - limits.FREE_GUESSES, 10)
        pause = 0 if over < 0 else min(2 * SECOND << over, limits.LONGEST_GUESS_WAIT)
        self._wrong[address] = (wrong + 1, now + pause)
        limits.trim(self._wrong, limits.REMEMBERED_ADDRESSES)
        raise HttpRefusal(
            403, _("That is not the code. Look at the box's screen, or have it say it.")
        )

    def admits(self, key: str | None) -> bool:
        return secrets.compare_digest(_bytes(key or ""), _bytes(self._stored.key))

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
        """Whole or not at all. On a disk that refuses, the keys last until the box stops."""
        draft = self._path.with_suffix(".new")
        with self._saving:
            try:
                draft.parent.mkdir(parents=True, exist_ok=True)
                with open(draft, "wb", opener=lambda to, how: os.open(to, how, 0o600)) as file:
                    file.write(json.encode(self._stored))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self._path)
            except OSError:
                return False
        return True
