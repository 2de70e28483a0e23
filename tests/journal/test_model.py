"""An evening of anything at all. After each step, every account of the game must agree.

The box is wired as `catbox play` wires it, on the virtual clock. The model is only the last thing
that was announced, and the last that the disk could take.
"""

import os
import random
import resource
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import catbox
from catbox.app import assembly
from catbox.core.cues import Notice, SavePage, Scene
from catbox.core.errors import Refusal
from catbox.core.inputs import CAT
from catbox.core.interfaces import Output
from catbox.core.time import MS, SECOND
from catbox.games.kitty.rules import commands
from catbox.games.kitty.rules.verdicts import CAT_RULINGS, MOUSE_RULINGS
from catbox.games.kitty.stored.corrections import correct
from catbox.journal.export import export
from catbox.journal.history import history
from catbox.journal.writer import RETRY
from catbox.runtime.clock import VirtualClock
from catbox.settings.reading import settings_from
from tests.journal.kit import result

PLAYERS = (CAT, "red", "blue", "green")
SEEDS, STEPS = int(os.environ.get("CATBOX_EVENINGS", "3")), 60


class Watcher(Output):
    hears = (SavePage, Notice, Scene)

    def __init__(self):
        self.view, self.page, self.notices = None, None, []

    def note(self, cue):
        if isinstance(cue, Notice):
            self.notices.append(cue.text)
        elif isinstance(cue, SavePage):
            self.page = cue
        elif cue.game == "kitty":
            self.view = cue.public


class Evening:
    def __init__(self, scratch, seed):
        self.scratch, self.dice, self.done = scratch, random.Random(seed), Counter()
        rules = {"format": ("classic", "match", "timed")[seed % 3], "minutes": 2}
        self.settings = settings_from(
            {
                "game": rules | {"start_points": 50, "throws_each": 2},
                "players": {CAT: "Dad", "red": "Cat"},
                "handicaps": {"blue": {"lag_ms": 300, "bonus": 5}} if seed % 2 else {},
                "pace": {"chance_of_one": 0.7},
                "sound": {"enabled": False},
                "die": {"driver": "off"},
            }
        )
        self.data, self.full = scratch / "0", False
        self.announced = self.on_disk = None  # a game's id, and how it stood
        self.held = ExitStack()
        self.switch_on()

    @contextmanager
    def disk(self):
        """While it is full, the kernel refuses every write to a file."""
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0 if self.full else limits[1], limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    def switch_on(self):
        self.done["starts"] += 1
        plan = assembly.Plan(pins="simulated", bots=PLAYERS, data=self.data)
        rig = self.held.enter_context(assembly.assemble(self.settings, plan))
        self.box, self.watcher = rig.box, Watcher()
        self.box.add_output(self.watcher)
        rig.open_first_game()
        self.expect_offer()

    def expect_offer(self):
        self.box.step()
        view = self.watcher.view
        if self.announced and not (self.announced[1].over or self.announced[1].abandoned):
            assert (view.game_id, self.shown) == (self.announced[0], self.announced[1].scores)
            self.done["offers on a full disk" if self.full else "offers"] += 1
        else:
            assert view.phase != "offer"

    @property
    def shown(self):
        return {player.id: player.score for player in self.watcher.view.players}

    def wait(self, nanoseconds):
        self.box.run(deadline=self.box.now + nanoseconds)
        self.box.step()

    def note_page(self):
        if page := self.watcher.page:
            self.announced, self.watcher.page = (page.heading.id, page.outcome), None
        if not self.full:
            self.on_disk = self.announced

    def correction(self):
        dice, throw = self.dice, self.dice.choice([None, None, None, 1, 2])
        player = dice.choice(PLAYERS)
        ruling = dice.choice(CAT_RULINGS if player == CAT else MOUSE_RULINGS)
        overrule = commands.Overrule(player, ruling, throw)
        return dice.choice([commands.Undo(throw), commands.Redo(throw), overrule])

    def obey(self, command):
        reply = self.box.obey(command)
        self.box.run(reply.done)
        with suppress(Refusal):
            reply.result(0)
            self.done[type(command).__name__] += 1

    def play(self):
        self.obey(commands.Start())
        self.wait(self.dice.randrange(25_000) * MS)

    def correct_at_the_table(self):
        self.obey(self.correction())

    def undo_by_mistake(self):
        self.obey(commands.Undo())
        self.wait(self.dice.randrange(3000) * MS)
        self.obey(commands.Redo())

    def interrupt(self):
        rare = [commands.Leave(), commands.End(), commands.Drop("green")]
        self.obey(self.dice.choice([commands.Pause(), self.dice.choice(rare)]))

    def correct_from_a_terminal(self):
        with ThreadPoolExecutor(1) as terminal, suppress(Refusal):
            typed = terminal.submit(correct, self.data, None, self.correction())
            while not typed.done():
                self.box.step()
            corrected = typed.result()
            self.done["typed"] += 1
            if corrected and not self.watcher.page:  # made in the file, behind the box
                saved = corrected.game.saved
                self.announced = saved.heading.id, saved.outcomes[-1]

    def visit_cards(self):
        self.box.host("cards")
        if self.dice.random() < 0.5:
            self.wait(SECOND)
            self.note_page()
            self.correct_from_a_terminal()
        self.note_page()
        self.box.host("kitty")
        self.expect_offer()

    def restart(self):
        self.held.close()
        self.note_page()
        self.announced = self.on_disk
        self.switch_on()

    def cut_the_power(self):
        old, self.data = self.data, self.scratch / str(self.done["starts"])
        full, self.full = self.full, False
        with self.disk():
            shutil.copytree(old, self.data, ignore=shutil.ignore_patterns("*.sock", "*-shm"))
        self.held.close()
        self.full, self.announced = full, self.on_disk
        self.switch_on()

    def screen_agrees(self):
        self.note_page()
        if not self.announced or self.watcher.view.game_id != self.announced[0]:
            return True
        return self.shown == self.announced[1].scores

    def step(self):
        dice = self.dice
        if dice.random() < (0.25 if self.full else 0.12):
            self.full = not self.full
            if not self.full:
                self.wait(RETRY)
                self.note_page()
        [act] = dice.choices(
            [
                *(self.play, self.correct_at_the_table, self.undo_by_mistake, self.interrupt),
                *(self.correct_from_a_terminal, self.visit_cards, self.restart, self.cut_the_power),
            ],
            [10, 3, 1, 1, 2, 3, 1, 1],
        )
        with self.disk():
            act()
            self.box.run(self.screen_agrees, self.box.now + 20 * SECOND)  # it may be talking
        assert self.screen_agrees()
        assert not [text for text in self.watcher.notices if "lost" in text or "aside" in text]

    def check(self):
        if not self.on_disk:
            assert history(self.data) == []
            return
        (game_id, outcome), listed = self.on_disk, history(self.data, limit=1)[0]
        assert listed.id == game_id
        assert {player.id: player.score for player in listed.players} == outcome.scores
        replayed = result(self.data, listed.number).score
        assert replayed.scores == {player.name: player.score for player in listed.players}
        assert replayed.winners == tuple(player.name for player in listed.players if player.winner)
        assert replayed.notices == ()
        trace = self.scratch / "trace.csv"
        trace.write_text("".join(export(self.data, "trace", listed.number)))
        scored = catbox.score_file(trace)
        assert (scored.throws, scored.scores, scored.winners) == (
            replayed.throws,
            replayed.scores,
            replayed.winners,
        )


def test_every_account_agrees_after_every_step(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(assembly, "RealClock", lambda: VirtualClock(1000 * SECOND))
    done = Counter()
    for seed in range(SEEDS):
        seeds = random.Random(seed)
        monkeypatch.setattr(assembly.os, "urandom", seeds.randbytes)  # the die, the bots and ids
        (tmp_path / str(seed)).mkdir()
        evening = Evening(tmp_path / str(seed), seed)
        with evening.held:
            for step in range(STEPS):
                try:
                    evening.step()
                    evening.check()
                except Exception as error:
                    error.add_note(f"In evening {seed}, at step {step}.")
                    raise
        done += evening.done
    assert [record.message for record in caplog.records] == []
    for deed in ("offers", "offers on a full disk", "Undo", "Redo", "Overrule", "typed"):
        assert done[deed] >= 3, done
