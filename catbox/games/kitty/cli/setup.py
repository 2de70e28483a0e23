"""`catbox setup`: learn how the mat is wired."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from catbox.app.cli import options
from catbox.core.errors import Refusal
from catbox.core.inputs import INPUTS, MICROPHONE, SENSORS
from catbox.devices.pins.settings import SensorKind

if TYPE_CHECKING:
    from catbox.games.kitty.setup.wizard import Wizard
    from catbox.settings.model import Settings


class Terminal:
    """The wizard's `Guide`."""

    def __init__(self, *, rehearsal: bool) -> None:
        self._rehearsal = rehearsal
        self._heading = ""

    def ready(self, words: str) -> None:
        if not self._rehearsal:
            click.prompt(f"{words} Then press Enter", "", show_default=False, prompt_suffix=". ")

    def ask(self, name: str, words: str) -> None:
        self._under(name)
        click.echo(f"  {words}")

    def report(self, name: str, good: bool, words: str) -> None:
        self._under(name)
        click.secho(f"  {words}", fg="green" if good else "yellow")

    def again(self, words: str) -> bool:
        return click.confirm(f"  {words}", default=True)

    def _under(self, name: str) -> None:
        if name != self._heading:
            click.secho(name.capitalize(), bold=True)
        self._heading = name


@click.command("setup")
@click.argument(
    "names",
    nargs=-1,
    type=click.Choice([*INPUTS, MICROPHONE], case_sensitive=False),
    metavar="[NAME]...",
)
@click.option(
    "--sensor", type=options.one_of(SensorKind), help="The kind of sensor under the mice."
)
@click.option("--sim", is_flag=True, help="Rehearse on simulated pins; write only to a --config.")
@click.option("--measure/--no-measure", default=None, hidden=True)
@options.config
def setup_command(
    names: Sequence[str],
    sensor: SensorKind | None,
    sim: bool,
    measure: bool | None,
    config: Path | None,
) -> None:
    """Learn how the mat is wired, and save that.

    A NAME is a colour, bowl, start, undo, pick or microphone. With none, it does the mice and the
    bowl, and offers to check a microphone that is plugged in.
    """
    from catbox.games.kitty.setup.wizard import try_microphone
    from catbox.settings.editing import change_settings
    from catbox.settings.model import Settings
    from catbox.settings.reading import load_settings, settings_path

    if measure is not None:
        raise Refusal("Set-up no longer measures anything. Leave out --measure and --no-measure.")
    context = click.get_current_context()
    path = config or settings_path()
    settings = load_settings(path) if os.access(path, os.F_OK) else Settings()
    rehearsal = sim and context.get_parameter_source("config") != ParameterSource.COMMANDLINE
    if sim and MICROPHONE in names:
        raise Refusal("There is no simulated microphone. Leave out --sim to check a real one.")
    guide, missed = Terminal(rehearsal=sim), []
    if wanted := [name for name in INPUTS if name in (names or SENSORS)]:
        wizard = _wizard(context, settings, guide, sensor, sim=sim)
        wizard.run(wanted)
        missed = [name for name in wanted if name not in wizard.learnt]
        if not wizard.learnt:
            click.echo(f"Nothing was learnt, so {path} is as it was.")
        elif rehearsal:
            click.echo("That was a rehearsal, so nothing was written.")
        else:
            change_settings(path, {"inputs": wizard.inputs()})
            click.echo(f"Saved in {path}.")
    asked = MICROPHONE in names or (not names and not sim and _offer_microphone(settings))
    if asked and not try_microphone(settings, guide):
        missed.append(MICROPHONE)
    if missed:
        click.echo(f"Once the rest is mended, run: catbox setup {' '.join(missed)}")
        context.exit(1)


def _wizard(
    context: click.Context,
    settings: "Settings",
    guide: Terminal,
    sensor: SensorKind | None,
    *,
    sim: bool,
) -> "Wizard":
    from catbox.games.kitty.setup.probe import real_probe
    from catbox.games.kitty.setup.simulated_mat import SimulatedMat
    from catbox.games.kitty.setup.wizard import Wizard

    if not sim:
        return Wizard(settings, context.with_resource(real_probe(settings.pins)), guide, sensor)
    mat = SimulatedMat.wired_as(settings)
    return Wizard(settings, mat.probe, guide, sensor, mat.move)


def _offer_microphone(settings: "Settings") -> bool:
    from catbox.devices.microphone.level import is_there

    attended = sys.stdin.isatty()  # a script that drives set-up expects no questions
    return (
        attended and is_there(settings.microphone) and click.confirm("Check the microphone?", True)
    )
