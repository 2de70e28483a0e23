"""`catbox calibrate`: measure how late the speaker is."""

from pathlib import Path

import click

from catbox.app.cli import options
from catbox.core.errors import Refusal


@click.command("calibrate")
@click.option("--microphone", metavar="DEVICE", help="An ALSA device from `arecord -L`.")
@click.option("--save", is_flag=True, help="Write the result to the settings file.")
@options.config
def calibrate_command(microphone: str | None, save: bool, config: Path | None) -> None:
    """Measure the speaker's latency with a microphone."""
    from catbox.devices.audio import libasound
    from catbox.devices.audio.latency import BEEPS, measure
    from catbox.settings.reading import load_settings, settings_path

    sound = load_settings(config).sound
    if not libasound.available():
        raise Refusal("Calibrating needs Linux and ALSA. On Debian, install alsa-utils.")
    click.echo(f"Keep the microphone next to the speaker, and stay quiet for {BEEPS} beeps.")
    device, found = measure(sound.device, microphone)
    click.echo(
        f"The speaker is {found.ms:g} ms late "
        f"({found.beeps} beeps, within {found.spread_ms:.1f} ms of each other)."
    )
    path = config or settings_path()
    if save:
        from catbox.settings.editing import change_settings

        change_settings(path, {"sound": {"latency_ms": found.ms, "latency_device": device}})
        click.echo(f"Saved in {path}. It counts from the next time that the box starts.")
    else:
        lines = f'latency_ms = {found.ms:g} and latency_device = "{device}"'
        click.echo(f"Put {lines} under [sound] in {path}, or run with --save.")
