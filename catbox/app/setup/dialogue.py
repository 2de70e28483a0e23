"""What `catbox setup` says and asks, at a real table or a simulated one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import click

from catbox.app.setup.fairness import Fairness, Flash, towards
from catbox.app.setup.learner import Puzzle
from catbox.app.setup.probe import Probe, real_probe
from catbox.app.setup.simulated_mat import SimulatedMat
from catbox.app.setup.simulated_parent import SimulatedParent
from catbox.app.setup.wizard import SetUp
from catbox.core.errors import Refusal
from catbox.core.inputs import BOWL, BUTTONS
from catbox.devices.die.limits import capped
from catbox.devices.die.picture import pixel_count
from catbox.devices.die.strips import open_strip
from catbox.devices.pins.header import pin_name
from catbox.devices.pins.settings import FURTHEST_MM, Input, SensorKind
from catbox.games.kitty.bodies.allowance import allowance_ms
from catbox.games.kitty.bodies.layout import RUN
from catbox.settings.model import Settings

_CLEAR = "Take every mouse and the bowl off the mat"
_READ = "  Stop! What does the scale read at its rump"
_COVER = (
    "To time the light sensors, take the mice off, lay the die in the middle and cover it with "
    "the bowl"
)


class Dialogue(ABC):
    """The steps of a set-up. It is also the `Parent`, whose part it prints."""

    def __init__(self, settings: Settings, probe: Probe) -> None:
        self._settings, self._probe = settings, probe

    def learn_wiring(self, names: Sequence[str], sensor: SensorKind | None) -> SetUp:
        setup = SetUp(self._settings, self._probe, self.ask, sensor)
        self.clear()
        setup.learner.survey()
        for name in names:
            _teach(setup, name)
        for name, pin in setup.displaced().items():
            click.echo(f"The pin that {name} had is another's, so {name} now has {pin_name(pin)}.")
        if shadowed := setup.shadowed():
            click.echo(
                f"The bowl's shadow fools {', '.join(shadowed)}, which catbox will allow for. "
                "Photoresistors are late too, so they need `--sensor light`."
            )
        return setup

    def make_fair(
        self, mice: Mapping[str, Input], save: Callable[[dict[str, dict[str, Any]]], None]
    ) -> list[str]:
        """Saves after each step, so that giving up loses nothing. Returns the mice that failed."""
        if not mice:
            return []
        fairness, failed = Fairness(mice, self._probe, self), []
        click.echo(
            f"Each sensor should let go as its mouse's rump crosses the circle, at {RUN:g} on the "
            f"scale. With no scale, lay a ruler so that its {RUN:g} mm mark is on the circle."
        )
        for name in mice:
            click.secho(f"Where {name} lets go", bold=True)
            try:
                if (mm := fairness.slide(name)) is not None:
                    _good(f"{name} lets go at {mm:.1f}. catbox allows {allowance_ms(mm):+.1f} ms.")
            except Puzzle as puzzle:
                _bad(puzzle)
                failed.append(name)
            save(fairness.inputs())
        if fairness.photoresistors and self.cover_die():
            try:
                with self.die() as flash:
                    for name, ms in fairness.time_lags(flash).items():
                        _good(f"{name} takes {ms:.1f} ms to see the light.")
            except (Puzzle, Refusal) as trouble:
                _bad(trouble)
                failed += [name for name in fairness.photoresistors if name not in failed]
            save(fairness.inputs())
        return failed

    def ask(self, name: str, on: bool) -> None:
        if name in BUTTONS:
            click.echo(f"  Hold the {name} button down." if on else "  Let go.")
        elif not on:
            click.echo("  Lift it.")
        elif name == BOWL:
            click.echo("  Bring the bowl down as a Cat would, and leave it.")
        else:
            click.echo(f"  Put the {name} mouse on its place.")

    def put_back(self, name: str) -> None:
        self.ask(name, True)

    def slide_out(self, name: str) -> None:
        click.echo("  Slide it out by its tail, very slowly, until this says stop.")

    @abstractmethod
    def clear(self) -> None: ...

    @abstractmethod
    def read_scale(self, name: str) -> float | None: ...

    @abstractmethod
    def move_sensor(self, name: str, outwards: int) -> bool: ...

    @abstractmethod
    def cover_die(self) -> bool: ...

    @abstractmethod
    def die(self) -> AbstractContextManager[Flash]: ...


class RealDialogue(Dialogue):
    def __init__(
        self, settings: Settings, keep: Callable[[AbstractContextManager[Probe]], Probe]
    ) -> None:
        """`keep` holds the pins until the command ends."""
        super().__init__(settings, keep(real_probe(settings.pins)))

    def clear(self) -> None:
        click.prompt(f"{_CLEAR}, then press Enter", "", show_default=False, prompt_suffix=". ")

    def read_scale(self, name: str) -> float | None:
        reading: float | None = click.prompt(
            f"\a{_READ} (Enter skips {name})",
            "",
            show_default=False,
            prompt_suffix="? ",
            value_proc=_reading,
        )
        return reading

    def move_sensor(self, name: str, outwards: int) -> bool:
        return click.confirm(
            f"  Move its sensor {towards(outwards)}, or say no to leave it. Moved?", default=True
        )

    def cover_die(self) -> bool:
        return click.confirm(f"{_COVER}, or say no to skip this. Ready?", default=True)

    @contextmanager
    def die(self) -> Iterator[Flash]:
        settings = self._settings.die
        strip = open_strip(settings)

        def flash(lit: bool) -> int:
            strip.show(capped([(lit, lit, lit)] * pixel_count(settings), settings))
            return self._probe.clock.now()

        try:
            yield flash
        finally:
            strip.release()


class SimulatedDialogue(Dialogue):
    """A simulated parent does what is printed, and gives the answers."""

    def __init__(self, settings: Settings) -> None:
        self._mat = SimulatedMat.wired_as(settings)
        self._parent = SimulatedParent.who_built(self._mat, {})
        super().__init__(settings, self._mat.probe)

    def make_fair(
        self, mice: Mapping[str, Input], save: Callable[[dict[str, dict[str, Any]]], None]
    ) -> list[str]:
        self._parent = SimulatedParent.who_built(self._mat, mice)
        return super().make_fair(mice, save)

    def clear(self) -> None:
        """It starts clear."""

    def ask(self, name: str, on: bool) -> None:
        super().ask(name, on)
        self._mat.move(name, on)

    def slide_out(self, name: str) -> None:
        super().slide_out(name)
        self._parent.slide_out(name)

    def read_scale(self, name: str) -> float:
        reading = self._parent.read_scale(name)
        click.echo(f"{_READ}? {reading:g}")
        return reading

    def move_sensor(self, name: str, outwards: int) -> bool:
        click.echo(f"  Move its sensor {towards(outwards)}.")
        return self._parent.move_sensor(name, outwards)

    def cover_die(self) -> bool:
        click.echo(f"{_COVER}.")
        self._parent.cover_die()
        return True

    @contextmanager
    def die(self) -> Iterator[Flash]:
        yield self._parent.flash


def try_microphone(settings: Settings, asked: bool) -> bool:
    """Unless it was `asked` for, it is only offered if one is there. False if it will not do."""
    from catbox.devices.microphone.level import check_level, is_there

    microphone = settings.microphone
    if not (asked or (is_there(microphone) and click.confirm("Check the microphone?", True))):
        return True
    click.secho("Microphone", bold=True)
    try:
        level = check_level(microphone, lambda words: click.echo(f"  {words}"))
    except Refusal as refusal:
        _bad(refusal)
        return False
    (_good if level.good else _bad)(f"{level.found} {level.cure or ''}".strip())
    return level.good


def _teach(setup: SetUp, name: str) -> None:
    while name not in setup.learnt:
        click.secho(name.capitalize(), bold=True)
        try:
            learnt = setup.learn(name)
        except Puzzle as puzzle:
            _bad(puzzle)
            again = click.confirm(f"  {_CLEAR}. Try {name} again?", default=True)
            setup.learner.survey()
            if not again:
                return
        else:
            _good(
                f"{name} is {pin_name(learnt.pin)}, active {learnt.active}. It bounced for "
                f"{learnt.bounce_ms:.1f} ms, and is given {learnt.settle_ms} ms to settle."
            )


def _reading(typed: str) -> float | None:
    if not typed.strip():
        return None
    try:
        if (
            0
            <= (mm := float(typed.lower().replace(",", ".").strip().removesuffix("mm")))
            <= FURTHEST_MM
        ):
            return mm
    except ValueError:
        pass
    raise click.BadParameter(f"Give millimetres from 0 to {FURTHEST_MM}. The circle is at {RUN:g}.")


def _good(words: object) -> None:
    click.secho(f"  {words}", fg="green")


def _bad(words: object) -> None:
    click.secho(f"  {words}", fg="yellow")
