"""`catbox setup`: learn how the mat is wired."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from catbox.app.cli import options
from catbox.core.inputs import BOWL, BUTTONS, INPUTS, SENSORS
from catbox.devices.pins.header import pin_name

if TYPE_CHECKING:
    from catbox.app.setup.wizard import SetUp

_CLEAR = "Take every mouse and the bowl off the mat"


@click.command()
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
def command(names: Sequence[str], sensor: str | None, sim: bool, config: Path | None) -> None:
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
