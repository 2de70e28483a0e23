"""Traces as people really save them, and traces that are wrong."""

import json
import re
from decimal import Decimal

import msgspec
import pytest

import catbox
from catbox.games.kitty import scoring
from catbox.games.kitty.history.trace import sheet

CLEAN = """time_ms,event,value
0,red,1
0,blue,1
0,bowl,0
1000,die,blue
3000,call,7
5000,call,1
5240.25,red,0
5240.5,red,1
5241,red,0
5350,bowl,1
12000,end,
"""


def semicolons(text):
    return text.replace(",", ";").replace(".", ",")


def thousands(text, mark):
    return re.sub(r"(?m)^(\d+)(\d{3})\b", rf"\1{mark}\2", text)


def each_row(change):
    return "".join(change(line.split(",")) + "\n" for line in CLEAN.splitlines())


SAVED = {
    "semicolons and decimal commas": semicolons(CLEAN).encode(),
    "a BOM and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "a title in Windows-1252": ("Caf\xe9 game; round 2,,\n,,\n" + CLEAN).encode("cp1252"),
    "Excel's sep line": ("sep=;\n" + semicolons(CLEAN)).encode(),
    "capitals": CLEAN.upper().encode(),
    "empty rows and comments": CLEAN.replace("\n", "\n\n,,\n # note\n").encode(),
    "every cell quoted": each_row(
        lambda c: ",".join('"' + x.replace(".", ",") + '"' for x in c)
    ).encode(),
    "units": re.sub(r"(?m)^([\d.]+),", r"\1 ms,", CLEAN).encode(),
    "a row commented out": (CLEAN + "#5100,red,0").encode(),
    "spaces": each_row(" , ".join).encode(),
    "columns moved and added": each_row(lambda c: ",".join(["", c[2], c[0], c[1], "x"])).encode(),
    "a friendly heading": CLEAN.replace("time_ms", "Time (ms)").encode(),
    "no heading": CLEAN.split("\n", 1)[1].encode(),
    "no heading, and out of order": "\n".join(CLEAN.splitlines()[:0:-1]).encode(),
    "a note of two lines": CLEAN.replace("call,7", 'call,7,"so\nloud"').encode(),
    "the heading twice": CLEAN.replace("3000,", "time_ms,event,value\n3000,").encode(),
    "levels as decimals": re.sub(r"(?m),([01])$", r",\1.00", CLEAN).encode(),
    "thousands with dots": thousands(semicolons(CLEAN), ".").encode(),
    "thousands with spaces": thousands(semicolons(CLEAN), "\u202f").encode(),
    "rows out of order": "\n".join(CLEAN.splitlines()[:1] + CLEAN.splitlines()[:0:-1]).encode(),
}


@pytest.fixture
def scored(tmp_path):
    def scored(data, config=None):
        path = tmp_path / "game.csv"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return catbox.score_file(path, config)

    return scored


def test_the_worked_game(shared):
    expected = json.loads((shared / "traces/example.json").read_text())
    found = msgspec.to_builtins(catbox.score_file(shared / "traces/example.csv"))
    assert (found["scores"], found["over"], list(found["winners"])) == (
        expected["scores"],
        False,
        [],
    )
    for ours, theirs in zip(found["throws"], expected["throws"], strict=True):
        assert (ours["die"], ours["points"]) == (theirs["die"], theirs["points"])
        verdicts = [{key: v[key] for key in theirs["verdicts"][0]} for v in ours["verdicts"]]
        assert sorted(verdicts, key=str) == sorted(theirs["verdicts"], key=str)


def test_the_clean_trace(scored):
    score = scored(CLEAN)
    assert score.scores == {"cat": 105, "red": 110, "blue": 90}
    assert score.throws[0].verdicts[0].margin_ms == 109.75


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved_it_scores_the_same(scored, way):
    assert scored(SAVED[way]) == scored(CLEAN)


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("soon,red,0", "the time is 'soon'"),
        ("#DIV/0!,red,0", "the time is '#DIV/0!'"),
        ("#####,red,0", "the time is"),
        ('10,red,1,"loud\n20,red,1\n30,red,1,"', "stray quotation mark"),
        ('# Gran said, "wait\n20,red,1', "stray quotation mark"),
        ("nan,red,0", "the time is"),
        ("1e999999,red,0", "the time is"),
        ("-5,red,0", "the time is"),
        (",red,0", "the time is"),
        ("5240,4,red,0", "the event is a number"),
        ("10,rde,0", "Did you mean 'red'"),
        ("10,red,2", "must be 0 or 1"),
        ("10,red", "must be 0 or 1"),
        ("10,call,13", "from 1 to 12"),
        ("10,call,1.5", "from 1 to 12"),
        ("10,die,pink", "no colour called 'pink'"),
        ("10,bell,", "the bell has no call before it"),
        ("5300,bell,200", "no call 200 ms before it"),
        ("10,heard,1 7", "from 0 to 1"),
        ("10,overrule,1 red cought", "there is no verdict called 'cought'"),
        ("10,overrule,1", "needs a throw"),
        ("0,set,game.formt=match", "Did you mean 'format'"),
        ("0,set,game.minutes=soon", "must be a number"),
        ("0,set,match", "write a setting as"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(scored, row, why):
    with pytest.raises(catbox.Refusal, match=rf"row 13: .*{re.escape(why)}"):
        scored(CLEAN + row)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "no heading"),
        (b"time_ms,event,value\n", "no mouse is in play"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00", "not a text file"),
        (b"time_ms;event;value\n0;red;1\n1,000;die;red", "thousands or a decimal"),
        (b'time_ms,event,value\n0,red,"' + b"1" * 200_000, "stray quotation mark"),
    ],
)
def test_a_bad_file_is_refused(scored, data, why):
    with pytest.raises(catbox.Refusal, match=why):
        scored(data)


def test_past_the_limits_nothing_is_parsed(scored, tmp_path):
    with pytest.raises(catbox.Refusal, match="more than 1,000,000 rows"):
        scored("nonsense\n" * (sheet.MOST_ROWS + 2))
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(scoring.LARGEST + 1)
    with pytest.raises(catbox.Refusal, match="larger than 32 MiB"):
        catbox.score_file(tmp_path / "huge.csv")


def test_settings_in_the_trace_give_way_to_a_config(scored):
    trace = CLEAN + "0,set,game.start_points=50\n0,set,players.red=Gran\n"
    assert scored(trace).scores == {"cat": 55, "Gran": 60, "blue": 40}
    assert scored(trace, {"game": {"start_points": 20}}).scores == {
        "cat": 25,
        "Gran": 30,
        "blue": 10,
    }


def test_times_from_1970_keep_a_nanosecond_margin(scored):
    epoch = 1_700_000_000_000
    rows = [(0, "red,1"), (1000, "die,blue"), (2000, "call,1"), (2400, "bowl,1")]
    text = "time_ms,event,value\n" + "".join(f"{epoch + at},{row}\n" for at, row in rows)
    assert scored(text + f"{epoch + 2400}.000001,red,0").scores["red"] == 90


def test_a_correction_that_no_longer_fits_under_a_config_is_mentioned(scored):
    score = scored(CLEAN + "9000,undo,7", {"game": {"window_ms": 2000}})
    assert "passed over" in score.notices[0]


def in_unit(heading, per_ms, suffix=""):
    rows = [line.split(",", 1) for line in CLEAN.splitlines()[1:]]
    body = (f"{Decimal(at) * Decimal(per_ms):f}{suffix},{rest}\n" for at, rest in rows)
    return f"{heading}\n{''.join(body)}"


@pytest.mark.parametrize(
    ("heading", "per_ms"),
    [
        *((f"{time},event,value", "0.001") for time in ("Time [s]", "time_s", "t/s", "seconds")),
        ("Time in seconds,Event,Value", "0.001"),
        ("Elapsed time (sec),event,value", "0.001"),
        ("timeSeconds,event,value", "0.001"),
        ("Zeit [s],Ereignis,Wert", "0.001"),
        ("time,event,value\ns,-,-", "0.001"),
        ("when,what,how\n[s],,", "0.001"),
        ("Time (\u00b5s),event,value", "1000"),
        ("timestamp_ns,event,value", "1000000"),
        ("Time (ms since the start),event,value", "1"),
        ("Referee's time,event,value", "1"),
        ("Timestamp,event,value", "1"),
        ("Game 3 (Sunday),,", "1"),
    ],
)
def test_the_heading_gives_the_unit(scored, heading, per_ms):
    assert scored(in_unit(heading, per_ms)) == scored(CLEAN)


def test_seconds_may_have_a_decimal_comma_or_their_unit_in_the_cell(scored):
    assert scored(semicolons(in_unit("Time [s],event,value", "0.001"))) == scored(CLEAN)
    assert scored(in_unit("time,event,value", "0.001", " s")) == scored(CLEAN)
    assert scored(in_unit("Time [s],event,value", "1", "ms")) == scored(CLEAN)


@pytest.mark.parametrize(
    "time", ["Time [frames]", "time_ticks", "Time (h:mm:ss)", "Time [1/100 s]", "Zeit (Takte)"]
)
def test_an_unknown_unit_is_refused(scored, time):
    with pytest.raises(catbox.Refusal, match=r"row 1: the unit of .* is not known"):
        scored(CLEAN.replace("time_ms", time))


def test_the_faulty_traces(shared):
    [red, _] = catbox.score_file(shared / "faults/seconds.csv").throws[0].verdicts
    assert red.sentence == "Red got away by 50 ms."
    assert catbox.score_file(shared / "faults/trapped-nobody.csv").scores["cat"] == 90


def test_an_overrule_may_be_in_the_words_of_the_box(scored):
    spoken = scored(CLEAN + "9000,overrule,1 red caught got away")
    assert spoken == scored(CLEAN + "9000,overrule,1 red captured escaped") != scored(CLEAN)


def test_a_long_game_may_have_many_corrections(scored):
    fickle = "".join(f"{9000 + n},undo,1\n{9000 + n},redo,1\n" for n in range(150))
    assert scored(CLEAN + fickle) == scored(CLEAN)
    with pytest.raises(catbox.Refusal, match="300 corrections, too many for 7,001 throws"):
        scored(CLEAN + fickle + "1,die,red\n" * 7000)


@pytest.mark.parametrize("bell", ["5300,bell,", "5300,bell,300"])
def test_those_who_are_not_little_wait_for_the_bell(scored, bell):
    little = "0,set,handicaps.blue.lag_ms=300\n0,set,handicaps.blue.bonus=5\n"
    [throw] = scored(CLEAN.replace("5350,bowl", "5600,bowl") + little + bell).throws
    assert throw.bell_ms == 5300
    assert (throw.verdicts[0].player, throw.verdicts[0].verdict) == ("red", "false_start")


def test_the_calls_may_be_words_that_were_heard(scored):
    heard = re.sub(r"call,(\d)", r"heard,\1 0.99", CLEAN)
    voiced = scored(heard + "0,microphone,1\n0,set,game.caller=voice\n")
    assert voiced.throws == scored(CLEAN).throws


def test_a_recording_is_for_a_trace_with_no_calls(tmp_path):
    (trace := tmp_path / "game.csv").write_text(CLEAN)
    with pytest.raises(catbox.Refusal, match="it has its own calls"):
        catbox.score_file(trace, sound=tmp_path / "room.wav")
    trace.write_text(re.sub(r".*call.*\n", "", CLEAN))
    with pytest.raises(catbox.Refusal, match=r"^There is no recording at"):
        catbox.score_file(trace, sound=tmp_path / "room.wav")
