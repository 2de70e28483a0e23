// Between games, on the phone: who is in each seat, and the game. Each choice is saved at once.

import { button, el, nameText, toast } from "/static/dom.js";
import { littleBadge, personWith, pickPerson } from "/static/family.js";
import { choice, LiveForm, numberField, onlyIf, tick } from "/static/forms.js";
import { _, pgettext } from "/static/language.js";
import { face, SEAT_NAMES, SEATS } from "./words.js";

const WHO_IS = {
  cat: _("Who is the Cat?"),
  red: _("Who is the red mouse?"),
  yellow: _("Who is the yellow mouse?"),
  green: _("Who is the green mouse?"),
  blue: _("Who is the blue mouse?"),
  purple: _("Who is the purple mouse?"),
  white: _("Who is the white mouse?"),
};
const FORMATS = {
  match: [pgettext("a kind of game", "Match"), _("Everyone has a turn as the Cat.")],
  timed: [pgettext("a kind of game", "Timed"), _("The top score wins when time is up.")],
  classic: [pgettext("a kind of game", "Classic"), _("The last one with points wins.")],
  solo: [_("Clockwork Cat"), _("Nobody takes the bowl. It comes sooner at each level.")],
};
const PACES = {
  brisk: [pgettext("the pace of a game", "Brisk"), _("The box keeps it short.")],
  gentle: [pgettext("the pace of a game", "Gentle"), _("The box chants, and explains each throw.")],
};
const CALLERS = {
  box: _("The box"),
  cat: [_("The Cat, in secret"), _("On a phone or a button. The box says them.")],
  voice: [_("The Cat, out loud"), _("The box listens, if it has a microphone.")],
};
const FIGURES = {
  start_points: { words: _("Points to start with"), min: 1, max: 1e9 },
  escape_points: { words: _("Points for getting away"), max: 1000 },
  capture_points: { words: _("Cat's points for each mouse"), max: 1000 },
  penalty_points: { words: _("Points lost for a slip"), max: 1000 },
  min_reaction_ms: { words: _("Sooner than this is a guess (ms)"), max: 1000, whole: false },
  window_ms: { words: _("Cat's time to pounce (ms)"), min: 1, max: 60000, whole: false },
};

/** Ask who is to have a seat. Resolves to a person's id, to "" for nobody, or to null if cancelled. */
export const whoSits = (box, seat, seated) =>
  pickPerson(box, WHO_IS[seat], { seated, nobody: seated[seat] && _("No name") });

/** A seat, as a button that shows who has it. */
export function seatButton(seat, person, onclick, more) {
  const label = person
    ? `${SEAT_NAMES[seat]}: ${person.name}`
    : _("{seat}: choose a name", { seat: SEAT_NAMES[seat] });
  const who = person
    ? [nameText(person.name), littleBadge(person)]
    : el("span", { class: "hint" }, _("Who?"));
  return button([face(seat), el("span", { class: "sitter" }, who), more], onclick, {
    class: "seat",
    "data-seat": seat,
    "aria-label": label,
  });
}

export function seatList(box) {
  const { people, names, bots, sensors } = box.scene.public;
  async function fill(seat) {
    const id = await whoSits(box, seat, people);
    if (id !== null) box.command("kitty", { do: "sit", seat, name: id || null });
  }
  return SEATS.map((seat) => {
    const person = personWith(box, people[seat]) ?? (names[seat] && { name: names[seat] });
    const bot = bots.includes(seat) && el("span", { class: "badge" }, _("bot"));
    const empty = seat !== "cat" && !sensors[seat].on;
    return el(
      "li",
      { class: empty && "unlaid" },
      seatButton(seat, person, () => fill(seat), bot),
    );
  });
}

/** Show it the view's rules and its `pace`. */
export function gameForm(box) {
  async function save({ pace, ...rules }) {
    const saved = await box.command("kitty", { do: "choose", pace, rules });
    if (saved) toast(_("Saved for the next game."));
    return saved;
  }
  const fields = [
    choice("format", _("Game"), FORMATS),
    onlyIf(
      "format",
      "match",
      numberField("throws_each", _("Throws for each Cat"), { min: 1, max: 1000 }),
    ),
    onlyIf(
      "format",
      "timed",
      numberField("minutes", _("Minutes"), { min: 0.1, max: 600, whole: false }),
    ),
    choice("pace", _("Pace"), PACES),
    choice("caller", _("Who picks the numbers?"), CALLERS),
    el(
      "details",
      {},
      el("summary", {}, _("House rules")),
      tick(
        "freeze_credit",
        _("Frozen mice count"),
        _("The Cat scores for a frozen mouse that moves."),
      ),
      Object.entries(FIGURES).map(([name, { words, ...limits }]) =>
        numberField(name, words, limits),
      ),
    ),
  ];
  return new LiveForm(fields, save, { instant: true });
}
