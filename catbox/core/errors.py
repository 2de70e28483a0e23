"""The one error that people are meant to see, and the words that go into its message."""

from collections.abc import Iterable

from catbox.core.language import _


class Refusal(Exception):
    """Something cannot be done. The message is one line that names the cause and the cure.

    Mark it with `N_` and give the values of its {gaps}. It is translated by whoever shows it.
    """

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.message, self.values = message, values

    def __str__(self) -> str:
        return _(self.message, **self.values) if self.message else ""


def quoted(text: object, limit: int = 40) -> str:
    """Someone's input, made short and safe to show inside a message."""
    plain = str(text)
    return repr(plain if len(plain) <= limit else plain[:limit] + "...")


def suggest(wrong: str, choices: Iterable[str]) -> str:
    """Advice for a word that is not one of the choices: the nearest, or else all of them."""
    from difflib import get_close_matches

    known = {choice.lower(): choice for choice in choices}
    close = get_close_matches(wrong[:60].lower(), known, n=1)
    return (
        f"Did you mean {known[close[0]]!r}?"
        if close
        else f"Use one of: {', '.join(known.values())}."
    )


def install_hint(extra: str) -> str:
    """The command that installs an extra from catbox's folder. The name on PyPI is not ours."""
    return f"pip install '.[{extra}]'"
