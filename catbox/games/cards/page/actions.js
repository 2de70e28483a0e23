// The big buttons under the table. Each has a picture, for a child who cannot read.

import { $, art, button, classes, draw, el } from "/static/dom.js";
import { _, pgettext } from "/static/language.js";
import { giveUp } from "./menu.js";
import { icon } from "./pictures.js";

const OWN_PICTURES = ["tick", "eye", "bulb", "bin", "knock", "robot"];
const STARTS = {
  lobby: pgettext("card game button", "Deal"),
  offer: _("Carry on"),
  between: _("Next round"),
  over: _("Play again"),
};

/** What anybody at the table may press. Each names its phase, so a late tap means nothing else. */
export function tableActions({ phase, rules, sum, mendable }, box) {
  const press = (label, picture, command, main) => ({
    label,
    picture,
    main,
    act: () => box.command("cards", { do: command, phase }),
  });
  const showSheet = () => $("#sheet").scrollIntoView({ block: "start" });
  return [
    rules.real_cards &&
      ["between", "over"].includes(phase) && {
        label: pgettext("button: correct a hand", "Mend"),
        picture: "undo",
        act: showSheet,
      },
    phase === "lobby" &&
      mendable && {
        label: _("Mend the last match"),
        picture: "undo",
        act: () => box.command("cards", { do: "reopen" }),
      },
    phase === "offer" && { label: _("New game"), picture: "home", act: () => giveUp(box, "leave") },
    phase === "over" && press(_("Players"), "home", "leave"),
    phase in STARTS && press(STARTS[phase], "play", "start", true),
    sum && press(_("Let the box add up"), "robot", "start"),
  ];
}

/** What the player who holds this device may press. */
export function turnActions(turn, { play, update, say }) {
  const { may_look: mayLook, looking, hint } = turn.mine;
  const move = (label, picture, verb, main) => ({
    label,
    picture,
    main,
    hinted: turn.hinted && hint.move.do === verb,
    act: () => play({ do: verb }),
  });
  const [, clip] = turn.advice;
  if (looking) return [move(_("Got it"), "tick", "hide", true)];
  return [
    hint && {
      label: _("Hint"),
      picture: "bulb",
      pressed: turn.hinted,
      act() {
        turn.hinted = !turn.hinted;
        update();
        if (turn.hinted) say([hint.clip]);
      },
    },
    !hint && clip && { label: _("Help"), picture: "sound", act: () => say([clip]) },
    mayLook && move(pgettext("card game button", "Look"), "eye", "look", !turn.mine.moves.length),
    turn.hasPower && {
      label: pgettext("card game button", "Keep"),
      picture: "cards",
      pressed: turn.keeping,
      act() {
        turn.keeping = !turn.keeping;
        turn.chosen = null;
        update();
      },
    },
    turn.can("discard") && move(pgettext("button: discard the card", "Throw"), "bin", "discard"),
    turn.can("knock") && move(pgettext("card game button", "Knock"), "knock", "knock"),
    turn.can("done") && move(_("Done"), "tick", "done", true),
  ];
}

function action({ label, picture, act, main, pressed, hinted, seat }) {
  const words = [
    OWN_PICTURES.includes(picture) ? icon(picture) : art(picture),
    el("span", {}, label),
  ];
  return button(words, act, {
    key: label,
    class: classes({ go: main, hinted }),
    "aria-pressed": pressed !== undefined && String(pressed),
    "data-seat": seat,
  });
}

export function showActions(actions) {
  const buttons = actions.filter(Boolean).map(action);
  $("#actions").classList.toggle("crowded", buttons.length > 3);
  draw($("#actions"), buttons);
}
