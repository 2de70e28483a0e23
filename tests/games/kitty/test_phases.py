"""Whatever is pressed and whenever, play keeps to the table of phases."""

from contextlib import suppress
from random import Random

import pytest

from catbox import Refusal
from catbox.core.cues import Scene
from catbox.core.inputs import SEATS
from catbox.core.time import MS
from catbox.games.kitty.play.phases import NEXT
from catbox.games.kitty.rules.commands import End, Leave, Overrule, Pause, Start, Undo
from tests.table import Table

COMMANDS = (*[Start()] * 3, Pause(), Undo(), Overrule("red", "captured"), Leave(), End())


@pytest.mark.parametrize("format", ["classic", "timed", "match", "solo"])
def test_no_press_leads_to_a_phase_that_may_not_follow(format, caplog):
    game = {"format": format, "start_points": 20, "minutes": 1, "throws_each": 1}
    table, random = Table({"game": game}, bots=SEATS[:3]), Random(format)
    for _ in range(250):
        table.wait(random.choice((5, 300, 3000, 20_000)))
        with suppress(Refusal):
            table.obey(random.choice(COMMANDS))
    seen = {scene.public.phase for scene in table.cues(Scene)}
    assert seen >= set(NEXT) - {"offer", "check", "ask"}
    assert not caplog.records


def test_nor_does_any_button_or_stray_move_on_a_mat_where_the_box_has_to_ask(caplog):
    table, random = Table(simulated=False).start("red", "blue"), Random(1)
    asked = set()
    for _ in range(500):
        table.wait(random.choice((5, 300, 3000, 8000)))
        if table.view.call == 1 and random.random() < 0.5:  # it stops under the rim
            table.move("red_outer", True, table.now + 150 * MS)
            table.move("red", False, table.now + 160 * MS)
            table.move("bowl", True, table.now + 400 * MS)
            table.wait(1000)
        asked.add(table.view.asking and table.view.asking.about)
        if random.random() < (0.8 if table.view.asking else 0.1):
            table.tap(random.choice(("start", "start", "undo", "pick", "bowl", "red")))
        if random.random() < 0.03:
            with suppress(Refusal):
                table.obey(random.choice(COMMANDS))
        for name in ("red", "red_outer", "bowl"):
            table.move(name, name == "red")
    assert asked == {None, "caught", "solo"}
    assert not caplog.records
