"""All that the party's pages draw. They put it into words."""

from msgspec import Struct

from catbox.core.language import _
from catbox.games.kitty.party.class_list import REASONS, notes
from catbox.games.kitty.party.commands import Column
from catbox.games.kitty.party.draw import final_size
from catbox.games.kitty.party.host import Host
from catbox.games.kitty.party.messages import Phase, Report
from catbox.games.kitty.party.party import FINAL, Heat, Party, Row
from catbox.games.kitty.party.standings import Ranked, places, standings


class SeatView(Struct, frozen=True):
    seat: str
    name: str
    score: int | None
    counts: bool
    little: bool


class HeatView(Struct, frozen=True):
    id: str
    round: int  # 0 for the final
    number: int  # in its round, from 1
    state: str  # waiting, called, playing or done
    stopped: bool  # it is paused, or waits for the bowl after a restart
    mat: int | None
    seats: tuple[SeatView, ...]


class MatView(Struct, frozen=True):
    number: int
    state: str  # as it last reported, or "away"


class Place(Struct, frozen=True):
    place: int
    name: str


class PartyView(Struct, frozen=True):
    id: str
    phase: Phase
    minutes: int  # that the host has
    seats: int
    round: int  # the earliest that is not done; 0 for none, as in the final
    rounds: int  # before the start, this and the next two are what a start would give
    throws_each: int
    minutes_needed: int
    mats: tuple[MatView, ...]
    heats: tuple[HeatView, ...]
    standings: tuple[Ranked, ...]
    podium: tuple[Place, ...]
    final_next: int  # how many will play the final, once no other heat is to come before it
    edits: int  # goes up whenever the class lists change


class RowView(Struct, frozen=True):
    id: str
    line: int
    cells: tuple[str, ...]
    spoken: str
    printed: str
    little: bool
    left_out: str  # why, or ""


class ListView(Struct, frozen=True):
    """A class list as it was read. It holds whole names, so it is only for the host."""

    id: str
    columns: tuple[Column, ...]
    notes: list[str]
    rows: list[RowView]


def lists_of(party: Party) -> list[ListView]:
    def view(row: Row) -> RowView:
        why = _(REASONS[row.left_out]) if row.left_out else ""
        return RowView(row.id, row.line, row.cells, row.name, row.full_name, row.little, why)

    return [
        ListView(each.id, each.columns, notes(each), [view(row) for row in party.rows_of(each)])
        for each in party.lists
    ]


def view_of(host: Host) -> PartyView:
    party, schedule, table = host.party, host.schedule(), standings(host.party)
    ranked = places(party, table) if party.phase == "over" else {}
    last_round = party.phase == "playing" and party.drawn == party.rounds and not party.final
    return PartyView(
        id=party.id,
        phase=party.phase,
        minutes=party.minutes,
        seats=party.seats,
        round=min((heat.round for heat in party.heats if not heat.done), default=0),
        rounds=party.rounds or schedule.rounds,
        throws_each=party.throws_each if party.rounds else schedule.throws_each,
        minutes_needed=schedule.minutes,
        mats=tuple(
            MatView(number, host.reports[mat].state if mat in host.reports else "away")
            for number, mat in enumerate(party.mats, 1)
        ),
        heats=tuple(
            _heat(party, heat, place, host.reports.get(heat.mat or ""))
            for number in (*range(1, party.drawn + 1), FINAL)
            for place, heat in enumerate(party.round(number), 1)
        ),
        standings=tuple(table),
        podium=tuple(Place(n, party.rows[child].name) for child, n in ranked.items() if n <= 3),
        final_next=final_size(len(party.here), party.seats) if last_round else 0,
        edits=party.edits,
    )


def _heat(party: Party, heat: Heat, place: int, report: Report | None) -> HeatView:
    scores = {child: tally.score for child, tally in heat.tallies().items()}
    under_way = (
        "playing" if heat.begun and not (report and report.is_calling(heat.id)) else "called"
    )
    return HeatView(
        id=heat.id,
        round=heat.round,
        number=place,
        state="done" if heat.done else "waiting" if heat.waiting else under_way,
        stopped=bool(heat.on and report and report.stopped and report.begun == heat.id),
        mat=party.mats.index(heat.mat) + 1 if heat.mat else None,
        seats=tuple(
            SeatView(seat, row.name, scores.get(child), child not in heat.uncounted, row.little)
            for seat, child in heat.seating.items()
            if (row := party.rows.get(child)) and (child in scores or party.is_here(child))
        ),
    )
