"""`catbox setup`, `init` and `calibrate`: the commands that write the settings file."""

import os
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from catbox.app.cli import options
from catbox.core.errors import Refusal
from catbox.core.inputs import BOWL, BUTTONS, INPUTS, SENSORS
from catbox.devices.pins.header import pin_name

if TYPE_CHECKING:
    from catbox.app.setup.wizard import SetUp

_CLEAR = "Take every mouse and the bowl off the mat"


@click.command("setup")
@click.argument(
    "names", nargs=-1, type=click.Choice(INPUTS, case_sensitive=False), metavar="[NAME]..."
)
@click.option(
    "--sensor",
    type=click.Choice(["reed", "light", "hall", "infrared", "switch"], case_sensitive=False),
    help="The kind of sensor under the mice.",
)
@click.option("--sim", is_flag=True, help="Rehearse on simulated pins; write only to a --config.")
@options.config
def setup_command(names: Sequence[str], sensor: str | None, sim: bool, config: Path | None) -> None:
    """Learn each sensor's pin, polarity and bounce, and save them.

    A NAME is a colour, bowl, start, undo or pick. With none, it learns the mice and the bowl.
    """
    from catbox.app.setup.probe import real_probe
    from catbox.app.setup.simulated_mat import SimulatedMat
    from catbox.app.setup.wizard import SetUp
    from catbox.settings.editing import change_settings
    from catbox.settings.model import Settings
    from catbox.settings.reading import load_settings, settings_path

    context = click.get_current_context()
    path = config or settings_path()
    settings = load_settings(path) if os.access(path, os.F_OK) else Settings()
    wanted = [name for name in INPUTS if name in (names or SENSORS)]  # the bowl after the mice
    if sim:
        mat = SimulatedMat.wired_as(settings)
        setup = SetUp(settings, mat.probe, _asking(mat.move), sensor)
    else:
        probe = context.with_resource(real_probe(settings.pins))
        setup = SetUp(settings, probe, _asking(), sensor)
        click.prompt(f"{_CLEAR}, then press Enter", "", show_default=False, prompt_suffix=". ")

    setup.learner.survey()
    for name in wanted:
        _teach(setup, name)
    _tell_side_effects(setup)
    if not setup.learnt:
        click.echo(f"Nothing was learnt, so {path} is as it was.")
    elif sim and context.get_parameter_source("config") != ParameterSource.COMMANDLINE:
        click.echo("That was a rehearsal, so nothing was written.")
    else:
        change_settings(path, {"inputs": setup.inputs()})
        click.echo(f"Saved in {path}.")
    if missed := [name for name in wanted if name not in setup.learnt]:
        click.echo(f"Once the rest is mended, run: catbox setup {' '.join(missed)}")
        context.exit(1)


def _asking(hand: Callable[[str, bool], None] | None = None) -> Callable[[str, bool], None]:
    def ask(name: str, on: bool) -> None:
        if name in BUTTONS:
            click.echo(f"  Hold the {name} button down." if on else "  Let go.")
        elif name == BOWL:
            click.echo(
                "  Bring the bowl down as a Cat would, and leave it." if on else "  Lift it."
            )
        else:
            click.echo(f"  Put the {name} mouse on its place." if on else "  Lift it.")
        if hand:
            hand(name, on)

    return ask


def _teach(setup: "SetUp", name: str) -> None:
    from catbox.app.setup.learner import Puzzle

    while name not in setup.learnt:
        click.secho(name.capitalize(), bold=True)
        try:
            learnt = setup.learn(name)
        except Puzzle as puzzle:
            click.secho(f"  {puzzle}", fg="yellow")
            again = click.confirm(f"  {_CLEAR}. Try {name} again?", default=True)
            setup.learner.survey()
            if not again:
                return
        else:
            click.secho(
                f"  {name} is {pin_name(learnt.pin)}, active {learnt.active}. It bounced for "
                f"{learnt.bounce_ms:.1f} ms, and is given {learnt.settle_ms} ms to settle.",
                fg="green",
            )


def _tell_side_effects(setup: "SetUp") -> None:
    for name, pin in setup.displaced().items():
        click.echo(f"The pin that {name} had is another's, so {name} now has {pin_name(pin)}.")
    if shadowed := setup.shadowed():
        click.echo(
            f"The bowl's shadow fools {', '.join(shadowed)}, which catbox will allow for. "
            "Photoresistors are late too, so they need `--sensor light`."
        )


@click.command("init")
@options.config
def init_command(config: Path | None) -> None:
    """Write a commented settings file: catbox.toml, or the one named."""
    from catbox.settings.reading import FILE_NAME
    from catbox.settings.template import template

    path = config or Path(FILE_NAME)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(template())
    except OSError as error:
        if path.is_file():
            raise Refusal(
                f"{path} is there already. Edit it, or name another with --config."
            ) from None
        raise Refusal(
            f"{path} cannot be written: {error.strerror}. Name another with --config."
        ) from None
    click.echo(f"Wrote {path}. Take the # off a line to change it.")


@click.command("calibrate")
@click.option("--microphone", metavar="DEVICE", help="An ALSA device from `arecord -L`.")
@click.option("--save", is_flag=True, help="Write the result to the settings file.")
@options.config
def calibrate_command(microphone: str | None, save: bool, config: Path | None) -> None:
    """Measure the speaker's latency with a microphone."""
    from catbox.settings.reading import load_settings, settings_path

    sound = load_settings(config).sound
    if not find_spec("alsaaudio"):
        raise Refusal("Calibrating needs ALSA. On Linux, install catbox with its [sound] extra.")
    from catbox.devices.audio.latency import BEEPS, measure

    click.echo(f"Keep the microphone next to the speaker, and stay quiet for {BEEPS} beeps.")
    found = measure(sound.device, microphone)
    click.echo(
        f"The speaker is {found.ms:g} ms late "
        f"({found.beeps} beeps, within {found.spread_ms:.1f} ms of each other)."
    )
    path = config or settings_path()
    if save:
        from catbox.settings.editing import change_settings

        change_settings(path, {"sound": {"latency_ms": found.ms}})
        click.echo(f"Saved in {path}. It counts from the next time that the box starts.")
    else:
        click.echo(f"Put latency_ms = {found.ms:g} under [sound] in {path}, or run with --save.")
