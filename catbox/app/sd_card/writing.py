"""What goes on the card. All of it is worked out first, so a refusal leaves the card untouched."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

from catbox import locales
from catbox.app.sd_card import cloud_init
from catbox.app.sd_card.finding import check_card
from catbox.app.sd_card.wheel import build_wheel, packaged
from catbox.core.errors import Refusal
from catbox.core.files import read_text, write_durably
from catbox.core.language import ENGLISH
from catbox.devices.audio.espeak import MANDARIN
from catbox.devices.audio.vocabulary import LINES

FOLDER = "catbox"
LARGEST = 1 << 20  # of Imager's files
SCRIPTS = ("card.sh", "common.sh", "catbox-card.service")


class Written(NamedTuple):
    has_wifi: bool
    hostname: str


def last_install(card: Path) -> Path | None:
    """The log that the box left on the card, if it has installed or tried to."""
    log = card / FOLDER / "last-install.txt"
    return log if log.is_file() else None


def prepare(card: Path, language: str | None = None) -> Written:
    """With no language, the card keeps the one that it had."""
    try:
        check_card(card)
        wheel, contents = build_wheel()
        files = _own_files(language or _language_on(card)) | {wheel: contents}
        files = {f"{FOLDER}/{name}": data for name, data in files.items()} | _boot_files(card)
        if shutil.disk_usage(card).free < sum(map(len, files.values())) + LARGEST:
            raise Refusal(f"{card} is too full. Delete any files of your own from it.")
        for older in (card / FOLDER).glob("catbox-*.whl"):
            older.unlink()
        for name, data in files.items():
            write_durably(card / name, data)
    except OSError as error:
        raise Refusal(
            f"{card} cannot be written: {error.strerror}. Check that the card is not locked, "
            "and run this again."
        ) from None
    network = _text(card / "network-config") if (card / "network-config").is_file() else ""
    hostname = re.search(r"""(?m)^hostname: *["']?([\w-]+)""", _text(card / "user-data"))
    return Written(
        has_wifi=bool(re.search(r"(?m)^ *wifis:", network)),
        hostname=hostname[1] if hostname else "raspberrypi",
    )


def _text(file: Path) -> str:
    return read_text(file, LARGEST, "boot file")


def _language_on(card: Path) -> str:
    file = card / FOLDER / "language"
    code = _text(file).strip() if file.is_file() else ENGLISH
    return code if code in locales.languages() else ENGLISH


def _own_files(language: str) -> dict[str, bytes]:
    """The scripts, and what they say: an English clip, and words for espeak-ng once it is there."""
    files = {name: packaged(f"system/{name}") for name in SCRIPTS}
    files["language"] = f"{language}\n".encode()
    files["say/voice"] = (MANDARIN if language == "zh" else language).encode()
    translate = str if language == ENGLISH else locales.translations(language).gettext
    for key, line in LINES.items():
        if key.startswith("install_"):
            files[f"say/{key}.wav"] = packaged(f"devices/audio/clips/{key}.wav")
            files[f"say/{key}.txt"] = f"{translate(line)}\n".encode()
    return files


def _boot_files(card: Path) -> dict[str, bytes]:
    """Those that must change. user-data comes last, since it sets the rest in motion."""
    files = {}
    config = (card / "config.txt").read_bytes()
    if b"# catbox begins" not in config:
        gap = b"" if config.endswith(b"\n") else b"\n"
        files["config.txt"] = config + gap + packaged("system/config.txt")
    user_data, cmdline = _text(card / "user-data"), _text(card / "cmdline.txt")
    if not cloud_init.has_command(user_data):
        if "resize" not in cmdline.split():  # Raspberry Pi OS removes that word at its first boot
            meta_data, cmdline = cloud_init.as_new_instance(_text(card / "meta-data"), cmdline)
            files |= {"meta-data": meta_data.encode(), "cmdline.txt": cmdline.encode()}
        files["user-data"] = cloud_init.with_command(user_data).encode()
    return files
