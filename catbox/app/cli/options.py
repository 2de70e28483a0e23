"""Options that several commands share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from catbox import locales

F = TypeVar("F", bound=Callable[..., Any])


def path(*names: str, metavar: str = "FILE", **rest: Any) -> Callable[[F], F]:
    """An option that names a file or a folder."""
    return click.option(*names, type=click.Path(path_type=Path), metavar=metavar, **rest)


def one_of(literal: Any) -> "click.Choice[str]":
    """The words of a `Literal`, in any letter case."""
    return click.Choice(get_args(literal), case_sensitive=False)


def group(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several options as one decorator."""
    return lambda command: reduce(lambda inner, option: option(inner), options[::-1], command)


def _log_everything(_context: click.Context, _option: click.Parameter, verbose: bool) -> None:
    """Left alone, `logging` prints warnings and errors to standard error, and nothing less."""
    if verbose:
        import logging

        logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
        logging.getLogger("catbox").setLevel(logging.DEBUG)


verbose = click.option(
    "--verbose",
    is_flag=True,
    expose_value=False,
    callback=_log_everything,
    help="Log each command, and the traceback of every error.",
)
config = path("--config", envvar="CATBOX_CONFIG", help="The settings file.")
data = path("--data", envvar="CATBOX_DATA", metavar="DIR", help="Where games are kept.")
language = click.option(
    "--language",
    type=click.Choice(locales.languages(), case_sensitive=False),
    help="What players hear and see; unless given, the box's own.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
paper = click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="The paper in the printer.",
)
