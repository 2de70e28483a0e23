"""What each key does in Kitty Cat. On simulated pins, keys are also the players' hands."""

from catbox.core.cues import Cue, Scene
from catbox.core.inputs import BOWL, CAT, COLOURS
from catbox.core.interfaces import Output
from catbox.core.language import N_
from catbox.core.time import MS
from catbox.devices.pins.simulated import Hands
from catbox.games.kitty.play.view import View
from catbox.games.kitty.rules.commands import SetUp
from catbox.runtime.loop import Box

BUTTON_KEYS = {
    "\n": ("start", False),
    "\r": ("start", False),
    "u": ("undo", False),
    "o": ("undo", True),
    "m": ("pick", False),
    "n": ("pick", True),
    ".": ("pick", False),
    "/": ("pick", True),
}
MOUSE_KEYS = {key: colour for n, colour in enumerate(COLOURS, 1) for key in (colour[0], str(n))}
# Translators: the letters are keys, and stay as they are.
HELP = N_("Enter: start or pause   M: menu   U: undo   N: redo   O: overrule   Q: quit")
SIM_HELP = N_("R Y G B P W: a mouse   Space: the bowl   A: add a bot   C: a bot for the Cat")
PICK_HELP = N_('The Cat picks in secret:   / for "One"   . for another number')
PUT_BACK = 700 * MS


class Keyboard(Output):
    """Turns keys into presses and moves, inline. A key has no release, so mice go back unasked."""

    name = "keyboard"
    hears = (Scene,)

    def __init__(self, box: Box, hands: Hands | None) -> None:
        self._box, self._hands = box, hands
        self._view: View | None = None
        self._fled: set[str] = set()

    def typed(self, key: str) -> None:
        """Safe from any thread."""
        if key == "q":
            self._box.stop()
        else:
            self._box.call(lambda: self._press(key))

    def show(self, cue: Cue, now: int) -> None:
        self._view = cue.public if isinstance(cue, Scene) and isinstance(cue.public, View) else None
        if self._hands and self._view and self._view.call != 1:
            while self._fled:
                self._hands.move(self._fled.pop(), True, now + PUT_BACK)

    def tick(self, now: int) -> int | None:
        return self._hands.act(now) if self._hands else None

    def _press(self, key: str) -> None:
        view, hands = self._view, self._hands
        if key in BUTTON_KEYS:
            self._box.press(*BUTTON_KEYS[key])
        elif view and hands:
            if key in "ac" and view.phase == "lobby":
                self._box.obey(SetUp(bots=_with_a_bot(view, key)))
            elif key == " " or key in MOUSE_KEYS:
                self._move(MOUSE_KEYS.get(key, BOWL), view, hands)

    def _move(self, sensor: str, view: View, hands: Hands) -> None:
        seat, now = CAT if sensor == BOWL else sensor, self._box.now
        if hands.busy(sensor) or any(p.bot and p.seat == seat for p in view.players):
            return
        if sensor in self._fled:  # a key that repeats must not put the mouse back under the bowl
            return
        on = not hands.will_be_on(sensor)
        hands.move(sensor, on, now)
        hands.act(now)  # the scene that follows brings a tick, which sees to the rest
        if sensor == BOWL:
            hands.move(BOWL, False, now + PUT_BACK)
        elif not on and view.phase not in ("lobby", "over"):
            self._fled.add(sensor)


def _with_a_bot(view: View, key: str) -> tuple[str, ...]:
    if key == "c":
        return tuple(set(view.bots) ^ {CAT})
    free = [seat for seat in COLOURS if seat not in view.bots and not view.sensors[seat].on]
    return (*view.bots, *free[-1:])
