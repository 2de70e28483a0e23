"""`catbox doctor`: what is wrong, and what would mend it."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from catbox.app.cli import options
from catbox.app.doctor.findings import Finding, summary

_LOOKS = {
    "ok": ("ok", "green"),
    "note": ("note", None),
    "warn": ("WARN", "yellow"),
    "fail": ("FAIL", "red"),
}
_INDENT = " " * 22


@click.command("doctor")
@options.as_json
@options.config
@options.data
def doctor_command(as_json: bool, config: Path | None, data: Path | None) -> None:
    """Check this computer, the mat and all that is plugged in."""
    from catbox.app.doctor.examine import examine
    from catbox.app.doctor.system import System

    findings = list(examine(System(), config, data))
    report = summary(findings)
    if as_json:
        click.echo(json.dumps(report, indent=2))
    else:
        _print(findings)
    click.get_current_context().exit(0 if report["ok"] else 1)


def _print(findings: Sequence[Finding]) -> None:
    for finding in findings:
        word, colour = _LOOKS[finding.status]
        click.echo(f"{click.style(f'{word:<5}', fg=colour)} {finding.check:<15} {finding.found}")
        if finding.cure:
            click.echo(f"{_INDENT}-> {finding.cure}")
    troubles = sum(finding.status in ("warn", "fail") for finding in findings)
    click.echo(
        f"\n{troubles} to mend, from the top down." if troubles else "\nNothing needs mending."
    )
