"""Kitty Cat's words: the spoken lines by key, and the sentences that screens show."""

from catbox.core.debounce import FaultKind
from catbox.core.inputs import BOWL, CAT, OUTER, seat_of
from catbox.core.language import N_, _
from catbox.core.lines import Line, joined, seat_name, sentences, spoken
from catbox.core.time import from_ms, to_ms
from catbox.games.kitty.rules.race import catch
from catbox.games.kitty.rules.settings import CLOCKWORK_CAT, NICKNAMES, Setup
from catbox.games.kitty.rules.verdicts import Reason, Ruling, Throw, Verdict

LINES = {
    "welcome": N_("Put your mice on the mat. Then put the bowl down to start."),
    "need_a_mouse": N_("Put a mouse on the mat first."),
    "offer": N_("We did not finish our game. Put the bowl down to carry on, or press undo."),
    "lets_play": N_("Let's play!"),
    "put_back": N_("Put your mouse back."),
    "lift_bowl": N_("Lift the bowl, please."),
    "stop_still": N_("{name}, stop still!"),
    "nobody_frozen": N_("Nobody is frozen."),
    # Translators: the children chant this together, so give it a beat.
    "chant": N_("What's the time, Kitty Cat?"),
    # Translators: it comes before any number from one to twelve, and must not give away which.
    "strikes": N_("The clock strikes"),
    "pick": N_("Cat, pick a number."),
    # Translators: these verdicts follow one name or several, so they cannot agree with it.
    "got_away": N_("Got away!"),
    "was_caught": N_("Caught!"),
    "too_soon": N_("Moved too soon!"),
    "broke_freeze": N_("You had to stop still!"),
    "stayed": N_("Stayed at home."),
    "let_off": N_("That does not count."),
    "cat_trapped": N_("Well done, Cat!"),
    "cat_missed": N_("The Cat missed!"),
    "cat_too_soon": N_("The Cat was too soon!"),
    "cannot_tell": N_("I can't tell."),
    "is_it_caught": N_("{name}, are you under the bowl?"),
    "yes_or_no": N_("Press start for yes, or undo for no."),
    "so_close": N_("That was close!"),
    "is_out": N_("{name} is out."),
    "new_cat": N_("{name}, you are the Cat now."),
    "your_mouse": N_("{name}, your new mouse is {colour}."),
    "the_scores": N_("The scores."),
    "time_up": N_("Time is up!"),
    "winner_is": N_("The winner is {names}!"),
    "winners_are": N_("The winners are {names}!"),
    "play_again": N_("Another game? Lift the bowl, and put it down."),
    "paused": N_("Paused."),
    "again": N_("Let's do that one again."),
    "undone": N_("We will take that back."),
    "overruled": N_("All right, I have changed it."),
    "wiggle_mouse": N_("{name}, move your mouse away, and put it back."),
    "wiggle_bowl": N_("Put the bowl down, and lift it again."),
    "bowl": N_("The bowl."),
    "sensor_trouble": N_("That sensor needs a grown-up."),
    **{f"nickname_{seat}": name for seat, name in NICKNAMES.items()},
    "you_are": N_("{seat}, you are {nickname}."),
    # The virtual mat has nothing to lift, and no undo button to turn a game down.
    "welcome_virtual": N_("Put your mice on the mat, and start the game."),
    "offer_virtual": N_("We did not finish our game. Shall we carry on?"),
    "play_again_virtual": N_("Shall we play again?"),
    # Brisk play.
    "freeze": N_("{name}, freeze!"),
    "dont_move": N_("{name}, don't move!"),
    "all_free": N_("All free!"),
    "everyone_runs": N_("Everyone runs!"),
    "escaped": N_("Escaped!"),
    "is_safe": N_("Safe!"),
    "made_it": N_("Made it!"),
    "got_you": N_("Got you!"),
    "trapped": N_("Trapped!"),
    "all_got_away": N_("All got away!"),
    "all_escaped": N_("Everyone escaped!"),
    "all_caught": N_("All caught!"),
    "got_them_all": N_("Got them all!"),
    # Translators: it stands for the other mice, and is followed by a verdict.
    "the_rest": N_("The rest"),
    "too_early": N_("Too early!"),
    "not_yet": N_("Not yet!"),
    "before_bell": N_("Wait for the bell!"),
    "clever_cat": N_("What a clever Cat!"),
    "hungry_cat": N_("The Cat is still hungry."),
    "leads": N_("{name}, you are in the lead!"),
    "back_you_come": N_("Back you come, mice."),
    # What would otherwise reach only the log.
    "not_back": N_("{name}, we will play on without you."),
    "next_time": N_("{name}, you can play next time."),
    "bowl_down": N_("The bowl is still down."),
    "bowl_not_lifted": N_("The bowl was not lifted."),
    "nothing_to_undo": N_("There is nothing to take back."),
    "nothing_to_redo": N_("There is nothing to bring back."),
    "no_close_call": N_("There was no close call."),
    "not_now": N_("I can't do that just now."),
    "redone": N_("That throw counts again."),
    "has_left": N_("{name}, goodbye for now!"),
    "game_ends": N_("The game ends here."),
    # Little ones.
    "go_on_one": N_("{name}, you go when I say one."),
    "others_wait": N_("Everyone else, wait for the bell."),
    "bonus_is": N_("{name}, your extra points are {points}."),
    "bell_sooner": N_("{name}, you are getting quicker! The bell will come sooner."),
    "bell_later": N_("{name}, the others will wait a little longer for you."),
    "joins_bell": N_("{name}, you are so quick now! Next time, wait for the bell."),
    "leaves_bell": N_("{name}, next time, you go when I say one."),
    # The Cat's own voice.
    "cat_calls": N_("Cat, you call the numbers. Say them loud and clear!"),
    "cannot_hear": N_(
        "I can't hear the Cat, so you must say if the bowl comes on the wrong number."
    ),
    "no_word": N_("I didn't hear the Cat say one."),
    "bowl_too_soon": N_("The bowl came down before I could hear the number."),
    "microphone": N_("The microphone stopped."),
    "late_speaker": N_(
        "This speaker may be late, so I can't tell a guess from a quick start. Watch each other!"
    ),
    "hands_on_heads": N_("Big players, hands on your heads until you hear one!"),
    # The clockwork Cat.
    "nickname_clockwork": CLOCKWORK_CAT,
    "solo_offer": N_("Nobody has the bowl. To race the clockwork Cat, pull your mouse away."),
    "solo_again": N_("Another go? Put your mouse back, and pull it away."),
    "solo_rules": N_("When I say one, run before the clockwork Cat pounces. You have three lives."),
    "to_beat": N_("Can you beat level {n}?"),
    "level": N_("Level {n}!"),
    "kept_still": N_("Nice and still!"),
    "lives_2": N_("{name}, two lives left."),
    "lives_1": N_("{name}, last life!"),
    "reached": N_("{name}, you got to level {n}."),
    "solo_won": N_("{names}, you beat the clockwork Cat!"),
    "solo_lost": N_("The clockwork Cat wins this time."),
    # What the box remembers.
    "best_escape": N_("{name}, your best escape yet!"),
    "milliseconds": N_("{time} milliseconds!"),
    "best_level": N_("{name}, your best yet: level {n}!"),
    "first_win": N_("{name}, that is your first win!"),
    "wins_tonight": N_("Wins tonight."),
    # The lesson.
    "new_here": N_("Are you new? For a lesson, press pick, then press start."),
    "lesson_hold": N_("Hold your mouse by the tail. Cat, lift the bowl, please."),
    "lesson_1": N_("When I say one, the mice run away, and the Cat brings the bowl down!"),
    "lesson_down": N_("Cat, hold the bowl down until I say who is caught."),
    "lesson_2": N_("On any other number, keep still."),
    "lesson_3": N_("If I call your colour, you are frozen. Keep still, even on one."),
    "lesson_end": N_("That was only practice. Now you know how to play!"),
    # The menu.
    # Translators: pick, start and undo are the three buttons, as the printed card names them.
    "menu": N_("Press pick to hear more, start for yes, and undo to go back."),
    "menu_play": N_("Start the game?"),
    "menu_carry_on": N_("Carry on?"),
    "menu_new_game": N_("A new game?"),
    "menu_lesson": N_("Learn how to play?"),
    "menu_who": N_("Choose who is playing?"),
    "menu_nobody": N_("Someone else?"),
    "who_is_cat": N_("Who is the Cat?"),
    "who_has": N_("{colour}: who has this mouse?"),
    "menu_little": N_("Choose who is little?"),
    "is_little": N_("{name}, you are little."),
    "is_big": N_("{name}, you are big."),
    "change_that": N_("Change that?"),
    "menu_game": N_("Choose the game?"),
    "game_match": N_("Take turns as the Cat."),
    "game_classic": N_("One Cat, until the points run out."),
    "game_timed": N_("One Cat, against the clock."),
    "game_solo": N_("No Cat. Race the clockwork Cat."),
    "menu_length": N_("Choose how long?"),
    "length_short": N_("A short game."),
    "length_medium": N_("A medium game."),
    "length_long": N_("A long game."),
    "menu_pace": N_("Choose the speed?"),
    "pace_brisk": N_("Fast and furious."),
    "pace_gentle": N_("Slow and gentle."),
    "menu_caller": N_("Choose who calls the numbers?"),
    "caller_box": N_("I call the numbers."),
    "caller_cat": N_("The Cat picks with the button."),
    "caller_voice": N_("The Cat shouts out loud."),
    "menu_volume": N_("Change the volume?"),
    "louder": N_("Turn it up?"),
    "quieter": N_("Turn it down?"),
    "menu_language": N_("Choose the language?"),
    # Translators: name your own language here, in place of English.
    "this_language": N_("Shall I speak English?"),
    "menu_address": N_("Hear the address for phones?"),
    "menu_wifi": N_("Use the box's own Wi-Fi?"),
    "menu_scores": N_("Hear the scores?"),
    "menu_drop": N_("Did someone leave the table?"),
    "menu_end": N_("End the game?"),
    "are_you_sure": N_("Are you sure?"),
    "all_right": N_("All right."),
    # A party.
    "party_next": N_("Next heat!"),
    "party_final": N_("It's the final!"),
    "party_mat": N_("On mat {number}."),
    "party_third": N_("In third place: {names}!"),
    "party_second": N_("In second place: {names}!"),
    "party_first": N_("And the champion is: {names}!"),
    "party_thanks": N_("Well played, everyone!"),
}


# Translators: the hours, as the clock strikes them.
NUMBERS = (
    N_("One"), N_("Two"), N_("Three"), N_("Four"), N_("Five"), N_("Six"),
    N_("Seven"), N_("Eight"), N_("Nine"), N_("Ten"), N_("Eleven"), N_("Twelve"),
)  # fmt: skip
CALLED_OFF: dict[Reason, str] = {
    "unheard": N_("The number was not heard, so that throw does not count."),
    "bowl": N_(
        "The bowl was not lifted, or its sensor is stuck or faulty. That throw does not count."
    ),
    "paused": N_("The throw was stopped by a pause."),
    "corrected": N_("The throw was stopped for a correction."),
    "cut": N_("A throw was cut off before it ended."),
    "no_word": N_("The Cat was not heard to say One, so that throw does not count."),
    "too_soon": N_(
        "The bowl came down before the number could be heard. That throw does not count."
    ),
    "microphone": N_("The microphone stopped, so that throw does not count. Check its plug."),
}
_FAULTS: dict[FaultKind, str] = {
    "chatter": N_("{owner}'s sensor is chattering. Check its wires, and keep it out of the sun."),
    "lost": N_("{owner}'s sensor lost some edges. If this goes on, open the Upkeep page."),
    "stuck": N_("{owner}'s sensor seems stuck. Check its wires, and look for a stray magnet."),
}
_PLAINLY: dict[Ruling, str] = {
    "escaped": N_("{name} got away."),
    "captured": N_("{name} was caught."),
    "stayed": N_("{name} stayed at home."),
    "trapped": N_("{name} caught a mouse."),
    "missed": N_("{name} missed."),
}
_OVERRULED: dict[Ruling, str] = {
    "escaped": N_("{name} got away: the players said so."),
    "captured": N_("{name} was caught: the players said so."),
    "stayed": N_("{name} stayed at home: the players said so."),
    "false_start": N_("{name} moved too soon: the players said so."),
    "broke_freeze": N_("{name} was frozen, but moved: the players said so."),
    "trapped": N_("{name} caught a mouse: the players said so."),
    "missed": N_("{name} missed: the players said so."),
    "early_bowl": N_("{name} brought the bowl down too soon: the players said so."),
    "excused": N_("{name} is let off."),  # the box does this too, once a sensor proves stuck
}
_CATCHES = {
    2: N_("{name} caught two mice."),
    3: N_("{name} caught three mice."),
    4: N_("{name} caught four mice."),
    5: N_("{name} caught five mice."),
    6: N_("{name} caught six mice."),
}
# A fault, by when it was made.
_TOO_SOON: dict[Ruling, dict[str, str]] = {
    "false_start": {
        "no call": N_("{name} moved before the clock struck."),
        "number": N_("{name} moved on {number}."),
        "guess": N_("{name} moved on a guess, only {time} after One began."),
        "no bell": N_("{name} moved before the bell."),
        "bell": N_("{name} moved on a guess, as the bell rang."),
    },
    "broke_freeze": {
        "no call": N_("{name} was frozen, but moved before the clock struck."),
        "number": N_("{name} was frozen, but moved on {number}."),
    },
    "early_bowl": {
        "no call": N_("{name} brought the bowl down before the clock struck."),
        "number": N_("{name} brought the bowl down on {number}."),
        "guess": N_("{name} brought the bowl down on a guess, only {time} after One began."),
        "no bell": N_("{name} brought the bowl down before the bell."),
        "bell": N_("{name} brought the bowl down on a guess, as the bell rang."),
    },
}


def label(setup: Setup, player: str, seat: str) -> str:
    """What to call a player: their name, their nickname, or else the seat that they are in."""
    if name := setup.names.get(player):
        return name
    if not (nickname := setup.nickname(player)):
        return seat_name(seat)
    usual = setup.usual_nickname(player) or nickname
    return _(usual) if nickname == usual else _("{nickname} Mouse", nickname=_(usual))


def is_photo_finish(verdict: Verdict, setup: Setup) -> bool:
    return verdict.lead is not None and abs(verdict.lead) < from_ms(setup.rules.photo_finish_ms)


def sensor_fault(sensor: str, kind: FaultKind) -> str:
    owner = _("The bowl") if sensor == BOWL else seat_name(seat_of(sensor))
    fault = _(_FAULTS[kind], owner=owner)
    return sentences([fault, _("It is the outer one.")]) if sensor in OUTER.values() else fault


def sentence(verdict: Verdict, throw: Throw | None, setup: Setup) -> str:
    name = label(setup, verdict.player, verdict.seat)
    if verdict.seat == CAT and name == seat_name(CAT):
        name = _("The Cat")
    if verdict.overruled:
        return _(_OVERRULED[verdict.ruling], name=name)
    if verdict.ruling in _TOO_SOON:
        number = _(NUMBERS[verdict.call - 1]) if verdict.call else ""
        template = _TOO_SOON[verdict.ruling][_when(verdict)]
        return _(template, name=name, number=number, time=_ms(verdict.reaction or 0))
    template = _what_happened(verdict, throw, setup)
    return _(template, name=name, time=_ms(abs(verdict.lead or 0)), start=_ms(-verdict.head_start))


def _what_happened(verdict: Verdict, throw: Throw | None, setup: Setup) -> str:
    lead, helped = verdict.lead, (verdict.margin or 0) < 0
    match verdict.ruling:
        case "escaped" if verdict.unsure:
            return N_("{name} probably got away: the box could not tell.")
        case "captured" if verdict.unsure:
            return N_("{name} was probably caught: the box could not tell.")
        case "escaped" if verdict.by_look:
            return N_("{name} slipped out from under the bowl.")
        case "captured" if verdict.by_look:
            return N_("{name} ran, but was caught under the bowl.")
        case "escaped" if lead and helped:
            return N_("{name} got away by {time}, with a head start.")
        case "escaped" if lead:
            return N_("{name} got away by {time}.")
        case "escaped" if lead == 0 and helped:
            return N_("{name} got away just as the bowl landed, with a head start.")
        case "escaped" if lead == 0:
            return N_("{name} got away just as the bowl landed.")
        case "captured" if throw and throw.die == verdict.seat and lead is None:
            return N_("{name} stood still and was caught.")
        case "captured" if throw and throw.die == verdict.seat:
            return N_("{name} stood still until the bowl landed, and was caught.")
        case "captured" if lead and verdict.head_start < 0:
            return N_("{name} was caught, {time} too late: the Cat has a head start of {start}.")
        case "captured" if lead:
            return N_("{name} was caught, {time} too late.")
        case "stayed" if throw and throw.level:
            return N_("{name} kept nice and still.")
        case "trapped" if throw and (mice := catch(throw.verdicts, setup.rules)) > 1:
            return _CATCHES[mice]
        case "missed" if throw and throw.landing is None:
            return N_("{name} did not bring the bowl down in time.")
        case "excused" if verdict.seat == CAT:
            return N_("{name} is let off: a mouse may have been there.")
        case "excused":
            return N_("{name} is let off: the sensor was not working.")
    return _PLAINLY[verdict.ruling]


def _when(verdict: Verdict) -> str:
    if verdict.call is None:
        return "no call"
    if verdict.reaction is None or verdict.ruling == "broke_freeze":
        return "number"
    if verdict.waited:
        return "no bell" if verdict.reaction < 0 else "bell"
    return "guess"


def _ms(length: int) -> str:
    ms = to_ms(length)
    return _("less than 1 ms") if 0 < ms < 1 else _("{n} ms", n=round(ms))


def line(*keys: str, **values: Line | int) -> Line:
    return joined(*(spoken(key, LINES[key], **values) for key in keys))
