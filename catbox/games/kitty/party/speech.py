"""What the box says of a party. The game itself calls each heat's children to their seats."""

from catbox.core.cues import Name
from catbox.core.inputs import CAT
from catbox.core.language import listed
from catbox.core.lines import Line, joined
from catbox.games.kitty.party.messages import Ticket
from catbox.games.kitty.party.party import Party
from catbox.games.kitty.party.standings import places, standings
from catbox.games.kitty.text import line

_PLACES = {3: "party_third", 2: "party_second", 1: "party_first"}


def introduction(ticket: Ticket) -> Line:
    opening = line("party_final" if ticket.final else "party_next")
    if ticket.mat is None:
        return opening
    return joined(opening, line("party_mat", number=ticket.mat))


def podium(party: Party) -> Line:
    ranked = places(party, standings(party))
    # A name that cannot be spoken becomes a seat, so take the last that the child had.
    seats = {child: seat for heat in party.heats for seat, child in heat.seating.items()}
    lines = []
    for place, key in _PLACES.items():
        if rows := [party.rows[child] for child in ranked if ranked[child] == place]:
            spoken = tuple(Name(row.name, seats.get(row.id, CAT)) for row in rows)
            lines.append(line(key, names=Line(listed([row.name for row in rows]), spoken)))
    return joined(*lines, line("party_thanks"))
