"""The steps of a set-up, which `catbox setup` and the build page both follow."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Protocol

from catbox.core.errors import Refusal
from catbox.core.inputs import BOWL, BUTTONS, COLOURS, MICROPHONE, OUTER
from catbox.core.language import _
from catbox.devices.pins.header import pin_name
from catbox.devices.pins.settings import DEFAULT_PINS, Input, Pull, SensorKind, sound_card_pins
from catbox.games.kitty.setup.learner import Learner, Learnt, PinTrouble
from catbox.games.kitty.setup.probe import Probe
from catbox.settings.model import Settings


class Guide(Protocol):
    """Whatever tells the builder what to do."""

    def ready(self, words: str) -> None:
        """Waits until they have done it."""

    def ask(self, name: str, words: str) -> None:
        """They are to do something with this part. It does not wait."""

    def report(self, name: str, good: bool, words: str) -> None: ...

    def again(self, words: str) -> bool: ...


class Wizard:
    def __init__(
        self,
        settings: Settings,
        probe: Probe,
        guide: Guide,
        sensor: SensorKind | None,
        hand: Callable[[str, bool], None] = lambda name, on: None,
    ) -> None:
        """`sensor` is the kind under the mice, if given. A rehearsal has a simulated `hand`."""
        self._hand = hand
        self._settings, self._guide, self._sensor = settings, guide, sensor
        self.learnt: dict[str, Learnt] = {}
        self._shadowed: list[str] = []
        self._before = {name: wire.pin for name, wire in settings.wires().items()}
        self._pulls = _pulls_to_try(settings, probe)
        self._learner = Learner(probe, self._pulls, self._ask)

    def run(self, names: Sequence[str]) -> None:
        """Mice, then the bowl, then buttons. A mouse's outer sensor is learnt with it."""
        self._guide.ready(_("Take every mouse and the bowl off the mat."))
        self._learner.survey()
        for name in (*COLOURS, BOWL, *BUTTONS):
            if name in names or OUTER.get(name) in names:
                self._teach(name)
        for name, pin in self._displaced().items():
            if pin is not None and name not in OUTER.values():
                words = _("Its pin is another's, so it now has {pin}.", pin=pin_name(pin))
                self._guide.report(name, False, words)

    def inputs(self) -> dict[str, dict[str, Any]]:
        """What to change under [inputs]."""
        inputs: dict[str, dict[str, Any]] = {}
        for name, learnt in self.learnt.items():
            inputs[name] = learnt._asdict()
            if not self._input(name).enabled:
                inputs[name]["enabled"] = True
            if name in COLOURS:
                inputs[name] |= self._kind_of(name)
            elif name in OUTER.values():  # a long `settle` would hide a mouse that passes
                del inputs[name]["settle_ms"]
                inputs[name] |= self._kind_of(name)
        for name, pin in self._displaced().items():
            inputs[name] = {"enabled": False} if pin is None else {"pin": pin}
        for colour in self._shadowed:
            inputs.setdefault(colour, {})["shadow"] = True
        for colour, outer in OUTER.items():
            if colour in inputs and outer in self._before:
                inputs.setdefault(outer, {})  # or giving the mouse a pin would leave it out
        return inputs

    def _teach(self, name: str) -> None:
        while name not in self.learnt:
            try:
                self._learn(name)
            except PinTrouble as trouble:
                self._guide.report(name, False, str(trouble))
                again = self._guide.again(
                    _("Take every mouse and the bowl off the mat. Try again?")
                )
                self._learner.survey()
                if not again:
                    return

    def _learn(self, name: str) -> None:
        names = [name, OUTER[name]] if name in COLOURS and not self._is_fooled(name) else [name]
        taken = {learnt.pin for learnt in self.learnt.values()}
        if name == BOWL:  # its shadow gets there first
            fooled = [each for each in COLOURS if each not in self.learnt and self._is_fooled(each)]
            taken |= {self._before[each] for each in fooled if each in self._before}
        expected = [self._before.get(each, DEFAULT_PINS[each]) for each in names]
        found = self._learner.learn(name, expected, taken, len(names))
        self.learnt |= zip(names, found, strict=False)
        pins = [pin_name(each.pin) for each in found]
        if len(found) == 2:
            words = _(
                "It is on {pin}, and its outer sensor on {outer}.", pin=pins[0], outer=pins[1]
            )
        else:
            words = _("It is on {pin}.", pin=pins[0])
        if lacking := len(found) < len(names):
            words += " " + _("No outer sensor answered, so the box cannot look under the bowl.")
        self._guide.report(name, not lacking, words)
        if name == BOWL:
            self._note_shadows()

    def _note_shadows(self) -> None:
        """Finds the mice whose sensors take the bowl for a mouse."""
        pins = self._before | {name: learnt.pin for name, learnt in self.learnt.items()}
        for colour in COLOURS:
            pin = self._displaced().get(colour, pins.get(colour))
            if pin in self._learner.also_moved and not self._is_fooled(colour):
                self._shadowed.append(colour)
                words = _(
                    "It takes the bowl for a mouse, which the box will allow for. If it is a "
                    "light sensor, learn it again as one. If not, turn its dial and learn it again."
                )
                self._guide.report(colour, False, words)

    def _ask(self, name: str, on: bool) -> None:
        if name in BUTTONS:
            words = _("Hold the button down.") if on else _("Let go.")
        elif name == BOWL:
            words = _("Bring the bowl down as a Cat would, and hold it.") if on else _("Lift it.")
        elif on:
            words = _("Put the mouse in its place.")
        else:
            words = _("Slide it slowly out by its tail, and off the mat.")
        self._guide.ask(name, words)
        self._hand(name, on)

    def _displaced(self) -> dict[str, int | None]:
        """A spare pin for each input that was not learnt, and whose pin is another's after all."""
        taken = {learnt.pin for learnt in self.learnt.values()}
        rest = {name: pin for name, pin in self._before.items() if name not in self.learnt}
        # Crossed wires are likeliest, so the pins that were given up come first.
        pins = dict.fromkeys([*self._before.values(), *self._pulls])
        spare = (pin for pin in pins if pin not in taken and pin not in rest.values())
        return {name: next(spare, None) for name, pin in rest.items() if pin in taken}

    def _input(self, name: str) -> Input:
        return self._settings.inputs.get(name, Input())

    def _kind_of(self, name: str) -> dict[str, Any]:
        """What was measured or noticed of another sensor, or another mat, must not outlive it."""
        before = self._input(name)
        kind = self._sensor or before.sensor
        changes: dict[str, Any] = {"sensor": kind} if self._sensor else {}
        is_new = kind != before.sensor or OUTER.get(name) in self.learnt
        if is_new and before.lets_go_mm is not None:
            changes["lag_ms"] = Input(sensor=kind).timing(name).lag_ms
        if before.shadow and self._sensor and kind != "light":
            changes["shadow"] = False
        return changes

    def _is_fooled(self, colour: str) -> bool:
        """Whether the bowl's shadow is already known to read as this mouse."""
        return (
            self._sensor == "light" if self._sensor else self._input(colour).timing(colour).shadow
        )


def try_microphone(settings: Settings, guide: Guide) -> bool:
    from catbox.devices.microphone.level import check_level

    guide.ask(MICROPHONE, _("Keep quiet for a moment."))
    try:
        level = check_level(settings.microphone, lambda words: guide.ask(MICROPHONE, words))
    except Refusal as refusal:
        guide.report(MICROPHONE, False, str(refusal))
        return False
    guide.report(MICROPHONE, level.good, f"{level.found} {level.cure or ''}".strip())
    return level.good


def _pulls_to_try(settings: Settings, probe: Probe) -> dict[int, Pull]:
    """The pins in the settings, which must be free, and whichever of the usual ones are.

    Taking any other pin would cut off I2C, SPI or the serial console until the next boot.
    """
    pulls = {wire.pin: wire.pull for wire in settings.wires().values() if not wire.optional}
    probe.watch(dict(pulls))
    for pin in sorted(
        {*DEFAULT_PINS.values()} - {*pulls, *settings.die.pins(), *sound_card_pins()}
    ):
        with suppress(Refusal):
            probe.watch({pin: "up"})
            pulls[pin] = "up"
    return pulls
