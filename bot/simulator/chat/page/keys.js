// Which control an arrow key stands for.

import { componentsOf } from "./controls.js";

export const ARROWS = { ArrowLeft: "⬅", ArrowUp: "⬆", ArrowDown: "⬇", ArrowRight: "➡" };

/** The action that presses that arrow on a message: its button, else its reaction. */
export function arrowAction(m, arrow) {
  const shows = (control) => control.emoji?.name.startsWith(arrow);
  const button = componentsOf(m).find((c) => shows(c) && !c.disabled);
  if (button) return { kind: "click", message: m.id, target: button.custom_id };
  const reaction = m.reactions?.find(shows);
  return reaction && { kind: "react", message: m.id, target: reaction.emoji.name };
}

/**
 * The member's newest message that has the arrows, unless they have pressed
 * something on an older one since that appeared.
 */
export function liveBoard(view, lastPress) {
  const boards = (view.messages ?? [])
    .filter((m) => m.invoker === view.me && Object.values(ARROWS).every((arrow) => arrowAction(m, arrow)));
  const newest = boards.at(-1);
  const pressed = boards.find((m) => m.id === lastPress?.message);
  return pressed && BigInt(newest.id) <= BigInt(lastPress.newest) ? pressed : newest;
}
