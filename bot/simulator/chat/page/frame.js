// Everything around the messages: places, members, the title and the welcome.

import { runnable } from "./completion.js";
import { el, patch } from "./dom.js";
import { today } from "./time.js";

const languageNames = new Intl.DisplayNames("en", { type: "language", style: "short", languageDisplay: "standard" });

// By the type of channel: a DM, a voice channel and a thread.
const SIGILS = { 1: "@", 2: "♪", 11: "↳" };

const byId = (id) => document.getElementById(id);

export function drawFrame(view) {
  const here = view.places.find((place) => place.id === view.place);
  const commands = runnable(view.commands);
  patch(byId("places"), places(view));
  patch(byId("members"), [el("h2", {}, "Play as"), view.members.map((m, i) => member(m, i, view))]);
  patch(byId("title"), [sigil(here), el("span", {}, here.name), el("small", {}, here.server ?? "Direct message")]);
  const me = view.members.findIndex(({ id }) => id === view.me);
  patch(byId("unfold"), [face(view.members[me].name, me)]);
  byId("unfold").ariaLabel = `Channels, members and settings. You are ${view.members[me].name}.`;
  drawLanguage(byId("locale"), view.locale, view);
  drawLanguage(byId("server-locale"), view.server_locale, view);
  byId("today").textContent = today(view);
  byId("delay").checked = view.delayed;

  byId("starter").textContent = view.starter;
  byId("starter").hidden = !view.starter || commands.length === 0;
  byId("welcome").hidden = view.messages?.length > 0;
  patch(byId("welcome"), welcome(view, commands));
}

/** Opens or closes the sidebar on a phone. On a wider screen it is always open. */
export function unfold(open) {
  byId("unfold").ariaExpanded = String(open);
}

function drawLanguage(select, locale, view) {
  patch(select, view.locales.map((value) => el("option", { value, selected: value === locale }, languageNames.of(value))));
  select.value = locale;
  select.disabled = !locale;
}

function sigil(place) {
  return el("span", { class: "sigil", "aria-hidden": "true" }, SIGILS[place.type] ?? "#");
}

function places(view) {
  return view.places.map((place, i) => [
    place.server !== view.places[i - 1]?.server && el("h2", {}, place.server ?? "Direct messages"),
    el("button", { "data-action": "go", "data-target": place.id, "aria-current": String(place.id === view.place) },
      sigil(place), place.name),
  ]);
}

function face(name, index) {
  return el("span", { class: "face", style: `--hue: ${25 + index * 85}`, "aria-hidden": "true" }, name[0]);
}

function member({ id, name, admin }, index, view) {
  return el("button", { "data-action": "become", "data-target": id, "data-member": id, "aria-current": String(id === view.me) },
    face(name, index),
    name,
    admin && el("span", { class: "tag" }, "admin"),
    view.roles?.filter((role) => role.holders?.includes(id)).map((role) => el("span", { class: "tag role" }, role.name)));
}

function welcome(view, commands) {
  if (view.no_bot) {
    return [el("h2", {}, "The bot is not in this server"), el("button", { class: "starter", "data-action": "add-bot" }, "Add the bot")];
  }
  if (commands.length === 0) return [el("p", { class: "thinking" }, "The bot is starting")];
  return [
    el("img", { src: "icon.svg", alt: "" }),
    el("h2", {}, "Nothing here yet"),
    el("p", {}, "Start a game, then use the buttons. The demo also takes arrow keys, which Discord does not."),
    view.starter && el("button", { class: "starter", "data-action": "start" }, view.starter),
    el("div", { class: "commands" }, commands.filter(({ path }) => path !== view.starter).map(({ path, description }) =>
      el("button", { class: "chip", "data-action": "type", "data-target": path, title: description }, path))),
  ];
}
