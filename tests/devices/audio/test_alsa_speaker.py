"""The speaker, through the real libasound, judged by what reached the air."""

from array import array

import pytest

from catbox.core.cues import Calling, Hush, Say, Volume
from catbox.core.receipt import Receipt
from catbox.core.time import MS, SECOND
from catbox.devices.audio.best_speaker import voice_output
from catbox.devices.audio.settings import SoundSettings
from tests.devices.audio.room import offer

LONG = ("red", "yellow", "green", "blue", "purple", "white", 1234)


def test_no_voice_when_it_is_turned_off():
    assert voice_output(SoundSettings(enabled=False)) is None


@pytest.mark.parametrize("rate", [16_000, 44_100, 48_000])
def test_a_call_is_signed_with_the_moment_of_its_first_sample(room, rate):
    room.card.rate = rate
    room.switch_on()
    receipt = room.call(1)
    room.wait_for(receipt)
    late = room.now - receipt.at
    room.wait(1000)
    assert receipt.promised and not receipt.failed
    assert abs(receipt.at - room.sounded()[0]) < MS // 2
    assert 0 <= late <= 5 * MS


def test_latency_is_added_and_the_signature_waits_for_it(room):
    room.switch_on(latency_ms=480)
    receipt = room.call(1)
    room.wait_for(receipt)
    assert abs(receipt.at - room.sounded()[0] - 480 * MS) < MS // 2
    assert room.now >= receipt.at


def test_every_number_starts_after_the_same_delay_and_the_stream_never_stops(room, voice):
    room.switch_on()
    room.wait_for(room.say("cat"))
    delays = set()
    for number in range(1, 13):
        room.wait(1500 + 7 * number)
        receipt = room.call(number)
        room.wait_for(receipt)
        delays.add(round((receipt.at - receipt.issued) / MS))
    room.wait(1500)
    assert delays == {450}
    assert all(room.has_heard(voice.call(number)) for number in range(1, 13))
    assert room.card.starts == 1


@pytest.mark.parametrize("largest_buffer", [200_000, 5440])  # the second is dmix's
@pytest.mark.parametrize("after_ms", range(0, 1200, 99))
def test_a_freeze_of_200_ms_harms_no_call(room, voice, after_ms, largest_buffer):
    room.card.largest_buffer = largest_buffer
    room.switch_on()
    room.wait_for(room.say("fx_card"))
    room.wait(500)
    since, receipt = room.now, room.call(11)
    room.wait(after_ms)
    room.freeze(200)
    room.wait(2000)
    assert not receipt.failed
    assert abs(receipt.at - room.sounded(since)[0]) < MS // 2
    assert room.has_heard(voice.call(11))


@pytest.mark.parametrize("fault", ["underrun", "unplugged", "stalled"])
def test_a_fault_before_the_word_fails_the_call_unsigned(room, fault):
    room.switch_on()
    receipt = room.call(1)
    room.wait(100)
    setattr(room.card, fault, 1)
    room.wait(3000)
    assert receipt.failed and receipt.at is None


@pytest.mark.parametrize("fault", ["underrun", "unplugged", "stalled"])
def test_a_fault_during_the_word_fails_the_signed_call(room, fault):
    room.switch_on()
    receipt = room.call(1)
    room.wait_for(receipt)
    room.wait(100)
    setattr(room.card, fault, 1)
    room.wait(1000)
    assert receipt.failed and receipt.at is not None


@pytest.mark.parametrize("fault", ["underrun", "unplugged", "stalled"])
def test_a_fault_during_the_word_fails_the_call_though_the_throw_ends_first(room, fault):
    room.switch_on()
    room.wait_for(receipt := room.call(1))
    room.wait(20)
    setattr(room.card, fault, 1)
    room.send(Hush())
    room.wait(1000)
    assert receipt.failed and receipt.at is not None


def test_a_fault_after_the_word_leaves_it_standing(room):
    room.switch_on()
    receipt = room.call(1)
    room.wait_for(receipt)
    room.wait(1100)
    room.card.unplugged = 1
    room.wait(1000)
    assert not receipt.failed


def test_the_rest_of_a_sentence_is_not_played_after_a_long_freeze(room):
    room.switch_on()
    first, second = room.say(*LONG), room.say("cat")
    room.wait(1500)
    room.freeze(10_000)
    thawed = room.now
    room.wait(3000)
    assert first.failed and second.failed and not room.sounded(thawed)
    room.wait_for(call := room.call(2))
    assert call.at and not call.failed and not room.notices


def test_an_underrun_of_silence_does_not_spoil_the_next_call(room):
    room.switch_on()
    room.freeze(5000)
    room.wait_for(receipt := room.call(1))
    room.wait(1000)
    assert not receipt.failed and abs(receipt.at - room.sounded()[0]) < MS // 2


def test_a_box_that_has_been_on_for_nearly_a_week_still_calls(room):
    room.switch_on()
    room.freeze(576_450_000)  # ten seconds before nanoseconds times the rate pass 64 bits
    room.wait(20_000)
    room.wait_for(receipt := room.call(1))
    assert not receipt.failed and not room.notices
    assert 0 < receipt.at - receipt.issued <= 1200 * MS  # a dozing stream's lead, and a breath


def test_sentences_play_whole_in_turn_and_are_signed_at_their_end(room, voice):
    room.switch_on()
    first, second = room.say(*LONG), room.say("cat", 105)
    room.wait_for(second)
    assert room.has_heard(voice.say(LONG)) and room.has_heard(voice.say(["cat", 105]), first.at)
    assert 0 <= second.at - room.sounded()[1] < 40 * MS


def test_a_call_cuts_a_remark_off(room, voice):
    room.switch_on()
    remark, queued = room.say(*LONG), room.say("cat")
    room.wait(1500)
    call = room.call(7)
    room.wait(8000)
    assert call.at - call.issued < 460 * MS
    assert room.sounded(call.at - 90 * MS)[0] >= call.at - MS
    assert room.sounded()[1] < call.at + SECOND and room.has_heard(voice.call(7))
    assert remark.failed and queued.failed and not call.failed


@pytest.mark.parametrize("after_ms", [0, 200, 2500])
def test_nothing_sounds_after_a_hush(room, after_ms):
    room.switch_on()
    receipts = room.call(3), room.say(*LONG), room.say("cat")
    room.wait(after_ms)
    room.send(Hush())
    hushed = room.now
    room.wait(8000)
    assert not room.sounded(hushed)
    assert all(receipt.settled for receipt in receipts)


def test_a_hush_neither_voids_a_number_that_was_heard_nor_stops_the_stream(room):
    room.switch_on()
    room.wait_for(receipt := room.call(1))
    room.send(Hush())
    room.wait(1000)
    assert not receipt.failed and room.card.starts == 1


def test_stale_and_cancelled_cues_never_start(room):
    room.switch_on()
    receipts = [room.call(1, age_ms=1500), room.say("cat", age_ms=2500)]
    for make in (lambda: room.call(1), lambda: room.say("cat")):
        receipts.append(make())
        room.wait(100)
        receipts[-1].cancelled = True
        room.wait(2000)
    assert not room.sounded()
    assert all(receipt.failed and receipt.at is None for receipt in receipts)


def test_with_no_card_it_says_so_once_and_picks_one_up(room, voice, capfd):
    room.card.unplugged = 1
    room.switch_on()
    unheard = room.call(1), room.say("cat")
    room.wait(30_000)
    assert len(room.notices) == 1 and "no such device" in room.notices[0]
    assert not any(receipt.promised or receipt.settled for receipt in unheard)
    room.card.unplugged = 0
    room.wait(6000)
    assert not room.sounded() and room.notices[1:] == ["There is sound now."]
    assert room.call(1).promised
    room.wait(2000)
    assert room.has_heard(voice.call(1))
    assert capfd.readouterr().err == ""


def test_a_call_that_was_promised_as_the_card_went_is_failed(room):
    room.switch_on()
    cue = Calling(1, Receipt(room.now))
    offer(room.voice, cue)
    room.card.unplugged = 1
    room.wait(900)
    room.voice.show(cue, room.now)
    room.voice.tick(room.now)
    assert cue.receipt.failed


def test_a_card_that_opens_but_never_plays_promises_nothing(room):
    room.card.stalled = 1
    room.switch_on()
    for _ in range(40):
        assert not room.voice.will_sign(Say("", (), Receipt(room.now)))
        room.wait(500)
    assert len(room.notices) == 1


def test_a_card_that_does_not_convert_is_refused_with_the_cure(room):
    room.card.rate = 48_000
    room.switch_on("bare")
    assert "plughw:" in room.notices[0] and not room.call(1).promised


def test_it_wakes_little_more_than_once_a_second_when_idle(room):
    room.switch_on()
    room.say("cat")
    room.wait(33_000)
    room.ticks = 0
    room.wait(30_000)
    assert room.ticks <= 36 and room.card.starts == 1
    room.wait_for(receipt := room.call(1))
    assert receipt.at - receipt.issued <= 1200 * MS


def test_volume(room, voice):
    room.switch_on()
    room.send(Volume(50))
    room.call(1)
    room.wait(2500)
    assert max(room.air()) == max(voice.call(1)) // 4
    room.send(Volume(0))
    assert not room.call(1).promised  # nobody would hear it


def test_the_file_device_gets_the_very_samples_and_is_paced_by_the_box(room, voice, tmp_path):
    room.switch_on("tape")
    opened = room.now - 100 * MS
    room.wait_for(receipt := room.call(1))
    room.wait(2000)
    room.voice.close()
    tape = array("h", (tmp_path / "tape.raw").read_bytes())
    start = (receipt.at - opened) * 16_000 // SECOND
    assert not any(tape[:start]) and tape[start : start + len(voice.call(1))] == voice.call(1)
    assert len(room.notices) == 1 and "no clock" in room.notices[0]


def test_the_null_device_underruns_as_a_card_would(room):
    room.switch_on("null")
    receipt = room.call(1)
    room.freeze(5000)
    room.wait(100)
    assert receipt.failed


@pytest.mark.parametrize("rate", [16_000, 48_000])
@pytest.mark.parametrize("delay_ms", [-8, 18, 250])  # a Pi's jack, USB and Bluetooth
def test_time_zero_takes_in_the_delay_that_the_driver_reports(room, rate, delay_ms):
    room.card.rate, room.card.delay_frames = rate, rate * delay_ms // 1000
    room.switch_on()
    room.wait_for(receipt := room.call(1))
    signed = room.now
    room.wait(1000)
    assert abs(receipt.at - room.sounded()[0]) < MS // 2
    assert signed >= receipt.at and not receipt.failed


def test_the_volume_never_passes_the_parents_maximum(room, voice):
    room.switch_on(max_volume=50)
    for volume in (None, 100):
        if volume:
            room.send(Volume(volume))
        since = room.now
        room.call(1)
        room.wait(2500)
        assert max(room.air(since)) == max(voice.call(1)) // 4


def test_a_call_rings_its_bell_and_starts_no_later_for_the_time_spent_mixing(room, voice):
    room.switch_on()
    room.wait_for(room.say("cat"))
    for number, mixing_ms in ((1, 0), (7, 5), (11, 40)):
        room.wait(3000)
        cue = Calling(number, Receipt(room.now), 400)
        offer(room.voice, cue)
        room.voice.show(cue, room.now)
        room.freeze(mixing_ms)
        room.send(Volume(100))
        room.wait(3000)
        assert round((cue.receipt.at - cue.receipt.issued) / MS) == 450
        assert room.has_heard(voice.call(number, 400))


def test_a_bell_does_not_ring_once_the_throw_is_over(room):
    room.switch_on()
    room.wait_for(receipt := room.call(1, bell_ms=900))
    room.wait(100)
    room.send(Hush())
    hushed = room.now
    room.wait(3000)
    assert not room.sounded(hushed) and not receipt.failed
