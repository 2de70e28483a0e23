"""A host with pretend mats, for tests that read as a party."""

from random import Random

from msgspec.structs import replace

from catbox.games.kitty.party import commands, tables
from catbox.games.kitty.party.host import Host
from catbox.games.kitty.party.messages import HeatResult, Report, Tally
from catbox.games.kitty.party.party import Party
from catbox.games.kitty.party.standings import standings


class Hall:
    """Children are called C0, C1 and so on. Scores are luck, unless `skill` gives them by name."""

    def __init__(self, children, mats=1, minutes=45, seats=7, seed=0, skill=None):
        self.party = Party(f"p{seed}", minutes=minutes, seats=seats)
        self.host = Host(self.party)
        self.results = {f"m{n}": {} for n in range(mats)}
        self.begun, self.away = {}, set()
        luck = Random(seed)
        self.skill = skill or (lambda name: luck.randrange(1000))
        self.add(*(f"C{n}" for n in range(children)))
        self.report()
        self.host.obey(commands.Start())

    def add(self, *names):
        return self.host.add(tables.from_cells(enumerate(([name] for name in names), 1)))

    def report(self):
        self.host.hear(
            {
                mat: Report(self.party.id, "free", self.begun.get(mat), dict(results))
                for mat, results in self.results.items()
                if mat not in self.away
            }
        )

    def tickets(self):
        """With names in place of ids."""
        return {
            mat: replace(
                ticket,
                seats=dict(zip(ticket.seats, self.names(ticket.seats.values()), strict=True)),
            )
            for mat, ticket in self.host.tickets().items()
        }

    def names(self, children):
        return [row.name if (row := self.party.rows.get(child)) else child for child in children]

    def ticket(self, mat="m0"):
        return self.tickets().get(mat)

    def begin(self, mat="m0"):
        self.begun[mat] = self.ticket(mat).heat
        self.report()
        return self.ticket(mat)

    def finish(self, mat="m0", seconds=0):
        ticket = self.ticket(mat)
        self.party.spent_s += seconds
        seats = {seat: Tally(self.skill(name)) for seat, name in ticket.seats.items()}
        self.results[mat][ticket.heat] = HeatResult(0, True, len(seats), seats)
        self.report()
        return ticket

    def play(self, until=lambda ticket: False, seconds=0):
        """Returns the tickets that were played."""
        played = []
        while tickets := self.tickets():
            mat = min(tickets, key=lambda mat: len(self.results[mat]))
            if until(tickets[mat]):
                break
            played.append(self.finish(mat, seconds))
        return played

    @property
    def table(self):
        return {row.name: row for row in standings(self.party)}
