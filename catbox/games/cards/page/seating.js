// Which seats this screen holds: taking one, handing one over, and standing in for a lost phone.

import { areYouSure, toast } from "/static/dom.js";
import { _ } from "/static/language.js";
import { busy } from "/static/taps.js";

/** The players whose hands are on this screen. */
export const heldSeats = ({ scene }) =>
  scene.public.players.filter(({ id }) => id in scene.private);

/** Actions for the seats that no screen is playing. Those in the game see them when it matters. */
export function openSeats(box) {
  const { phase, players, rules, awaited } = box.scene.public;
  if (["lobby", "over"].includes(phase) || rules.real_cards) return [];
  const open = ({ id, out, seat }) => {
    const [state, missed] = [box.seatState(id), awaited.includes(id) && phase !== "count"];
    if (out || seat.bot || !["free", "away"].includes(state)) return false;
    if (state === "away" && box.seats.sealed) return missed;
    return missed || phase === "between" || !heldSeats(box).length;
  };
  return players.filter(open).map((player) => ({
    label: _("Sit as {name}", player),
    picture: player.id,
    seat: player.id,
    act: () => (box.seatState(player.id) === "away" ? standIn(box, player) : box.claim(player.id)),
  }));
}

/** The box refuses while the seat has a card up. */
export async function handOver(box, { id, name }) {
  if (id in box.scene.private && (await box.free(id))) {
    toast(_("{name}'s seat is free. Take it on the other screen.", { name }));
  }
}

async function standIn(box, { id, name }) {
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
  if (box.seatState(id) === "here")
    return toast(_("{name} is back, so nothing was changed.", { name }));
  if (sealed && box.seats.sealed && box.scene.public.deal === deal) {
    if (!(await box.command("cards", { do: "scrap" }))) return;
    await busy(box.soon("seats", () => !box.seats.sealed));
  }
  await box.claim(id);
}

/** Let go of a seat that somebody has emptied, so that another screen can have it. */
export function freeEmptiedSeats(box) {
  const { game, public: view, private: secrets } = box.scene;
  if (game !== "cards" || view.phase !== "lobby") return;
  for (const id of Object.keys(secrets)) {
    if (!view.players.some((player) => player.id === id)) box.free(id);
  }
}
