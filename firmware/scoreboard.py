"""Decides what is on the screen: the scores, a call in large letters, or that the box has gone."""

from time import ticks_diff

from oled import Oled

GONE_MS = 4_000  # the box repeats itself every second
CALL_MS = 1_200
DARK_MS = 300_000  # a picture that never changes burns into an OLED

# Pictures, since only the box knows the family's language.
WAITING = ("", "", "", "     =^.^=", "", "      ...")
GONE = ("", "", "          z Z", "     =-.-=")


class Scoreboard:
    def __init__(self, oled: Oled, now: int) -> None:
        self._oled = oled
        self._lines = WAITING
        self._heard_at = now
        self._call = ""
        self._called_at = None  # while the call is drawn large

    def hear(self, message: list[str], now: int) -> None:
        verb, *fields = message
        if verb == "show":
            self._change(tuple(fields), "", now)
        elif verb == "call" and fields:
            self._change(tuple(fields[1:]), fields[0], now)
        elif verb == "bye":
            self._change(GONE, "", now)

    def tick(self, now: int) -> None:
        silence = ticks_diff(now, self._heard_at)
        if silence > DARK_MS:
            self._change((), "", now)
        elif silence > GONE_MS and self._lines and self._lines is not WAITING:
            self._lines, self._call = GONE, ""
        if self._called_at is not None and ticks_diff(now, self._called_at) > CALL_MS:
            self._called_at = None
        self._oled.draw(self._lines, "" if self._called_at is None else self._call)

    def _change(self, lines: tuple[str, ...], call: str, now: int) -> None:
        if call != self._call:
            self._called_at = now
        self._lines, self._call, self._heard_at = lines, call, now
