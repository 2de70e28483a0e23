// Which seats this screen holds: taking one, handing one over, and standing in for a lost phone.

import { areYouSure, toast } from "/static/dom.js";
import { _ } from "/static/language.js";
import { busy } from "/static/taps.js";

export class Seating {
  #box;

  constructor(box) {
    this.#box = box;
    box.on("scene", (scene) => this.#tidy(scene));
  }

  /** The players whose hands are on this screen. */
  get held() {
    const { public: view, private: secrets } = this.#box.scene;
    return view.players.filter(({ id }) => id in secrets);
  }

  /** "mine", "here" on another screen, "away" with a screen that has gone, or "free". */
  stateOf(id) {
    return id in this.#box.scene.private ? "mine" : this.#box.seats?.seats[id];
  }

  async claim(id) {
    const state = this.stateOf(id);
    if (state === "mine" || (state === "away" && !(await this.#box.free(id)))) return;
    await this.#box.claim(id);
  }

  /** Buttons for the seats that no screen is playing. Those in the game see them when it matters. */
  get offers() {
    const { phase, players, rules, awaited } = this.#box.scene.public;
    if (["lobby", "over"].includes(phase) || rules.real_cards) return [];
    const open = ({ id, out }) => {
      const [state, missed] = [this.stateOf(id), awaited.includes(id) && phase !== "count"];
      if (out || !["free", "away"].includes(state)) return false;
      if (state === "away" && this.#box.seats.sealed) return missed;
      return missed || phase === "between" || !this.held.length;
    };
    return players.filter(open).map((player) => ({
      label: _("Sit as {name}", { name: player.name }),
      picture: player.id,
      seat: player.id,
      act: () =>
        this.stateOf(player.id) === "away" ? this.#standIn(player) : this.claim(player.id),
    }));
  }

  /** The box refuses while the seat has a card up. */
  async handOver({ id, name }) {
    if (id in this.#box.scene.private && (await this.#box.free(id))) {
      toast(_("{name}'s seat is free. Take it on the other screen.", { name }));
    }
  }

  async #standIn({ id, name }) {
    const box = this.#box;
    const [{ sealed }, { deal }] = [box.seats, box.scene.public];
    const sure = await areYouSure(
      _("Play {name}'s cards on this screen?", { name }),
      sealed ? _("Deal again") : _("Yes"),
      sealed
        ? _(
            "Their screen is off or has gone. Their cards are secret, so this round must be dealt again.",
          )
        : _("Their screen is off or has gone."),
    );
    if (!sure) return;
    if (this.stateOf(id) === "here")
      return toast(_("{name} is back, so nothing was changed.", { name }));
    if (sealed && box.seats.sealed && box.scene.public.deal === deal) {
      if (!(await box.command("cards", { do: "scrap" }))) return;
      await busy(box.soon("seats", () => !box.seats.sealed));
    }
    await this.claim(id);
  }

  /** Let go of a seat that somebody has emptied, so that another screen can have it. */
  #tidy({ game, public: view, private: secrets }) {
    if (game !== "cards" || view.phase !== "lobby") return;
    for (const id of Object.keys(secrets)) {
      if (!view.players.some((player) => player.id === id)) this.#box.free(id);
    }
  }
}
