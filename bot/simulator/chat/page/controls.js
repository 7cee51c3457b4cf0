// What can be pressed under a message. app.js handles the data-action of each.

import { el } from "./dom.js";
import { emoji } from "./markdown.js";
import { menuEntries } from "./menu.js";

const BUTTON = 2;
const STYLES = { 1: "primary", 2: "secondary", 3: "success", 4: "danger", 5: "secondary" };

export function componentsOf(m) {
  return (m.components ?? []).flatMap((row) => row.components);
}

export function rows(m, view) {
  return m.components?.map((row, i) =>
    el("div", { class: "row", "data-key": `row${i}` },
      row.components.map((c) => (c.type === BUTTON ? button(c) : select(c, view)))));
}

// aria-disabled, unlike disabled, lets a control keep the keyboard's focus.
function control(c, action) {
  return { "data-action": action, "data-key": c.custom_id, "data-target": c.custom_id, "aria-disabled": c.disabled };
}

function button(c) {
  const face = [c.emoji && emoji(c.emoji), c.label && el("span", {}, c.label)];
  const classes = `button ${STYLES[c.style]}`;
  if (!c.url) return el("button", { class: classes, ...control(c, "click") }, face);
  const href = /^https?:/.test(c.url) && c.url;
  return el("a", { class: classes, href, target: "_blank", rel: "noreferrer" }, face, "↗");
}

function select(c, view) {
  const chosen = menuEntries(c, view).filter((entry) => entry.default).map((entry) => entry.label).join(", ");
  return el("button", { class: chosen ? "select" : "select unset", "aria-haspopup": "dialog", ...control(c, "choose") },
    chosen || c.placeholder || "Make a selection");
}

export function reactions(m, view) {
  if (!m.reactions?.length) return null;
  return el("div", { class: "row reactions", "data-key": "reactions" }, m.reactions.map((r) =>
    el("button", {
      class: "reaction",
      "data-action": "react",
      "data-key": r.emoji.name,
      "data-target": r.emoji.name,
      "aria-pressed": String(r.users.includes(view.me)),
    }, emoji(r.emoji), String(r.users.length))));
}
