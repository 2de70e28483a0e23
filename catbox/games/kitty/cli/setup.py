"""`catbox setup`: learn how the mat is wired."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

import click
from click.core import ParameterSource

from catbox.app.cli import options
from catbox.core.errors import Refusal
from catbox.core.inputs import INPUTS, SENSORS
from catbox.devices.pins.settings import SensorKind

MICROPHONE = "microphone"


@click.command("setup")
@click.argument(
    "names",
    nargs=-1,
    type=click.Choice([*INPUTS, MICROPHONE], case_sensitive=False),
    metavar="[NAME]...",
)
@click.option(
    "--sensor",
    type=click.Choice(get_args(SensorKind), case_sensitive=False),
    help="The kind of sensor under the mice.",
)
@click.option(
    "--measure/--no-measure",
    default=None,
    help="Whether to find where each sensor lets go; unless given, at a terminal or with --sim.",
)
@click.option("--sim", is_flag=True, help="Rehearse on simulated pins; write only to a --config.")
@options.config
def setup_command(
    names: Sequence[str],
    sensor: SensorKind | None,
    measure: bool | None,
    sim: bool,
    config: Path | None,
) -> None:
    """Learn how the mat is wired, make its seats fair, and save that.

    A NAME is a colour, bowl, start, undo, pick or microphone. With none, it does the mice and the
    bowl, and offers to check a microphone that is plugged in.
    """
    from catbox.app.setup.dialogue import RealDialogue, SimulatedDialogue, try_microphone
    from catbox.settings.editing import change_settings
    from catbox.settings.model import Settings
    from catbox.settings.reading import load_settings, settings_path

    context = click.get_current_context()
    path = config or settings_path()
    settings = load_settings(path) if os.access(path, os.F_OK) else Settings()
    rehearsal = sim and context.get_parameter_source("config") != ParameterSource.COMMANDLINE
    attended = sys.stdin.isatty()  # a script that drives set-up expects no questions
    if sim and MICROPHONE in names:
        raise Refusal("There is no simulated microphone. Leave out --sim to check a real one.")

    def save(inputs: dict[str, dict[str, Any]]) -> None:
        if inputs and not rehearsal:
            change_settings(path, {"inputs": inputs})

    missed: list[str] = []
    if wanted := [name for name in INPUTS if name in (names or SENSORS)]:  # the bowl after the mice
        dialogue = (
            SimulatedDialogue(settings) if sim else RealDialogue(settings, context.with_resource)
        )
        setup = dialogue.learn_wiring(wanted, sensor)
        save(setup.inputs())
        missed = [name for name in wanted if name not in setup.learnt]
        if (sim or attended) if measure is None else measure:
            missed += dialogue.make_fair(setup.mice(), save)
        if not setup.learnt:
            click.echo(f"Nothing was learnt, so {path} is as it was.")
        elif rehearsal:
            click.echo("That was a rehearsal, so nothing was written.")
        else:
            click.echo(f"Saved in {path}.")
    asked = MICROPHONE in names
    if (asked or (attended and not names and not sim)) and not try_microphone(settings, asked):
        missed.append(MICROPHONE)
    if missed:
        click.echo(f"Once the rest is mended, run: catbox setup {' '.join(missed)}")
        context.exit(1)
