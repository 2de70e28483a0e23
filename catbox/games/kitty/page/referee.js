// What a parent may do in the middle of a game: mend any throw, drop a player, or stop.

import { areYouSure, el, popUp, redraw, toast } from "/static/dom.js";
import { _ } from "/static/language.js";
import { busy } from "/static/taps.js";
import { throwCard } from "./throw.js";
import { face, withNames } from "./words.js";

export class Referee {
  #box;

  constructor(box) {
    this.#box = box;
  }

  /** A throw, with a way to overrule each verdict. Every correction names its throw, so two
  phones that make the same one make it once. */
  card(thrown) {
    return throwCard(withNames(thrown, this.#view.players), (verdict, ruling) =>
      this.#command("overrule", {
        player: verdict.player_id,
        verdict: ruling,
        was: verdict.verdict,
        throw: thrown.number,
      }),
    );
  }

  /** Every throw of the game, newest first, kept up to date while the dialog is open. */
  async allThrows() {
    const list = el("div", { class: "stack throws" });
    const refresh = async () => {
      const throws = await this.#throws();
      if (throws)
        redraw(list, throws, () => [...throws].reverse().map((each) => this.#entry(each)));
      return throws;
    };
    if (!(await busy(refresh()))) return;
    let told = JSON.stringify(this.#view.last);
    const stop = this.#box.on("scene", ({ public: { last } }) => {
      if (told !== JSON.stringify(last)) refresh();
      told = JSON.stringify(last);
    });
    await popUp(_("Every throw"), (close) => [
      el("button", { class: "go", onclick: () => close() }, _("Done")),
      list,
    ]);
    stop();
  }

  async drop() {
    const { players, game_id: game } = this.#view;
    const id = await popUp(_("Who has gone?"), (close) => [
      players
        .filter(({ retired }) => !retired)
        .map(({ id, seat, name }) =>
          el(
            "button",
            { class: "seat", "data-seat": seat, onclick: () => close(id) },
            face(seat),
            el("bdi", {}, name),
          ),
        ),
      el("button", { class: "go", onclick: () => close() }, _("Nobody")),
    ]);
    if (!id) return;
    const { name } = players.find((player) => player.id === id);
    const sure = await areYouSure(
      _("Play on without {name}?", { name }),
      _("Play on"),
      _("They can join the next."),
    );
    if (sure) this.#ifStill(game, "drop", { player: id });
  }

  async end() {
    const game = this.#view.game_id;
    const deed = await popUp(_("End this game?"), (close) => [
      el("button", { class: "go", onclick: () => close() }, _("Keep playing")),
      el("button", { onclick: () => close("end") }, _("End it: the leader wins")),
      el("button", { onclick: () => close("leave") }, _("End it with no winner")),
    ]);
    if (deed) this.#ifStill(game, deed);
  }

  async turnDown() {
    const game = this.#view.game_id;
    if (await mayGiveUp()) this.#ifStill(game, "leave");
  }

  get #view() {
    return this.#box.scene.public;
  }

  #command(name, more) {
    return this.#box.command("kitty", { do: name, ...more });
  }

  /** A question may stay open while one game ends and the next begins. */
  #ifStill(game, name, more) {
    if (this.#view.game_id === game) this.#command(name, more);
    else toast(_("That game is over already."));
  }

  async #throws() {
    const games = await this.#box.get("history?limit=200");
    const game = games?.find(({ id }) => id === this.#view.game_id);
    if (games && !game) toast(_("No throw of this game has been saved."));
    return game && (await this.#box.get(`history/${game.number}?translated=1`))?.score.throws;
  }

  #entry(thrown) {
    const { number, undone } = thrown;
    const words = undone
      ? _("Bring back throw {number}", { number })
      : _("Undo throw {number}", { number });
    const onclick = () => this.#command(undone ? "redo" : "undo", { throw: number });
    return el("section", { class: "stack" }, this.card(thrown), el("button", { onclick }, words));
  }
}

export const mayGiveUp = () =>
  areYouSure(
    _("Give up the unfinished game?"),
    _("Give it up"),
    _("It cannot be carried on afterwards."),
  );
