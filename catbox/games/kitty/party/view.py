"""All that the party's pages draw. They put it into words."""

from msgspec import Struct

from catbox.games.kitty.party.host import Host
from catbox.games.kitty.party.messages import Phase
from catbox.games.kitty.party.party import FINAL, Heat, Party
from catbox.games.kitty.party.standings import Standing, places, standings


class SeatView(Struct, frozen=True):
    seat: str
    name: str
    score: int | None
    counts: bool


class HeatView(Struct, frozen=True):
    id: str
    round: int  # 0 for the final
    number: int  # in its round, from 1
    state: str  # waiting, called, playing or done
    mat: int | None
    seats: tuple[SeatView, ...]


class MatView(Struct, frozen=True):
    number: int
    state: str  # as it last reported, or "away"


class Place(Struct, frozen=True):
    place: int
    name: str


class PartyView(Struct, frozen=True):
    phase: Phase
    minutes: int  # that the host has
    seats: int
    round: int  # the earliest that is not done; 0 for none, as in the final
    rounds: int  # before the start, this and the next two are what a start would give
    throws_each: int
    minutes_needed: int
    mats: tuple[MatView, ...]
    heats: tuple[HeatView, ...]
    standings: tuple[Standing, ...]
    podium: tuple[Place, ...]


def view_of(host: Host) -> PartyView:
    party, schedule, table = host.party, host.schedule(), standings(host.party)
    ranked = places(party, table) if party.phase == "over" else {}
    return PartyView(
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
            _heat(party, heat, place)
            for number in (*range(1, party.drawn + 1), FINAL)
            for place, heat in enumerate(party.round(number), 1)
        ),
        standings=tuple(table),
        podium=tuple(Place(place, name) for name, place in ranked.items() if place <= 3),
    )


def _heat(party: Party, heat: Heat, place: int) -> HeatView:
    scores = {name: tally.score for name, tally in heat.tallies().items()}
    under_way = "playing" if heat.begun else "called"
    return HeatView(
        id=heat.id,
        round=heat.round,
        number=place,
        state="done" if heat.done else "waiting" if heat.waiting else under_way,
        mat=party.mats.index(heat.mat) + 1 if heat.mat else None,
        seats=tuple(
            SeatView(seat, name, scores.get(name), name not in heat.uncounted)
            for seat, name in heat.seating.items()
        ),
    )
