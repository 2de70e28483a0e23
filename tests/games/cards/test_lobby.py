"""Who sits where, what goes with them, and what is remembered."""

from catbox.core.cues import Name, SavePage, Say
from catbox.core.family import Change, Person, Remove, Rename
from catbox.games.cards.play.commands import Leave, Rise, SetRules, Sit, Start
from catbox.games.cards.rules.settings import Seat, TableRules
from tests.games.cards.dealing import CardTable
from tests.table import Table

MIA = Person("Mia", say="Meeya", outer="any_time", hints=True, adds_up=True)
BEGINNER = Seat(outer="any_time", hints=True, adds_up=True)


def lobby(*commands, seats=None, names=None):
    table = CardTable(seats or {}, names)
    table.box.home.keep(MIA)
    for command in commands:
        table.obey(command)
    return table


def seated(table):
    return {player.id: (player.name, player.seat) for player in table.view.players}


def change(table, what):
    table.box.change_family(what)
    table.wait(1)


def next_evening(table):
    return Table(game="cards", memory=table.box.home.memory)


def test_a_colour_alone_seats_whoever_has_it_in_the_settings():
    names = {"cat": "Dad", "red": "Mum", "blue": "Gran"}
    table = lobby(*map(Sit, ("yellow", "red", "white")), names=names)
    table.obey(Sit("blue", seat=Seat("strong")))
    table.obey(Rise("white"))
    assert [player.name for player in table.view.players] == ["Mum", "Dad", "Blue"]


def test_a_name_alone_takes_its_usual_colour_or_a_spare_one_and_only_once():
    table = lobby(*(Sit(name=name) for name in ("mia", "Gran", "MIA")), names={"blue": "Gran"})
    assert seated(table) == {"red": ("Mia", BEGINNER), "blue": ("Gran", Seat())}
    assert [person.name for person in table.box.home.family.people] == ["Gran", "Mia"]


def test_switches_go_with_a_person_and_none_stays_behind():
    table = lobby(Sit("red", "Mia"), Sit("green", "Mia"), Sit("red"))
    assert seated(table) == {"red": ("Red", Seat()), "green": ("Mia", BEGINNER)}
    for command, sitter in (
        (Sit("green", "Dad"), ("Dad", Seat())),
        (Sit("green", ""), ("Green", Seat())),
        (Sit("green", seat=Seat("sound")), ("Green", Seat("sound"))),
    ):
        table.obey(Sit("green", "Mia"))
        table.obey(command)
        assert seated(table)["green"] == sitter
    table.obey(Start())
    assert table.saved().heading.players == {"red": "", "green": ""}
    assert table.box.home.family.get("Mia") == MIA


def test_a_seats_switches_are_the_persons_from_either_side():
    table = lobby(Sit("red", "Mia"), Sit("red", seat=Seat(hints=True)))
    assert table.box.home.family.get("Mia") == Person("Mia", MIA.id, say="Meeya", hints=True)
    change(table, Change("Mia", outer="face_up"))
    assert seated(table)["red"] == ("Mia", Seat(outer="face_up", hints=True))


def test_a_player_who_gives_a_new_name_keeps_their_switches():
    table = lobby(Sit("red", seat=Seat(hints=True)), Sit("red", "Tom"))
    assert table.box.home.family.get("Tom").hints


def test_the_voice_is_told_how_to_say_a_name_and_follows_a_rename():
    table = lobby(Sit("red", "Mia"), Sit("blue", "Dad")).deal()
    table.until(lambda: "your turn" in table.said)
    assert table.cues(Say)[-1].words[0] == Name("Mia", "red", "Meeya", MIA.id)
    change(table, Rename("Dad", to="Papa"))
    table.dull_turn()
    table.until(lambda: "Papa, your turn" in table.said)
    assert table.cues(SavePage)[-1].heading.players == {"red": "Mia", "blue": "Papa"}
    table.obey(Leave())
    change(table, Remove("Mia"))
    assert seated(table) == {"red": ("Red", Seat()), "blue": ("Papa", Seat())}


def test_the_seats_and_the_rules_are_remembered():
    table = lobby(
        Sit("green", "Mia"),
        Sit("red", "", Seat(hints=True)),
        Sit("blue", seat=Seat("strong")),
        Sit("white", "Dad"),
        Rise("white"),
        SetRules(TableRules(match="hundred", pile_only=True)),
    )
    again = next_evening(table)
    assert (again.view.players, again.view.rules) == (table.view.players, table.view.rules)
    assert len(again.view.players) == 3


def test_turning_down_an_old_match_leaves_the_table_as_it_was_chosen():
    old = CardTable({"white": {}, "blue": {}}, rounds=9).deal().saved()
    table = CardTable({"red": {"name": "Mum"}}, unfinished=old)
    table.obey(Leave("offer"))
    assert (seated(table), table.view.rules.rounds) == ({"red": ("Mum", Seat())}, 3)
