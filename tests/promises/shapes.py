"""The released JSON: its field names and types, as `kit.check` reads them."""

from tests.promises.kit import Each, Maybe, Values

NUMBER = (int, float)
CARD = (int, str)


def fields(shape, names):
    return dict.fromkeys(names.split(), shape)


VERDICT = {
    **fields(str, "player player_id seat verdict sentence"),
    **fields(NUMBER, "time_ms head_start_ms"),
    **fields(Maybe(NUMBER), "reaction_ms margin_ms"),
    "points": int,
    "photo_finish": bool,
    "overruled": Maybe(str),
}
THROW = {
    "number": int,
    **fields(str, "die cat"),
    **fields(Maybe(NUMBER), "zero_ms landing_ms"),
    **fields(bool, "photo_finish undone"),
    "points": Values(int),
    "verdicts": Each(VERDICT),
    "moments": Each({"time_ms": NUMBER, "what": str, "value": int}),
}
SCORE = {
    "scores": Values(int),
    "throws": Each(THROW),
    "over": bool,
    **fields(Each(str), "winners retired notices"),
}
REJUDGED = {
    "settings": Values(list),
    "differences": Each(
        {"throw": Maybe(int), "player": Maybe(str), **fields(Each(str), "was would_be")}
    ),
    **fields(SCORE, "was would_be"),
}
RECORD = {
    "name": str,
    **fields(int, "games wins escapes captures false_starts broken_freezes mice_caught"),
    "wins_by_game": Values(int),
    "best_reaction_ms": Maybe(int),
    "median_reaction_ms": Maybe(NUMBER),
    "progress": Each({"game": int, "median_ms": NUMBER, "best_ms": int}),
}
RECORDS = {
    "players": [RECORD] * 3,
}
DOCTOR = {"ok": bool, "findings": Each({**fields(str, "check status found"), "cure": Maybe(str)})}

KITTY_RULES = {
    **fields(str, "format caller"),
    **fields(int, "throws_each start_points escape_points capture_points penalty_points"),
    **fields(NUMBER, "minutes min_reaction_ms window_ms arm_ms photo_finish_ms"),
    "freeze_credit": bool,
}
KITTY_VIEW = {
    **fields(str, "phase prompt"),
    "rules": KITTY_RULES,
    **fields(Values(str), "names slots"),
    **fields(Each(str), "bots awaited"),
    "players": Each(
        {**fields(str, "id name seat"), "score": int, **fields(bool, "retired winner bot")}
    ),
    "sensors": Values({"on": bool, "health": str}),
    **fields(Maybe(str), "game_id die"),
    "throw": int,
    **fields(Maybe(int), "throws call"),
    "seconds_left": Maybe(NUMBER),
    **fields(bool, "clock_running picking"),
    "faults": Each(VERDICT),
    "last": Maybe(THROW),
}

CARD_SEAT = {"bot": Maybe(str), "outer": str, **fields(bool, "hints adds_up")}
CARDS_VIEW = {
    **fields(str, "phase prompt"),
    "rules": {
        "match": str,
        "rounds": int,
        "minutes": NUMBER,
        **fields(bool, "pile_only two_by_two real_cards"),
    },
    "players": Each(
        {
            **fields(str, "id name"),
            "seat": CARD_SEAT,
            "score": int,
            "total": Maybe(int),
            **fields(bool, "out winner"),
        }
    ),
    "game_id": Maybe(str),
    **fields(int, "round deal told"),
    "awaited": Each(str),
    "spread": Maybe(
        {
            "hands": Values(Each(Maybe(CARD))),
            "pile": int,
            **fields(Maybe(str), "turn knocker"),
            "top": Maybe(CARD),
            "holding": bool,
        }
    ),
    "news": Each({"what": str}),
    "sum": Maybe({**fields(str, "child owner"), "steps": Each(int)}),
    "seconds_left": Maybe(NUMBER),
}
CARDS_PRIVATE = {
    "lifted": Values(CARD),
    "drawn": Maybe(CARD),
    "chance": int,
    **fields(bool, "may_look looking"),
    "moves": Each({"do": str}),
    "hint": Maybe({"move": {"do": str}, **fields(str, "clip text")}),
}
CARD_NEWS = {
    "dealt": {"top": CARD},
    "shown": {"player": str, "slot": int, "card": CARD},
    "took": {"player": str, "slot": int, "card": CARD, "old": CARD},
    "drew": {"player": str},
    "kept": {"player": str, "slot": int, "old": CARD},
    "discarded": {"player": str, "card": CARD, "used": bool},
    "peeked": {"player": str, "slot": int},
    "swapped": {"player": str, "slot": int, "other": str, "other_slot": int},
    "shuffled": {},
    "ended": {"player": str, "knocked": bool},
    "revealed": {"hands": Values(Each(CARD))},
    "replaced": {"player": str, "slot": int, "card": CARD, "old": CARD},
}

SCENES = {
    "kitty": {"public": KITTY_VIEW, "private": dict},
    "cards": {"public": CARDS_VIEW, "private": Values(CARDS_PRIVATE)},
}
ABOUT = {"run": str, **fields(bool, "control virtual shared")}
EVENTS = {
    "hello": {**ABOUT, "reply": bool},
    "scene": {"game": str, "age_ms": NUMBER},
    "seats": {"game": str, "seats": Values(str), "sealed": bool},
    "say": {"text": str, "aside": bool},
    "called": {"number": int},
    "volume": {"percent": int},
    "notice": {"text": str},
    "error": {"error": str},
    "pong": {},
    "role": {"role": Maybe(str)},
    "speak": {"id": int, "words": Each((str, int, dict))},
    "hush": {},
    "call": {"id": int, "number": int, "sent": NUMBER},
    "ask": {"upto": NUMBER},
}
