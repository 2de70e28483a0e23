"""The family's own recordings: trimmed clips, kept among the journal's items."""

from contextlib import suppress
from functools import cached_property

from catbox.core.errors import Refusal
from catbox.core.items import Items
from catbox.core.language import _
from catbox.devices.audio.samples import Samples, from_wav, silence, to_wav

LONGEST_SECONDS = 20
LARGEST_FILE = 32 * 2**20
# A recording is the item voice/SHELF/KEY. Names have a person's id as their key and serve every
# language; the shelf of any other clip from the page is its language's code.
NAMES, FOLDER, FOLDER_NAMES = "name", "folder", "folder-name"


class Recordings:
    def __init__(self, items: Items) -> None:
        self._items = items

    @cached_property
    def _listed(self) -> set[str]:
        return set(self._items.keys("voice/"))

    def get(self, shelf: str, key: str) -> Samples:
        """Empty if there is none, or it cannot be read: the box's voice then says it.

        They are listed at the first call, so that a word with none never waits for the disk.
        """
        with suppress(Refusal):
            if (item := f"voice/{shelf}/{key}") in self._listed:
                return from_wav(self._items.get(item) or b"")
        return silence(0)

    def keys(self, shelf: str) -> set[str]:
        return {key.rpartition("/")[2] for key in self._items.keys(f"voice/{shelf}/")}

    def keep(self, shelf: str, key: str, samples: Samples) -> None:
        owner = key if shelf in (NAMES, FOLDER_NAMES) else None
        self._items.put(f"voice/{shelf}/{key}", to_wav(samples), owner)

    def remove(self, shelf: str, key: str) -> None:
        self._items.delete(f"voice/{shelf}/{key}")


def too_large() -> str:
    return _("It is larger than {size} MiB. Cut it down.", size=LARGEST_FILE // 2**20)
