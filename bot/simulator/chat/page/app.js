// Ties the page together: views come in and are drawn, actions go out.

import { Attention, wayOut } from "./attention.js";
import { Composer } from "./composer.js";
import { send, unwatch, watch } from "./connection.js";
import { componentsOf } from "./controls.js";
import { article, keepingFocus, patch } from "./dom.js";
import { drawFrame, unfold } from "./frame.js";
import { ARROWS, arrowAction, isOwnBoard } from "./keys.js";
import { openMenu } from "./menu.js";
import { message } from "./message.js";
import { drawModal } from "./modal.js";
import { catchUp, follow, scrollByKey, seen } from "./scroll.js";

const offline = document.getElementById("offline");
const log = document.getElementById("messages");
const composer = new Composer(() => view, run);

let view;
let attention;
const failures = new Map();

const find = (id, within = view) => within.messages?.find((m) => m.id === id);

function draw() {
  const messages = view.messages ?? [];
  const live = attention.board(view);
  // The document keeps the order of time, for screen readers. Only the eye finds an aside under its board.
  const layout = (m) => (live && m.id === attention.aside
    ? { aside: true, order: 2 * messages.indexOf(live) + 1 }
    : { live: m === live, order: 2 * messages.indexOf(m) });
  log.lang = view.locale;
  keepingFocus(() => {
    drawFrame(view);
    patch(log, messages.map((m) => message(m, view, { ...layout(m), failure: failures.get(m.id) })));
  });
  drawModal(view, act);
}

// The seat lives in the address, so that a reload keeps it and two tabs can be two members.
function sit(changes = {}) {
  const query = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
  history.replaceState(null, "", query.size > 0 ? `?${query}` : "/");
  watch(query, { onView: show, onLost: () => (offline.hidden = false), onUnknown: () => query.size > 0 && location.replace("/") });
}

function show(next) {
  const moved = next.me !== view?.me || next.place !== view?.place;
  const before = moved ? next : view;
  view = next;
  if (moved) {
    attention = new Attention(view);
    failures.clear();
    composer.report("");
  }
  const own = view.messages?.filter((m) => m.invoker === view.me) ?? [];
  for (const m of own.filter((m) => isNews(m, before))) {
    const replaced = find(attention.receive(m, view));
    if (replaced && !replaced.loading) send(view, { kind: "dismiss", message: replaced.id });
  }
  offline.hidden = true;
  draw();
  catchUp();
  const question = own.findLast((m) => wayOut(m) && !wayOut(find(m.id, before)));
  if (question && !composer.busy) focusControl(question, wayOut(question));
}

// An old message that slides back into the scrollback, when another is dismissed, is no news.
function isNews(m, before) {
  const was = find(m.id, before);
  return was ? was.loading && !m.loading : BigInt(m.id) > BigInt(before.messages?.[0]?.id ?? 0);
}

function focusControl(m, control) {
  article(m.id).querySelector(`[data-target="${CSS.escape(control.custom_id)}"]`).focus({ focusVisible: true });
}

/** Sends an action that belongs to no message, and shows any failure above the command box. */
async function act(action) {
  composer.report("");
  const failure = await send(view, action);
  if (failure) composer.report(failure);
  return failure;
}

function run(command) {
  return act({ kind: "run", target: command });
}

async function press(action) {
  // Any message of the member's takes the keys, since the press may turn it into a board, as New does a finished one.
  if (action.kind !== "dismiss" && find(action.message).invoker === view.me) attention.choose(action.message);
  failures.delete(action.message);
  draw();
  const failure = await send(view, action);
  if (!failure) return;
  failures.set(action.message, failure);
  draw();
}

function choose({ target, message: id }) {
  const select = componentsOf(find(id)).find((c) => c.custom_id === target);
  openMenu(select, view, (values) => press({ kind: "choose", message: id, target, values }));
}

// The board gives way to whatever the bot has to say at the new time.
function advance({ kind }) {
  attention.choose();
  follow();
  act({ kind });
}

const HANDLERS = {
  start: () => run(view.starter),
  type: ({ target }) => composer.type(`${target} `),
  go: ({ target }) => sit({ place: target }),
  become: ({ target }) => sit({ member: target }),
  "next-hour": advance,
  "next-day": advance,
  "add-bot": act,
  unfold: () => unfold(true),
  click: press,
  react: press,
  dismiss: press,
  choose,
};

document.addEventListener("click", (event) => {
  const id = event.target.closest("article")?.dataset.key;
  const control = event.target.closest("[data-action]");
  if (control || !event.target.closest("#sidebar")) unfold(false);
  if (control && control.ariaDisabled !== "true") {
    const { action: kind, target } = control.dataset;
    HANDLERS[kind]({ kind, target, message: id });
  } else if (id && isOwnBoard(find(id), view)) {
    attention.choose(id);
    draw();
  }
});

// A right click or a long press on a member offers the bot's user commands.
document.addEventListener("contextmenu", (event) => {
  const member = view?.members.find(({ id }) => id === event.target.closest("[data-member]")?.dataset.member);
  if (!member || !view.user_commands?.length) return;
  event.preventDefault();
  unfold(false);
  const options = view.user_commands.map(({ name }) => ({ label: name, value: name }));
  openMenu({ placeholder: member.name, options }, view, ([target]) => act({ kind: "run-on", target, member: member.id }));
});

document.getElementById("settings").addEventListener("change", ({ target: { id, type, checked, value } }) =>
  act({ kind: id, target: type === "checkbox" && !checked ? "off" : value }));

document.addEventListener("keydown", (event) => {
  if (!view || composer.busy || event.target.closest("dialog") || event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.key === "Escape") unfold(false);
  else if (event.key === "/") composer.type(""); // The key itself then lands in the box.
  else if (event.key in ARROWS && !event.target.closest("select")) pressArrow(event);
});

function pressArrow(event) {
  const board = attention.board(view);
  if (seen(board?.id) > 0.5) {
    event.preventDefault();
    press(arrowAction(board, ARROWS[event.key]));
    return;
  }
  if (event.target.closest("input")) scrollByKey(event.key);
  if (!board) return;
  // Otherwise a key that is held to scroll would start to play when the board came into view.
  attention.choose();
  draw();
}

// A browser allows about six connections to one address, so hidden tabs give theirs up.
document.addEventListener("visibilitychange", () => (document.hidden ? unwatch() : sit()));

// Keeps "in 5 minutes" true.
setInterval(() => view && draw(), 20_000);
sit();
