"""The mat is measured as a printer would draw it: poppler turns the PDF into dots."""

import math
import shutil
import subprocess
from dataclasses import replace
from itertools import combinations

import pytest
from click.testing import CliRunner
from PIL import Image, ImageChops, ImageColor
from pypdf import PdfReader

from catbox.app.cli.main import main
from catbox.core.inputs import BUTTONS, COLOURS
from catbox.devices.paper import MARGIN, PAPERS
from catbox.games.kitty.bodies import layout
from catbox.games.kitty.printing.pen import PAINTS
from catbox.games.kitty.printing.tiles import FOOTER, OVERLAP, tile

DOTS = 5  # a millimetre
BOWLS = [(180, "a4"), (150, "letter"), (180, "letter"), (305, "a4")]
SMALLEST = layout.Layout(mouse=layout.Mouse(25, 16), mice=1)
needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="poppler-utils is absent")


def mat(folder, *options):
    return CliRunner().invoke(main, ["mat", "-o", str(folder / "mat.pdf"), *map(str, options)])


def printed(folder, bowl, paper, *options):
    assert mat(folder, "--bowl", bowl, "--paper", paper, *options).exit_code == 0
    subprocess.run(["pdftoppm", "-r", str(DOTS * 25.4), "mat.pdf", "sheet"], cwd=folder, check=True)
    return [Image.open(path) for path in sorted(folder.glob("sheet-*.ppm"))]


def glued(sheets, bowl, paper):
    """Cut each sheet along its frame and lay it over the one before, as the captions say."""
    side = replace(SMALLEST, bowl=bowl).side
    whole = Image.new("RGB", (round(side * DOTS),) * 2)
    for sheet, part in zip(sheets, tile(side, PAPERS[paper])[1], strict=False):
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


def inked(picture, degrees, distance):
    return min(max(dot(picture, degrees, distance + off)) for off in (-0.2, 0, 0.2)) < 150


@needs_poppler
@pytest.mark.parametrize(
    ("bowl", "options", "bearings", "inside"),
    [
        (180, "", range(0, 360, 60), 48),
        (180, "--sensor reed", range(0, 360, 60), 40),
        (110, "--mice 4 --mouse-length 3.5cm --mouse-width 20", range(0, 360, 90), 35),
    ],
)
def test_the_mice_lie_clockwise_each_with_its_sensor_and_scale(
    tmp_path, bowl, options, bearings, inside
):
    whole, rim = glued(printed(tmp_path, bowl, "a4", *options.split()), bowl, "a4"), bowl / 2
    for colour, bearing in zip(COLOURS, bearings, strict=False):
        assert dot(whole, bearing, rim - 12) == ImageColor.getrgb(PAINTS[colour])
        across = math.degrees(2 / (rim - inside))  # along the arm of the sensor's cross
        assert inked(whole, bearing + across, rim - inside)
        assert not inked(whole, bearing + across, rim - inside + 1.5)
    scale = [inked(whole, 180, rim - 10 + mm) for mm in range(28)]
    assert scale == [True] * 26 + [False] * 2


@needs_poppler
def test_the_printed_mouse_is_the_size_of_the_simulated_one(tmp_path):
    sheet = printed(tmp_path, 180, "a4", "--mice", 1, "--mouse-length", 55)[-2]
    red = Image.new("RGB", sheet.size, PAINTS["red"])
    left, top, right, bottom = (
        ImageChops.difference(sheet, red).convert("L").point(lambda apart: apart == 0).getbbox()
    )
    assert ((right - left) / DOTS, (bottom - top) / DOTS) == pytest.approx((34, 55), abs=0.8)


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
def test_the_usual_mat_is_two_sheets_with_one_of_mice_and_one_of_buttons(tmp_path, paper, points):
    assert "4 sheets" in mat(tmp_path, "--paper", paper).output
    pdf = PdfReader(tmp_path / "mat.pdf")
    assert pdf.viewer_preferences["/PrintScaling"] == "/None"
    assert len(pdf.pages) == 4
    for page in pdf.pages:
        assert sorted(page.mediabox[2:]) == pytest.approx(points, abs=0.1)
    assert set(COLOURS) <= set(pdf.pages[2].extract_text().split())
    assert {*BUTTONS, "tap", "hold"} <= set(pdf.pages[3].extract_text().split())
    assert {*BUTTONS, "die"} <= set(pdf.pages[0].extract_text().split())
    assert "magnet" not in "".join(page.extract_text() for page in pdf.pages)


def test_each_reed_mouse_has_a_box_for_its_magnet_and_a_warning(tmp_path):
    mat(tmp_path, "--sensor", "reed", "--mice", 5)
    pages = PdfReader(tmp_path / "mat.pdf").pages
    text = " ".join(word for page in pages for word in page.extract_text().split())
    assert text.partition("need no magnets")[2].count("magnet") == 5
    assert "Swallowed magnets can kill" in text


@needs_poppler
def test_the_largest_mice_fit_the_paper(tmp_path):
    options = "--sensor reed --mice 2 --mouse-length 120 --mouse-width 70"
    for sheet in printed(tmp_path, 270, "letter", *options.split()):
        left, top, right, bottom = sheet.convert("L").point(lambda grey: grey < 250).getbbox()
        assert min(left, top, sheet.width - right, sheet.height - bottom) >= 10 * DOTS


@pytest.mark.parametrize("paper", PAPERS.values())
def test_tiles_of_every_bowl_fit_the_paper_and_cover_the_mat(paper):
    for bowl in range(SMALLEST.smallest_bowl, layout.LARGEST_BOWL + 1):
        side = replace(SMALLEST, bowl=bowl).side
        way_up, tiles = tile(side, paper)
        last = tiles[-1]
        assert (last.left + last.width, last.top + last.height) == pytest.approx((side, side))
        assert last.left == pytest.approx(last.column * (last.width - OVERLAP))
        assert last.top == pytest.approx(last.row * (last.height - OVERLAP))
        assert last.width <= way_up.width - 2 * MARGIN + 1e-9
        assert last.height <= way_up.height - 2 * MARGIN - FOOTER + 1e-9


@pytest.mark.parametrize("bowl", [SMALLEST.smallest_bowl, layout.LARGEST_BOWL])
def test_a_bowl_15_mm_off_centre_crosses_both_strips_of_every_pad(bowl):
    rim = bowl / 2
    for degrees in range(0, 360, 5):
        across, along = 15 * math.sin(math.radians(degrees)), 15 * math.cos(math.radians(degrees))
        for edge in (-layout.PAD_WIDTH / 2, layout.PAD_WIDTH / 2):
            crossing = along + math.sqrt(rim**2 - (edge - across) ** 2)
            assert abs(crossing - rim) < layout.PAD_REACH


def turned(bearing, points):
    turn = complex(math.cos(math.radians(bearing)), -math.sin(math.radians(bearing)))
    return [complex(*point) * turn for point in points]


def apart(one, other):
    """Two convex outlines are apart if one side of either has all of the other beyond it."""
    for near, far in ((one, other), (other, one)):
        for start, end in zip(near, [*near[1:], near[0]], strict=True):
            if all(((point - start) / (end - start)).imag < 0 for point in far):
                return True
    return False


@pytest.mark.parametrize("mice", range(1, 7))
@pytest.mark.parametrize("size", [(48, 34), (25, 16), (25, 25), (100, 20), (60, 55)])
def test_on_the_smallest_mat_no_mouse_or_pad_touches_another(mice, size):
    mouse = layout.Mouse(*size)
    roomy = layout.Layout(layout.LARGEST_BOWL, mouse, mice)
    mat = replace(roomy, bowl=roomy.smallest_bowl)
    nose, pad, reach = layout.NOSE_WIDTH / 2, layout.PAD_WIDTH / 2, layout.PAD_REACH
    side = [
        (nose, mat.rump - mouse.length),
        (mouse.haunch, mat.rump - mouse.shoulder),
        (mouse.haunch, mat.rump),
    ]
    body = side + [(-x, y) for x, y in reversed(side)]
    strip = [
        (pad, mat.rim - reach),
        (pad, mat.rim + reach),
        (-pad, mat.rim + reach),
        (-pad, mat.rim - reach),
    ]
    things = [turned(at, body) for at in mat.slots.values()] + [
        turned(at, strip) for at in mat.pads
    ]
    assert all(apart(one, other) for one, other in combinations(things, 2))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--bowl 120", "149 to 400"),
        ("--mice 7", "1 to 6 mice"),
        ("--mice 0", "1 to 6 mice"),
        ("--mouse-length 4.8", "25 to 120"),
        ("--mouse-length nan", "25 to 120"),
        ("--mouse-width 50", "16 to 48"),
        ("--mouse-width 24 --sensor reed", "Use infrared"),
    ],
)
def test_a_set_that_cannot_be_built_is_refused_with_the_cure(tmp_path, options, words):
    result = mat(tmp_path, *options.split())
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_the_smallest_magnet_mouse_that_is_advised_is_accepted(tmp_path):
    result = mat(
        tmp_path,
        *["--sensor", "reed", "--mouse-length", "44", "--mouse-width", "32", "--mice", "2"],
    )
    assert "catbox setup red yellow bowl --sensor reed" in result.output


@pytest.mark.parametrize("bowl", ["177.8", "17.78cm", "17,78 CM", "7in", '7"', "177.8 mm"])
def test_the_bowl_may_be_measured_in_any_unit(tmp_path, bowl):
    assert "249.8 mm square" in mat(tmp_path, "--bowl", bowl).output


@pytest.mark.parametrize("bowl", ["18", "0", "-180", "401", "nan", "inf", "1e9", "big", ""])
def test_an_impossible_bowl_is_refused(tmp_path, bowl):
    result = mat(tmp_path, "--bowl", bowl)
    assert result.exit_code == 2
    assert "149 to 400" in result.stderr or "18cm" in result.stderr
    assert not (tmp_path / "mat.pdf").exists()


def test_a_missing_folder_is_refused(tmp_path):
    result = mat(tmp_path / "nowhere")
    assert result.exit_code == 2
    assert "Cannot write" in result.stderr
