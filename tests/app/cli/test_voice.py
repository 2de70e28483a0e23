"""`catbox voice`, by the real Piper, on a script of two lines."""

import json

import pytest
from click.testing import CliRunner

from catbox import locales
from catbox.app.cli.main import main
from catbox.devices.audio.samples import AUDIBLE, LOUDNESS, RATE, loudness
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.voice import Rendered, Voice

piper_voice = pytest.importorskip(
    "catbox.devices.audio.piper_voice", reason="the voice extra is not installed"
)
NAME = "en_US-ljspeech-medium"


@pytest.fixture
def script(tmp_path, monkeypatch):
    path = tmp_path / "script.json"
    path.write_text(json.dumps({"call_1": "One!", "paused": "Paused."}))
    monkeypatch.setattr("catbox.devices.audio.voice.SCRIPT", path)
    monkeypatch.setattr("catbox.app.cli.voice.NUMBERS", [21])
    monkeypatch.setattr("catbox.app.cli.voice.all_lines", lambda: json.loads(path.read_text()))
    return path


@pytest.fixture
def catbox(tmp_path):
    return lambda *words: CliRunner().invoke(main, ["voice", *words, "--data", str(tmp_path)])


def test_a_voice_is_fetched_and_carries_on_after_an_interruption(
    catbox, script, tmp_path, monkeypatch
):
    def heard():
        voice = Voice(SoundSettings(), tmp_path)
        return voice.call(1), voice.say(["paused"])

    def keep_and_stop(*clip, keep=Rendered.keep):
        keep(*clip)
        raise KeyboardInterrupt

    shipped = heard()
    with monkeypatch.context() as patch:
        patch.setattr(Rendered, "keep", keep_and_stop)
        assert catbox("en", "--voice", NAME).exit_code == 1
    assert heard() == shipped
    first = Rendered(tmp_path, "en", NAME).clip("One!", True)

    assert catbox("en", "--voice", NAME).exit_code == 0
    call, paused = heard()
    assert call == first != shipped[0] and paused != shipped[1]
    assert abs(call[0]) >= AUDIBLE and 0.2 * RATE < len(call) < RATE
    assert loudness(call) == pytest.approx(LOUDNESS, rel=0.06)

    script.write_text(json.dumps({"call_1": "One!", "paused": "Hold on."}))
    assert heard() == (call, shipped[1])


def test_a_voice_in_a_folder_says_whole_numbers_without_espeak(
    catbox, script, tmp_path, monkeypatch
):
    script.write_text("{}")
    model = piper_voice.fetched(NAME)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert catbox("de", "--folder", str(model.parent)).exit_code == 0
    locales.speak("de")
    voice = Voice(SoundSettings(), tmp_path)
    assert voice.say([21]) == Rendered(tmp_path, "de", NAME).clip("21", False)
    assert not voice.lack()


@pytest.mark.parametrize(
    ("files", "words", "cure"),
    [
        ("", "--voice ../thorsten", "Give one like de_DE-thorsten-medium"),
        ("", "--folder .", "Copy a Piper voice into it"),
        ("de_a de_b", "--folder .", "has de_a, de_b. Give --voice one"),
        ("de_a fr_b", "--folder .", "has no de_a.onnx.json beside it"),
    ],
)
def test_a_voice_that_cannot_be_had_is_refused(catbox, tmp_path, monkeypatch, files, words, cure):
    monkeypatch.chdir(tmp_path)
    for name in files.split():
        (tmp_path / f"{name}.onnx").touch()
    result = catbox("de", *words.split())
    assert result.exit_code == 2 and cure in result.stderr
    assert not (tmp_path / "voices").exists()
