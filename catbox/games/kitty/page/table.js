// Setting the virtual table for a new game: from wherever the box is, to the first throw.

import { sleep, toast } from "/static/dom.js";
import { _ } from "/static/language.js";

const BOTS_LEAVE_MS = 2000; // until they have taken their mice away

/** This page must have the mat. `first` is "start" or "lesson". Resolves to whether it began. */
export async function startGame(box, hands, { people, bots, speed, names }, first) {
  const view = () => box.scene.public;
  const command = (name, more) => box.command("kitty", { do: name, ...more });
  const seated = (ids) => ids.every((id) => view().players.some((player) => player.id === id));
  const all = [...people, ...bots];

  // One command, so that a game is given up only if the names are in order.
  const leaving = view().bots;
  const speeds = Object.fromEntries(bots.map((seat) => [seat, speed]));
  if (!(await command("setup", { replace: true, names, bots: [] }))) return false;
  if (!(await box.soon("scene", () => view().phase === "lobby"))) return false;
  if (leaving.length) await sleep(BOTS_LEAVE_MS);
  // People sit down first: at an empty table, bots would start a game of their own.
  hands.lay(people, bots);
  await box.soon("scene", () => seated(people));
  if (bots.length && !(await command("setup", { bots, speeds }))) return false;
  if (!(await box.soon("scene", () => seated(all) && view().players.length === all.length))) {
    toast(_("The mice did not come to the mat. Press Play again."));
    return false;
  }
  return (await command(first)) && box.soon("scene", () => view().phase !== "lobby");
}
