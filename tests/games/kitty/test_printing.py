"""The mat is measured as a printer would draw it: poppler turns the PDF into dots."""

import math
import shutil
import subprocess

import pytest
from click.testing import CliRunner
from PIL import Image, ImageColor
from pypdf import PdfReader

from catbox.app.cli.main import main
from catbox.core.inputs import COLOURS
from catbox.devices.paper import MARGIN, PAPERS
from catbox.games.kitty.printing import layout
from catbox.games.kitty.printing.mouse import PAINTS
from catbox.games.kitty.printing.tiles import FOOTER, OVERLAP, tile

DOTS = 5  # a millimetre
BOWLS = [(180, "a4"), (150, "letter"), (180, "letter"), (305, "a4")]
needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="poppler-utils is absent")


def mat(folder, *options):
    return CliRunner().invoke(main, ["mat", "-o", str(folder / "mat.pdf"), *map(str, options)])


def printed(folder, bowl, paper):
    assert mat(folder, "--bowl", bowl, "--paper", paper).exit_code == 0
    subprocess.run(["pdftoppm", "-r", str(DOTS * 25.4), "mat.pdf", "sheet"], cwd=folder, check=True)
    return [Image.open(path) for path in sorted(folder.glob("sheet-*.ppm"))]


def glued(sheets, bowl, paper):
    """Cut each sheet along its frame and lay it over the one before, as the captions say."""
    side = layout.Layout(bowl).side
    whole = Image.new("RGB", (round(side * DOTS),) * 2)
    for sheet, part in zip(sheets[:-1], tile(side, PAPERS[paper])[1], strict=True):
        frame = (MARGIN + 0.6, MARGIN + 0.6, MARGIN + part.width, MARGIN + part.height)
        corner = (round((part.left + 0.6) * DOTS), round((part.top + 0.6) * DOTS))
        whole.paste(sheet.crop([round(length * DOTS) for length in frame]), corner)
    return whole


def dot(picture, degrees, distance):
    """The colour at a bearing and a distance from the middle."""
    middle, turn = picture.width / 2, math.radians(degrees)
    x, y = math.sin(turn) * distance * DOTS, -math.cos(turn) * distance * DOTS
    return picture.getpixel((int(middle + x), int(middle + y)))


def ink_span(strip):
    left, top, right, bottom = strip.convert("L").point(lambda grey: grey < 160).getbbox()
    return max(right - left, bottom - top) / DOTS


@needs_poppler
@pytest.mark.parametrize(("bowl", "paper"), BOWLS)
def test_the_sheets_join_into_a_circle_the_size_of_the_bowl(tmp_path, bowl, paper):
    whole = glued(printed(tmp_path, bowl, paper), bowl, paper)
    near_rim = [bowl / 2 + tenths / 10 for tenths in range(-30, 31)]
    for degrees in range(15, 360, 30):
        inked = [out for out in near_rim if max(dot(whole, degrees, out)) < 80]
        assert sum(inked) / len(inked) == pytest.approx(bowl / 2, abs=0.4)


@needs_poppler
def test_the_mice_lie_clockwise_with_their_sensors_inside_the_rim(tmp_path):
    whole = glued(printed(tmp_path, 180, "a4"), 180, "a4")
    for place, colour in enumerate(COLOURS):
        assert dot(whole, 60 * place + 8, 63) == ImageColor.getrgb(PAINTS[colour])
        assert min(max(dot(whole, 60 * place, 63 + off)) for off in (-0.2, 0, 0.2)) < 120


@needs_poppler
@pytest.mark.parametrize(("bowl", "paper"), BOWLS)
def test_every_ruler_is_100_mm_and_nothing_is_where_a_printer_cannot_reach(tmp_path, bowl, paper):
    sheets = printed(tmp_path, bowl, paper)
    for sheet in sheets:
        ticks = sheet.height - round((MARGIN + 1) * DOTS)
        assert ink_span(sheet.crop((0, ticks, 117 * DOTS, ticks + 1))) == pytest.approx(
            100.2, abs=0.3
        )
        left, top, right, bottom = sheet.convert("L").point(lambda grey: grey < 250).getbbox()
        assert min(left, top, sheet.width - right, sheet.height - bottom) >= 10 * DOTS
    ticks = round((MARGIN + 7) * DOTS)
    upright = sheets[-1].crop((ticks, 60 * DOTS, ticks + 1, sheets[-1].height - 40 * DOTS))
    assert ink_span(upright) == pytest.approx(100.2, abs=0.3)


@pytest.mark.parametrize(("paper", "points"), [("A4", (595.3, 841.9)), ("Letter", (612, 792))])
def test_the_usual_mat_is_two_sheets_and_one_of_mice(tmp_path, paper, points):
    assert "3 sheets" in mat(tmp_path, "--paper", paper).output
    pdf = PdfReader(tmp_path / "mat.pdf")
    assert pdf.viewer_preferences["/PrintScaling"] == "/None"
    assert len(pdf.pages) == 3
    for page in pdf.pages:
        assert sorted(page.mediabox[2:]) == pytest.approx(points, abs=0.1)
    assert set(COLOURS) <= set(pdf.pages[-1].extract_text().split())


@pytest.mark.parametrize("paper", PAPERS.values())
def test_tiles_of_every_bowl_fit_the_paper_and_cover_the_mat(paper):
    for bowl in range(layout.SMALLEST_BOWL, layout.LARGEST_BOWL + 1):
        side = layout.Layout(bowl).side
        way_up, tiles = tile(side, paper)
        last = tiles[-1]
        assert (last.left + last.width, last.top + last.height) == pytest.approx((side, side))
        assert last.left == pytest.approx(last.column * (last.width - OVERLAP))
        assert last.top == pytest.approx(last.row * (last.height - OVERLAP))
        assert last.width <= way_up.width - 2 * MARGIN + 1e-9
        assert last.height <= way_up.height - 2 * MARGIN - FOOTER + 1e-9


@pytest.mark.parametrize("bowl", [layout.SMALLEST_BOWL, layout.LARGEST_BOWL])
def test_a_bowl_15_mm_off_centre_crosses_both_strips_of_every_pad(bowl):
    rim = bowl / 2
    for degrees in range(0, 360, 5):
        across, along = 15 * math.sin(math.radians(degrees)), 15 * math.cos(math.radians(degrees))
        for edge in (-layout.PAD_WIDTH / 2, layout.PAD_WIDTH / 2):
            crossing = along + math.sqrt(rim**2 - (edge - across) ** 2)
            assert abs(crossing - rim) < layout.PAD_REACH


def test_on_the_smallest_mat_a_pad_is_clear_of_the_mice_beside_it():
    nearest = layout.Layout(layout.SMALLEST_BOWL).sensor * math.sin(math.radians(30))
    assert nearest >= (layout.MOUSE_WIDTH + layout.PAD_WIDTH) / 2


@pytest.mark.parametrize("bowl", ["177.8", "17.78cm", "17,78 CM", "7in", '7"', "177.8 mm"])
def test_the_bowl_may_be_measured_in_any_unit(tmp_path, bowl):
    assert "249.8 mm square" in mat(tmp_path, "--bowl", bowl).output


@pytest.mark.parametrize("bowl", ["18", "0", "-180", "401", "nan", "inf", "1e9", "big", ""])
def test_an_impossible_bowl_is_refused(tmp_path, bowl):
    result = mat(tmp_path, "--bowl", bowl)
    assert result.exit_code == 2
    assert "150 to 400" in result.stderr or "18cm" in result.stderr
    assert not (tmp_path / "mat.pdf").exists()


def test_a_missing_folder_is_refused(tmp_path):
    result = mat(tmp_path / "nowhere")
    assert result.exit_code == 2
    assert "Cannot write" in result.stderr
