"""A match by light, sound and scoreboard, and the same match with each of them broken."""

import pytest

from catbox.core.cues import Called, Calling, Die
from catbox.core.inputs import COLOURS
from catbox.core.time import MS
from catbox.games.kitty.rules.record import as_announced
from catbox.games.kitty.text import CALLED_OFF
from tests.app.outputs.playroom import MICE
from tests.devices.die.spi import colour_of
from tests.devices.displays.screens import eventually

THROWS = 1 + len(MICE)


def deserved(die):
    """What the players' fixed reactions earn, and so what no broken output may change."""
    mice = {"red": ("escaped", 399), "green": ("captured", 401), "blue": ("false_start", 99)}
    if die in mice:
        mice[die] = ("captured", None)
    return mice | {"cat": ("trapped", 400)}


def assert_fairly_judged(playroom):
    kept = as_announced(playroom.saved()).throws
    assert list(playroom.throws) == list(range(1, len(kept) + 1))
    assert len([throw for throw in kept if not throw.undone]) == THROWS
    for throw in playroom.throws.values():
        judged = {
            v.seat: (v.verdict, v.reaction_ms and round(v.reaction_ms, 3)) for v in throw.verdicts
        }
        assert judged == deserved(throw.die)


def test_a_match_drives_die_voice_and_displays_together(playroom):
    playroom.start(*MICE)
    for _ in range(THROWS):
        zero = playroom.until_one()
        eventually(lambda: playroom.oled.call == "ONE!" and "ONE!" in playroom.lcd.text)
        face = [colour_of(pixel) for pixel in playroom.pixels.showing[:7] if any(pixel)]
        assert face == [playroom.view.die] * (COLOURS.index(playroom.view.die) + 1)
        playroom.play_throw()
        playroom.wait(250)
        assert playroom.room.sounded(zero - 100 * MS)[0] == pytest.approx(zero, abs=1 * MS)
    playroom.until_phase("over")

    assert_fairly_judged(playroom)
    assert playroom.notices == []
    assert all(called.spoken for called in playroom.cues(Called))
    rolls = [cue for cue in playroom.cues(Die) if cue.colour]
    frames = dict(playroom.pixels.frames)
    assert {roll.colour in MICE for roll in rolls} == {True, False}, "choose a livelier seed"
    for roll in rolls:
        assert {colour_of(pixel) for pixel in frames[roll.receipt.at][:7]} == {roll.colour, "dark"}
    lights = {colour_of(frame[7]) for frame in frames.values()}
    assert {"red", "green"} <= lights  # the red mouse was ready, and escaped

    [winner] = [player for player in playroom.view.players if player.winner]
    for screen in (playroom.lcd, playroom.oled):
        eventually(lambda screen=screen: f"{winner.name}*{winner.score}" in squashed(screen))
        assert all(str(score) in screen.text for score in playroom.scores.values())

    playroom.close()
    assert playroom.pixels.lit == []
    eventually(lambda: playroom.lcd.text == playroom.oled.text == "")


def squashed(screen):
    return screen.text.replace(" ", "")


BREAKAGES = {
    "die hangs": lambda p: p.hang("die"),
    "die crashes": lambda p: p.kill("die"),
    "die's bus hangs": lambda p: p.pixels.flowing.clear(),
    "die's bus goes": lambda p: setattr(p.pixels, "dead", True),
    "displays hang": lambda p: p.hang("displays"),
    "displays crash": lambda p: p.kill("displays"),
    "display stalls": lambda p: p.lcd.stall(),
    "display is pulled": lambda p: p.lcd.pull(),
    "voice hangs": lambda p: p.hang("voice"),
    "voice crashes": lambda p: p.kill("voice"),
    "voice's card stalls": lambda p: setattr(p.room.card, "stalled", 1),
    "voice's card is pulled": lambda p: setattr(p.room.card, "unplugged", 1),
}
MOMENTS = {
    "as the die tumbles": lambda p: p.view.phase == "roll",
    "just before One": lambda p: (
        p.view.phase == "call"
        and (call := p.onlooker.latest[Calling]).number == 1
        and not call.receipt.settled
    ),
    "as One begins": lambda p: p.view.call == 1,
}


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("breakage", BREAKAGES)
def test_a_broken_output_changes_no_verdict(playroom, breakage, moment):
    playroom.start(*MICE)
    playroom.play_throw()
    playroom.until(lambda: MOMENTS[moment](playroom))
    BREAKAGES[breakage](playroom)
    playroom.play_on()

    assert_fairly_judged(playroom)
    unheard = [call for call in playroom.cues(Calling) if call.receipt.failed]
    voided = playroom.notices.count(CALLED_OFF["unheard"])
    assert voided == len(unheard) == len([cue for cue in playroom.cues(Die) if cue.colour]) - THROWS
    in_a_call = breakage.startswith("voice") and moment != "as the die tumbles"
    card_holds_the_word = (breakage, moment) == ("voice hangs", "as One begins")
    assert voided == (in_a_call and not card_holds_the_word)
    stuck = [out for out in playroom.outputs.values() if playroom.box.clock.stuck(out)]
    assert len(stuck) == ("hang" in breakage)
    assert any("ZeroDivisionError" in notice for notice in playroom.notices) == (
        "crash" in breakage
    )
    if not breakage.startswith("displays"):
        eventually(lambda: "Game over" in playroom.oled.text)


def test_with_no_sound_card_the_calls_show_and_the_box_says_so_once(playroom):
    playroom.room.card.unplugged = 1
    playroom.start(*MICE)
    playroom.until_one()
    playroom.wait(1)
    assert [colour_of(pixel) for pixel in playroom.pixels.showing[:7]] == ["aqua"] * 7
    eventually(lambda: "ONE!" in playroom.lcd.text)
    playroom.play_on()
    assert_fairly_judged(playroom)
    [notice] = playroom.notices
    assert "sound" in notice


def test_a_display_plugged_in_during_a_throw_shows_the_scores(playroom):
    playroom.lcd.pull()
    playroom.start(*MICE)
    playroom.play_throw()
    playroom.until_phase("roll")
    lcd = playroom.plug_lcd()
    playroom.wait(1000)
    eventually(lambda: all(str(score) in lcd.text for score in playroom.scores.values()))
