// What is seldom needed: inviting a phone, handing a seat over, and giving up a round or a match.

import { areYouSure, button, el, popUp, toast } from "/static/dom.js";
import { showJoin } from "/static/join.js";
import { _ } from "/static/language.js";
import { handOver, heldSeats } from "./seating.js";

const LOSSES = {
  scrap: [_("Throw this round in?"), _("Deal again"), _("Nobody's cards are shown or counted.")],
  leave: [
    _("Give up this match?"),
    _("Give it up"),
    _("It ends for everyone, and cannot be carried on."),
  ],
};

/** Ask first. The answer holds only for the match, or the deal, that it was asked about. */
export async function giveUp(box, verb) {
  const stake = () => {
    const { game_id: id, deal, phase } = box.scene.public;
    return `${id} ${verb === "scrap" ? deal : phase === "offer"}`;
  };
  const [asked, [question, yes, detail]] = [stake(), LOSSES[verb]];
  if (!(await areYouSure(question, yes, detail))) return;
  if (stake() === asked) await box.command("cards", { do: verb });
  else toast(_("The game has moved on since you were asked, so nothing was thrown away."));
}

/** Returns a function that opens the menu. */
export function menu(box) {
  const invitation = el("div");
  showJoin(box, invitation, "/cards/");
  return () =>
    popUp(_("Cats Chase Mice"), (close) => {
      const view = box.scene?.game === "cards" ? box.scene.public : null;
      const item = (words, act) =>
        button(words, () => {
          close();
          act();
        });
      const held = view && !view.rules.real_cards ? heldSeats(box) : [];
      return [
        invitation,
        el("a", { class: "button", href: "/cards/tv" }, _("Show the table for a TV")),
        held.map((player) =>
          item(_("Hand over {name}'s seat", { name: player.name }), () => handOver(box, player)),
        ),
        ["look", "play"].includes(view?.phase) &&
          item(_("Deal this round again"), () => giveUp(box, "scrap")),
        view &&
          !["lobby", "over"].includes(view.phase) &&
          item(_("End the match"), () => giveUp(box, "leave")),
        button(_("Back"), () => close(), { class: "go" }),
      ];
    });
}
