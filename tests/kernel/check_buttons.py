"""Start, undo and pick, through the kernel's lines."""

from tests.kernel.play import begin, check_game, stored, tap

MICE = ("red", "blue")
STEPS = ["red", "bowl", "blue"]


def test_start_pauses_undo_takes_back_and_pick_brings_back_and_opens_the_menu(guest):
    begin(guest, MICE)
    truths = [guest.do("throw", steps=STEPS)]
    tap(guest, "start", "Paused")

    tap(guest, "undo", "Throw 1 is undone")
    assert stored(guest)["throws"][0]["undone"]
    tap(guest, "pick", "Throw 1 counts again", seconds=1)
    assert not stored(guest)["throws"][0]["undone"]

    tap(guest, "pick", "Hear the scores")
    tap(guest, "start", "Scores: ")
    tap(guest, "undo", "Cherry, you are the Cat")
    truths += [guest.do("throw", steps=STEPS) for _ in range(2)]
    check_game(guest, truths, MICE)
