"""What `catbox play` and `catbox cards` share: their options, and the plain log."""

import re
import sys
from functools import cached_property
from pathlib import Path
from typing import Any

import click
from msgspec import Struct

from catbox.app.assembly import Plan, Rig, addresses
from catbox.app.cli import options
from catbox.core.errors import Refusal
from catbox.devices.console import Log, is_system_log, keep_names_out_of_errors
from catbox.journal.folder import finish_restore
from catbox.settings.model import Settings
from catbox.settings.reading import filed_table, settings_from, with_listen

# A command takes these as keywords, and hands them to `Hosting`.
hosting_options = options.group(
    click.option("--bots", is_flag=True, help="Fill every seat with a bot."),
    click.option("--seed", type=int, metavar="N", help="Repeat the game with this number."),
    click.option("--fast", is_flag=True, help="Play on the virtual clock and exit at the end."),
    click.option("--web", is_flag=True, help="Serve the pages for a TV, phones or a virtual mat."),
    click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The pages' port."),
    click.option(
        "--listen", metavar="ADDRESS", help="Where the pages listen; 0.0.0.0 lets phones join."
    ),
    options.language,
    options.config,
    options.data,
    options.verbose,
)


class Hosting(Struct, dict=True):
    """The options of a command that runs a box, and the `Plan` that they make."""

    bots: bool
    seed: int | None
    fast: bool
    web: bool
    port: int | None
    listen: str | None
    language: str | None
    config: Path | None
    data: Path | None

    def __post_init__(self) -> None:
        keep_names_out_of_errors()
        self.web |= self.port is not None or self.listen is not None
        self.bots |= self.fast  # nobody else can keep up with the virtual clock
        if self.fast and self.web:
            raise Refusal("--fast is over before a page could load. Leave out --fast or --web.")

    @cached_property
    def filed(self) -> dict[str, Any] | None:
        """Just what the settings file sets, if there is one."""
        finish_restore(self.data)  # which may bring a settings file
        try:
            return filed_table(self.config)
        except Refusal as refusal:  # which may quote a name
            if is_system_log(sys.stderr) and (where := re.match(r".*?, line \d+", str(refusal))):
                raise Refusal(f"{where[0]} is wrong. Run `catbox settings` to see why.") from None
            raise

    def settings(self) -> Settings:
        """The file's settings. `Rig.settings` has those in force."""
        return with_listen(settings_from(self.filed or {}), self.listen)

    def plan(self, **rest: Any) -> Plan:
        return Plan(
            seed=self.seed,
            fast=self.fast,
            language=self.language,
            data=self.data,
            web=self.web,
            port=self.port,
            config=self.config,
            filed=self.filed,
            **rest,
        )


def add_log(rig: Rig) -> None:
    log = Log(rig.box.stop) if rig.plan.bots else Log()  # people play on with no reader
    for line in addresses(rig):
        log.write(line)
    rig.box.add_output(log)
