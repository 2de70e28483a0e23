// What a parent may do in the middle of a game: mend any throw, drop a player, or stop.

import { $, areYouSure, art, button, el, nameText, popUp, toast } from "/static/dom.js";
import { _ } from "/static/language.js";
import { busy } from "/static/taps.js";
import { MOUSE, throwCard } from "./throw.js";
import { face, withNames } from "./words.js";

const command = (box, name, more = {}) => box.command("kitty", { do: name, ...more });

/** A question may stay open while one game ends and the next begins. */
function forThisGame(box) {
  const game = box.scene.public.game_id;
  return (name, more) =>
    box.scene.public.game_id === game
      ? command(box, name, more)
      : toast(_("That game is over already."));
}

/** A throw, with a way to overrule each verdict. Every correction names its throw, so two phones
that make the same one make it once. */
export const disputable = (box, thrown, send = (name, more) => command(box, name, more)) =>
  throwCard(withNames(thrown, box.scene.public.players), (was, verdict) =>
    send("overrule", { player: was.player_id, verdict, was: was.verdict, throw: thrown.number }),
  );

/** The answers to what the box asks: whether a mouse was caught, or whether to play solo. */
export function answers(box, { about, throw: number, player, seat }) {
  if (about === "solo") {
    const reply = (yes) => () => command(box, "answer", { yes });
    return [button(_("Yes"), reply(true), { class: "go" }), button(_("No"), reply(false))];
  }
  const answer = (verdict, picture) => {
    const settle = () => command(box, "overrule", { player, throw: number, verdict });
    return button([picture, MOUSE[verdict]], settle, {
      class: "go",
      key: `${number} ${player} ${verdict}`,
    });
  };
  return [answer("captured", art("bowl")), answer("escaped", art("mouse", seat))];
}

/** Every throw of the game, oldest first so that a new one moves no other. */
export async function showAllThrows(box) {
  const games = await busy(box.get("history?limit=200"));
  const game = games?.find(({ id }) => id === box.scene.public.game_id);
  if (!game) return games && toast(_("No throw of this game has been saved."));
  const sendInGame = forThisGame(box);
  let [throws, asked, shown, show] = [null, 0, 0, () => {}];

  async function refresh() {
    const turn = ++asked;
    const result = await box.get(`history/${game.number}?translated=1`);
    if (result && turn > shown) [throws, shown] = [result.score.throws, turn];
    show();
  }
  const send = async (name, more) => (await sendInGame(name, more)) && refresh();

  function entry(thrown) {
    const words = thrown.undone
      ? _("Bring back throw {number}", thrown)
      : _("Undo throw {number}", thrown);
    const mend = () => busy(send(thrown.undone ? "redo" : "undo", { throw: thrown.number }));
    return el("section", { class: "stack" }, disputable(box, thrown, send), button(words, mend));
  }
  function follow(build) {
    let told = JSON.stringify(box.scene.public.last);
    show = build;
    return box.on("scene", ({ public: { last } }) => {
      if (told !== JSON.stringify(last)) refresh();
      told = JSON.stringify(last);
    });
  }
  await busy(refresh());
  if (!throws) return;
  const contents = (close) => [
    el("div", { class: "stack throws" }, throws.map(entry)),
    el(
      "div",
      { class: "stack foot" },
      button(_("Done"), () => close(), { class: "go", autofocus: true }),
    ),
  ];
  popUp(_("Every throw"), contents, follow);
  const dialog = $(".throws").closest("dialog");
  dialog.classList.add("tall");
  dialog.scrollTop = dialog.scrollHeight;
}

export async function dropSomeone(box) {
  const [{ players }, send] = [box.scene.public, forThisGame(box)];
  const id = await popUp(_("Who has gone?"), (close) => [
    players
      .filter(({ retired }) => !retired)
      .map(({ id, seat, name }) =>
        button([face(seat), nameText(name)], () => close(id), { class: "seat", "data-seat": seat }),
      ),
    button(_("Nobody"), () => close(), { class: "go" }),
  ]);
  if (!id) return;
  const question = _(
    "Play on without {name}?",
    players.find((player) => player.id === id),
  );
  if (await areYouSure(question, _("Play on"), _("They can join the next.")))
    send("drop", { player: id });
}

export async function endGame(box) {
  const send = forThisGame(box);
  const deed = await popUp(_("End this game?"), (close) => [
    button(_("Keep playing"), () => close(), { class: "go" }),
    button(_("End it: the leader wins"), () => close("end")),
    button(_("End it with no winner"), () => close("leave")),
  ]);
  if (deed) send(deed);
}

export async function turnDown(box) {
  const send = forThisGame(box);
  if (await mayGiveUp()) send("leave");
}

export const mayGiveUp = () =>
  areYouSure(
    _("Give up the unfinished game?"),
    _("Give it up"),
    _("It cannot be carried on afterwards."),
  );
