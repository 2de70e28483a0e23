"""`catbox sd-card`: prepare a Pi's card so that it installs or updates catbox by itself."""

from pathlib import Path

import click

from catbox.app.cli import options


@click.command("sd-card")
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@options.language
def sd_card_command(folder: Path | None, language: str | None) -> None:
    """Put catbox on a Pi's SD card, to install or update it.

    First write Raspberry Pi OS Lite (64-bit) to the card with Raspberry Pi Imager 2. FOLDER is the
    card's boot partition, called bootfs; it is found if you leave it out.
    """
    from catbox.app.sd_card.finding import find_card
    from catbox.app.sd_card.writing import last_install, prepare

    card = folder or find_card()
    written = prepare(card, language)
    click.echo(f"catbox is on {card}. Eject the card, put it in the Pi, and plug in the power.")
    if log := last_install(card):
        click.echo("The box will install this version, and keep any games and settings.")
        click.echo(f"What it did last time is in {log}.")
        return
    click.echo("The box needs the internet to install, and says aloud how that is going.")
    if not written.has_wifi:
        click.echo("Imager was given no Wi-Fi, so plug a network cable into the Pi.")
    click.echo(f"When it is done, open http://{written.hostname}.local:8228 on a phone.")
