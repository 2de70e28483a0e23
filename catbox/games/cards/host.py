"""Cats Chase Mice on a box: the lobby, one match after another, and what people ask for."""

from hashlib import sha256

from msgspec import MsgspecError

from catbox.core.cues import Hush, Notice
from catbox.core.refusal import Refusal
from catbox.core.saved import Saved
from catbox.games.cards import commands as c
from catbox.games.cards import record as r
from catbox.games.cards.dealer import Dealer
from catbox.games.cards.lines import line
from catbox.games.cards.lobby import Lobby
from catbox.games.cards.rules import CardRules, Colour
from catbox.games.cards.screens import Screens
from catbox.games.cards.seating import check_table
from catbox.games.cards.show import Show
from catbox.games.cards.sitting import Sitting
from catbox.games.script import Runner, Script, remark
from catbox.games.stage import Game, Opening, Stage


class CardsHost(Game):
    def __init__(self, stage: Stage, rules: CardRules, opening: Opening) -> None:
        self._stage, self._opening = stage, opening
        self._show, self._lobby = Show(stage), Lobby(rules, opening)
        self._screens = Screens(self._show, self._lobby)
        self._runner = Runner(stage)
        self._sitting: Sitting | None = None
        self._matches = 0
        if not (opening.unfinished and self._offer(opening.unfinished)):
            self._meet()

    def step(self) -> int | None:
        due = self._runner.step()
        self._screens.draw(self._sitting)
        return due

    def close(self) -> None:
        self._runner.start(None)

    def press(self, button: str, held: bool) -> None:
        if button == "start":
            self.obey(c.Start())
        elif button == "undo":
            self.obey(c.Leave() if self._show.phase == "offer" else c.Undo())

    def obey(self, command: c.Command, player: str | None = None) -> None:
        match command:
            case c.SetUp() | c.Sit() | c.Rise():
                if self._sitting and self._show.phase != "over":
                    raise Refusal("A match is under way. Finish it or leave it first.")
                self._lobby.obey(command)
                if self._sitting:
                    self._meet()
            case c.Start():
                self._start()
            case c.Leave():
                if self._sitting and not self._sitting.match.winners:
                    self._sitting.write(r.Scrapped(), abandoned=True)
                self._meet()
            case c.Scrap():
                if self._playing().match.dealt().step == "over":
                    raise Refusal("The cards are face up already, so this round counts.")
                self._start_again(r.Scrapped())
            case c.Undo():
                self._start_again(r.Struck())
            case c.Hand(colour, cards):
                self._playing().write(r.Entered(colour, cards))
            case c.Answer(total):
                self._answer(total, player)
            case c.Look():
                self._playing().look(self._seated(player))
            case c.Hide():
                self._playing().hide(self._seated(player))
            case _:
                self._playing().move(self._seated(player), command)

    def _meet(self) -> None:
        self._sitting = None
        self._runner.start(None)
        self._show.enter("lobby")
        self._greet("cards_welcome")

    def _offer(self, saved: Saved) -> bool:
        try:
            sitting = self._sitting = Sitting(self._stage, saved)
        except (MsgspecError, Refusal):
            self._stage.cue(Notice("The unfinished card game cannot be read. Start a new one."))
            return False
        show, match = self._show, sitting.match
        show.names, show.scores, show.round = sitting.names, match.scores, len(match.results) + 1
        show.enter("offer")
        self._greet("cards_offer")
        return True

    def _greet(self, key: str) -> None:
        self._show.prompt = line(key).text
        self._stage.cue(Hush())
        remark(self._stage, line(key))

    def _start(self) -> None:
        phase = self._show.phase
        if phase == "between" or self._show.sum:
            self._show.started = True
        elif phase == "offer" and self._sitting:
            self._lobby.adopt(self._sitting.match.rules, self._sitting.names)
            self._deal(self._sitting)
        elif phase in ("lobby", "over"):
            check_table(self._lobby.rules)
            heading = r.heading_for(self._stage.new_id(), self._lobby.rules, self._lobby.names)
            sitting = Sitting(self._stage, Saved(heading, []))
            self._matches += 1
            # Hashed, so that the record of one match tells nothing of the next.
            seed = sha256(f"cards {self._opening.seed} {self._matches}".encode()).hexdigest()
            sitting.write(r.Seeded(seed))
            self._deal(sitting)
        else:
            raise Refusal("A round is under way. Play it out first.")

    def _start_again(self, entry: r.Entry) -> None:
        sitting = self._playing()
        sitting.write(entry)
        self._stage.cue(Hush())
        self._run(sitting)

    def _deal(self, sitting: Sitting) -> None:
        self._sitting, self._show.names = sitting, sitting.names
        sitting.start_clock()
        self._run(sitting)

    def _run(self, sitting: Sitting) -> None:
        def match() -> Script[None]:
            yield from Dealer(sitting, self._show).play()
            self.finished = self._opening.once

        self._runner.start(match())
        self._runner.step()  # the very next command may depend on the deal

    def _answer(self, total: int, player: str | None) -> None:
        show = self._show
        if not (show.sum and show.awaited):
            raise Refusal("Nobody has been asked for a sum just now. Wait for the question.")
        if player not in (None, show.sum.child):
            raise Refusal(f"This sum is for {show.called(show.sum.child)}. Let them try.")
        show.answer, show.awaited = total, ()

    def _playing(self) -> Sitting:
        if not self._sitting or self._show.phase == "offer":
            raise Refusal("No match is being played. Start one first.")
        return self._sitting

    def _seated(self, player: str | None) -> Colour:
        for person in self._playing().people:
            if person == player:
                return person
        raise Refusal("Only someone with a seat in this match can do that. Take your seat first.")
