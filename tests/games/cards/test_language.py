"""The card game in a made-up language, in which any English that is left stands out."""

import pytest
from msgspec import json
from msgspec.structs import replace

from catbox import locales
from catbox.core.cues import Board, Happened, Say, Scene
from catbox.core.errors import Refusal
from catbox.games.cards.play import commands as c
from catbox.games.cards.play.hints import hint
from catbox.games.cards.rules.legal import legal_moves, objection
from catbox.games.cards.rules.moves import Discard, Done, Draw, Keep, Knock, Peek, Swap, Take
from catbox.games.cards.rules.round import Round
from catbox.games.cards.terminal.questions import Question, command_for
from tests.games.cards.browsing import BRISK, SEED, Seated, button, press, says, shows, tap
from tests.games.cards.dealing import CardTable
from tests.games.cards.test_host import bots_play
from tests.games.cards.test_terminal import Keyboard, catbox
from tests.locales.made_up import CODE, english_in, made_up, prelude
from tests.web.fixtures import TV, assert_no_english

CHILD = {"hints": True, "adds_up": True, "outer": "any_time"}
THREE = {"red": CHILD, "yellow": {}, "green": {}}


def on_screens(scene, board):
    hints = [mine.hint.text for mine in scene.private.values() if mine.hint]
    names = [each.name for each in (*scene.public.players, *board.rows)]
    return " ".join([scene.public.prompt, board.headline, *names, *hints, *scene.locked.values()])


def test_a_spoken_match_has_no_english_and_is_stored_and_reported_alike(made_up_language):
    def for_programs(table):
        saved = table.saved()
        events = [(cue.type, cue.fields) for cue in table.cues(Happened)]
        scores = [[(row.known_as, row.score) for row in b.rows] for b in table.cues(Board)]
        clips = [cue.words for cue in table.cues(Say)]
        return json.encode([replace(saved.heading, id=""), saved.pages, events, scores, clips])

    table = bots_play(match="hundred", seed=3)
    prompts = [scene.public.prompt for scene in table.cues(Scene)]
    headlines = [board.headline for board in table.cues(Board)]
    assert english_in(" ".join([table.said, *prompts, *headlines])) == []
    assert made_up("and is out") in table.said
    locales.speak("en")
    assert for_programs(table) == for_programs(bots_play(match="hundred", seed=3))


def test_no_hint_or_objection_has_english(made_up_language):
    moves = (Draw(), Discard(), Knock(), Done(), Take(0), Keep(0), Peek(0), Swap(0, "white", 0))
    texts = set()
    for seed in range(30):
        round_ = Round(("red", "blue"), seed, pile_only=seed % 5 == 0)
        while round_.step != "over":
            sight = round_.sight(round_.turn)
            texts |= {objection(round_.sight(p), move) for p in round_.players for move in moves}
            advice = hint(sight)
            texts.add(advice and advice.text)
            round_.play(round_.turn, advice.move if advice else legal_moves(sight)[0])
    assert len(texts) > 100
    assert english_in(" ".join(texts - {None})) == []


def test_the_screens_follow_a_change_of_language_at_any_moment(made_up_language):
    locales.speak("en")
    table = CardTable({"red": CHILD, "blue": {}}, rounds=1)

    def there_and_back():
        def shown(code):
            table.box.home.set_language(code)
            table.wait(1)
            return on_screens(table.scene, table.onlooker.latest[Board])

        before = on_screens(table.scene, table.onlooker.latest[Board])
        assert english_in(shown(CODE)) == []
        assert shown("en") == before

    there_and_back()
    table.deal().next_player()
    there_and_back()
    table.obey(Draw(), "red")
    table.wait(30_000)
    there_and_back()
    table.play_out().until(lambda: table.view.sum and table.view.awaited)
    there_and_back()
    table.obey(c.Answer(99))
    table.wait(30_000)
    there_and_back()
    table.obey(c.Start())
    table.until_phase("over")
    there_and_back()

    table = CardTable(real_cards=True)
    table.obey(c.Start())
    table.wait(30_000)
    there_and_back()
    table = CardTable(unfinished=table.saved())
    there_and_back()


def test_the_terminal_has_no_english_and_takes_the_same_keys(made_up_language):
    keys = Keyboard(THREE, seed=int(SEED), rounds=1)
    looks, peek = [""] * 6, ["h", "k", "?", "l", "", "d", "h", "p 2", ""]
    swap, draw_two = ["d", f"s 1 {made_up('red')} 4", "k"], ["d", "d", "x", "4"]
    printed = keys.type(*looks, *peek, *swap, *draw_two, "1", "99", "", "")
    assert keys.table.view.phase == "over"
    assert made_up("change places") in printed

    real = Keyboard({"red": {}, "blue": {}}, real_cards=True, rounds=1)
    mend = f"m 1 {made_up('blue')} 0000"
    printed += real.type("9999", "u", "\uff11" * 4, "2222", mend, mend, f"m 7 {made_up('b')} 0000")
    assert real.table.scores == {"red": 4, "blue": 0}
    assert english_in(printed, "[b]Mum") == []


@pytest.mark.parametrize(
    ("typed", "colour"),
    [("gelb", "yellow"), ("GRÜ", "green"), ("weiß", "white"), ("purple", "purple"), ("g", None)],
)
def test_a_typed_colour_is_never_guessed_at(monkeypatch, typed, colour):
    german = {"yellow": "gelb", "green": "grün", "white": "weiß", "purple": "lila"}
    monkeypatch.setattr(
        "catbox.games.cards.terminal.questions.colour_name", lambda each: german.get(each, each)
    )
    asked = Question("", {r"(?P<colour>\D+)": "rise"})
    if colour:
        assert command_for(asked, typed) == c.Rise(colour)
    else:
        with pytest.raises(Refusal, match="not one of the choices"):
            command_for(asked, typed)


def test_the_command_says_its_last_words_in_the_language(made_up_folder, tmp_path):
    arguments = ("cards", "--real", "--language", CODE, "--data", tmp_path)
    run = catbox(*arguments, typed="1234\n", prelude=prelude(made_up_folder))
    printed = " ".join(run.stdout.split())
    assert made_up("Scores so far") in printed
    assert english_in(printed, "catbox cards", f"catbox voice {CODE}") == []


def test_the_pages_have_no_english(serve, still, made_up_folder):
    red = "hints = true\nadds_up = true\n"
    seats = f"[cards.seats.red]\n{red}[cards.seats.yellow]\n[cards.seats.green]\n"
    settings = f'language = "{CODE}"\n[cards]\nrounds = 1\n{seats}'
    box = serve(settings, ("cards", "--seed", SEED), prelude=prelude(made_up_folder) + BRISK)
    phone, tv = still(f"{box.url}/cards/"), still(f"{box.url}/cards/tv", TV)

    def check(words):
        says(phone, made_up(words))
        for page in (phone, tv):
            assert_no_english(page, box.code)

    def step(*labels):
        for label in labels:
            press(phone, made_up(label))
            assert_no_english(phone, box.code)

    check("Rules")
    step("Add a bot at blue", "Change Blue", "Not playing", "Rules", "Cancel")
    step("Red: choose who sits here", "Cancel", "Change Red", "Cancel", "That's me, Red")
    yellow, green = Seated(box, "yellow"), Seated(box, "green")
    step("Deal", "More", "End the match", "No", "Look", "Got it")
    for player in (yellow, green):
        player.plays("look", "hide")
    tap(phone, "pile")
    shows(phone, "drawn", "peek")
    step("Hint", "Throw", "Knock")
    button(phone, made_up("Sit as Yellow")).wait_for()
    step("Sit as Yellow", "No")
    yellow.plays("draw")
    yellow.plays("keep", slot=0)
    green.plays("take", slot=0)
    check("adds up their own cards")
    step("Let the box add up")
    check("Well done")

    box.command("setup", "cards", rules={"match": "timed", "real_cards": True})
    check("real cards")
    step("Deal", "1, a cat")
    for colour in ("red", "yellow"):
        box.command("hand", "cards", colour=colour, cards=[1, 2, 3, 4])
    step("Mend Red's hand of round 1: 1 2 3 4")
    check("Mend round 1")
    box.post("host", {"game": "kitty"})
    step("Play cards instead")
    check("Carry on with our cards?")
