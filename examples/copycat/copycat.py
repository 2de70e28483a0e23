"""Copycat: the box lights and names colours in a growing order. Lift those mice!"""

from catbox.maker import MatGame, Steps, Table

LIVES = 3
LONGEST = 20
SECONDS_TO_THINK = 6

LINES = {
    "rules": "Listen to the colours. Then lift those mice in the same order, and put them back.",
    "colour": "{colour}",
    "go": "Your turn!",
    "right": "Yes! That makes {count}.",
    "wrong": "Oops! It was {colour}, for {name}.",
    "end": "That's the end. Your longest was {count}.",
}


def play(table: Table) -> Steps:
    yield from table.say("rules")
    order, lives = [table.random.choice(table.mice)], LIVES
    while lives and len(order) <= LONGEST:
        yield from show(table, order)
        yield from table.say("go")
        for wanted in order:
            if (yield from table.next_lift(SECONDS_TO_THINK)) != wanted:
                lives -= 1
                yield from table.say("wrong", colour=wanted, name=table.player(wanted))
                break
            table.score(wanted, 1)
        else:
            yield from table.say("right", count=len(order))
            order.append(table.random.choice(table.mice))
    yield from table.say("end", count=len(order) - 1)


def show(table: Table, order: list[str]) -> Steps:
    for colour in order:
        table.light(colour)
        yield from table.say("colour", colour=colour)
        yield from table.rest(0.4)
        table.light(None)
        yield from table.rest(0.2)  # so that the same colour twice is seen as two


GAME = MatGame("copycat", "Copycat", play, LINES)
