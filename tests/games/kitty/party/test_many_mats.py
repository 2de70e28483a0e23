"""Three boxes, in three languages, and a real Mosquitto, each killed in its turn."""

import json
from collections import Counter

import pytest

from catbox.journal.history import history
from tests.games.kitty.party.boxes import PartyBox, hurry
from tests.games.kitty.party.room import holding
from tests.web.served import eventually

CHILDREN = [f"Guest{letter}" for letter in "ABCDEFGHIJKL"]


@pytest.fixture
def boxes(tmp_path, start_broker):
    broker, started = start_broker(), []

    def start(name, *arguments):
        started.append(PartyBox(tmp_path / name, *arguments, prelude=hurry(15)))

    try:
        start("host", *CHILDREN, "--minutes", 600, "--broker", f"127.0.0.1:{broker.port}")
        start("one", *started[0].joining, "--language", "de")
        start("two", *started[0].joining, "--language", "zh")
        yield broker, started
    finally:
        for box in started:
            box.process.kill()
        for box in started:
            box.kill()


def games(box):
    return [game for game in history(box.data, limit=None) if game.guests]


def finished(box):
    return [game for game in games(box) if game.state == "finished"]


def heats(party, state):
    return [heat for heat in party["heats"] if heat["state"] == state]


def states(party):
    return [mat["state"] for mat in party["mats"]]


def test_every_heat_counts_once_though_the_broker_a_mat_and_the_host_are_killed(boxes, listen):
    broker, (host, one, two) = boxes
    host.until(lambda party: states(party) == ["free"] * 3)
    host.ask("party", {"do": "start"})
    host.until(lambda party: len(heats(party, "playing")) == 3)

    broker.kill()
    eventually(lambda: all(map(finished, (host, one, two))), "the heats to end with no broker")
    party = host.until(lambda party: states(party)[1:] == ["away"] * 2 and heats(party, "done"))
    assert len(heats(party, "playing")) == 2
    broker.start()
    ear = listen(broker)
    host.until(lambda party: len(heats(party, "done")) >= 3)

    cut_off = eventually(lambda: [game for game in games(one) if game.state == "unfinished"])[0]
    one.kill()
    host.until(lambda party: "away" in states(party))
    one.start()
    eventually(lambda: cut_off.id in [game.id for game in finished(one)], "the heat to carry on")

    eventually(lambda: len(games(two)) > max(len(finished(two)), 2), "a third heat to begin")
    host.kill()
    eventually(lambda: len(finished(two)) == len(games(two)), "the heat to end with no host")
    host.start()
    host.until(lambda party: len(heats(party, "done")) > 6)
    host.ask("party", {"do": "final"})
    party = host.until(lambda party: party["phase"] == "over")

    counted = [{seat["name"]: seat["score"] for seat in heat["seats"]} for heat in party["heats"]]
    played = [
        {player.name: player.score for player in game.players}
        for box in (host, one, two)
        for game in games(box)
    ]
    assert Counter(map(json.dumps, counted)) == Counter(map(json.dumps, played))
    assert len(counted) == 3 * party["rounds"] + 1 and party["rounds"] >= 3
    assert {row["name"]: row["heats"] for row in party["standings"]} == dict.fromkeys(
        CHILDREN, party["rounds"]
    )

    def held(*names):
        return [file for box in (host, one, two) for file in holding(box.data, *names)]

    name = games(one)[0].players[0].name
    host.ask("party", {"do": "forget_child", "name": name})
    eventually(lambda: not held(name), "one guest to be forgotten")

    two.kill()
    host.ask("party", {"do": "forget"})
    two.start()
    eventually(lambda: not held("Guest"), "the guests to be forgotten")
    heard = [each.payload for each in (*ear.heard, *listen(broker).sync().heard)]
    assert len(heard) > 100 and not [each for each in heard if b"Guest" in each]
