// Between games, on the phone: who is in each seat, and the game. Each choice is saved at once.

import { el, redraw, toast } from "/static/dom.js";
import { pickPerson } from "/static/family.js";
import { choice, LiveForm, numberField, tick } from "/static/forms.js";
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
  start_points: [_("Points to start with"), { min: 1, max: 1e9 }],
  escape_points: [_("Points for getting away"), { max: 1000 }],
  capture_points: [_("Cat's points for each mouse"), { max: 1000 }],
  penalty_points: [_("Points lost for a slip"), { max: 1000 }],
  min_reaction_ms: [_("Sooner than this is a guess (ms)"), { max: 1000, whole: false }],
  window_ms: [_("Cat's time to pounce (ms)"), { min: 1, max: 60000, whole: false }],
};

/** Ask who is to have a seat. Resolves to a name, to "" for none, or to null if cancelled. */
export const whoSits = (box, seat, names) =>
  pickPerson(box, WHO_IS[seat], { seated: names, nobody: names[seat] && _("No name") });

/** A seat, as a button that shows who has it. */
export const seatButton = (seat, name, onclick, ...more) =>
  el(
    "button",
    {
      type: "button",
      class: "seat",
      "data-seat": seat,
      "aria-label": name
        ? `${SEAT_NAMES[seat]}: ${name}`
        : _("{seat}: choose a name", { seat: SEAT_NAMES[seat] }),
      onclick,
    },
    face(seat),
    name ? el("bdi", {}, name) : el("span", { class: "hint" }, _("Who?")),
    more,
  );

export function showSeats(list, box) {
  const view = () => box.scene.public;
  async function fill(seat) {
    const name = await whoSits(box, seat, view().names);
    if (name !== null) box.command("kitty", { do: "sit", seat, name: name || null });
  }
  redraw(list, SEATS, () => SEATS.map(() => el("li")));
  SEATS.forEach((seat, place) => {
    const [item, bot] = [list.children[place], view().bots.includes(seat)];
    item.dataset.playing = seat === "cat" || view().sensors[seat].on;
    redraw(item, [view().names[seat], bot], ([name]) =>
      seatButton(seat, name, () => fill(seat), bot && el("span", { class: "badge" }, _("bot"))),
    );
  });
}

/** Show it the view's rules and its `pace`. */
export function gameForm(box) {
  const only = (format, field) => el("div", { "data-for": format }, field);
  async function save({ pace, ...rules }) {
    const saved = await box.command("kitty", { do: "choose", pace, rules });
    if (saved) toast(_("Saved for the next game."));
    return saved;
  }
  const fields = [
    choice("format", _("Game"), FORMATS),
    only("match", numberField("throws_each", _("Throws for each Cat"), { min: 1, max: 1000 })),
    only("timed", numberField("minutes", _("Minutes"), { min: 0.1, max: 600, whole: false })),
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
      Object.entries(FIGURES).map(([name, field]) => numberField(name, ...field)),
    ),
  ];
  return new LiveForm(fields, save, { instant: true });
}
