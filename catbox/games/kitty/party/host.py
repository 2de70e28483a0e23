"""The party's host: draws the heats, hands them to free mats and counts results."""

from secrets import token_urlsafe
from statistics import median

from catbox.core.errors import Refusal
from catbox.core.language import N_
from catbox.games.kitty.party import commands, draw
from catbox.games.kitty.party.messages import Orders, Report, Ticket
from catbox.games.kitty.party.party import FINAL, Heat, Party, Row
from catbox.games.kitty.party.roster import Roster
from catbox.games.kitty.party.standings import standings
from catbox.games.kitty.party.tables import Table


class Host:
    """Runs one `party`, which it changes in place. Store that before any ticket goes out."""

    def __init__(self, party: Party) -> None:
        self.party = party
        self.reports: dict[str, Report] = {}  # from the mats that are in touch

    def add(self, table: Table) -> list[Row]:
        rows = Roster(self.party).add(table)
        self._settle()
        return rows

    def obey(self, command: commands.Command) -> None:
        party = self.party
        match command:
            case commands.Plan():
                plan = command.minutes or party.minutes, command.seats or party.seats
                if party.phase != "gathering" and plan != (party.minutes, party.seats):
                    raise Refusal(N_("The party has started. To shorten it, go to the final."))
                party.minutes, party.seats = plan
            case commands.Start() if party.phase == "gathering":
                self._start()
            case commands.CarryOn():
                for heat in party.heats:
                    heat.carry_on += heat.id == command.heat
            case commands.Invite():
                party.guest_pass = (party.guest_pass or token_urlsafe(16)) if command.on else None
            case commands.Again():
                self._again(command.heat)
            case commands.Final() | commands.End() if party.phase == "gathering":
                raise Refusal(N_("The party has not started. Start it first."))
            case commands.Final():
                self._hurry()
            case commands.End() if party.phase == "playing":
                party.heats, party.ended = [heat for heat in party.heats if heat.done], True
            case _ if isinstance(command, commands.ListCommand):
                Roster(party).obey(command)
        self._settle()

    def hear(self, reports: dict[str, Report]) -> None:
        """Take in the latest report of every mat that is in touch, whichever party it serves."""
        party = self.party
        self.reports = {mat: each for mat, each in reports.items() if each.party == party.id}
        party.mats += [mat for mat in self.reports if mat not in party.mats]
        for heat in party.heats:
            if report := reports.get(heat.mat or ""):
                self._count(heat, report)
        self._settle()

    def tickets(self) -> dict[str, Ticket]:
        """Each mat's heat. Of two, it gets the earlier, which a correction has reopened."""
        on = sorted((heat for heat in self.party.heats if heat.on), key=lambda h: -h.handed_s)
        return {heat.mat: self._ticket(heat, heat.mat) for heat in on if heat.mat}

    def orders(self, forgotten: tuple[str, ...] = ()) -> Orders:
        party, tickets = self.party, self.tickets()
        rows = (party.rows.get(child) for each in tickets.values() for child in each.seats.values())
        guests = {row.id: row.guest for row in rows if row}
        return Orders(party.id, party.phase, tickets, guests, forgotten)

    def schedule(self) -> draw.Schedule:
        """What a start would give, with the children and the mats that are here now."""
        party = self.party
        return draw.schedule(max(len(party.here), 2), party.seats, self._mats, party.minutes)

    @property
    def _mats(self) -> int:
        """How many mats to plan for, counting any that lost touch in the middle of a heat."""
        return max(len({*self.reports, *(h.mat for h in self.party.heats if h.on)}), 1)

    def _start(self) -> None:
        party, schedule = self.party, self.schedule()
        if len(party.here) < 2:
            raise Refusal(N_("A party needs two children at least. Add their names."))
        if not self.reports:
            raise Refusal(N_("No mat has joined the party. Switch one on."))
        if schedule.minutes > party.minutes:
            raise Refusal(
                N_(
                    "One heat each and a final need {needed} minutes, not {given}. "
                    "Allow more time, or add mats."
                ),
                needed=schedule.minutes,
                given=party.minutes,
            )
        party.rounds, party.throws_each = schedule.rounds, schedule.throws_each

    def _again(self, heat_id: str) -> None:
        party = self.party
        for heat in party.heats:
            if heat.id == heat_id and not heat.waiting:
                if party.ended or (heat.round != FINAL and party.final and party.final.begun):
                    raise Refusal(
                        N_("It is too late to play that heat again. Overrule it instead.")
                    )
                self._take_back(heat)

    def _take_back(self, heat: Heat) -> None:
        children = [child for child in heat.children if child not in heat.uncounted]
        self.party.heats[self.party.heats.index(heat)] = self._heat(heat.round, children)

    def _hurry(self) -> None:
        party = self.party
        last = max([1, *(heat.round for heat in party.heats if heat.begun)])
        party.heats = [heat for heat in party.heats if heat.round <= last]
        party.rounds = party.drawn = last

    def _count(self, heat: Heat, report: Report) -> None:
        result = report.results.get(heat.id)
        heat.begun |= report.begun == heat.id or result is not None
        if result and result.revision > (heat.result.revision if heat.result else -1):
            heat.result = result
            if heat.done and heat.took_s is None:
                heat.took_s = self.party.spent_s - heat.handed_s

    def _settle(self) -> None:
        """Bring the heats into line with whatever has changed."""
        party = self.party
        if party.phase != "playing":
            return
        self._drop_leavers()
        self._seat_latecomers()
        self._draw_final()
        self._hand_out()
        if party.drawn < party.rounds and not any(heat.waiting for heat in party.heats):
            self._draw_round()  # this early, so that the TV can say who is next
            self._draw_final()
            self._hand_out()

    def _heat(self, round: int, children: list[str]) -> Heat:
        self.party.issued += 1
        return Heat(f"{self.party.id}-{self.party.issued}", round, children)

    def _draw_round(self) -> None:
        party, here = self.party, self.party.here
        if len(here) < 2:
            return
        if party.drawn and not self._has_time_for_a_round():
            party.rounds = party.drawn
            return
        party.drawn += 1
        sizes = draw.sizes(len(here), party.seats, self._mats)
        earlier = [heat.children for heat in party.heats]
        heats = draw.mix(here, sizes, earlier, f"{party.id}/{party.drawn}")
        playing = self._playing()
        heats.sort(key=lambda children: len(playing.intersection(children)))
        party.heats += [self._heat(party.drawn, children) for children in heats]

    def _has_time_for_a_round(self) -> bool:
        """Do another round and the final fit, at the planned pace or any slower one so far?"""
        party, children, each = self.party, len(self.party.here), self.party.throws_each
        planned = [(heat, draw.heat_seconds(len(heat.children), each)) for heat in party.heats]
        pace = max(1, median([h.took_s / plan for h, plan in planned if h.took_s] or [1]))
        busy_until = max(
            [party.spent_s, *(h.handed_s + pace * plan for h, plan in planned if h.on)]
        )
        rest = draw.round_seconds(children, party.seats, self._mats, each)
        rest += draw.final_seconds(children, party.seats, each)
        return busy_until + pace * rest <= party.minutes * 60

    def _drop_leavers(self) -> None:
        party = self.party
        for heat in [heat for heat in party.heats if heat.on]:
            gone = [child for child in heat.children if not party.is_here(child)]
            report = self.reports.get(heat.mat or "")
            if heat.begun and not (report and report.is_calling(heat.id)):
                heat.uncounted += [child for child in gone if child not in heat.uncounted]
            elif gone:
                self._take_back(heat)
        for heat in [heat for heat in party.heats if heat.waiting]:
            heat.children = list(filter(party.is_here, heat.children))
            others = [h for h in party.round(heat.round) if h.waiting and h is not heat]
            if len(heat.children) == 1 and (room := self._with_room(others)):
                room.children.append(heat.children.pop())
            if not heat.children:
                party.heats.remove(heat)

    def _seat_latecomers(self) -> None:
        """Seat a new child in each round that has a heat to come, or else in an extra heat."""
        party = self.party
        if not party.drawn or (party.final and party.final.begun):
            return
        for number in sorted({heat.round for heat in party.heats if heat.waiting} - {FINAL}):
            for child in self._not_in(party.round(number)):
                self._seat(child, number)
        if party.drawn == party.rounds:
            for child in self._not_in([heat for heat in party.heats if heat.round != FINAL]):
                self._seat(child, party.drawn)

    def _not_in(self, heats: list[Heat]) -> list[str]:
        seated = {child for heat in heats for child in heat.children if child not in heat.uncounted}
        return [child for child in self.party.here if child not in seated]

    def _seat(self, child: str, number: int) -> None:
        waiting = [heat for heat in self.party.round(number) if heat.waiting]
        if room := self._with_room(waiting):
            room.children.append(child)
            return
        full, half = waiting[-1].children if waiting else [], self.party.seats // 2 + 1
        self.party.heats.append(self._heat(number, [*full[half:], child]))
        del full[half:]

    def _with_room(self, heats: list[Heat]) -> Heat | None:
        roomy = [heat for heat in heats if len(heat.children) < self.party.seats]
        return min(roomy, key=lambda heat: len(heat.children), default=None)

    def _draw_final(self) -> None:
        """Draw the final. Until it begins, it follows corrections and who comes or goes."""
        party, final, finalists = self.party, self.party.final, []
        if final and final.begun:
            return
        if party.drawn == party.rounds and all(h.done or h is final for h in party.heats):
            best = [row.id for row in standings(party) if row.here]
            finalists = best[: draw.final_size(len(best), party.seats)]
        if final and set(final.children) != set(finalists):
            party.heats.remove(final)
        if len(finalists) > 1 and not party.final:
            party.heats.append(self._heat(FINAL, finalists))

    def _playing(self) -> set[str]:
        return {child for heat in self.party.heats if heat.on for child in heat.children}

    def _hand_out(self) -> None:
        party, playing = self.party, self._playing()
        taken = {heat.mat for heat in party.heats if heat.on}
        ready = {mat for mat, report in self.reports.items() if report.state == "free"} - taken
        free = [mat for mat in party.mats if mat in ready]
        for heat in sorted((h for h in party.heats if h.waiting), key=lambda h: h.round):
            if not free or playing.intersection(heat.children):
                continue
            if len(heat.children) == 1:
                idle = [child for child in party.here if child not in playing | {*heat.children}]
                heat.uncounted = idle[: min(party.seats, draw.SMALLEST) - 1]
                heat.children += heat.uncounted
            if len(heat.children) > 1:
                heat.mat, heat.handed_s = free.pop(0), party.spent_s
                playing.update(heat.children)

    def _ticket(self, heat: Heat, mat: str) -> Ticket:
        party = self.party
        return Ticket(
            heat=heat.id,
            seats=heat.seating,
            throws_each=party.throws_in(heat),
            final=heat.round == FINAL,
            mat=party.mats.index(mat) + 1 if len(party.mats) > 1 else None,
            left=tuple(seat for seat, child in heat.seating.items() if not party.is_here(child)),
            carry_on=heat.carry_on,
        )
