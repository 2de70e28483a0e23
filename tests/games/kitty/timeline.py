"""Timelines written as text: "1000 die blue; 3000 call 1; 3200 red 0"."""

import catbox


def rows(text, mice="red green blue"):
    start = [(0, mouse, 1) for mouse in mice.split()] + [(0, "bowl", 0)]
    steps = [step.split(None, 2) for step in text.split(";") if step.strip()]
    return start + [(float(at), event, "".join(value).strip()) for at, event, *value in steps]


def judged(text, mice="red green blue", **config):
    return catbox.score(rows(text, mice), config)


def verdicts(text, mice="red green blue", **config):
    """Of the only throw: each player's verdicts, in order."""
    (throw,) = judged(text, mice, **config).throws
    found = {}
    for verdict in throw.verdicts:
        found[verdict.player] = f"{found.get(verdict.player, '')} {verdict.verdict}".strip()
    return found


def throws(*each, mice="red green blue", **config):
    """One throw every 10 s, with "One" at +1 s. Each is "die name@ms ...", timed from "One"."""
    steps = []
    for index, throw in enumerate(each):
        zero = 10_000 * index + 2000
        if throw.startswith(("undo", "overrule", "pause", "resume")):
            steps.append(f"{zero} {throw}")
            continue
        die, *moves = throw.split()
        steps += [f"{zero - 1000} die {die}", f"{zero} call 1"]
        for name, ms in (move.split("@") for move in moves):
            down = int(name == "bowl")
            steps += [f"{zero + float(ms)} {name} {down}", f"{zero + 5000} {name} {1 - down}"]
    return judged(";".join(steps), mice, **config)
