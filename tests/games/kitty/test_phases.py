"""Whatever is pressed and whenever, play keeps to the table of phases."""

from contextlib import suppress
from random import Random

import pytest

from catbox import Refusal
from catbox.core.cues import Scene
from catbox.core.inputs import SEATS
from catbox.games.kitty.play.phases import NEXT
from catbox.games.kitty.rules.commands import Leave, Overrule, Pause, Start, Undo
from tests.table import Table

COMMANDS = (Start(), Start(), Start(), Pause(), Undo(), Overrule("red", "captured"), Leave())


@pytest.mark.parametrize("format", ["classic", "timed", "match"])
def test_no_press_leads_to_a_phase_that_may_not_follow(format, caplog):
    game = {"format": format, "start_points": 20, "minutes": 1, "throws_each": 1}
    table, random = Table({"game": game}, bots=SEATS[:3]), Random(format)
    for _ in range(400):
        table.wait(random.choice((5, 300, 3000, 20_000)))
        with suppress(Refusal):
            table.obey(random.choice(COMMANDS))
    seen = {scene.public.phase for scene in table.cues(Scene)}
    assert seen >= set(NEXT) - {"offer", "check", "ask"}
    assert not caplog.records
