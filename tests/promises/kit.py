"""Running catbox, and comparing its answers in a way that lets later releases add fields."""

import json
from importlib.metadata import entry_points
from pathlib import Path

from click.testing import CliRunner

RELEASED = Path(__file__).with_name("released")
# The games in released/catbox.db.
MATCH, TIMED, ABANDONED, CARDS, REAL_CARDS_UNFINISHED, CARDS_UNFINISHED, UNFINISHED = range(1, 8)


def console_script():
    (script,) = entry_points(group="console_scripts", name="catbox")
    return script.load()


def catbox(*words, status=0):
    result = CliRunner().invoke(console_script(), [*map(str, words)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout


def catbox_json(*words):
    return json.loads(catbox(*words, "--json"))


def released(name):
    return json.loads((RELEASED / name).read_bytes())


class Maybe:
    """Null, or this shape."""

    def __init__(self, shape):
        self.shape = shape


class Each:
    """A list whose items all have this shape."""

    def __init__(self, shape):
        self.shape = shape


class Values:
    """An object whose values all have this shape."""

    def __init__(self, shape):
        self.shape = shape


def check(value, shape, path="$"):
    """A shape is one of the above, a type, or a value to equal. Objects may have more fields."""
    match shape:
        case Maybe():
            if value is not None:
                check(value, shape.shape, path)
        case Each():
            check(value, list, path)
            check(value, [shape.shape] * len(value), path)
        case Values():
            check(value, dict, path)
            check(value, dict.fromkeys(value, shape.shape), path)
        case dict():
            check(value, dict, path)
            for key, inner in shape.items():
                assert key in value, f"{path}.{key} has gone"
                check(value[key], inner, f"{path}.{key}")
        case list():
            check(value, list, path)
            assert len(value) == len(shape), f"{path} has {len(value)} items, not {len(shape)}"
            for place, inner in enumerate(shape):
                check(value[place], inner, f"{path}[{place}]")
        case type() | tuple():
            kinds = shape if isinstance(shape, tuple) else (shape,)
            assert type(value) in kinds, f"{path} is {value!r}, not {shape}"
        case _:
            same = value == shape and isinstance(value, bool) == isinstance(shape, bool)
            assert same, f"{path} is {value!r}, not {shape!r}"
