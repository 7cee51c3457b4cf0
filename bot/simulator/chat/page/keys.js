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

/** A board is a message with all four arrows. It belongs to the member who asked for it. */
export function isOwnBoard(m, view) {
  return m?.invoker === view.me && Object.values(ARROWS).every((arrow) => arrowAction(m, arrow));
}
