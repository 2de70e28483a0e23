"""Certificates, with something true and good to say of every child, and the results as CSV."""

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from catbox.core.language import N_, _, in_english, ngettext
from catbox.games.kitty.party.messages import Tally
from catbox.games.kitty.party.party import FINAL, Party
from catbox.games.kitty.party.standings import counted, places, standings
from catbox.journal.export import BOM, as_text, csv_text

COLUMNS = (
    *("place", "name", "points", "heats", "heats_won", "final_score"),
    *("escapes", "catches", "quickest_escape_ms", "award"),
)
PODIUM = {1: N_("Champion"), 2: N_("Second place"), 3: N_("Third place")}


class Certificate(Struct, frozen=True):
    name: str
    title: str
    reason: str
    honour: str  # their place on the podium, or that they reached the final; else ""
    picture: str  # a symbol in art.svg


class _Deeds(NamedTuple):
    """All that one child did, the final included."""

    heats: int
    escapes: int
    catches: int
    stills: int
    faults: int
    quickest_ms: int | None

    @staticmethod
    def of(tallies: list[Tally]) -> "_Deeds":
        return _Deeds(
            len(tallies),
            sum(each.escapes for each in tallies),
            sum(each.catches for each in tallies),
            sum(each.stills for each in tallies),
            sum(each.faults for each in tallies),
            min((t.quickest_ms for t in tallies if t.quickest_ms is not None), default=None),
        )


class _Award(NamedTuple):
    title: str
    picture: str
    merit: Callable[[_Deeds], float]  # more is better; 0 means that it cannot be said
    reason: Callable[[_Deeds], str]
    best: str = ""  # said of those whom nobody beat


def _quickness(did: _Deeds) -> str:
    seconds, hundredths = f"{(did.quickest_ms or 0) / 1000:.2f}".split(".")
    # Translators: on a certificate, of a boy or a girl. The dot is the decimal mark.
    said = _("Got away from the Cat in just {seconds}.{hundredths} seconds.")
    return said.format(seconds=seconds, hundredths=hundredths)


_AWARDS = (
    _Award(
        N_("Lightning Mouse"),
        "mouse",
        lambda did: 1 / max(did.quickest_ms, 1) if did.quickest_ms is not None else 0,
        _quickness,
        N_("Nobody at the party was quicker!"),
    ),
    _Award(
        N_("Great Escaper"),
        "mouse",
        lambda did: did.escapes,
        lambda did: ngettext(
            "Escaped from the Cat once.", "Escaped from the Cat {n} times.", did.escapes
        ),
        N_("Nobody at the party escaped more often!"),
    ),
    _Award(
        N_("Mighty Pouncer"),
        "cat-sly",
        lambda did: did.catches,
        lambda did: ngettext(
            "As the Cat, caught a mouse.", "As the Cat, caught {n} mice.", did.catches
        ),
        N_("Nobody at the party caught more!"),
    ),
    _Award(
        N_("Still as a Statue"),
        "snow",
        lambda did: did.stills,
        lambda did: ngettext(
            "Was told to stop still, and bravely did, once.",
            "Was told to stop still, and bravely did, {n} times.",
            did.stills,
        ),
    ),
    _Award(
        N_("Sharp Ears"),
        "clock",
        lambda did: 0 if did.faults else did.escapes + did.catches,
        lambda did: _("Listened to the clock, and never once moved too soon."),
    ),
)


def _deeds(party: Party) -> dict[str, _Deeds]:
    tallies: dict[str, list[Tally]] = {child: [] for child in party.children}
    for heat in party.heats:
        for child, tally in heat.tallies().items():
            tallies.get(child, []).append(tally)
    return {child: _Deeds.of(each) for child, each in tallies.items()}


def certificates(party: Party) -> dict[str, Certificate]:
    """By id. Each child is praised for the thing at which they outdid the most others."""
    deeds = _deeds(party)
    merits = {award: sorted(map(award.merit, deeds.values())) for award in _AWARDS}
    honours = {child: _("Finalist") for heat in party.round(FINAL) for child in dict(counted(heat))}
    if party.phase == "over":
        ranked = places(party, standings(party))
        honours |= {child: _(PODIUM[place]) for child, place in ranked.items() if place in PODIUM}

    def praise(did: _Deeds) -> tuple[str, str, str]:
        if earned := [award for award in _AWARDS if award.merit(did)]:
            award = max(earned, key=lambda each: bisect_left(merits[each], each.merit(did)))
            best = _(award.best) if award.best and award.merit(did) == merits[award][-1] else ""
            return _(award.title), f"{award.reason(did)} {best}".strip(), award.picture
        if did.heats:
            dared = ngettext(
                "Dared to face the Cat once.", "Dared to face the Cat {n} times.", did.heats
            )
            return _("Brave Mouse"), dared, "mouse"
        return _("Guest of Honour"), _("Was on the Cat's very own guest list."), "cat-glad"

    found = {}
    for child, row in party.children.items():
        title, reason, picture = praise(deeds[child])
        found[child] = Certificate(row.full_name, title, reason, honours.get(child, ""), picture)
    return found


@in_english()
def results_csv(party: Party) -> str:
    table, deeds, awards = standings(party), _deeds(party), certificates(party)
    ranked, final = places(party, table), dict(counted(party.final)) if party.final else {}
    rows: list[tuple[object, ...]] = [COLUMNS]
    for row in sorted(table, key=lambda row: ranked.get(row.id, len(table) + 1)):
        child, did = row.id, deeds[row.id]
        rows.append(
            (
                *(ranked.get(child), as_text(party.rows[child].full_name)),
                *(row.points, row.heats, row.wins, final[child].score if child in final else None),
                *(did.escapes, did.catches, did.quickest_ms, awards[child].title),
            )
        )
    return BOM + csv_text(rows)
