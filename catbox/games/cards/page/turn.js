// Turns taps into moves. The box sends the legal moves; this only finds the taps for each.

import { _ } from "/static/language.js";
import { title, yourCard } from "./pictures.js";

/** The spots to tap for a move, in order. Moves with no taps are buttons. */
export function tapsFor(move, me) {
  const mine = me + move.slot;
  return (
    {
      draw: ["pile"],
      discard: ["discards"],
      take: ["discards", mine],
      keep: [mine],
      peek: [mine],
      swap: [mine, move.other + move.other_slot],
    }[move.do] ?? []
  );
}

export class Turn {
  chosen = null; // the first of two taps
  keeping = false; // a Peek or a Swap is to go in the hand unused
  hinted = false;
  sent = false; // a move is on its way to the box

  constructor(me, mine) {
    this.me = me;
    this.mine = mine;
  }

  can(verb) {
    return this.mine.moves.some((move) => move.do === verb);
  }

  get hasPower() {
    return this.can("peek") || this.can("swap");
  }

  /** Each spot that may be tapped now, with its move; null where a second tap must follow. */
  get choices() {
    const choices = {};
    const passedOver = !this.hasPower ? [] : this.keeping ? ["peek", "swap"] : ["keep"];
    for (const move of this.mine.moves.filter((each) => !passedOver.includes(each.do))) {
      const [first, second] = tapsFor(move, this.me);
      if (second && first === this.chosen) choices[second] = move;
      if (first) choices[first] ??= second ? null : move;
    }
    return choices;
  }

  /** Returns the move that this tap completes, if it does. */
  tap(spot) {
    const move = this.choices[spot];
    if (move === null) this.chosen = spot === this.chosen ? null : spot;
    return move;
  }

  /** The cards that the player is looking at, for a screen reader. */
  get seen() {
    const { lifted, drawn } = this.mine;
    const cards = Object.entries(lifted).map(([slot, card]) =>
      _("{held}: {card}.", { held: yourCard(slot), card: title(card) }),
    );
    return (
      drawn === null ? cards : [...cards, _("You drew: {card}.", { card: title(drawn) })]
    ).join(" ");
  }

  /** What to do now: the words to show, and the clip that says it. */
  get advice() {
    const { drawn, chance, hint, looking, moves } = this.mine;
    if (this.hinted && hint) return [hint.text, hint.clip];
    if (looking) return [_("Remember them, then tap the tick."), "cards_done"];
    if (!moves.length) return [];
    if (this.chosen === "discards" || this.keeping)
      return [_("Tap the card to change."), "cards_where"];
    if (this.chosen) return [_("Now tap someone else's card."), "cards_theirs"];
    if (drawn === "draw2") return [_("Draw 2! Tap the pile."), "cards_how_draw"];
    if (drawn === "peek") return [_("Peek! Tap one of your cards."), "cards_where"];
    if (drawn === "swap") return [_("Swap! Tap the card to give away."), "cards_where"];
    if (chance === 1) return [_("Keep it, or throw it away and draw again."), "cards_place"];
    if (drawn !== null) return [_("Tap a card to change, or throw it away."), "cards_place"];
    if (this.can("knock")) return [_("Knock if your cards are small."), "cards_end"];
    if (this.can("done")) return [_("Remember it, then tap the tick."), "cards_done"];
    if (this.can("take")) return [_("Tap the pile, or the face-up card."), "cards_choose"];
    return [_("Tap the pile."), "cards_how_draw"];
  }
}
