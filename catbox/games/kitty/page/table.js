// Setting the virtual table for a new game: from wherever the box is, to the first throw.

import { sleep, toast } from "/static/dom.js";

const BOTS_LEAVE_MS = 2000; // until they have taken their mice away

/** This page must have the mat. Stops at the first step that is refused. */
export async function startGame(box, hands, { people, bots, names }) {
  const view = () => box.scene.public;
  const command = (name, more) => box.command("kitty", { do: name, ...more });
  const seated = (ids) => ids.every((id) => view().players.some((player) => player.id === id));
  const all = [...people, ...bots];

  if (view().phase !== "lobby" && !(await command("leave"))) return;
  if (!(await box.soon("scene", () => view().phase === "lobby"))) return;
  if (view().bots.some((bot) => people.includes(bot))) {
    if (!(await command("setup", { bots: [] }))) return;
    await sleep(BOTS_LEAVE_MS);
  }
  // People sit down first: at an empty table, bots would start a game of their own.
  hands.lay(people, [...view().bots, ...bots]);
  await box.soon("scene", () => seated(people));
  if (!(await command("setup", { bots, names }))) return;
  hands.lay(people, bots);
  if (!(await box.soon("scene", () => seated(all) && view().players.length === all.length))) {
    toast("The mice did not come to the mat. Press Play again.");
  } else if (await command("start")) {
    await box.soon("scene", () => view().phase !== "lobby");
  }
}
