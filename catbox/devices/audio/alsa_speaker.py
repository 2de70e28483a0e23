"""The voice on an ALSA card: one running stream, with speech laid into its silence.

A television mutes for a second whenever a stream starts, and a small amplifier pops. So ours is
restarted only to take back speech that it already holds. The price is that everything sounds one
lead after it is asked for.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from catbox.core.cues import Cue, Notice, Scene
from catbox.core.errors import Refusal, quoted
from catbox.core.items import Items
from catbox.core.language import _
from catbox.core.receipt import Receipt
from catbox.core.time import MS, SECOND
from catbox.devices.audio.card import LEAD, Card
from catbox.devices.audio.finding import Choice, may_be_late
from catbox.devices.audio.libasound import Pcm, Underrun, turn_up
from catbox.devices.audio.samples import at_volume, frames_in, length_of, silence
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.speech_output import WATCH, SpeechOutput, Utterance

TOP_UP = 100 * MS  # leaves 250 ms of the lead to ride out a freeze
BREATH = frames_in(100 * MS)
DOZE_AFTER = 30 * SECOND
DOZING_LEAD = frames_in(1100 * MS)
DOZING_TOP_UP = 850 * MS
LOOK_AGAIN = 5 * SECOND
LOOK_AROUND = 2 * SECOND  # for a better card, on a tick that is due anyway
SETTLED = 4 * SECOND  # by when udev has finished with a new card, and turned it down
SOON = 4 * MS


class Booking(NamedTuple):
    """An utterance with its place in the stream."""

    start: int
    what: Utterance

    @property
    def end(self) -> int:
        return self.start + len(self.what.samples)

    @property
    def mark(self) -> int:
        """The frame whose time goes on the receipt."""
        return self.start if self.what.is_call else self.end


class AlsaSpeaker(SpeechOutput):
    hears = (*SpeechOutput.hears, Scene)

    def __init__(
        self, settings: SoundSettings, data: Path | None = None, items: Items | None = None
    ) -> None:
        super().__init__(settings, data, items)
        self._choice = Choice(settings.device)
        self._card: Card | None = None
        self._mid_throw = False
        self._turn_up_at: int | None = None
        self._booked: list[Booking] = []
        self._to_sign: dict[Receipt, int] = {}  # played by the card, and on its way to the air
        self._look_at: int | None = None
        self._lively_until: int | None = None

    def open(self, tell: Callable[[Cue], None]) -> None:
        super().open(tell)
        self._look_at = None

    def show(self, cue: Cue, now: int) -> None:
        if isinstance(cue, Scene):
            self._mid_throw = cue.mid_throw
        super().show(cue, now)

    def tick(self, now: int) -> int | None:
        try:
            if card := self._card or self._find_card(now):
                due = self._play(card, now)
                return now if self._look_around(card, now) else due
        except Refusal as refusal:
            self._lose_card(refusal, now)
        self._forget_waiting()
        return self._look_at

    def close(self) -> None:
        self.working = False
        self._break_off(self._fail)
        self._forget_waiting()
        if self._card:
            self._card.close()
            self._card = None

    def _find_card(self, now: int) -> Card | None:
        if self._look_at is not None and now < self._look_at:
            return None
        return self._take_up(self._choice.open(), now)

    def _look_around(self, card: Card, now: int) -> bool:
        """Between throws, move to a better card if one has come. True if it has."""
        calling = any(booking.what.is_call for booking in self._booked) or self._to_sign
        if self._mid_throw or calling or (self._look_at is not None and now < self._look_at):
            return False
        self._look_at = now + LOOK_AROUND
        if self._turn_up_at is not None and now >= self._turn_up_at:
            self._turn_up_at = None
            turn_up(card.name)
        if not (better := self._choice.open_better()):
            return False
        self.close()
        card = self._take_up(better, now)
        self._tell(Notice(_("The voice has moved to {device}.", device=quoted(card.name))))
        return True

    def _take_up(self, pcm: Pcm, now: int) -> Card:
        card = Card(pcm, now)
        self._use(card.name, may_be_late(pcm))
        self._card, self._look_at, self._turn_up_at = card, now + LOOK_AROUND, now + SETTLED
        if not card.keeps_time:
            text = _(
                "The sound device {device} has no clock, so the box's own times it. "
                "That is fine for a test; to play, name a real card.",
                device=quoted(card.name),
            )
            self._tell_once(text)
        return card

    def _lose_card(self, why: Refusal, now: int) -> None:
        self.close()
        self._look_at = now + LOOK_AGAIN
        self._out_of_order(str(why))

    def _fall_silent(self, now: int) -> None:
        if not (card := self._card):
            return
        # A quick throw ends before "One" does, and the word's tail is not worth a restart.
        # A bell that has yet to ring is.
        must_stop = any(
            not what.is_call or start + what.bell >= card.played for start, what in self._booked
        )
        sounding = [booking for booking in self._booked if booking.what.receipt.at is not None]
        self._break_off(self._give_up)
        try:
            if must_stop:
                card.restart(now)
            else:
                self._booked = sounding  # it may yet prove to have been cut off
        except Refusal as refusal:
            self._lose_card(refusal, now)

    def _break_off(self, settle: Callable[[Receipt], None]) -> None:
        for receipt in (*(booking.what.receipt for booking in self._booked), *self._to_sign):
            settle(receipt)
        self._booked, self._to_sign = [], {}

    def _play(self, card: Card, now: int) -> int:
        try:
            card.follow(now)
            if not self.working and (card.played or not card.keeps_time):
                self._in_order()
            if any(b.what.receipt.cancelled and b.start > card.played for b in self._booked):
                self._break_off(self._give_up)
                card.restart(now)
            self._sign(card, now)
            self._book(card, now)
            self._feed(card, DOZING_LEAD if self._is_dozing(card, now) else LEAD)
        except Underrun:
            self._break_off(self._fail)
            card.restart(now)
        return self._next_due(card, now)

    def _sign(self, card: Card, now: int) -> None:
        for booking in self._booked:
            if card.played > booking.mark and not booking.what.receipt.settled:
                heard = card.time_of(booking.mark) + self._latency
                self._to_sign.setdefault(booking.what.receipt, heard)
        self._booked = [booking for booking in self._booked if booking.end >= card.played]
        for receipt, heard in list(self._to_sign.items()):
            if heard <= now:
                del self._to_sign[receipt]
                receipt.sign(heard)

    def _book(self, card: Card, now: int) -> None:
        if self._waiting or self._booked:
            self._lively_until = now + DOZE_AFTER
        horizon = card.played + LEAD
        has_room = self._call_is_waiting() or self._free_from(card) <= horizon + BREATH
        if not (has_room and (utterance := self._next(now))):
            return
        if utterance.is_call:
            self._cut_remarks(card)
        # No part of this depends on which number it is, nor on how long its bell took to mix.
        earliest = horizon + BREATH - frames_in(now - utterance.asked) if utterance.is_call else 0
        self._booked.append(Booking(max(self._free_from(card), earliest), utterance))

    def _free_from(self, card: Card) -> int:
        return max([card.written, *(booking.end + BREATH for booking in self._booked)])

    def _cut_remarks(self, card: Card) -> None:
        for booking in list(self._booked):
            if not booking.what.is_call and booking.end > card.written:
                self._booked.remove(booking)
                self._fail(booking.what.receipt)

    def _feed(self, card: Card, lead: int) -> None:
        """A remark goes out a little at a time, so it can be cut off; a number goes out whole."""
        upto = max([card.played + lead, *(b.end + LEAD for b in self._booked if b.what.is_call)])
        stretch = silence(min(upto, card.played + card.size) - card.written)
        for start, utterance in self._booked:
            offset = start - card.written
            part = utterance.samples[max(-offset, 0) : max(len(stretch) - offset, 0)]
            stretch[max(offset, 0) : max(offset, 0) + len(part)] = at_volume(part, self._volume)
        if stretch:
            card.write(stretch)

    def _is_dozing(self, card: Card, now: int) -> bool:
        quiet = self._lively_until is None or now > self._lively_until
        return quiet and card.played > 0 and card.size >= DOZING_LEAD

    def _next_due(self, card: Card, now: int) -> int:
        if not card.played:
            return now + TOP_UP // 4
        if self._is_dozing(card, now):
            return now + DOZING_TOP_UP
        marks = [card.time_of(b.mark) for b in self._booked if b.mark >= card.played]
        top_up = now + min(WATCH if self._is_being_made() else TOP_UP, length_of(card.size) // 3)
        return min([top_up, *self._to_sign.values(), *(max(at, now + SOON) for at in marks)])
