// The dialog in which a select's values, or a user command, are chosen.

import { el } from "./dom.js";
import { emoji } from "./markdown.js";

const ROLE_SELECT = 6;
const CHANNEL_SELECT = 8;

const dialog = document.getElementById("menu");

dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
dialog.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const entries = [...dialog.querySelectorAll(".entry")];
  entries.at((entries.indexOf(document.activeElement) + step) % entries.length)?.focus();
});

/** The channels of the server in view that an option or a select takes. */
export function nearbyChannels({ channel_types: types }, view) {
  const { server } = view.places.find((place) => place.id === view.place);
  return view.places.filter((place) => server && place.server === server && (!types || types.includes(place.type)));
}

/** What a select offers, in the shape of a string select's options. */
export function menuEntries(select, view) {
  const entry = (prefix) => ({ id, name }) =>
    ({ value: id, label: prefix + name, default: select.default_values?.some((value) => value.id === id) });
  if (select.type === ROLE_SELECT) return (view.roles ?? []).filter(({ name }) => name !== "everyone").map(entry("@"));
  if (select.type === CHANNEL_SELECT) return nearbyChannels(select, view).map(entry("#"));
  return select.options;
}

/** Opens the dialog, and calls choose with the values unless it is cancelled. */
export function openMenu(select, view, choose) {
  const least = select.min_values ?? 1;
  const most = select.max_values ?? 1;
  const immediate = least === 1 && most === 1;
  const entries = menuEntries(select, view).map(entryButton);
  const apply = el("button", { class: "button primary" }, "Apply");
  const cancel = el("button", { class: "button secondary" }, "Cancel");

  const chosen = () => entries.filter((entry) => entry.ariaPressed === "true").map((entry) => entry.value);
  const check = () => (apply.disabled = chosen().length < least || chosen().length > most);
  const finish = (values) => {
    dialog.close();
    choose(values);
  };
  for (const entry of entries) {
    entry.onclick = () => {
      const pressed = entry.ariaPressed !== "true";
      if (most === 1) for (const other of entries) other.ariaPressed = "false";
      entry.ariaPressed = String(pressed);
      if (immediate) finish([entry.value]);
      else check();
    };
  }
  apply.onclick = () => finish(chosen());
  cancel.onclick = () => dialog.close();
  check();

  dialog.replaceChildren(el("div", {},
    el("h2", { id: "menu-title" }, select.placeholder ?? "Make a selection"),
    entries,
    el("div", { class: "row" }, cancel, !immediate && apply)));
  dialog.showModal();
}

function entryButton(entry) {
  return el("button", { class: "entry", value: entry.value, "aria-pressed": String(Boolean(entry.default)) },
    entry.emoji && emoji(entry.emoji),
    el("span", {}, entry.label, entry.description && el("small", {}, entry.description)));
}
