"""Keeps the installed box within reach: on a network that it knows, or else on its own."""

import logging
import re
import shutil
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from msgspec import Struct

from catbox.core.cues import Say
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.language import N_
from catbox.core.lines import Line, joined
from catbox.core.time import SECOND
from catbox.devices.audio.vocabulary import box_line
from catbox.devices.wifi import network_manager as manager
from catbox.devices.wifi.hotspot import Hotspot, new_hotspot, stored_hotspot
from catbox.devices.wifi.network_manager import Failure, Network, NetworkError, Security, Status
from catbox.runtime.loop import Box
from catbox.settings.model import Settings

MINUTE = 60 * SECOND
BETWEEN_CHECKS = 10 * SECOND
LONGEST_LOST = MINUTE
BETWEEN_LOOKS = 3 * MINUTE
LEFT_ALONE = 10 * MINUTE  # after which a phone on the hotspot is taken to be in a pocket
IDLE_PHASES = ("lobby", "offer", "over")

_PASSWORD = re.compile(rb"[^\x00-\x1f]{8,63}|[0-9a-fA-F]{64}")
_log = logging.getLogger(__name__)


class Problem(Struct, frozen=True):
    network: str
    why: Failure


class View(Struct, frozen=True):
    """What the Wi-Fi page shows."""

    radio: Literal["none", "off", "searching", "joined", "hotspot"]
    cable: bool
    busy: bool
    network: str | None
    networks: list[Network]
    known: list[str]
    problem: Problem | None


def _digits(text: str, shown: str) -> Line:
    return Line(shown, tuple(map(int, text)))


class Wifi(Output):
    """Any thread may use `view` and the `ask_` methods, which only queue a job for this one."""

    name = "Wi-Fi"

    def __init__(
        self,
        box: Box,
        hotspot: Hotspot,
        address: Callable[[], Line | None],
        *,
        automatic: bool = True,
        is_new: bool = False,
    ) -> None:
        """A box that `is_new` says its address, since no button may be wired yet to ask for it."""
        self.hotspot = hotspot
        self._box, self._address, self._automatic = box, address, automatic
        self._owes_address = is_new
        self._status = Status()
        self._networks: list[Network] = []
        self._saved: dict[str, str] = {}
        self._problem: Problem | None = None
        self._jobs: deque[Callable[[], None]] = deque()
        self._news: Line | None = None
        self._news_can_wait = False
        self._by_choice = False  # the hotspot was asked for, so it stays
        self._check_at = 0
        self._settled_at = box.now  # when it last had a network, or last looked for one

    @property
    def view(self) -> View:
        status, saved = self._status, self._saved
        return View(
            radio=status.radio,
            cable=status.cable,
            busy=bool(self._jobs),
            network=saved.get(status.profile),
            networks=self._networks,
            known=sorted({*saved.values()}),
            problem=self._problem,
        )

    def ask_for_hotspot(self) -> None:
        if self._choose_hotspot not in tuple(self._jobs):
            self._jobs.append(self._choose_hotspot)

    def ask_to_scan(self) -> None:
        self._queue(self._scan_again)

    def ask_to_forget(self, name: str) -> None:
        self._queue(partial(self._forget, name))

    def ask_to_join(self, name: str, password: str) -> None:
        """With no password, a known network is joined by the one that was saved."""
        seen = next((each for each in self._networks if each.name == name), None)
        security: Security = seen.security if seen else "wpa-psk" if password else "open"
        if not password and name in self._saved.values():
            return self._queue(partial(self._move, name, partial(self._rejoin, name)))
        if security == "unsupported":
            raise Refusal(
                N_("The box cannot join that kind of Wi-Fi. Choose another, or use its own.")
            )
        if security != "open" and not _PASSWORD.fullmatch(password.encode(errors="replace")):
            raise Refusal(N_("A Wi-Fi password has 8 to 63 characters. Check it."))
        join = partial(manager.join, self._status.device, name, password, security, hidden=not seen)
        return self._queue(partial(self._move, name, join))

    def tick(self, now: int) -> int:
        job = self._jobs[0] if self._jobs else None
        try:
            if job:
                job()
            elif now >= self._check_at:
                self._check(now)
        except NetworkError as error:  # such as while NetworkManager starts
            _log.warning("NetworkManager: %s", error)
            self._check_at = self._box.now + MINUTE
        finally:
            if job:
                self._jobs.popleft()
        self._tell_news()
        return self._box.now + SECOND

    def _queue(self, job: Callable[[], None]) -> None:
        if self._jobs:
            raise Refusal(N_("The box is busy with the Wi-Fi. Try again in a moment."))
        if self._status.radio in ("none", "off"):
            raise Refusal(N_("The box has no Wi-Fi just now. Use a network cable."))
        self._jobs.append(job)

    def _refresh(self) -> None:
        before, self._status = self._status, manager.status()
        if self._status != before:
            self._saved = manager.saved()

    def _check(self, now: int) -> None:
        self._check_at = now + BETWEEN_CHECKS
        self._refresh()
        radio, waited = self._status.radio, now - self._settled_at
        if radio == "hotspot":
            if waited >= BETWEEN_LOOKS and self._may_look(now):
                self._look_for_home()
        elif radio == "joined" or self._status.cable:
            self._settled_at, self._by_choice = now, False
            if self._owes_address and (address := self._address()):
                self._owes_address = False
                self._say(address, can_wait=True)
        elif radio == "searching" and self._automatic and waited >= LONGEST_LOST:
            self._scan()
            self._raise_hotspot()
            self._say(self._way_in(), can_wait=True)

    def _may_look(self, now: int) -> bool:
        """Looking drops every phone for a while."""
        if self._by_choice or self._is_playing or not self._saved:
            return False
        return now - self._box.touched_at >= LEFT_ALONE or not manager.phones_on(
            self._status.device
        )

    @property
    def _is_playing(self) -> bool:
        scene = self._box.scene
        return bool(scene and getattr(scene.public, "phase", "lobby") not in IDLE_PHASES)

    def _look_for_home(self) -> None:
        manager.lower_hotspot()
        self._scan()
        self._refresh()  # NetworkManager may have joined a hidden network by itself
        for name in (each.name for each in self._networks):
            if self._status.radio != "joined" and name in self._saved.values():
                self._attempt(name, partial(self._rejoin, name))
        if self._status.radio == "joined":
            self._news = None
        else:
            self._raise_hotspot()

    def _scan(self) -> None:
        with suppress(NetworkError):  # the last list is better than none
            self._networks = manager.scan(self._status.device)

    def _scan_again(self) -> None:
        if was_hotspot := self._status.radio == "hotspot":
            manager.lower_hotspot()
        self._scan()
        if was_hotspot:
            self._raise_hotspot()

    def _raise_hotspot(self) -> None:
        try:
            manager.raise_hotspot(self._status.device, self.hotspot)
        finally:
            self._settled_at = self._box.now
        self._refresh()

    def _choose_hotspot(self) -> None:
        try:
            self._refresh()
            if self._status.radio != "hotspot":
                self._scan()
                self._raise_hotspot()
        except NetworkError:
            self._say(box_line("wifi_failed"))
            raise
        self._by_choice = True
        self._say(self._way_in())

    def _rejoin(self, name: str) -> None:
        manager.activate(next(each for each, network in self._saved.items() if network == name))

    def _attempt(self, name: str, join: Callable[[], None]) -> Problem | None:
        try:
            join()
            self._problem = None
        except NetworkError as error:
            _log.warning("The Wi-Fi was not joined: %s", error)
            self._problem = Problem(name, error.failure)
        self._refresh()
        return self._problem

    def _move(self, name: str, join: Callable[[], None]) -> None:
        """After a failure the box goes back to where the parent's phone still is."""
        before = self._status
        if before.radio == "hotspot":
            manager.lower_hotspot()
        if not (problem := self._attempt(name, join)):
            return self._say(box_line("wifi_joined"), self._address())
        why = box_line(f"wifi_{problem.why}")
        if before.radio == "joined":
            with suppress(NetworkError):
                manager.activate(before.profile)
                self._refresh()
                return self._say(why)
        self._raise_hotspot()
        return self._say(why, self._way_in())

    def _forget(self, name: str) -> None:
        for profile, network in self._saved.items():
            if network == name:
                manager.delete(profile)
        self._saved = manager.saved()
        self._refresh()

    def _way_in(self) -> Line:
        """Only the words have the password, since a line's text goes to all who are watching."""
        number, password = self.hotspot.number, self.hotspot.password
        name = box_line("wifi_own", number=_digits(number, number))
        secret = box_line("wifi_password", password=_digits(password, ""))
        self._owes_address = False
        return joined(name, Line("", secret.words), *filter(None, [self._address()]))

    def _say(self, *lines: Line | None, can_wait: bool = False) -> None:
        self._news, self._news_can_wait = joined(*filter(None, lines)), can_wait

    def _tell_news(self) -> None:
        box, news = self._box, self._news
        mid_throw = box.scene and box.scene.mid_throw
        if news and not mid_throw and not (self._news_can_wait and self._is_playing):
            self._news = None
            box.tell(Say(*news, box.receipt()))


def wifi_for(
    box: Box,
    settings: Settings,
    data: Path,
    address: Callable[[], Line | None],
    *,
    is_new: bool = False,
) -> Wifi | None:
    """None unless NetworkManager is there, and phones could reach the pages on any network."""
    if settings.web.listen not in ("0.0.0.0", "::") or not shutil.which("nmcli"):
        return None
    hotspot = stored_hotspot(data) or new_hotspot(data)
    return Wifi(box, hotspot, address, automatic=settings.wifi.hotspot, is_new=is_new)
