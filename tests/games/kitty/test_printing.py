"""The mat is measured as a printer would draw it: poppler turns the PDF into dots."""

import json
import math
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
import segno
from click.testing import CliRunner
from PIL import Image, ImageChops, ImageColor
from pypdf import PdfReader

import catbox
from catbox.app.cli.main import main
from catbox.core.inputs import BUTTONS, COLOURS
from catbox.devices.paper import MARGIN, PAPERS
from catbox.devices.pins.settings import DEFAULT_PINS
from catbox.devices.wifi.hotspot import new_hotspot
from catbox.games.kitty.mat import LARGEST_BOWL, WIRE_HOLE, Layout, Mouse
from catbox.games.kitty.printing.pen import PAINTS
from catbox.games.kitty.printing.tiles import FOOTER, OVERLAP, tile

DOTS = 5  # a millimetre
BOWLS = [(220, "a4"), (150, "letter"), (305, "a4")]
needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="poppler-utils is absent")


def mat(folder, *options):
    arguments = ["mat", "-o", folder / "mat.pdf", "--data", folder, *options]
    return CliRunner().invoke(main, list(map(str, arguments)))


def printed(folder, bowl, paper, *options):
    assert mat(folder, "--bowl", bowl, "--paper", paper, *options).exit_code == 0
    subprocess.run(["pdftoppm", "-r", str(DOTS * 25.4), "mat.pdf", "sheet"], cwd=folder, check=True)
    return [Image.open(path) for path in sorted(folder.glob("sheet-*.ppm"))]


def glued(sheets, layout, paper):
    """Cut each sheet along its frame and lay it over the one before, as the captions say."""
    side = layout.side
    whole = Image.new("RGB", (round(side * DOTS),) * 2)
    for sheet, part in zip(sheets, tile(layout, PAPERS[paper])[1], strict=False):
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
    whole = glued(printed(tmp_path, bowl, paper), Layout(bowl), paper)
    near_rim = [bowl / 2 + tenths / 10 for tenths in range(-30, 31)]
    for degrees in (*range(3, 360, 60), *range(-3, 357, 60)):  # inside the lanes
        inked = [out for out in near_rim if max(dot(whole, degrees, out)) < 80]
        assert sum(inked) / len(inked) == pytest.approx(bowl / 2, abs=0.4)


@needs_poppler
@pytest.mark.parametrize(
    ("layout", "options"),
    [
        (Layout(), ""),
        (Layout(kind="reed"), "--sensor reed"),
        (Layout(110, Mouse(35, 20), 4), "--mice 4 --mouse-length 3.5cm --mouse-width 20"),
    ],
)
def test_the_mice_lie_clockwise_and_each_sensor_is_where_the_json_says(tmp_path, layout, options):
    whole = glued(printed(tmp_path, layout.bowl, "a4", *options.split()), layout, "a4")
    plan = json.loads(mat(tmp_path, "--json", "--bowl", layout.bowl, *options.split()).stdout)
    for colour, bearing in layout.slots.items():
        nose = plan["bowl_mm"] / 2 - plan["run_mm"] - layout.mouse.length
        assert dot(whole, bearing, nose + 2) == ImageColor.getrgb(PAINTS[colour])
    assert len(plan["sensors"]) == 2 * layout.mice
    for sensor in plan["sensors"]:
        x, y = (whole.width / 2 + mm * DOTS for mm in (sensor["x_mm"], -sensor["y_mm"]))
        assert whole.crop((x - 1, y - 1, x + 2, y + 2)).convert("L").getextrema()[0] < 110


def test_the_json_alone_writes_no_file_and_its_settings_turn_the_look_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plan = json.loads(CliRunner().invoke(main, ["mat", "--json"]).stdout)
    assert not list(tmp_path.iterdir())
    assert (plan["bowl_mm"], plan["run_mm"]) == (220, 30)
    assert plan["sensors"][0] == {"name": "red", "x_mm": 0, "y_mm": 63}
    rows = [(0, "set", row) for row in plan["settings"]]
    rows += [(0, "red", 1), (1000, "die", "blue"), (3000, "call", 1), (3370, "red_outer", 1)]
    rows += [(3390, "red", 0), (3400, "bowl", 1)]
    trace = tmp_path / "game.csv"
    trace.write_text("time_ms,event,value\n" + "".join(f"{a},{b},{c}\n" for a, b, c in rows))
    assert catbox.score_file(trace).throws[0].verdicts[0].verdict == "captured"


def test_the_cutting_file_is_true_to_size_and_has_a_hole_and_spacers_for_each_sensor(tmp_path):
    plan = json.loads(mat(tmp_path, "--json", "--svg", tmp_path / "mat.svg").stdout)
    svg = ElementTree.parse(tmp_path / "mat.svg").getroot()
    assert (svg.get("width"), svg.get("viewBox").split()[2]) == ("300mm", "300")
    cuts = [each.attrib for each in svg.find("*[@id='cut']")]
    holes = {(float(cut["cx"]), -float(cut["cy"])) for cut in cuts if cut.get("r") == "6"}
    assert holes == {(sensor["x_mm"], sensor["y_mm"]) for sensor in plan["sensors"]}
    assert sum(cut.get("width") == "14" for cut in cuts) == 24


@needs_poppler
def test_the_card_of_a_box_with_its_own_wifi_has_the_name_password_and_code(tmp_path):
    hotspot = new_hotspot(tmp_path)
    card = printed(tmp_path, 150, "letter")[-1].convert("L")
    text = PdfReader(tmp_path / "mat.pdf").pages[-1].extract_text()
    assert hotspot.name in text
    assert hotspot.password in text
    assert "http://10.42.0.1:8228" in text
    corner = card.crop((46 * DOTS, 213 * DOTS, 80 * DOTS, 247 * DOTS)).point(lambda g: g < 100)
    code, wanted = corner.crop(corner.getbbox()), segno.make(hotspot.qr, micro=False).matrix
    assert list(code.resize((len(wanted),) * 2, Image.NEAREST).tobytes()) == [
        dark for row in wanted for dark in row
    ]


@needs_poppler
def test_the_printed_mouse_is_the_size_of_the_simulated_one(tmp_path):
    sheet = printed(tmp_path, 220, "a4", "--mice", 1, "--mouse-length", 55)[-2]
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
def test_the_usual_mat_is_four_sheets_then_its_underside_the_mice_and_the_buttons(
    tmp_path, paper, points
):
    assert "7 sheets" in mat(tmp_path, "--paper", paper).output
    pdf = PdfReader(tmp_path / "mat.pdf")
    assert pdf.viewer_preferences["/PrintScaling"] == "/None"
    assert len(pdf.pages) == 7
    for page in pdf.pages:
        assert sorted(page.mediabox[2:]) == pytest.approx(points, abs=0.1)
    assert set(COLOURS) <= set(pdf.pages[5].extract_text().split())
    assert {*BUTTONS, "tap", "hold"} <= set(pdf.pages[6].extract_text().split())
    assert {*BUTTONS, "die"} <= set(pdf.pages[0].extract_text().split())
    assert {f"GPIO{pin}" for pin in DEFAULT_PINS.values()} <= set(
        pdf.pages[4].extract_text().split()
    )
    assert "Wi-Fi" not in pdf.pages[6].extract_text()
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
@pytest.mark.parametrize("mice", [4, 5, 6])
def test_tiles_fit_the_paper_and_cover_the_mat_and_no_seam_crosses_a_hole(paper, mice):
    for bowl in range(150, LARGEST_BOWL + 1, 10):
        layout = Layout(bowl, mice=mice)
        (way_up, tiles), half = tile(layout, paper), layout.side / 2
        last = tiles[-1]
        assert (last.left + last.width, last.top + last.height) == pytest.approx((2 * half,) * 2)
        assert max(part.width for part in tiles) <= way_up.width - 2 * MARGIN
        assert max(part.height for part in tiles) <= way_up.height - 2 * MARGIN - FOOTER
        for (x, y), across in layout.holes:
            seams = [(part.left, half + x) for part in tiles if part.column]
            seams += [(part.top, half - y) for part in tiles if part.row]
            lap = OVERLAP * (mice != 5)  # five lanes leave no gap so wide
            crossed = [at - across / 2 - lap < seam < at + across / 2 for seam, at in seams]
            assert across == WIRE_HOLE or not any(crossed)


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
def test_the_bowl_may_be_measured_in_any_unit(bowl):
    plan = json.loads(CliRunner().invoke(main, ["mat", "--json", "--bowl", bowl]).stdout)
    assert plan["bowl_mm"] == pytest.approx(177.8)


@pytest.mark.parametrize("bowl", ["18", "0", "-180", "401", "nan", "inf", "1e9", "big", ""])
def test_an_impossible_bowl_is_refused(tmp_path, bowl):
    result = mat(tmp_path, "--bowl", bowl)
    assert result.exit_code == 2
    assert "149 to 400" in result.stderr or "22cm" in result.stderr
    assert not (tmp_path / "mat.pdf").exists()


def test_a_missing_folder_is_refused(tmp_path):
    result = mat(tmp_path / "nowhere")
    assert result.exit_code == 2
    assert "Cannot write" in result.stderr
