"""Changing the names in stored games. The games stay, for the others who played them."""

import sqlite3

from msgspec.structs import replace

from catbox.core.inputs import person
from catbox.core.saved import Heading
from catbox.journal import store


def renamed(heading: Heading, old: str, new: str) -> Heading:
    """A guest is someone else, and a game in which both names played must keep them apart."""
    seats = [seat for seat, name in heading.players.items() if person(name) == person(old)]
    others = {person(name) for seat, name in heading.players.items() if seat not in seats}
    if heading.guests or person(new) in others:
        return heading
    return replace(heading, players=heading.players | dict.fromkeys(seats, new))


def rename(db: sqlite3.Connection, old: str, new: str) -> None:
    for number, cover in store.covers(db):
        if (heading := renamed(cover.heading, old, new)) != cover.heading:
            store.put_cover(db, number, replace(cover, heading=heading))


def seats_of(cover: store.Cover, name: str) -> list[str]:
    """A player who gave no name has a record under that of their seat."""
    return [
        seat
        for seat, given in cover.heading.players.items()
        if person(given or seat) == person(name) and seat not in cover.forgotten
    ]


def _wipe(db: sqlite3.Connection, number: int, cover: store.Cover, seats: list[str]) -> None:
    heading = replace(cover.heading, players=cover.heading.players | dict.fromkeys(seats, ""))
    forgotten = (*cover.forgotten, *seats)
    store.put_cover(db, number, replace(cover, heading=heading, forgotten=forgotten))


def wipe(db: sqlite3.Connection, name: str) -> None:
    for number, cover in store.covers(db):
        if seats := seats_of(cover, name):
            _wipe(db, number, cover, seats)


def wipe_guests(db: sqlite3.Connection) -> None:
    for number, cover in store.covers(db):
        named = [seat for seat, name in cover.heading.players.items() if name]
        if cover.heading.guests and named:
            _wipe(db, number, cover, named)
