// Ties the page together: views come in and are drawn, actions go out.

import { Composer } from "./composer.js";
import { send, unwatch, watch } from "./connection.js";
import { componentsOf } from "./controls.js";
import { keepingFocus, patch } from "./dom.js";
import { drawFrame } from "./frame.js";
import { ARROWS, arrowAction, isOwnBoard, liveBoard } from "./keys.js";
import { openMenu } from "./menu.js";
import { message } from "./message.js";

const scroller = document.getElementById("scroller");
const offline = document.getElementById("offline");
const composer = new Composer(() => view, run);

let view;
let lastPress;
let followNewest = true;
const failures = new Map();

function draw() {
  const live = liveBoard(view, lastPress);
  keepingFocus(() => {
    drawFrame(view);
    patch(document.getElementById("messages"),
      (view.messages ?? []).map((m) => message(m, view, { live: m === live, failure: failures.get(m.id) })));
  });
}

// The seat lives in the address, so that a reload keeps it and two tabs can be two members.
function sit(changes = {}) {
  const query = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
  history.replaceState(null, "", query.size > 0 ? `?${query}` : "/");
  watch(query, { onView: show, onLost: () => (offline.hidden = false), onUnknown: () => query.size > 0 && location.replace("/") });
}

function show(next) {
  const moved = next.me !== view?.me || next.place !== view?.place;
  const newest = next.messages?.at(-1);
  if (moved) {
    failures.clear();
    composer.report("");
  }
  if (moved || (newest?.invoker === next.me && newest.id !== view.messages?.at(-1)?.id)) followNewest = true;
  view = next;
  offline.hidden = true;
  draw();
  scrollIfFollowing();
}

async function run(command) {
  composer.report("");
  const failure = await send(view, { kind: "run", target: command });
  if (failure) composer.report(failure);
  return failure;
}

async function press(action) {
  const pressed = view.messages.find((m) => m.id === action.message);
  if (isOwnBoard(pressed, view)) lastPress = { message: pressed.id, newest: view.messages.at(-1).id };
  failures.delete(action.message);
  draw();
  const failure = await send(view, action);
  if (!failure) return;
  failures.set(action.message, failure);
  draw();
}

function choose({ target, message: id }) {
  const select = componentsOf(view.messages.find((m) => m.id === id)).find((c) => c.custom_id === target);
  openMenu(select, view, (values) => press({ kind: "choose", message: id, target, values }));
}

const HANDLERS = {
  start: () => run(view.starter),
  type: ({ target }) => composer.type(`${target} `),
  go: ({ target }) => sit({ place: target }),
  become: ({ target }) => sit({ member: target }),
  click: press,
  react: press,
  dismiss: press,
  choose,
};

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-action]");
  if (!control || control.ariaDisabled === "true") return;
  const { action: kind, target } = control.dataset;
  HANDLERS[kind]({ kind, target, message: control.closest("article")?.dataset.key });
});

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof HTMLInputElement && event.target.value !== "";
  if (!view || typing || event.target.closest("dialog") || event.ctrlKey || event.altKey || event.metaKey) return;
  const board = event.key in ARROWS && liveBoard(view, lastPress);
  if (board) {
    event.preventDefault();
    document.querySelector(".live").scrollIntoView({ block: "nearest" });
    press(arrowAction(board, ARROWS[event.key]));
  } else if (event.key === "/") {
    composer.type(""); // The key itself then lands in the box.
  }
});

function scrollIfFollowing() {
  if (followNewest && view?.messages?.length) scroller.scrollTop = scroller.scrollHeight;
}

// Only scrolling up stops the following: a picture that loads also leaves the view short of the end.
let lastTop = 0;
scroller.addEventListener("scroll", () => {
  const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 8;
  followNewest = atEnd || (followNewest && scroller.scrollTop >= lastTop);
  lastTop = scroller.scrollTop;
});
const resizes = new ResizeObserver(scrollIfFollowing);
resizes.observe(scroller);
resizes.observe(document.getElementById("conversation"));

// A browser allows about six connections to one address, so hidden tabs give theirs up.
document.addEventListener("visibilitychange", () => (document.hidden ? unwatch() : sit()));

// Keeps "in 5 minutes" true.
setInterval(() => view && draw(), 20_000);
sit();
