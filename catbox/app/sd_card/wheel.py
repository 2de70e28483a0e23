"""This very catbox as a wheel, whether it runs from a clone or was installed."""

import io
import re
import tomllib
import zipfile
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path

from catbox.core.errors import Refusal

PACKAGE = Path(__file__).parents[2]
_WHEEL = b"Wheel-Version: 1.0\nGenerator: catbox\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def packaged(path: str) -> bytes:
    """One of the package's files. Git on Windows may have given a script other line endings."""
    data = (PACKAGE / path).read_bytes()
    return data.replace(b"\r\n", b"\n") if path.startswith("system/") else data


def _files() -> dict[str, bytes]:
    paths = (file.relative_to(PACKAGE) for file in PACKAGE.rglob("*") if file.is_file())
    wanted = (
        p for p in paths if not any(part.startswith((".", "__pycache__")) for part in p.parts)
    )
    return {f"catbox/{path}": packaged(path) for path in sorted(p.as_posix() for p in wanted)}


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")


def _check_is_current(requirements: list[str]) -> None:
    """A clone's list of libraries is the one that pip last saw, which a pull can leave behind."""
    if (file := PACKAGE.with_name("pyproject.toml")).is_file():
        wanted = tomllib.loads(file.read_text("utf-8"))["project"]["dependencies"]
        known = [each for each in requirements if "extra ==" not in each]
        if _names(wanted) != _names(known):
            raise Refusal(f"{file} has changed. Run `pip install -e .` beside it, then this again.")


def _names(requirements: list[str]) -> set[str]:
    return {re.split(r"[^\w.-]", each.lower())[0] for each in requirements}


def build_wheel() -> tuple[str, bytes]:
    """Its file name and its contents. No build tool or network is needed."""
    installed = distribution("catbox")
    _check_is_current(installed.requires or [])
    info = f"catbox-{installed.version}.dist-info"
    files = _files() | {f"{info}/WHEEL": _WHEEL}
    for name in ("METADATA", "entry_points.txt"):
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    rows = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*rows, f"{info}/RECORD,,\n"]).encode()
    with zipfile.ZipFile(contents := io.BytesIO(), "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return f"catbox-{installed.version}-py3-none-any.whl", contents.getvalue()
