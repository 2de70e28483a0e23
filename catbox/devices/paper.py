"""Paper sizes, and a PDF that is drawn in millimetres and prints at its true size."""

from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from catbox.core.errors import Refusal

MARGIN = 12.0  # home printers cannot reach the edge


class Paper(NamedTuple):
    width: float
    height: float

    def turned(self) -> "Paper":
        return Paper(self.height, self.width)


PAPERS = {"a4": Paper(210, 297), "letter": Paper(215.9, 279.4)}


class Booklet:
    """On its sheets every length, a font's size too, is in mm from the bottom left corner."""

    def __init__(self, title: str) -> None:
        self._bytes = BytesIO()
        self._pen = Canvas(self._bytes, invariant=True)
        self._pen.setTitle(title)
        self._pen.setAuthor("catbox")
        self._pen.setViewerPreference("PrintScaling", "None")
        self.sheets = 0

    def sheet(self, paper: Paper) -> Canvas:
        """Start the next sheet."""
        if self.sheets:
            self._pen.showPage()
        self.sheets += 1
        self._pen.setPageSize((paper.width * mm, paper.height * mm))
        self._pen.scale(mm, mm)
        self._pen.setLineWidth(0.25)
        return self._pen

    def finish(self) -> bytes:
        self._pen.save()
        return self._bytes.getvalue()

    def save(self, path: Path) -> None:
        save(path, self.finish())


def save(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}. Choose another file.") from None
