"""The names in `catbox.__all__`, with their arguments and fields."""

import pytest

import catbox
from tests.promises.kit import RELEASED

RACE = [
    (0, "red", 1),
    (1000, "die", "white"),
    (3000, "call", 1),
    (3412, "red", 0),
    (3400, "bowl", 1),
]
GRAN = {"players": {"red": "Gran"}}
# In the order in which the constructors take them.
FIELDS = {
    "Score": "scores throws over winners retired notices",
    "ThrowScore": "number die cat points verdicts zero_ms landing_ms photo_finish undone moments",
    "VerdictScore": "player verdict time_ms reaction_ms margin_ms player_id seat points sentence "
    "photo_finish head_start_ms overruled",
}


def test_every_name_is_public():
    assert {*FIELDS, "Refusal", "score", "score_file"} <= set(catbox.__all__)


def test_score_takes_its_arguments_by_place_or_by_name():
    assert catbox.score(iter(RACE)).scores == {"cat": 105, "red": 90}
    assert catbox.score(RACE, GRAN).scores == {"cat": 105, "Gran": 90}
    assert catbox.score(timeline=RACE, config=GRAN) == catbox.score(RACE, GRAN)


def test_score_file_takes_its_arguments_by_place_or_by_name(tmp_path):
    trace, config = RELEASED / "trace.csv", tmp_path / "gran.toml"
    config.write_text('players.red = "Gran"')
    assert "Mum" in catbox.score_file(str(trace)).scores
    assert "Gran" in catbox.score_file(trace, GRAN).scores
    assert catbox.score_file(path=trace, config=str(config)) == catbox.score_file(trace, config)


@pytest.mark.parametrize("name", FIELDS)
def test_a_result_is_frozen_and_has_its_fields(name):
    score = catbox.score(RACE)
    kind, results = getattr(catbox, name), (score, score.throws[0], score.throws[0].verdicts[0])
    (result,) = (each for each in results if isinstance(each, kind))
    values = {field: getattr(result, field) for field in FIELDS[name].split()}
    for made in (kind(**values), kind(*values.values())):
        assert {field: getattr(made, field) for field in values} == values
    with pytest.raises(AttributeError):
        setattr(result, next(iter(values)), None)


def test_what_the_fields_hold():
    score = catbox.score(RACE, GRAN)
    assert (score.over, score.winners, score.retired, score.notices) == (False, (), (), ())
    (throw,) = score.throws
    assert (throw.zero_ms, throw.landing_ms, throw.points) == (3000, 3400, {"cat": 5, "Gran": -10})
    verdict, moment = throw.verdicts[0], throw.moments[0]
    assert (verdict.verdict, verdict.reaction_ms, verdict.margin_ms) == ("captured", 412, -12)
    assert (moment.time_ms, moment.what, moment.value) == (3000, "call", 1)


def test_bad_input_raises_refusal(tmp_path):
    with pytest.raises(catbox.Refusal):
        catbox.score([(0, "nonsense", 1)])
    with pytest.raises(catbox.Refusal):
        catbox.score_file(tmp_path / "missing.csv")
