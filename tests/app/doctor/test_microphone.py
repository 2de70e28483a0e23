"""The doctor on the microphone. What it makes of a level is tested with the device."""

import pytest

from tests.devices.audio.conftest import plugin, room  # noqa: F401

ALOUD = '[game]\ncaller = "voice"\n'


def test_a_family_with_no_use_for_one_hears_nothing_of_it(pi):
    assert pi.says("microphone") == ""
    pi.settings(ALOUD + "[microphone]\nenabled = false")
    assert pi.says("microphone") == ""


def test_a_cat_who_calls_aloud_wants_one(pi):
    pi.settings(ALOUD)
    assert pi.trouble().startswith("warn microphone: There is no microphone")


def test_a_muted_one_and_a_missing_model_each_have_their_cure(pi, room):  # noqa: F811
    pytest.importorskip("onnxruntime", reason="the listen extra is not installed")
    room.use_real_clock()
    pi.settings(ALOUD + f'[microphone]\ndevice = "card"\nmodel = "{pi.root}/nowhere"')
    muted, unfetched = pi.troubles()
    assert "mute switch" in muted
    assert "try the microphone" in unfetched
