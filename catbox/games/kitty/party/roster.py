"""Changes to who is at a party: lists are added, and their rows and columns put right."""

from msgspec.structs import replace

from catbox.core.errors import Refusal, quoted
from catbox.core.family import new_id
from catbox.core.inputs import check_name, person
from catbox.core.language import N_
from catbox.games.kitty.party import commands
from catbox.games.kitty.party.class_list import LONGEST_FULL_NAME, named, new_list
from catbox.games.kitty.party.party import MOST_CHILDREN, ClassList, Party, Row
from catbox.games.kitty.party.tables import MOST_ROWS, Table, tidy


class Roster:
    """Edits a party's lists in place, or refuses and changes nothing."""

    def __init__(self, party: Party) -> None:
        self._party = party

    def add(self, table: Table) -> list[Row]:
        """Add a class list, unless the party has it already. Returns its rows."""
        party = self._party
        added, rows = new_list(table, party.lists, new_id)
        kept = ([row.cells for row in party.rows_of(each)] for each in party.lists)
        if len(rows) > 1 and [row.cells for row in rows] in kept:
            known = named(rows, added.columns, {}).values()
            return [replace(row, left_out=row.left_out or "repeated") for row in known]
        if party.phase == "over":
            raise Refusal(N_("The last party is over. Save its results and forget it first."))
        if len(party.rows) > 3 * MOST_ROWS:
            raise Refusal(N_("The party has too many lists. Take one away first."))
        self._keep(named(rows, added.columns, party.rows))
        party.lists.append(added)
        return party.rows_of(added)

    def obey(self, command: commands.ListCommand) -> None:
        party = self._party
        match command:
            case commands.Leave() if party.phase == "gathering":
                self._change(commands.Change(command.name, plays=False))
            case commands.Leave() | commands.Return():
                row = self._row(command.name)
                party.rows[row.id] = replace(row, here=isinstance(command, commands.Return))
            case commands.Change():
                self._change(command)
            case commands.Columns():
                old = self._list(command.list)
                if len(command.columns) != len(old.columns):
                    why = N_("That list has {count} columns. Say what each one holds.")
                    raise Refusal(why, count=len(old.columns))
                self._keep(named(party.rows_of(old), command.columns, party.rows))
                party.lists[party.lists.index(old)] = replace(old, columns=command.columns)
            case commands.Discard():
                played = {child for heat in party.heats if heat.begun for child in heat.children}
                unwanted = set(self._list(command.list).rows) - played
                for row in [row for row in party.rows.values() if row.repeats in unwanted]:
                    party.rows[row.id] = replace(row, repeats=None)
                party.forget(unwanted)
                for each in party.lists:  # a later list may have held the same children
                    repeated = [row for row in party.rows_of(each) if row.left_out == "repeated"]
                    self._keep(named(repeated, each.columns, party.rows))
            case commands.ForgetChild():
                party.forget({self._row(command.name).id})

    def _change(self, change: commands.Change) -> None:
        party, row = self._party, self._row(change.name)
        given = {
            "name": change.spoken and tidy(change.spoken),
            "full_name": change.printed and tidy(change.printed),
            "little": change.little,
            "left_out": None if change.plays is None else "" if change.plays else "removed",
        }
        given = {key: value for key, value in given.items() if value is not None}
        was, row = row, replace(row, **given, edited=row.edited.union(given))
        if was.left_out and not row.left_out:
            columns = next(each.columns for each in party.lists if row.id in each.rows)
            row = named([replace(row, repeats=None)], columns, party.rows)[row.id]
            row = replace(row, full_name=row.full_name or row.name)
        if not row.left_out or given.keys() & {"name", "full_name"}:
            _check_names(row)
        others = (each for each in party.children.values() if each.id != row.id)
        if not row.left_out and person(row.name) in (person(each.name) for each in others):
            why = N_("{name} would be called the same as another child. Add an initial.")
            raise Refusal(why, name=quoted(row.full_name))
        self._keep({row.id: row})

    def _keep(self, changed: dict[str, Row]) -> None:
        rows = self._party.rows | changed
        if (total := sum(not row.left_out for row in rows.values())) > MOST_CHILDREN:
            why = N_("That makes {count} children. A party takes up to {most}.")
            raise Refusal(why, count=total, most=MOST_CHILDREN)
        self._party.rows = rows
        self._party.edits += 1

    def _row(self, name: str) -> Row:
        rows = sorted(self._party.rows.values(), key=lambda row: bool(row.left_out))
        for field in ("id", "name", "full_name"):
            for row in rows:
                if person(getattr(row, field)) == person(name) != "":
                    return row
        raise Refusal(
            N_("Nobody at the party is called {name}. Check the list."), name=quoted(name)
        )

    def _list(self, list_id: str) -> ClassList:
        for each in self._party.lists:
            if each.id == list_id:
                return each
        raise Refusal(N_("That list has been taken away. Open it again."))


def _check_names(row: Row) -> None:
    check_name(row.name)
    if not 0 < len(row.full_name) <= LONGEST_FULL_NAME:
        why = N_("The name {name} must have 1 to {most} characters.")
        raise Refusal(why, name=quoted(row.full_name), most=LONGEST_FULL_NAME)
