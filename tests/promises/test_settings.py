"""Every released settings key, and every word that one could be set to."""

import pytest

import catbox
from tests.promises.kit import RELEASED

RACE = [
    (0, "red", 1),
    (1000, "die", "white"),
    (3000, "call", 1),
    (3300, "red", 0),
    (3400, "bowl", 1),
]
CHOICES = {
    "game.format": ["classic", "timed", "match"],
    "game.caller": ["box", "cat"],
    "pins.backend": ["auto", "gpiod", "lgpio", "rpigpio", "gpiozero", "mock"],
    "die.driver": ["auto", "spi", "classic", "off"],
    "die.shape": ["face", "ring", "pixel"],
    "die.order": ["GRB", "RGB", "GRBW", "RGBW"],
    "die.pin": [12, 18, 21],
    "cards.match": ["rounds", "timed", "hundred"],
}
DISPLAYS = {
    "kind": ["adafruit", "matrix_orbital", "serlcd", "cd5220", "line", "off"],
    "baud": [2400, 4800, 9600, 19200, 38400, 57600, 115200],
}


def test_a_file_with_every_key_is_accepted_and_obeyed():
    assert catbox.score(RACE, RELEASED / "settings.toml").scores == {"Dad": 46, "Mum": 57}


@pytest.mark.parametrize("name", CHOICES)
def test_every_choice_is_accepted(name):
    table, key = name.split(".")
    for choice in CHOICES[name]:
        assert catbox.score(RACE, {table: {key: choice}}).throws
    with pytest.raises(catbox.Refusal):  # so the key is really read
        catbox.score(RACE, {table: {key: "nonsense"}})


@pytest.mark.parametrize("key", DISPLAYS)
def test_every_display_is_accepted(key):
    display = {"kind": "line", "port": "/dev/serial/by-id/usb-display"}
    for choice in DISPLAYS[key]:
        assert catbox.score(RACE, {"displays": [display | {key: choice}]}).throws
    with pytest.raises(catbox.Refusal):
        catbox.score(RACE, {"displays": [display | {key: "nonsense"}]})
