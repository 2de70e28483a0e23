// Before a match: tap the names of those who play, add bots, and choose the rules.

import { art, button, classes, el, toast } from "/static/dom.js";
import { cardSwitches, pickPerson } from "/static/family.js";
import { choice, formDialog, numberField, onlyIf, tick } from "/static/forms.js";
import { _, ngettext, pgettext } from "/static/language.js";
import { busy } from "/static/taps.js";
import { COLOUR_NAMES, COLOURS, icon, nameTag } from "./pictures.js";

const LEVELS = { forgetful: _("Forgetful bot"), sound: _("Sound bot"), strong: _("Strong bot") };
const MATCHES = {
  rounds: _("A number of rounds"),
  timed: _("A set time"),
  hundred: _("Out at 100"),
};

const send = (box, command) => box.command("cards", command);
const sitter = (box, colour) => box.scene.public.players.find(({ id }) => id === colour);
const seatOf = (box, id) => box.scene.public.players.find(({ person }) => person === id)?.id;

function summary(rules) {
  const length = {
    rounds: ngettext("{n} round", "{n} rounds", rules.rounds),
    timed: ngettext("{n} minute", "{n} minutes", rules.minutes),
  };
  return [
    length[rules.match] ?? MATCHES.hundred,
    rules.pile_only && _("pile only"),
    rules.two_by_two && _("two by two"),
    rules.real_cards && _("real cards"),
  ]
    .filter(Boolean)
    .join(pgettext("between the items of a list", ", "));
}

function editRules(box) {
  const fields = [
    choice("match", _("A match lasts"), MATCHES),
    onlyIf("match", "rounds", numberField("rounds", _("Rounds"), { min: 1, max: 100 })),
    onlyIf(
      "match",
      "timed",
      numberField("minutes", _("Minutes"), { min: 1, max: 600, whole: false }),
    ),
    tick("pile_only", _("Draw from the pile only")),
    tick("two_by_two", _("Cards lie two by two")),
    tick("real_cards", _("We have real cards: just keep the score")),
  ];
  formDialog(_("Rules"), fields, {
    follow: (show) =>
      box.on("scene", ({ game, public: { rules } }) => game === "cards" && show(rules)),
    save: (changes) => send(box, { do: "setup", rules: { ...box.scene.public.rules, ...changes } }),
  });
}

/** Whoever is seated from this screen plays on it. For a person alone the box finds the colour. */
async function sit(box, person, colour = undefined) {
  if (!(await send(box, { do: "sit", name: person, colour })) || box.scene.public.rules.real_cards)
    return;
  const seat = () => colour ?? seatOf(box, person);
  if (await busy(box.soon("scene", seat))) await box.claim(seat());
}

async function chooseWho(box, colour) {
  const seated = Object.fromEntries(box.scene.public.players.map(({ id, person }) => [id, person]));
  const title = _("Who sits at {colour}?", { colour: COLOUR_NAMES[colour] });
  const person = await pickPerson(box, title, { seated, nobody: _("No name") });
  if (person !== null) await send(box, { do: "sit", colour, name: person });
}

function editSeat(box, { id: colour, name, person, seat }) {
  const stayed = () => {
    const now = sitter(box, colour);
    return now && now.person === person && !now.seat.bot === !seat.bot ? now : null;
  };
  /** Another screen may have given the seat to someone else while the form was open. */
  function ifStillThere(command) {
    if (stayed()) return send(box, { colour, ...command });
    toast(_("{name} has left that seat, so nothing was changed.", { name }));
    return true;
  }
  formDialog(name, seat.bot ? choice("bot", _("How well it plays"), LEVELS) : cardSwitches(), {
    follow: (show) => box.on("scene", () => show(stayed()?.seat)),
    save: (changes) => ifStillThere({ do: "sit", seat: { ...stayed()?.seat, ...changes } }),
    extra: (close) =>
      button(_("Not playing"), async () => (await ifStillThere({ do: "rise" })) && close()),
  });
}

function emptyChair(box, colour, real) {
  const values = { colour: COLOUR_NAMES[colour] };
  const words = el(
    "span",
    { class: "who" },
    art(colour),
    pgettext("button: take this seat", "Sit"),
  );
  const addBot = () => send(box, { do: "sit", colour, seat: { bot: "forgetful" } });
  return [
    button([art("mouse", colour), words], () => sit(box, "", colour), {
      class: "chair",
      "aria-label": _("Sit at {colour}", values),
    }),
    !real &&
      button([icon("robot"), _("Bot")], addBot, {
        "aria-label": _("Add a bot at {colour}", values),
      }),
  ];
}

function takenChair(box, player, real) {
  const { id, seat } = player;
  const state = real ? "here" : box.seatState(id);
  const where = state === "mine" ? _("On this screen") : _("At the table");
  return [
    seat.bot
      ? el("p", { class: "display" }, nameTag(player))
      : button(nameTag(player), () => chooseWho(box, id), {
          class: "name",
          "aria-label": _("{name}: choose who sits here", player),
        }),
    !seat.bot && ["free", "away"].includes(state)
      ? button(_("That's me"), () => box.claim(id), {
          class: "go",
          "aria-label": _("That's me, {name}", player),
        })
      : el("p", {}, seat.bot ? LEVELS[seat.bot] : where),
    button(_("Change"), () => editSeat(box, player), { "aria-label": _("Change {name}", player) }),
  ];
}

export function lobby(box) {
  const { players, rules } = box.scene.public;
  const full = players.length === COLOURS.length;
  const waiting = (box.family?.people ?? []).filter(({ id }) => !full && !seatOf(box, id));
  const chair = (colour) => {
    const taken = sitter(box, colour);
    const contents = taken
      ? takenChair(box, taken, rules.real_cards)
      : emptyChair(box, colour, rules.real_cards);
    return el("li", { class: classes({ card: true, taken }), "data-seat": colour }, contents);
  };
  return [
    el(
      "div",
      { class: "row rules" },
      el("p", {}, summary(rules)),
      button(_("Rules"), () => editRules(box)),
    ),
    el(
      "div",
      { class: "names" },
      waiting.length > 0 && el("p", { class: "display" }, _("Tap a name to play")),
      waiting.map(({ id, name }) => button(el("bdi", {}, name), () => sit(box, id), { key: id })),
    ),
    el("ul", { class: "chairs" }, COLOURS.map(chair)),
  ];
}
